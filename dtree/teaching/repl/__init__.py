"""The prompt at which the course documents can be pasted and followed."""

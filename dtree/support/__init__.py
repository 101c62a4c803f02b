"""Errors and notes, documents, safe writing, and recursion on its own stack."""

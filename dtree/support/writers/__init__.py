"""How each format writes a document. A format's module has a function `written`."""

"""Every method, on lists and on compiled columns."""

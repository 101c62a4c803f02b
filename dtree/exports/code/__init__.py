"""A tree as a Python or Hy module."""

"""Worked tables, grading, exercises and the REPL."""

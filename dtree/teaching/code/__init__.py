"""Grading students' programs, each in a process of its own."""

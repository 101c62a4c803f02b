"""Grading trees."""

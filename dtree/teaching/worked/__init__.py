"""Worked tables: what the learner saw at each node, and how it is written down."""

"""A tree as one SQL query, in four dialects."""

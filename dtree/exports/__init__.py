"""A tree as a picture, as rules, or as code that runs without dtree."""

"""How well a method, or a tree, does on examples that it did not learn from."""

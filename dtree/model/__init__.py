"""A learned tree: predicting with it, printing it and saving it."""

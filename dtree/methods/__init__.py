"""The methods, each with its parts, passes and wording, and the options that adjust them."""

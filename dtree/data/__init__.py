"""The data set, and how the handout's nested lists become one."""

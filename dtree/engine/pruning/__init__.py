"""What is done to a tree once it has grown, or before each split."""

"""Files, records and data frames, read as data sets."""

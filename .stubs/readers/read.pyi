# Written by .ci/stubs.py from the annotated Hy.
from dtree.data.dataset import Dataset
from dtree.readers.table import Given

def read(source: Given, target: Given=None, ignore: Given=(), nominal: Given=(), *, ordered: Given=(), keep: Given=(), label: Given=None, weight: Given=None, count: Given=None, unknown: Given=(), encoding: str | None=None, header: bool | None=None, separator: str | None=None, decimal: str | None=None, date_order: str | None=None, sheet: str | None=None, quiet: bool=False) -> Dataset:
    """The data set in `source`: a path, "-" for standard input, dicts or a data frame.

  `target` names the column to predict, by default the last. Columns of numbers, dates or
  times are continuous, except those in `nominal`. Unless `quiet`, a note says what was read.

      (read "penguins.csv" "species" :ignore "year")"""

# Written by .ci/stubs.py from the annotated Hy.
from dtree.data.dataset import Dataset
from typing import Any

def read(source: Any, target: Any=None, ignore: Any=(), nominal: Any=(), *, label: Any=None, weight: Any=None, unknown: Any=(), encoding: str | None=None, header: bool | None=None, separator: str | None=None, decimal: str | None=None, quiet: bool=False) -> Dataset:
    """The data set in `source`: a path, "-" for standard input, dicts or a data frame.

  `target` names the class column, by default the last. Columns of numbers are
  continuous, except those in `nominal`. Unless `quiet`, a note says what was read.

      (read "penguins.csv" "species" :ignore "year")"""

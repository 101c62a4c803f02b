# Written by .ci/stubs.py from the annotated Hy.
import os
from _typeshed import Incomplete
from dtree.handout import Tdata
from dtree.model.nested import Form
from dtree.support.document import Block, Grid, Heading, Report
from dtree.teaching.exercises.drafts import Draft
from dtree.teaching.exercises.requests import Keywords
from pathlib import Path
from typing import Any

def exercise(seed: int=1, *, method: str='handout', rows: int=12, attributes: int=4, continuous: int=0, unknowns: int=0, depth: int | None=None, unique: bool=False, tie: bool=False, disagree: str | None=None, data: object=None, **options: Any) -> Exercise:
    """An exercise of `rows` examples with `unknowns` unknown values, and `continuous` of its `attributes` numbers.
  Its tree has `depth` levels. It may be the `unique` right one, or one of several that `tie`,
  and the method `disagree` must give a wrong root. `options` are those of `learn` that shape a tree.
  The same arguments give the same exercise. With `data`, the table is that one.

      (print (exercise 7 :unknowns 2 :unique True))"""

class Exercise(Report):
    """Shows itself as the question sheet. `data` is its data set, `tree` a right answer, and `key` the working.
  `options` are the keywords with which `grade` judges an answer."""
    draft: Incomplete
    request: Incomplete
    loopholes: Incomplete
    student: Incomplete
    data: Incomplete
    tree: Form
    options: Keywords
    key: Incomplete

    def __init__(self, draft: Draft, loopholes: list[str], student: str | None=None) -> None:
        ...

    def caveat(self) -> str:
        ...

    def heading(self, title: str) -> Heading:
        ...

    def cells(self, tdata: Tdata) -> list[list[str]]:
        ...

    def grid(self, tdata: Tdata, first: int) -> Grid:
        ...

    def blocks(self) -> list[Block]:
        ...

    def csv(self, tdata: Tdata | None=None) -> str:
        """The text of the data file."""

    def texts(self, format: str) -> dict[str, str]:
        """What is written, by the name of its file."""

    def write(self, folder: str | os.PathLike[str], format: str='text', force: bool=False) -> list[Path]:
        """Write the sheet, the data and the key in `folder`, and give their paths. Only `force` overwrites."""

# Written by .ci/stubs.py from the annotated Hy.
import os
from _typeshed import Incomplete
from dtree.classroom.grading import Grade
from dtree.classroom.requests import Request
from dtree.classroom.themes import Theme
from dtree.data.dataset import Dataset
from dtree.data.tdata import Tdata
from dtree.model.model import Model
from dtree.worked.document import Block, Report
from pathlib import Path
from typing import Any

def exercise(seed: int=1, *, method: str='handout', rows: int=12, attributes: int=4, continuous: int=0, unknowns: int=0, depth: int | None=None, unique: bool=False, tie: bool=False, disagree: str | None=None) -> Exercise:
    """An exercise of `rows` examples with `unknowns` unknown values, and `continuous` of its `attributes` numbers.
  Its tree has `depth` levels. It may be the `unique` right one, or one of several that `tie`,
  and the method `disagree` must give a wrong root. The same arguments give the same exercise.

      (print (exercise 7 :unknowns 2 :unique True))"""

class Exercise(Report):
    """Shows itself as the question sheet. `data` is its data set, `tree` a right answer, and `key` the working."""
    request: Incomplete
    story: Incomplete
    table: Incomplete
    data: Dataset
    method: Incomplete
    model: Model
    tree: Incomplete
    key: Incomplete

    def __init__(self, request: Request, theme: Theme, names: list[str], tdata: Tdata) -> None:
        ...

    def is_as_asked(self) -> bool:
        ...

    def is_unique(self) -> bool:
        ...

    def rival_tree(self) -> Any:
        ...

    def parts_at_root(self) -> bool:
        """Lower down, methods often differ in ways that teach nothing, such as a test with one branch."""

    def rival_grade(self) -> Grade:
        ...

    def blocks(self) -> list[Block]:
        ...

    def csv(self) -> str:
        """The text of the data file."""

    def write(self, folder: str | os.PathLike[str], format: str='text', force: bool=False) -> list[Path]:
        """Write the sheet, the data and the key in `folder`, and give their paths. Only `force` overwrites."""

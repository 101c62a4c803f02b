# Written by .ci/stubs.py from the annotated Hy.
from _typeshed import Incomplete
from collections.abc import Sequence
from dtree.data.dataset import Dataset
from dtree.engine.inspection import OpenNode
from dtree.model.model import Model, Visit
from dtree.support.document import Block, Grid, Report
from dtree.teaching.worked.sheet import Sheet
from typing import Any, NamedTuple

def compare(data: object, names: object=None, *, methods: Sequence[str]=(), missing: str | Sequence[str] | None=None, digits: int=4, target: object=None, continuous: object=(), labelled: bool | None=None, n_jobs: int | None=None, **options: Any) -> Comparison:
    """Learn `data` by each of `methods`, by default all that fit it and the `options`, which are those of `learn`.
  `missing` may be several ways of treating unknown values, or "all"; the method is then by default the handout's."""

class Comparison(Report):
    """`parting` holds each entrant's node where they first differ, and `remarks` says which have no tree, and why."""
    entrants: Incomplete
    remarks: Incomplete
    styles: Incomplete
    parting: Incomplete

    def __init__(self, entrants: list[Entrant], remarks: list[str], digits: int) -> None:
        ...

    def blocks(self) -> list[Block]:
        ...

    def score_grid(self, sheets: list[Sheet]) -> Grid:
        ...

    def parting_blocks(self) -> list[Block]:
        ...

class Entrant(NamedTuple):
    """A finished tree. `way` is what it does with unknown values, where several ways are compared."""
    name: str
    way: str | None
    data: Dataset
    model: Model
    root: OpenNode

    def opened(self, visit: Visit) -> OpenNode:
        """The examples at a node of the tree."""

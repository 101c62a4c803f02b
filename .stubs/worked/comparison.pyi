# Written by .ci/stubs.py from the annotated Hy.
from _typeshed import Incomplete
from collections.abc import Sequence
from dtree.data.dataset import Dataset
from dtree.model.model import Model
from dtree.model.node import Node
from dtree.worked.document import Block, Report
from dtree.worked.spot import Spot
from typing import Any, NamedTuple

class Stand(NamedTuple):
    """Where one method stands: a node of its finished tree, and the examples there."""
    model: Model
    node: Node
    spot: Spot

def compare(data: Any, names: Any=None, *, methods: Sequence[str]=(), digits: int=4, target: Any=None, continuous: Any=(), labelled: bool | None=None, **options: Any) -> Comparison:
    """Learn `data` by each of `methods`, by default all. `options` are those of `learn`."""

class Comparison(Report):
    """`parting` holds each method's stand where they first differ."""
    data: Incomplete
    roots: Incomplete
    failures: Incomplete
    digits: Incomplete
    parting: Incomplete

    def __init__(self, data: Dataset, roots: list[Stand], failures: dict[str, str], digits: int) -> None:
        ...

    def blocks(self) -> list[Block]:
        ...

    def parting_blocks(self) -> list[Block]:
        ...

# Written by .ci/stubs.py from the annotated Hy.
from dtree.data.dataset import Dataset
from dtree.engine.inspection import OpenNode
from dtree.model.model import Model, Visit
from typing import NamedTuple

class Entrant(NamedTuple):
    """A finished tree. `way` is what it does with unknown values, where several ways are compared."""
    name: str
    way: str | None
    data: Dataset
    model: Model
    root: OpenNode

    def opened(self, visit: Visit) -> OpenNode:
        """The examples at a node of the tree."""

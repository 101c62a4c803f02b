# Written by .ci/stubs.py from the annotated Hy.
from _typeshed import Incomplete
from collections.abc import Sequence
from dtree.data.tdata import Split, Tdata
from dtree.learner.choices import Table
from dtree.learner.domain import Domain
from dtree.model.node import Path, Tally, Test
from typing import Any

def missing_learn_dtree(tdata: Any, names: Any, continuous: Any=()) -> Any:
    """A class, or (attribute (value subtree) ...). Unknowns are shared out afresh at each node."""

def learn_dtree(tdata: Any, names: Any, continuous: Any=()) -> Any:
    """The handout's regular learner, to which ? is one more value."""

class Examples:
    """The tdata at one node, with classes and nominal values given by position."""
    tdata: Incomplete
    domain: Incomplete
    path: Incomplete
    sharings: Incomplete
    tally: Tally

    def __init__(self, tdata: Tdata, domain: Domain, path: Path=(), sharings: int=0) -> None:
        ...

    def split(self, attribute: int) -> Split:
        ...

    def table(self, attribute: int) -> Table:
        """The tally of each part of the split on `attribute`. Most time is spent here, so it takes one pass."""

    def route(self, test: Test, least_share: float) -> Sequence['Examples']:
        """Split by `test`, and fix the split. A value with no branch is shared like an unknown."""

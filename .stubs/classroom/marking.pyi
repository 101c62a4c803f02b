# Written by .ci/stubs.py from the annotated Hy.
from dtree.classroom.forks import Fork
from typing import NamedTuple

class Fault(NamedTuple):
    fork: Fork
    problem: str

class Mark(NamedTuple):
    """A subtree's share of its credit, and its highest wrong node."""
    credit: float
    fault: Fault | None

# Written by .ci/stubs.py from the annotated Hy.
from dtree.teaching.grading.choices import Choices, Size
from dtree.teaching.grading.submissions import Answer
from typing import NamedTuple

class Fault(NamedTuple):
    choices: Choices
    problem: str
    may_be_misread: bool
    answer: Answer | None

class Mark(NamedTuple):
    """A subtree's share of its credit, and its highest wrong node or else its size."""
    credit: float
    fault: Fault | None
    size: Size

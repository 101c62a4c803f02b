# Written by .ci/stubs.py from the annotated Hy.
from _typeshed import Incomplete
from dtree.support.document import Block, Report
from typing import Any

class Result(Report):
    """What came of one piece of work. Each kind of work has a subclass, whose `blocks` are its text."""
    correct: bool | None
    score: float | None
    problem: str | None

    def to_dict(self) -> dict[str, Any]:
        """For JSON."""

    def cells(self) -> dict[str, Any]:
        """For CSV, by column."""

    def feedback(self) -> list[Block]:
        """For the student's page."""

    def tests(self) -> list[dict[str, Any]]:
        """For Gradescope, each with its `name`, `score`, `max_score` and `output`."""

class Ungraded(Result):
    """The `mistake` says why: the work is missing, unmatched, or up for review."""
    mistake: Incomplete
    problem: Incomplete
    score: Incomplete

    def __init__(self, mistake: str, problem: str, score: float | None=None) -> None:
        ...

    def to_dict(self) -> dict[str, Any]:
        ...

    def blocks(self) -> list[Block]:
        ...

class Held(Ungraded):
    """Work that was not understood, and so has no mark. `likely` is the result of its likeliest `reading`."""
    correct: Incomplete
    likely: Incomplete

    def __init__(self, reason: str, likely: Result | None=None, reading: str='as it stands') -> None:
        ...

    def to_dict(self) -> dict[str, Any]:
        ...

    def blocks(self) -> list[Block]:
        ...

# Written by .ci/stubs.py from the annotated Hy.
from _typeshed import Incomplete
from dtree.classroom.marking import Mark
from dtree.learner.choices import Method
from dtree.worked.document import Block, Report
from typing import Any

def grade(data: Any, submission: Any, names: Any=None, *, method: str='handout', continuous: Any=(), labelled: bool | None=None, **options: Any) -> Grade:
    """Grade `submission`: nested lists, a dict, their text, or a file's path. It is never run.
  `options` are those of `learn`.

      (. (grade '((yes (red)) (no (blue))) '(color (blue no) (red yes)) :names '(color)) correct)  ; True"""

class Grade(Report):
    """`score` runs from 0 to 1. `node` is the path to the first wrong node, and `problem` what is wrong there.
  `mistakes` names each common mistake that gives this very tree, and `mistake` the likeliest."""
    method: Incomplete
    spot: Incomplete
    correct: Incomplete
    score: Incomplete
    node: Incomplete
    problem: Incomplete
    mistakes: Incomplete
    mistake: Incomplete

    def __init__(self, method: Method, marked: Mark, mistakes: list[str]) -> None:
        ...

    def __bool__(self) -> bool:
        ...

    def blocks(self) -> list[Block]:
        ...

    def working(self) -> list[Block]:
        """The worked table at the first wrong node."""

    def to_dict(self) -> dict[str, Any]:
        ...

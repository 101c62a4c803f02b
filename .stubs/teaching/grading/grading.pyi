# Written by .ci/stubs.py from the annotated Hy.
from _typeshed import Incomplete
from collections.abc import Sequence
from dtree.data.dataset import Dataset
from dtree.support.document import Block
from dtree.teaching.grading.choices import Choices
from dtree.teaching.grading.gradebook import Held, Result
from dtree.teaching.grading.marking import Fault, Mark
from dtree.teaching.grading.submissions import Answer
from functools import cached_property
from typing import Any

def grade(data: object, submission: Any, names: object=None, *, method: str='handout', continuous: object=(), labelled: bool | None=None, target: object=None, **options: Any) -> Grade:
    """Grade `submission`: nested lists, a dict, their text, or a file's path. It is never run.
  One that a gradebook would hold for review is an error. `options` are those of `learn`.

      (. (grade '((yes (red)) (no (blue))) '(color (blue no) (red yes)) :names '(color)) correct)  ; True"""

class Grader:
    """Grades any number of answers to one exercise."""
    method: Incomplete
    root: Incomplete

    def __init__(self, data: Dataset, name: str, **options: Any) -> None:
        ...

    @cached_property
    def mistaken(self) -> list[tuple[str, Choices]]:
        ...

    @cached_property
    def learners_own(self) -> Choices:
        ...

    def mark(self, answer: Answer) -> Mark:
        """A budget of leaves is met or missed by the whole tree, so the learner's own shows where a wrong one strays."""

    def grade(self, answer: Answer) -> Grade:
        ...

    def grade_text(self, text: str, trouble: str | None=None) -> Grade | Held:
        """It is held if there is any `trouble` with its file, or any doubt of its tree."""

    def grade_file(self, file: str) -> Grade | Held:
        ...

class Grade(Result):
    """`score` runs from 0 to 1. `node` is the path to the first wrong node, and `problem` what is wrong there.
  `mistakes` names each common mistake that gives this very tree, and `mistake` the likeliest."""
    grader: Incomplete
    answer: Incomplete
    method: Incomplete
    fault: Fault | None
    correct: Incomplete
    score: Incomplete
    node: Incomplete
    problem: Incomplete

    def __init__(self, grader: Grader, answer: Answer) -> None:
        ...

    @cached_property
    def mistakes(self) -> list[str]:
        ...

    @property
    def mistake(self) -> str | None:
        ...

    def __bool__(self) -> bool:
        ...

    def blocks(self, between: Sequence[Block]=()) -> list[Block]:
        ...

    def feedback(self) -> list[Block]:
        ...

    def to_dict(self) -> dict[str, object]:
        ...

    def cells(self) -> dict[str, object]:
        ...

# Written by .ci/stubs.py from the annotated Hy.
from _typeshed import Incomplete
from collections.abc import Iterator
from dtree.data.dataset import Dataset
from dtree.engine.method import Method
from dtree.handout import Tdata
from dtree.model.model import Model
from dtree.model.nested import Form
from dtree.teaching.exercises.requests import Keywords, Request, Theme
from dtree.teaching.grading.grading import Grade, Grader
from dtree.teaching.grading.mistakes import Mistake
from functools import cached_property
from typing import NamedTuple

class Examples(NamedTuple):
    """Examples are (target (value ...)). `held` are those for validation, if the pruning needs any."""
    names: list[str]
    continuous: list[str]
    target: str
    tdata: Tdata
    held: Tdata

    def dataset(self) -> Dataset:
        ...

    def keywords(self, options: Keywords) -> Keywords:
        """`options`, with the validation examples."""

    def grader(self, method: str, options: Keywords) -> Grader:
        ...

class Draft:
    request: Incomplete
    theme: Incomplete
    table: Incomplete

    def __init__(self, request: Request, theme: Theme, table: Examples) -> None:
        ...

    def prepared(self, name: str, options: Keywords) -> tuple[Dataset, Method]:
        ...

    @cached_property
    def job(self) -> tuple[Dataset, Method]:
        ...

    @cached_property
    def model(self) -> Model:
        ...

    @cached_property
    def grown(self) -> Model:
        """The tree before any pruning, which is what a student has to work out."""

    @cached_property
    def grader(self) -> Grader:
        ...

    @cached_property
    def rival(self) -> tuple[Dataset, Method]:
        ...

    def rival_tree(self) -> Form:
        ...

    def rival_grade(self) -> Grade:
        ...

    def is_usable(self) -> bool:
        """Can a tree be learned at all?"""

    def is_as_asked(self) -> bool:
        ...

    @cached_property
    def blemishes(self) -> int:
        """The tests with one branch, and the pairs of rows that differ only in their targets, unless tied classes are the point."""

    def is_unique(self) -> bool:
        ...

    def rewards(self, mistake: Mistake) -> bool:
        """Can `mistake` give a right tree? Under a budget of leaves, only its first tree is tried."""

    def loopholes(self) -> Iterator[str]:
        """Each way to get full marks while missing the point of the exercise."""

    def matters(self, option: str) -> bool:
        ...

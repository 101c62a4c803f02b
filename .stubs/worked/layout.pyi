# Written by .ci/stubs.py from the annotated Hy.
from collections.abc import Sequence
from dtree.data.dataset import Value
from dtree.learner.choices import Method
from typing import NamedTuple

class Style(NamedTuple):
    method: Method
    classes: Sequence[Value]
    digits: int
    exact: bool

    def number(self, figure: float) -> str:
        ...

    def weight(self, weight: float) -> str:
        ...

    def over(self, part: float, whole: float) -> str:
        """A fraction as the handout writes it, unreduced: 4/6, 2.75/4.5."""

    def formula(self, tally: Sequence[float]) -> str:
        ...

    def tally(self, tally: Sequence[float]) -> str:
        ...

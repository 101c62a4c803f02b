# Written by .ci/stubs.py from the annotated Hy.
from collections.abc import Sequence
from dtree.data.dataset import Value
from dtree.engine.method import Method
from typing import NamedTuple

class Terms(NamedTuple):
    """A criterion's name, its symbol in formulas, its unit, and what its value after a split is called."""
    name: str
    symbol: str
    unit: str
    after: str

class Style(NamedTuple):
    method: Method
    classes: Sequence[Value]
    digits: int
    exact: bool
    zeros: int

    @property
    def terms(self) -> Terms:
        ...

    @property
    def regresses(self) -> bool:
        ...

    @property
    def by_ratio(self) -> bool:
        ...

    @property
    def score_name(self) -> str:
        ...

    def rounded(self, figure: float) -> float:
        ...

    def number(self, figure: float) -> str:
        ...

    def weight(self, weight: float) -> str:
        ...

    def over(self, part: float, whole: float) -> str:
        """A fraction as the handout writes it, unreduced: 4/6, 2.75/4.5."""

    def shares(self, tally: Sequence[float]) -> list[str]:
        ...

    def formula(self, tally: Sequence[float]) -> str:
        ...

    def tally(self, tally: Sequence[float]) -> str:
        ...

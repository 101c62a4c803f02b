# Written by .ci/stubs.py from the annotated Hy.
from collections.abc import Iterable, Sequence
from dtree.data.dataset import Value
from dtree.engine.method import Measure, Method
from dtree.teaching.worked.sheet import Example
from typing import NamedTuple

class Style(NamedTuple):
    method: Method
    classes: Sequence[Value]
    digits: int
    exact: bool
    zeros: int

    @property
    def terms(self) -> Measure:
        ...

    @property
    def regresses(self) -> bool:
        ...

    @property
    def by_ratio(self) -> bool:
        ...

    @property
    def smooths(self) -> bool:
        ...

    @property
    def score_name(self) -> str:
        ...

    @property
    def shows_impurity(self) -> bool:
        """Whether a test's impurity stands beside its gain, as in the books that do not count in bits."""

    def series(self, sign: str, terms: list[str]) -> str:
        ...

    def rounded(self, figure: float) -> float:
        ...

    def number(self, figure: float) -> str:
        ...

    def stated(self, impurity: float, weight: float) -> float:
        """The books add squared errors up over a `weight` of examples, and average the other impurities."""

    def bits(self, figure: float) -> str:
        ...

    def weight(self, weight: float) -> str:
        ...

    def over(self, part: float, whole: float) -> str:
        """A fraction as the handout writes it, unreduced: 4/6, 2.75/4.5."""

    def shares(self, tally: Sequence[float]) -> list[str]:
        ...

    def formula(self, tally: Sequence[float], symbol: str='') -> str:
        ...

    def tally(self, tally: Sequence[float]) -> list[str]:
        ...

    def examples(self, examples: Iterable[Example]) -> str:
        """Their labels, the heaviest first: {3, 4; 8, 10 at weight 0.5}."""

# Written by .ci/stubs.py from the annotated Hy.
from dataclasses import dataclass
from dtree.data.dataset import Value
from typing import TypeAlias
Verdicts: TypeAlias

@dataclass(frozen=True)
class Smoothed:
    """A leaf's `own` class shares or mean, the estimate of its `parent` that it is drawn toward, and the `estimate` and
  `answer` that it ends with."""
    path: list[str]
    weight: float
    own: list[float]
    parent: list[float]
    estimate: list[float]
    answer: Value
    pull: float
    kept: float = ...
    parent_weight: float = ...
    parent_own: float | None = ...
    error: float = ...
    held: str | None = ...

    @property
    def drawn(self) -> float:
        """A number's estimate before it is held."""

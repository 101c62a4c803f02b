# Written by .ci/stubs.py from the annotated Hy.
from collections.abc import Sequence
from dataclasses import dataclass
from dtree.data.dataset import Value
from dtree.worked.document import Block, Report
from typing import Any

def evaluate(data: Any, names: Any=None, *, method: str='auto', folds: int | None=None, test: Any=None, seed: int=0, target: Any=None, continuous: Any=(), labelled: bool | None=None, n_jobs: int | None=None, **options: Any) -> Evaluation:
    """Score `method` on the examples `test`, or else by stratified cross-validation in 10 `folds`.
  The same `seed` gives the same folds. `options` are those of `learn`."""

@dataclass(frozen=True, repr=False)
class Evaluation(Report):
    method: str
    plan: str
    classes: list[Value]
    confusion: list[list[float]]
    baseline: float
    leaves: float
    depth: float

    @property
    def accuracy(self) -> float:
        ...

    @property
    def precision(self) -> dict[Value, float | None]:
        """For each class, the part of its predictions that were right. None if it was never predicted."""

    @property
    def recall(self) -> dict[Value, float | None]:
        """For each class, the part of its examples that were found. None if it had none."""

    def hit_rates(self, lines: Sequence[Sequence[float]]) -> dict[Value, float | None]:
        ...

    def blocks(self) -> list[Block]:
        ...

# Written by .ci/stubs.py from the annotated Hy.
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias
Tally: TypeAlias

class Test(NamedTuple):
    """A question about one attribute, with `arity` answers."""
    attribute: int
    arity: int
    cut: float
    values: list[int]
    branches: list[int]
    unknown: int
    fills: tuple[int, ...]
    unseen: int
    odds: float | None
    surrogates: tuple[Surrogate, ...]

class Surrogate(NamedTuple):
    """A two-way test of another attribute. The branch that a row takes there multiplies the odds by one of the `factors`.
  An unknown value, or one that it does not list, leaves them as they are."""
    test: Test
    factors: tuple[float, float]

@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A leaf if it has no children. An empty leaf answers as its parent would."""
    tally: Tally
    test: Test
    children: list[Node]
    estimate: Sequence[float] | None = ...
    spread: float = ...

    @property
    def weight(self) -> float:
        ...
Path: TypeAlias

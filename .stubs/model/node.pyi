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

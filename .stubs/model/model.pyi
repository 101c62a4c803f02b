# Written by .ci/stubs.py from the annotated Hy.
from collections.abc import Iterator
from dataclasses import dataclass
from dtree.data.dataset import Attribute, Value
from dtree.model.node import Node
from functools import cached_property
from typing import NamedTuple

class Visit(NamedTuple):
    """A node as met from the root. It is its parent's child number `branch`."""
    node: Node
    parent: Visit | None
    branch: int
    depth: int

@dataclass(frozen=True, eq=False, repr=False)
class Model:
    attributes: list[Attribute]
    target: Attribute
    root: Node
    method: str = ...
    pruning: str = ...
    epsilon: float = ...
    unknown_marks: tuple[str, ...] = ...
    decimal_commas: bool = ...

    @property
    def classes(self) -> list[Value]:
        """The classes, in training order."""

    @property
    def leaves(self) -> int:
        """The number of leaves that training examples reach."""

    @property
    def depth(self) -> int:
        """The number of tests on the longest path."""

    @cached_property
    def tested(self) -> set[str]:
        """The names of the attributes that the tree tests."""

    @cached_property
    def untested(self) -> set[str]:
        ...

    def is_empty(self, node: Node) -> bool:
        ...

    def label(self, visit: Visit) -> Value:
        """The majority class at a node, or at its parent if it is empty."""

    def visits(self, deepest: int | None=None) -> Iterator[Visit]:
        """Every node, down to the depth `deepest`, parents first."""

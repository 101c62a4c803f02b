# Written by .ci/stubs.py from the annotated Hy.
from _typeshed import Incomplete
from dtree.engine.inspection import OpenNode
from dtree.model.node import Test
from dtree.teaching.branches import Key, Values
from functools import cached_property
from typing import NamedTuple, TypeAlias
Moves: TypeAlias

class Size(NamedTuple):
    """A subtree's training errors or squared error, its impurity, and the leaves that examples reach."""
    loss: float
    impurity: float
    leaves: int

class Rules:
    """The method's own, with every tie left open."""

    def moves(self, node: OpenNode) -> Moves:
        ...

    def classes(self, node: OpenNode) -> list[int]:
        """The classes that a leaf at `node` may have."""

    def mean(self, node: OpenNode) -> float:
        ...

    def keeps(self, _node: OpenNode, _size: Size) -> bool:
        """Would a subtree of this size, right in all else, be left standing here?"""

class Choices:
    """What may stand at one node."""
    node: Incomplete
    rules: Incomplete
    parent: Incomplete
    columns: Incomplete
    data: Incomplete
    empty: Incomplete
    root: Choices
    values_by_attribute: dict[int, Values]
    values_by_key: dict[object, Values]
    unfolded: dict[int, list[tuple[Values, Choices]]]

    def __init__(self, node: OpenNode, rules: Rules, parent: Choices | None, columns: list[list[float]]) -> None:
        ...

    @cached_property
    def moves(self) -> Moves:
        ...

    @cached_property
    def tests(self) -> list[Test]:
        ...

    @cached_property
    def undivided(self) -> list[Choices]:
        """Where the right tests lead that send every example down one branch."""

    @property
    def may_stop(self) -> bool:
        ...

    @cached_property
    def classes(self) -> list[int]:
        """The classes that this node would have as a leaf. An empty one has its parent's."""

    @cached_property
    def mean(self) -> float:
        ...

    @cached_property
    def rows(self) -> list[int]:
        ...

    @cached_property
    def points(self) -> list[str]:
        """The labels of the examples that come here."""

    def values(self, attribute: int) -> Values:
        """The values that `attribute` has here, ? included."""

    def taken(self, key: Key, attribute: int) -> Values:
        """The values here that a student's `key` takes."""

    def branches(self, choice: int) -> list[tuple[Values, Choices]]:
        """For the test at position `choice`, the values here that each branch takes, and where it leads.
    Unknown values are among them only if they have a branch of their own right, neither shared nor filled in."""

# Written by .ci/stubs.py from the annotated Hy.
from _typeshed import Incomplete
from dtree.model.node import Node, Test
from dtree.worked.spot import Spot
from functools import cached_property
from typing import Any

class Fork:
    """The choices at one node. Given a `node` of the finished tree, that is the only one.
  `points` are the label and the values of each example that comes here."""
    spot: Incomplete
    node: Incomplete
    parent: Incomplete
    empty: Incomplete
    points: Incomplete
    met: dict[int, frozenset[Any]]
    ways: dict[int, list[Any]]

    def __init__(self, spot: Spot, node: Node | None, parent: Fork | None, points: list[Any]) -> None:
        ...

    @cached_property
    def majorities(self) -> list[int]:
        ...

    @cached_property
    def tests(self) -> list[Test]:
        """The tests that may stand here."""

    @cached_property
    def classes(self) -> list[int]:
        """The classes that a leaf here may have. An all-unknown attribute among the best allows a leaf."""

    def values(self, attribute: int) -> frozenset[Any]:
        """The values that `attribute` has here, ? included."""

    def branches(self, choice: int) -> list[tuple[frozenset[Any], 'Fork']]:
        """For the test at position `choice`, the values here that each branch takes, and where it leads."""

# Written by .ci/stubs.py from the annotated Hy.
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from dtree.data.dataset import Attribute, Reading, Value
from dtree.model.node import Node, Tally
from functools import cached_property
from typing import NamedTuple

class Visit(NamedTuple):
    """A node as met from the root. It is its parent's child number `branch`."""
    node: Node
    parent: Visit | None
    branch: int
    depth: int

    def below(self) -> list[Visit]:
        ...

@dataclass(frozen=True, eq=False, repr=False)
class Model:
    attributes: list[Attribute]
    target: Attribute
    root: Node
    method: str = ...
    pruning: str = ...
    epsilon: float = ...
    reading: Reading = ...
    class_tie: str = ...
    costs: tuple[float, ...] = ...
    smoothed: bool = ...
    flags: tuple[int, ...] = ...

    @cached_property
    def worded(self) -> list[Attribute]:
        """The attributes as people are told of them."""

    @property
    def regresses(self) -> bool:
        """Whether the tree predicts a number, and not a class."""

    @property
    def classes(self) -> list[Value]:
        """The classes, in training order."""

    @property
    def top(self) -> Visit:
        ...

    @cached_property
    def leaves(self) -> int:
        """The number of leaves that training examples reach."""

    def leaves_of(self, top: Node) -> int:
        ...

    @property
    def depth(self) -> int:
        """The number of tests on the longest path."""

    @cached_property
    def tested(self) -> set[str]:
        """The names of the attributes that the tree tests."""

    @cached_property
    def stand_ins(self) -> set[str]:
        """The names of the other attributes that it consults, if they are there, for a row that it must share."""

    @cached_property
    def untested(self) -> set[str]:
        """The names of the attributes that it never looks at."""

    @cached_property
    def listed_values(self) -> dict[int, set[int]]:
        """The nominal values that its tests list, by attribute."""

    @cached_property
    def numbers(self) -> dict[Node, int]:
        """Each node's number, from 1: the leaves in printed order, and then the tests. Empty nodes have none."""

    def is_empty(self, node: Node) -> bool:
        ...

    @cached_property
    def preference(self) -> list[int]:
        """The classes, by position, in the order that breaks ties."""

    def tied(self, chances: Tally) -> list[int]:
        """The classes of least expected cost, by position, the winner first."""

    def answering(self, visit: Visit) -> Visit:
        """`visit` itself or, if its node is empty, the nearest above it that is not."""

    def class_at(self, visit: Visit) -> int:
        """A node's class, by position. An empty node has its parent's."""

    def label(self, visit: Visit) -> Value:
        """What a node predicts: a class or a number."""

    def visits(self, below: Callable[[Visit], list[Visit]]=...) -> Iterator[Visit]:
        """Every node, parents first; or only those that `below` gives, in its order."""

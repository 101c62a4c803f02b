# Written by .ci/stubs.py from the annotated Hy.
from _typeshed import Incomplete
from dtree.data.dataset import Dataset
from dtree.learner.choices import Candidate, Method, Stop
from dtree.learner.handout import Examples
from dtree.model.node import Node, Test
from functools import cached_property
from typing import Any

class Spot:
    data: Incomplete
    method: Incomplete
    cases: Incomplete
    attributes: Incomplete
    parent: Incomplete

    def __init__(self, data: Dataset, method: Method, cases: Examples, attributes: list[int], parent: Spot | None) -> None:
        ...

    @cached_property
    def kept(self) -> Any:
        """The cases, keeping each table that is asked for."""

    @cached_property
    def stop(self) -> Stop:
        ...

    @cached_property
    def candidates(self) -> list[Candidate]:
        ...

    @cached_property
    def best(self) -> list[Candidate]:
        """The candidates tied for best, the winner first; none where the method stops."""

    @property
    def splits(self) -> bool:
        ...

    @cached_property
    def majorities(self) -> list[int]:
        """The classes tied for the majority, the winner first. An empty node has its parent's."""

    @cached_property
    def offers(self) -> dict[int, list[Candidate]]:
        """The candidates of each attribute."""

    def champion(self, attribute: int) -> Candidate:
        """The best candidate of one attribute."""

    def test(self, candidate: Candidate) -> Test:
        ...

    def grow(self) -> Node:
        """The subtree that would grow here, with no pruning."""

    def below(self, test: Test) -> list['Spot']:
        """The node on each branch of `test`."""

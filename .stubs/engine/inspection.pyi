# Written by .ci/stubs.py from the annotated Hy.
from _typeshed import Incomplete
from dtree.data.dataset import Dataset
from dtree.engine.records import Candidate, Cases, Floats, Ints, Obstacle, Search, Setting, Split, Stop
from dtree.engine.training import Training
from dtree.model.node import Node, Path, Test
from functools import cached_property
from typing import NamedTuple

class Offer(NamedTuple):
    """A test that an attribute offers, or the `obstacle` to any. For a number, gains are in its squared units."""
    attribute: int
    obstacle: Obstacle
    test: Test | None
    score: float
    gain: float
    penalty: float
    tried: int
    split_information: float
    fills: list[float]
    partner: int
    promise: float
    unknown_gain: float

class Findings(NamedTuple):
    offers: dict[int, Offer]
    winners: list[Offer]
    bar: float
    refused: Offer | None

class OpenNode:
    """The cases at the end of `path`, and the `attributes` that may be tested there.
  `data` and `method` are as growth has them: see `training-set`. `table` is the data as a model knows them."""
    training: Incomplete
    setting: Incomplete
    cases: Incomplete
    attributes: Incomplete
    path: Incomplete
    parent: Incomplete
    data: Incomplete
    method: Incomplete
    table: Incomplete
    seen: dict[int, tuple[Candidate, Offer]]

    def __init__(self, training: Training, setting: Setting, cases: Cases, attributes: list[int], path: Path, parent: OpenNode | None, table: Dataset) -> None:
        ...

    @cached_property
    def summary(self) -> Floats:
        ...

    @cached_property
    def leaf(self) -> Node:
        """The node as a leaf: its tally or, for a number, its weight, mean and spread."""

    @property
    def has_groups(self) -> bool:
        """Whether a nominal test makes two groups of values, and not a branch for each."""

    def rows(self) -> list[int]:
        """The rows of `data` that come here, wholly or in part, ascending."""

    @cached_property
    def stop(self) -> Stop:
        ...

    @cached_property
    def heaviest(self) -> list[int]:
        """The classes of most weight or, where growth has not weighed them by their costs, of least expected cost."""

    @cached_property
    def majorities(self) -> list[int]:
        """The classes tied for the majority, the winner first. An empty node has its parent's; a number has none."""

    def splits_above(self) -> list[Split]:
        """Those of the path. A test does not say whether it was free, so the node that made it is asked."""

    def examine(self, attributes: list[int]) -> tuple[list[Candidate], Candidate, float, float]:
        ...

    @cached_property
    def findings(self) -> Findings:
        ...

    def bare_search(self, scale: float) -> Search:
        ...

    @property
    def offers(self) -> dict[int, Offer]:
        """Each attribute's best test."""

    @property
    def bar(self) -> float:
        """The gain that a test must reach to be chosen."""

    @property
    def winners(self) -> list[Offer]:
        """The best test of each attribute that ties for the best score, the winner first; none where the method stops."""

    @cached_property
    def best(self) -> list[Offer]:
        """Every test that ties for the best score, the winner first."""

    @property
    def splits(self) -> bool:
        ...

    def offer(self, candidate: Candidate, scale: float) -> Offer:
        ...

    def tests(self, attribute: int, most: int | None) -> list[Offer]:
        """The `most` best of an attribute's cuts or groupings, or with None those tied for its best, in the order in which
    they were tried. Only some splitters keep them. Each has its test and score; its other figures are the best's."""

    def all_tests(self, most: int) -> dict[int, list[Offer]]:
        """`tests` for every attribute, on the training set's threads."""

    def shared(self, test: Test, wanted: bool) -> tuple[Split, Ints]:
        """`test` as a split, with any surrogates that it gets here if they are `wanted`, and its members.
    A model's test may leave the values of one branch unnamed."""

    def with_surrogates(self, test: Test) -> tuple[Test, int]:
        """And the branch that training gives a row which answers none of them."""

    def divide(self, cases: Cases, test: Test) -> list[Cases]:
        ...

    @cached_property
    def setting_below(self) -> Setting:
        """What the root finds may bear on the nodes below it."""

    def below(self, test: Test) -> list[OpenNode]:
        """The node on each branch of `test`."""

    def sides(self, test: Test) -> list[Node]:
        """As leaves: the cases whose known value takes each branch of `test`, and last those whose value is unknown."""

    def known_and_unknown(self, attribute: int) -> list[Node]:
        """As leaves: the cases that have a value for `attribute`, and those that have none."""

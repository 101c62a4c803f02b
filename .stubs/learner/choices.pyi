# Written by .ci/stubs.py from the annotated Hy.
from collections.abc import Callable, Sequence
from dtree.learner.domain import Domain
from dtree.model.node import Path, Tally, Test
from enum import IntEnum
from typing import Any, NamedTuple, Protocol

class Table(NamedTuple):
    """One attribute at one node: the values met, ascending, and the tally of each.
  Columns leave out of these tallies the classes that the node does not have."""
    values: Sequence[float]
    tallies: Sequence[Tally]
    known: Tally
    unknown: Tally
    known_cases: int
    unknown_cases: int

class Cases(Protocol):
    """The weighted examples at a node, as nested lists or as columns."""
    domain: Domain
    tally: Tally
    path: Path
    sharings: int

    def table(self, attribute: int) -> Table:
        ...

    def route(self, test: Test, least_share: float) -> Sequence['Cases']:
        """The cases on each branch. Unknowns are shared among those with more than `least-share`."""

class Stop(IntEnum):
    """Why a node is a leaf before any attribute is scored."""
    NO: int
    EMPTY: int
    PURE: int
    LIGHT: int
    DEEP: int
    SPENT: int
    ALIKE: int

class Flaw(IntEnum):
    """Why an attribute offers no test."""
    NONE: int
    ALL_UNKNOWN: int
    ONE_VALUE: int
    THIN: int
    NO_GAIN: int

class Unknowns(IntEnum):
    """What a score does with unknown values."""
    SHARE: int
    BRANCH: int
    DISCOUNT: int

class Candidate(NamedTuple):
    """A scored way to split a node."""
    attribute: int
    flaw: Flaw
    score: float
    gain: float
    penalty: float
    tried: int
    split_information: float
    low: float
    high: float
    unknown: int

class Method(NamedTuple):
    """The choices handed to `grow`, and to pruning after it."""
    name: str
    stop: Callable[[Cases, list[int], Method], Stop]
    candidates: Callable[[Cases, list[int], Method], list[Candidate]]
    choose: Callable[[list[Candidate], Cases, Method], list[Candidate]]
    test: Callable[[Candidate, Cases, Method], Test]
    bar: Callable[[list[Candidate], Domain], float]
    allows: Callable[[Cases, Test, Sequence[Cases], Method], bool]
    report: Callable[[Path, Any], None]
    passes: tuple[Any, ...]
    pruning: str
    finishes: tuple[Any, ...]
    unknowns: Unknowns
    by_ratio: bool
    empty_branches: bool
    regroups: bool
    skips_ids: bool
    thorough: bool
    epsilon: float
    min_weight: float
    max_depth: int
    confidence: float
    z: float

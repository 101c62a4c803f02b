# Written by .ci/stubs.py from the annotated Hy.
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from dtree.data.dataset import Dataset
from dtree.engine.records import Candidate, Cases, Criterion, Domain, Ints, Limits, Parts, Scored, Search, Split, Work
from dtree.model.node import Node
from enum import IntEnum, StrEnum
from typing import Any, ClassVar, NamedTuple, TypeAlias
Listener: TypeAlias
Figure: TypeAlias

class Measure(NamedTuple):
    """A criterion by its `name` for the option, and its words."""
    name: str
    criterion: Criterion
    gain_rule: str
    title: str
    symbol: str
    unit: str
    after: str
    meaning: str
    definition: str
    steps: Callable[[Any, list[float]], list[str]]
    regresses: bool
    squares: bool

class Scoring(StrEnum):
    """Where the examples with an unknown value are when a test is scored."""
    ASIDE: str
    SHARED: str
    FILLED: str
    BRANCH: str
    SIDE: str

class Unknowns(NamedTuple):
    """A way with unknown values, by its `name` for the option."""
    name: str
    treat: Callable[[Scored, Search], Scored]
    scoring: Scoring
    summary: str
    rule: str
    stops_if_alike: bool
    by_class: bool
    before: tuple[Before, ...]
    sharing: Callable[[Cases, Split, Search], Split]

class Splitter(NamedTuple):
    """How an attribute's best test is found and finished. `Parts` describes the functions."""
    nominal: Callable[[Cases, Scored, Parts, Search, float], Candidate]
    continuous: Callable[[Cases, Scored, Parts, Search, float], Candidate]
    refine: Callable[[Cases, Candidate, Search], Candidate]
    threshold: Callable[[Split, Domain], float]
    branches: Callable[[Split, Domain, Ints], Split]
    nominal_rule: str
    continuous_rule: str
    weight_rule: str
    groups: int
    bins: int
    unseen: int
    lists_tests: bool
    weighs_branches: bool

class Chooser(NamedTuple):
    """Which of the attributes' best tests a node takes. `Parts` describes the functions."""
    score: Callable[[float, float], float]
    side_score: Callable[[float, float, Scored, float], float]
    score_name: str
    rule: str
    columns: Mapping[str, Figure]
    bar: Callable[[list[Candidate], Search], float] | None
    review: Callable[[Cases, list[Candidate], int, Search], Candidate]
    remark: str
    bar_text: str
    bar_slack: float
    refusal: tuple[str, str]
    leaves_ties_open: bool
    own: Callable[[Any, Work | None], object] | None

class Before:
    """A pass over the examples, before growth."""
    costs_rule: ClassVar[str]

    def arrange(self, data: Dataset, method: Method, _quiet: bool) -> tuple[Dataset, Method]:
        """Once, on the whole table, before the options are set."""

    def prepare(self, data: Dataset, method: Method) -> tuple[Dataset, Method]:
        """On each set of examples that a tree is grown from."""

    def restore(self, _root: Node, _data: Dataset, _method: Method) -> None:
        ...

    def notes(self, _data: Dataset, _method: Method) -> list[str]:
        """What whoever learns a tree should be told."""

class Stage(IntEnum):
    """The order of the passes after growth. A method has at most one of each."""
    COLLAPSE: int
    PRUNE: int
    BUDGET: int
    ESTIMATE: int

class After:
    """A pass over the grown tree. Those that work on its flat form come before any that ask for its nodes."""
    stage: ClassVar[Stage]
    leaves_ties_open: ClassVar[bool]
    reports_on_lists: ClassVar[bool]
    most: int | None

    @property
    def is_idle(self) -> bool:
        ...

    def grow(self, _growth: Any, _listener: Listener | None) -> bool:
        """Grow the tree in an order of its own, if it needs one, and say whether it did."""

    def run(self, _fitting: Any) -> None:
        ...

    def rules(self, _data: Dataset) -> list[str]:
        ...

@dataclass(frozen=True)
class Pruning(After):
    """No pruning, and what all kinds share. A kind's fields are the options that it takes."""
    stage = ...
    name: ClassVar[str] = ...
    for_numbers: ClassVar[bool] = ...

    def why_no_test(self, was_split: bool) -> str:
        ...

    @property
    def is_idle(self) -> bool:
        ...

    def asked_for(self, _options: Mapping[str, object]) -> str:
        """The kind of pruning that these options ask for, if they name none and this is the method's own."""

class Method(NamedTuple):
    name: str
    summary: str
    measure: Measure
    unknowns: Unknowns
    splitter: Splitter
    chooser: Chooser
    limits: Limits
    before: tuple[Before, ...]
    after: tuple[After, ...]
    refuses: Mapping[str, str]
    class_tie: str | None
    costs: tuple[float, ...]
    hidden: tuple[int, ...]
    given: frozenset[str]
    names_flags: bool
    compiling: float

    @property
    def criterion(self) -> Criterion:
        ...

    @property
    def parts(self) -> Parts:
        ...

    @property
    def passes(self) -> list[After]:
        """The passes after growth that do something."""

    @property
    def pruning(self) -> Pruning:
        ...

    @property
    def max_leaves(self) -> int | None:
        ...

    @property
    def leaves_ties_open(self) -> bool:
        """May a student break ties either way? Not where the method has rules for them, or prunes by the whole tree."""

    def with_pass(self, new: After) -> Method:
        """The method with `new` in place of any pass of the same stage."""

    def with_limits(self, **changes: Any) -> Method:
        ...

# Written by .ci/stubs.py from the annotated Hy.
from _typeshed import Incomplete
from collections.abc import Callable, Iterable, Sequence
from dtree.data.dataset import Dataset
from dtree.engine.flat import Flat
from dtree.engine.method import Method
from dtree.engine.records import Cases, Floats, Ints, Setting, Store, Work
from dtree.engine.tables import Item
from dtree.model.node import Test
from functools import cached_property
from typing import Any

class Training:
    """On lists, which need nothing installed. `root` holds the cases that have a target and a weight."""
    threads: int
    batch: int
    nothing: Cases
    data: Incomplete
    method: Incomplete
    parts: Incomplete
    bins: Incomplete
    usable: Incomplete
    width: Incomplete
    surrogate_cuts: dict[tuple[int, int], Test]
    samples: Incomplete
    spans: Incomplete
    domain: Incomplete

    def __init__(self, data: Dataset, method: Method) -> None:
        ...

    def different(self, numbers: Ints) -> int:
        """How many different `numbers` the root's rows have."""

    def marks(self, usable: Iterable[int]) -> Ints:
        """Those at the root. All attributes but the `usable` ones were used up before it."""

    def small_ints(self, size: int) -> Ints:
        """Space for so many numbers below 256."""
    store: Store
    root: Cases

    def code(self) -> tuple[Ints, Ints, Ints, Floats]:
        """Make the `store` and the `root`, and give the attributes' kinds, sizes, starts and levels."""

    def unsorted_root(self) -> Cases:
        """The root, for routing alone."""

    def unsorted(self, cases: Cases) -> Cases:
        """`cases`, for routing alone."""

    def size_of(self, cases: Cases) -> int:
        ...

    @cached_property
    def complete(self) -> bool:
        """Whether every value is known."""

    @cached_property
    def weight(self) -> float:
        """That of the root."""

    def safe_steps(self, sizes: Ints) -> Ints:
        ...

    def rows_of(self, cases: Cases) -> Ints:
        ...

    def floats(self, contents: int | Sequence[float]) -> Floats:
        """So many zeros, or these numbers."""

    def ints(self, contents: int | Sequence[int]) -> Ints:
        """So many whole numbers, or these."""

    def places(self) -> Ints:
        """Space for a rank or a place for each row."""

    def records(self, flat: list[Item], width: int, order: Ints) -> list[list[Item]]:
        """The records of `width` numbers that stand at these places in `flat`, as lists."""

    def greatest(self, numbers: Floats, most: int | None, least: float) -> Ints:
        """The places, ascending, of the numbers that reach `least`, or of the `most` greatest."""

    def run(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Call one of the engine's functions. Any parts and criterion come first among its `arguments`."""

    def flat(self, nodes: int, members: int) -> Flat:
        ...

    def own(self, at_root: Work | None) -> Any:
        """What the method's functions find as `search.own`, at the root or, given the work space as the root left it, below."""

    def setting(self, thorough: bool=False) -> Setting:
        """For one thread, at the root."""

    def thread_store(self) -> Store:
        ...

    def work_space(self, thorough: bool) -> Work:
        ...

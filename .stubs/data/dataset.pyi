# Written by .ci/stubs.py from the annotated Hy.
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias
Value: TypeAlias = Hashable
Column: TypeAlias = Any

class Attribute(NamedTuple):
    """A named column. `values` is in declared or first-seen order, or None if continuous."""
    name: str
    values: tuple[Value, ...] | None
    kind: str
    levels: tuple[Value, ...]

    @property
    def continuous(self) -> bool:
        ...

    @property
    def known(self) -> tuple[Value, ...]:
        """The nominal values; none if continuous."""

class Reading(NamedTuple):
    """What a training table settled about its cells. A model keeps it, to read rows to predict in the same way."""
    unknown_marks: tuple[str, ...]
    decimal_commas: bool
    percents: tuple[str, ...]
    date_order: str | None
    quoting: tuple[str, ...]
    rules: int
    labelled: bool

@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Examples, by columns. `target` names the class column and lists the classes, or is continuous."""
    attributes: list[Attribute]
    target: Attribute
    columns: list[Column]
    classes: Column
    weights: Column = ...
    labels: Sequence[Value] | None = ...
    reading: Reading = ...
    counts: Column = ...
    ids: frozenset[str] | None = ...
    ignored_ids: Sequence[tuple[Attribute, Column]] = ...
    first_names_rows: bool = ...
    amounts: tuple[float, ...] | None = ...
    declared: frozenset[str] = ...
    nameless: bool = ...

    def __len__(self) -> int:
        ...

    @property
    def names(self) -> list[str]:
        """The attributes' names."""

    def weight_list(self) -> list[float]:
        ...

    def rows(self) -> list[Sequence[float]]:
        """The examples' values, row by row."""

    def take(self, rows: Sequence[int]) -> Dataset:
        """The examples at the positions `rows`, with the same attributes and classes."""

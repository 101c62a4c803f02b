# Written by .ci/stubs.py from the annotated Hy.
from dataclasses import dataclass
from dtree.data.dataset import Value

@dataclass(frozen=True)
class Part:
    """A branch as it is scored. Its `term` is its impurity times its part of the scored weight."""
    value: str
    tally: list[float]
    share: float
    term: float
    mean: float | None

@dataclass(frozen=True)
class Working:
    """An attribute's best test, or the `obstacle` to any."""
    attribute: str
    obstacle: str | None
    cut: float | None
    known: list[float]
    unknown: list[float]
    unknowns: str
    parts: list[Part]
    required: float
    gain: float
    penalty: float
    tried: int
    split_information: float
    score: float
    cuts: list[tuple[float, float]]
    candidates: list[tuple[str, float]]
    test: str | None
    before: float
    fills: list[str]
    grouped: int
    bins: int

@dataclass(frozen=True)
class Sheet:
    path: list[str]
    tally: list[float]
    information: float
    stop: str | None
    attributes: list[Working]
    average_gain: float | None
    best: list[str]
    majority: list[Value]
    mean: float | None
    least_gain: float | None

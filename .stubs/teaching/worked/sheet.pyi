# Written by .ci/stubs.py from the annotated Hy.
from dataclasses import dataclass
from dtree.data.dataset import Value
from dtree.engine.method import Scoring

@dataclass(frozen=True)
class Example:
    """An example by its `label`, with its class or number, and the `weight` that it has where it is listed."""
    label: Value
    target: Value
    weight: float

@dataclass(frozen=True)
class Part:
    """A branch as it is scored. Its `term` is its impurity, `information`, times its part of the scored weight."""
    value: str
    tally: list[float]
    share: float
    term: float
    mean: float | None
    information: float
    examples: list[Example]

    @property
    def weight(self) -> float:
        ...

@dataclass(frozen=True)
class Telling:
    """The `bits` that being unknown saves, and those `needed` for a side; unless a test `above` has settled that."""
    bits: float
    needed: float
    above: bool

@dataclass(frozen=True)
class Sharing:
    """The `odds` of the second of two `branches`, and for each of the `surrogates` its two answers with their factors."""
    attribute: str
    branches: list[str]
    odds: float
    surrogates: list[list[tuple[str, float]]]
    otherwise: int

@dataclass(frozen=True)
class Working:
    """An attribute's best test, or the `obstacle` to any."""
    attribute: str
    obstacle: str | None
    cut: float | None
    known: list[float]
    unknown: list[float]
    unknowns: Scoring
    parts: list[Part]
    required: float
    gain: float
    penalty: float
    tried: int
    split_information: float
    score: float
    candidates: list[tuple[str, float]]
    test: str | None
    before: float
    fills: list[str]
    grouped: int
    bins: int
    telling: Telling | None
    partner: str | None
    promise: float | None

    @property
    def weight(self) -> float:
        ...

    @property
    def scored(self) -> float:
        """The weight that it is scored on."""

    @property
    def way(self) -> Scoring | None:
        """What becomes of its unknown values, if it has any."""

@dataclass(frozen=True)
class Sheet:
    path: list[str]
    tally: list[float]
    information: float
    stop: str | None
    attributes: list[Working]
    best: list[str]
    majority: list[Value]
    mean: float | None
    least_gain: float | None
    examples: list[Example]
    refused: str | None
    instead: list[str]
    sharing: Sharing | None

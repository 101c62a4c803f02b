# Written by .ci/stubs.py from the annotated Hy.
from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias
Floats: TypeAlias
Ints: TypeAlias
Cases: TypeAlias = Any
Store: TypeAlias = Any

class Stop(IntEnum):
    """Why a node is a leaf, whatever its tests would score."""
    NO: int
    EMPTY: int
    PURE: int
    LIGHT: int
    DEEP: int
    SPENT: int
    ALIKE: int

class Obstacle(IntEnum):
    """Why an attribute offers no test."""
    NONE: int
    ALL_UNKNOWN: int
    ONE_VALUE: int
    THIN: int
    NO_GAIN: int

class Domain(NamedTuple):
    """What every node knows of the whole training set."""
    rows: int
    attributes: int
    width: int
    kinds: Ints
    sizes: Ints
    starts: Ints
    offsets: Ints
    levels: Floats
    safe_steps: Ints
    stamps: Ints
    repeats: float

class Work(NamedTuple):
    """One thread's work space."""
    tally: Floats
    known: Floats
    unknown: Floats
    left: Floats
    right: Floats
    mixed: Floats
    means: Floats
    precisions: Floats
    furthest: Floats
    targets: Floats
    slots: Ints
    keys: Floats
    ranks: Ints
    places: Ints
    runs: Ints
    order: Ints
    shares: Floats
    grid: Floats
    grouped_ranks: Ints
    grouped_places: Ints
    gains: Floats
    unknown_gains: Floats
    members: Ints
    fills: Floats
    marks: Ints
    sample_rows: Ints
    sample_targets: Floats
    sample_weights: Floats
    codes: Ints
    cells: Ints
    listed: Floats

class Table(NamedTuple):
    """One attribute at one node, as `size` entries in order of rank. The target and the weight of an entry
  stand at its place, and its value at `base` plus its rank. Cases that agree may share an entry."""
    size: int
    ranks: Ints
    places: Ints
    targets: Floats
    weights: Floats
    values: Floats
    base: int

class Scored(NamedTuple):
    """What an attribute's tests are scored on, once its unknown values have been dealt with."""
    attribute: int
    table: Table
    entries: int
    known: float
    unknown: float
    before: float
    sharing: float
    extra: float
    branches: bool
    blank_score: float
    fills: int

class Split(NamedTuple):
    """A test, flat. Some `members` hold, from `start`, `size` pairs of a value and its branch,
  then for each of `fills` classes the branch of its unknown values, and then so many numbers for `surrogates`."""
    attribute: int
    arity: int
    unknown: int
    start: int
    size: int
    fills: int
    surrogates: int
    cut: float
    low: float
    high: float
    bits: float

class Candidate(NamedTuple):
    """An attribute's best test."""
    split: Split
    obstacle: Obstacle
    score: float
    gain: float
    penalty: float
    tried: int
    split_information: float
    partner: int
    promise: float

class Criterion(NamedTuple):
    """All that the engine knows of tallies. `criteria` describes each function."""
    summarize: Callable[[Floats, Floats, int, Floats, int, int], None]
    measure: Callable[[Floats, int, int], tuple[float, float]]
    localize: Callable[[Floats, int, int, Floats, int, Work], tuple[int, float]]
    add: Callable[[Floats, int, float, float], None]
    unpack: Callable[[Floats, int, int], tuple[float, float]]
    impurity: Callable[[Floats, int, float, float], float]
    slope: Callable[[Floats, Floats, float, float, float], float]

class Limits(NamedTuple):
    """Where growth stops, and what counts as equal."""
    epsilon: float
    tie: float
    min_weight: float
    min_leaf: float
    min_gap: float
    max_depth: int
    min_gain: float
    min_score: float

class Setting(NamedTuple):
    """All that a thread needs to search a node, but the method's functions. `own` is for those alone to read."""
    limits: Limits
    own: Any
    domain: Domain
    work: Work
    store: Store
    only: int

class Search(NamedTuple):
    """A search for the best test of one node, whose tally has `width` slots and this `weight`."""
    criterion: Criterion
    limits: Limits
    own: Any
    domain: Domain
    work: Work
    store: Store
    only: int
    thorough: bool
    depth: int
    shelf: int
    width: int
    weight: float
    scale: float

class Parts(NamedTuple):
    """The rules of a method, each a function that can be swapped."""
    unknowns: Callable[[Scored, Search], Scored]
    nominal: Callable[[Cases, Scored, Parts, Search, float], Candidate]
    continuous: Callable[[Cases, Scored, Parts, Search, float], Candidate]
    score: Callable[[float, float], float]
    side_score: Callable[[float, float, Scored, float], float]
    bar: Callable[[list[Candidate], Search], float]
    review: Callable[[Cases, list[Candidate], int, Search], Candidate]
    refine: Callable[[Cases, Candidate, Search], Candidate]
    threshold: Callable[[Split, Domain], float]
    branches: Callable[[Split, Domain, Ints], Split]
    sharing: Callable[[Cases, Split, Search], Split]

# Written by .ci/stubs.py from the annotated Hy.
from dtree.data.dataset import Dataset
from dtree.engine.records import Criterion, Limits, Parts
from typing import NamedTuple

class Pruning(NamedTuple):
    """A kind of pruning, by its name for `--prune`, and the options that some kinds use."""
    name: str
    confidence: float
    significance: float
    validation: Dataset | None
    alpha: float | None

class Method(NamedTuple):
    name: str
    parts: Parts
    criterion: Criterion
    limits: Limits
    impurity: str
    missing: str
    pruning: Pruning
    max_leaves: int | None
    uses_up: bool
    two_way: bool
    tidies: bool
    weighs_evidence: bool
    fewest: int
    fixed_leaf: bool
    collapses: bool
    bins: int
    smoothing: tuple[float, float] | None
    class_tie: str | None
    costs: tuple[float, ...]

# Written by .ci/stubs.py from the annotated Hy.
from dataclasses import dataclass
from dtree.data.dataset import Value
from typing import NamedTuple

class Reason(NamedTuple):
    """One path that a `share` of the row took, and the training weight of each class at its end."""
    share: float
    steps: list[str]
    evidence: dict[Value, float]

@dataclass(frozen=True, repr=False)
class Why:
    prediction: Value
    probabilities: dict[Value, float]
    reasons: list[Reason]

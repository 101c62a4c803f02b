# Written by .ci/stubs.py from the annotated Hy.
from dataclasses import dataclass
from dtree.data.dataset import Value
from typing import NamedTuple

class Reason(NamedTuple):
    """One path that a `share` of the row took. Its `evidence` is the training weight of each class, or number, at its end."""
    share: float
    steps: list[str]
    evidence: dict[Value, float]
    ending: str

@dataclass(frozen=True, repr=False)
class Why:
    """`probabilities` is empty where the prediction is a number. The reason that does most for it comes first."""
    prediction: Value
    probabilities: dict[Value, float]
    reasons: list[Reason]
    heading: str

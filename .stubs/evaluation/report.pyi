# Written by .ci/stubs.py from the annotated Hy.
from collections.abc import Mapping
from dataclasses import dataclass, field
from dtree.data.dataset import Value
from dtree.support.document import Block, Grid, Report
from typing import NamedTuple, TypeAlias
Figures: TypeAlias

class LeafRate(NamedTuple):
    """A leaf's `risk` of the class `label`; the `weight` and `rate` of its held-out rows; and that over the rate of all."""
    leaf: int
    rule: str
    label: Value
    risk: float | None
    weight: float
    rate: float | None
    lift: float | None

class Figured(Report):
    """A report that programs can read too."""

    def to_dict(self) -> Figures:
        ...

    def render(self, format: str='text') -> str:
        """The report as `text`, `markdown`, `latex`, `html` or `json`."""

@dataclass(frozen=True, repr=False, kw_only=True)
class Evaluation(Figured):
    """How well trees did on examples held out from them. A figure that does not apply is None."""
    method: str
    target: str
    plan: str
    examples: int
    weight: float
    trees: int
    leaves: float
    depth: float
    max_leaves: int | None
    classes: list[Value] = field(default_factory=list)
    confusion: list[list[float]] = field(default_factory=list)
    precision: dict[Value, float | None] = field(default_factory=dict)
    recall: dict[Value, float | None] = field(default_factory=dict)
    accuracy: float | None = ...
    baseline: float | None = ...
    balanced_accuracy: float | None = ...
    auc: float | None = ...
    log_loss: float | None = ...
    cost: float | None = ...
    baseline_cost: float | None = ...
    rmse: float | None = ...
    mae: float | None = ...
    r2: float | None = ...
    baseline_rmse: float | None = ...
    baseline_mae: float | None = ...
    baseline_r2: float | None = ...
    errors: dict[str, float | None] = field(default_factory=dict)
    risks: list[LeafRate] = field(default_factory=list)
    by_leaves: list[Evaluation] = field(default_factory=list)

    @property
    def measures(self) -> Mapping[str, str]:
        """The titles of the measures that apply, by name."""

    @property
    def heading(self) -> str:
        ...

    @property
    def chief_measure(self) -> str:
        ...

    @property
    def enough(self) -> Evaluation | None:
        """The smallest of `by-leaves` whose chief measure is within one standard error of the best."""

    def limits(self) -> list[str]:
        ...

    def to_dict(self) -> Figures:
        """The figures that apply, unrounded."""

    def render(self, format: str='text') -> str:
        """The report as `text`, `markdown`, `latex`, `html` or `json`, or its scores by leaves as `svg`."""

    def picture(self) -> str:
        ...

    def figure(self, name: str) -> str:
        ...

    def blocks(self) -> list[Block]:
        ...

    def score_blocks(self) -> list[Block]:
        ...

    def risk_blocks(self) -> list[Block]:
        ...

    def size_blocks(self) -> list[Block]:
        ...

    def class_rows(self) -> list[list[str]]:
        ...

    def confusion_grid(self) -> Grid:
        ...

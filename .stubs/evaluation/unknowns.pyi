# Written by .ci/stubs.py from the annotated Hy.
from dataclasses import dataclass
from dtree.data.dataset import Value
from dtree.evaluation.report import Figured, Figures
from dtree.support.document import Block
from typing import Any

@dataclass(frozen=True, kw_only=True)
class Gaps:
    """What is missing from one column. A figure that does not apply is None."""
    name: str
    unknown: int
    share: float
    stand_ins: list[str] | None
    lost: float | None
    lost_error: float | None
    label: Value = ...
    where_unknown: float | None = ...
    where_known: float | None = ...
    p_value: float | None = ...
    differs: bool | None = ...

    def evidence(self) -> str:
        ...

@dataclass(frozen=True, repr=False, kw_only=True)
class Unknowns(Figured):
    """The gaps in each of a table's `columns`, and the `score` with all of them, by some `measure`."""
    method: str
    target: str
    plan: str
    examples: int
    measure: str
    score: float | None
    columns: list[Gaps]

    def to_dict(self) -> Figures:
        ...

    def blocks(self) -> list[Block]:
        ...

def unknowns(data: object, names: object=None, *, method: str='auto', folds: int | None=None, seed: int=0, group: str | None=None, time: str | None=None, target: object=None, continuous: object=(), labelled: bool | None=None, n_jobs: int | None=None, quiet: bool=False, **options: Any) -> Unknowns:
    """For each column: how much is unknown, whether the target differs there, what stands in for it, and the
  cross-validated score that is lost without it. The arguments are those of `evaluate`.

      (unknowns (read "penguins.csv" "species"))"""

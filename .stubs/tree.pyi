# Written by .ci/stubs.py from the annotated Hy.
import os
from collections.abc import Callable, Sequence
from dtree.data.dataset import Dataset, Value
from dtree.model.model import Model
from dtree.model.why import Why
from typing import Any

class Tree(Model):
    """A learned tree. Printing it shows a line for each branch.

  Rows to predict are dicts, lists of values in the attributes' order, a data
  frame, a data set or a file. `?` and None are unknown. A `layout` is as for `read`: `decimal`, `sheet` and so on."""

    def predict(self, rows: Any, n_jobs: int | None=None, **layout: Any) -> list[Value]:
        """Each row's number, or its most probable class."""

    def predict_proba(self, rows: Any, n_jobs: int | None=None, **layout: Any) -> list[dict[Value, float]]:
        """For each row, a dict of each class's probability."""

    def why(self, row: Any, **layout: Any) -> Why:
        """The prediction for one row, with the evidence on every path that the row takes."""

    @property
    def importances(self) -> dict[str, float]:
        """Each attribute's share of the information gained or, for a number, of the squared error removed."""

    def conform(self, rows: Any, unknown: Sequence[str]=(), **layout: Any) -> Dataset:
        """`rows` coded as this tree's attributes are. Unseen values and blank columns get a note."""

    def to_list(self) -> Any:
        """The tree as nested lists: a class, or [attribute, [value, subtree], ...]."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the tree to `path` as JSON, for `load`."""

    def export(self, format: str, *, highlight: object=None, **options: object) -> str:
        """The tree as `svg`, `dot`, `mermaid`, `rules`, `sql`, `python` or `hy`."""

    def __reduce__(self) -> tuple[Callable[..., Tree], tuple[object]]:
        """Pickle a flat list of nodes, since a deep tree would overflow the stack."""

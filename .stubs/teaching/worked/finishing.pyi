# Written by .ci/stubs.py from the annotated Hy.
from _typeshed import Incomplete
from dataclasses import dataclass
from dtree.data.dataset import Value
from dtree.engine.inspection import OpenNode
from dtree.engine.method import Method
from dtree.model.node import Path
from dtree.support.document import Block
from dtree.teaching.worked.style import Style

class Finish:
    """The tree as it has `grown` and as a `model`. `verdicts` holds each decision about the whole tree or about a node at or
  below `node`, with its path, and `leaves` how `auto` smoothed each leaf there."""
    node: Incomplete
    verdicts: Incomplete
    leaves: list[Smoothed]
    pull: float

    def __init__(self, node: OpenNode, method: Method, n_jobs: int | None) -> None:
        ...

    def decisions(self) -> list[dict[str, object]]:
        ...

    def blocks(self, style: Style, everything: bool) -> list[Block]:
        ...

    def verdict_blocks(self, path: Path, verdict: object, style: Style, everything: bool) -> list[Block]:
        ...

@dataclass(frozen=True)
class Smoothed:
    """A leaf's `own` class shares or mean, the estimate of its `parent` that it is drawn toward, and the `estimate` and
  `answer` that it ends with."""
    path: list[str]
    weight: float
    own: list[float]
    parent: list[float]
    estimate: list[float]
    answer: Value
    pull: float
    kept: float = ...
    parent_weight: float = ...
    parent_own: float | None = ...
    error: float = ...
    held: str | None = ...

    @property
    def drawn(self) -> float:
        """A number's estimate before it is held."""

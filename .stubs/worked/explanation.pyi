# Written by .ci/stubs.py from the annotated Hy.
from _typeshed import Incomplete
from dtree.model.model import Model
from dtree.model.node import Node, Path
from dtree.worked.document import Block, Report
from dtree.worked.layout import Style
from dtree.worked.spot import Spot
from typing import Any

def explain(data: Any, names: Any=None, *, method: str='handout', at: Any=(), all: bool=False, digits: int=4, exact: bool=False, target: Any=None, continuous: Any=(), labelled: bool | None=None, **options: Any) -> Explanation:
    """Work out the root's table, or that of the node `at` a path such as ["color=red"].
  With `all`, work out every node from there down. `exact` keeps weights as fractions.
  `options` are those of `learn`."""

class Explanation(Report):
    """`sheets` holds each node's figures, and `verdicts` each decision about pruning."""
    data: Incomplete
    style: Incomplete
    everything: Incomplete
    verdicts: list[tuple[Path, Any]]
    model: Model | None
    omits_pruning: Incomplete
    sheets: Incomplete

    def __init__(self, spot: Spot, everything: bool, style: Style) -> None:
        ...

    def learn(self, spot: Spot) -> Node:
        """Learn the tree, noting the decisions at and below `spot`, and give what grew there."""

    def blocks(self) -> list[Block]:
        ...

    def pruning_blocks(self) -> list[Block]:
        ...

    def to_dict(self) -> dict[str, Any]:
        """The figures, unrounded. Tallies follow the order of `classes`."""

    def render(self, format: str='text') -> str:
        """The explanation as `text`, `markdown`, `latex`, `html` or `json`."""

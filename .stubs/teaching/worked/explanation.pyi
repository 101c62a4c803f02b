# Written by .ci/stubs.py from the annotated Hy.
from _typeshed import Incomplete
from dtree.data.dataset import Dataset
from dtree.engine.inspection import OpenNode
from dtree.engine.method import Method
from dtree.model.model import Model
from dtree.model.node import Node
from dtree.support.document import Block, Report
from dtree.teaching.worked.smoothing import Smoothed
from dtree.teaching.worked.style import Style
from dtree.teaching.worked.verdicts import Verdicts
from typing import Any

def explain(data: object, names: object=None, *, method: str='handout', at: object=(), all: bool=False, digits: int=4, exact: bool=False, target: object=None, continuous: object=(), labelled: bool | None=None, n_jobs: int | None=None, **options: Any) -> Explanation:
    """Work out the root's table, or that of the node `at` a path such as ["color=red"].
  With `all`, work out every node from there down. `exact` keeps weights as fractions.
  `options` are those of `learn`."""

class Explanation(Report):
    """`sheets` holds each node's figures, `verdicts` each decision about pruning, and `leaves` how `auto` smoothed each leaf."""
    data: Incomplete
    rules: Incomplete
    everything: Incomplete
    style: Incomplete
    verdicts: Verdicts
    leaves: list[Smoothed]
    model: Model | None
    omits_pruning: Incomplete
    sheets: Incomplete

    def __init__(self, data: Dataset, method: Method, node: OpenNode, rules: list[str], everything: bool, style: Style, n_jobs: int | None) -> None:
        ...

    def learn(self, method: Method, node: OpenNode, n_jobs: int | None) -> Node | None:
        """Learn the tree, noting the decisions at and below `node`, and give what grew there, if the tree goes that way."""

    def blocks(self) -> list[Block]:
        ...

    def finishing_blocks(self, model: Model) -> list[Block]:
        ...

    def to_dict(self) -> dict[str, Any]:
        """The figures, unrounded. Tallies follow the order of `classes`."""

    def render(self, format: str='text') -> str:
        """The explanation as `text`, `markdown`, `latex`, `html` or `json`."""

# Written by .ci/stubs.py from the annotated Hy.
from _typeshed import Incomplete
from dtree.data.dataset import Dataset
from dtree.engine.inspection import OpenNode
from dtree.engine.method import Method
from dtree.model.node import Node
from dtree.support.document import Block, Report
from dtree.teaching.worked.finishing import Finish
from dtree.teaching.worked.sheet import Sheet
from dtree.teaching.worked.style import Style
from typing import Any

def explain(data: object, names: object=None, *, method: str='handout', at: object=(), all: bool=False, digits: int=4, exact: bool=False, target: object=None, continuous: object=(), labelled: bool | None=None, n_jobs: int | None=None, **options: Any) -> Explanation:
    """Work out the root's table, or that of the node `at` a path such as ["color=red"].
  With `all`, work out every node from there down. `exact` keeps weights as fractions.
  `options` are those of `learn`."""

class Explanation(Report):
    """`sheets` holds each node's figures, and `finish` what follows growth, if the tree was learned."""
    data: Incomplete
    node: Incomplete
    rules: Incomplete
    everything: Incomplete
    style: Incomplete
    omits_pruning: Incomplete
    finish: Finish | None
    sheets: Incomplete

    def __init__(self, data: Dataset, method: Method, node: OpenNode, rules: list[str], everything: bool, style: Style, n_jobs: int | None) -> None:
        ...

    def grown(self, node: OpenNode) -> Node | None:
        ...

    def sheet_at(self, node: OpenNode) -> Sheet:
        ...

    def title(self) -> str:
        ...

    def blocks(self) -> list[Block]:
        ...

    def growth_blocks(self, format: str) -> list[Block]:
        """What the figures mean, and the nodes. A page has the picture first, and in HTML a table for each node of that."""

    def anchor(self, place: int) -> str:
        """Of the table at that `place`. An exercise's key may have two methods' tables on one page."""

    def page_top(self, format: str) -> tuple[list[Block], list[Sheet]]:
        """The picture and the examples, and the sheets that follow them."""

    def to_dict(self) -> dict[str, Any]:
        """The figures, unrounded. Tallies follow the order of `classes`."""

    def render(self, format: str='text') -> str:
        """The explanation as `text`, `markdown`, `latex`, `html` or `json`."""

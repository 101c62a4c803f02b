# Written by .ci/stubs.py from the annotated Hy.
import os
from collections.abc import Mapping
from dtree.tree import Tree
from typing import Any

def learn(data: object, names: object=None, *, method: str='auto', task: str | None=None, cost: str | Mapping[Any, float] | None=None, criterion: str | None=None, missing: str | None=None, max_depth: int | None=None, max_leaves: int | None=None, min_weight: float | None=None, min_leaf: float | None=None, min_gain: float | None=None, class_tie: str | None=None, empty_branches: bool=False, prune: str | None=None, confidence: float | None=None, significance: float | None=None, alpha: float | None=None, validation: object=None, target: object=None, continuous: object=(), labelled: bool | None=None, n_jobs: int | None=None, quiet: bool=False) -> Tree:
    """Learn a tree from a data set, from anything that `read` takes, or from nested lists and their `names`.
  An option that is None stays as the method has it.

      (learn (read "penguins.csv" "species") :method "c45")
      (learn missing-example-tdata missing-example-names :method "handout")"""

def load(path: str | os.PathLike[str]) -> Tree:
    """The tree that `Tree.save` wrote to `path`. The file is data: loading it runs nothing."""

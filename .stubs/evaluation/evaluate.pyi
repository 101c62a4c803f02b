# Written by .ci/stubs.py from the annotated Hy.
from collections.abc import Sequence
from dtree.evaluation.report import Evaluation
from typing import Any

def evaluate(data: object, names: object=None, *, method: str='auto', folds: int | None=None, test: object=None, seed: int=0, group: str | None=None, time: str | None=None, by_leaves: bool | Sequence[int]=False, target: object=None, continuous: object=(), labelled: bool | None=None, n_jobs: int | None=None, quiet: bool=False, **options: Any) -> Evaluation:
    """Score `method` on the examples `test`, or else by stratified cross-validation in 10 `folds`; or score a tree on `test`.
  The same `seed` gives the same folds. Rows with one value in the column `group` stay in one fold; with `time`, a tree
  is scored on later rows. `by-leaves` adds a score for each of some limits. `options` are those of `learn`.

      (evaluate (read "penguins.csv" "species") :by-leaves True)
      (evaluate (load "model.json") :test "new.csv")"""

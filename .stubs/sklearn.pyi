# Written by .ci/stubs.py from the annotated Hy.
from _typeshed import Incomplete
from sklearn.base import BaseEstimator, ClassifierMixin
from typing import Any, Self

class DTreeClassifier(ClassifierMixin, BaseEstimator):
    """A decision tree that takes text, categories, booleans and nulls as they are.

  The parameters are those of `dtree.learn`, and None leaves one as the method has it.
  `nominal` lists numeric columns that hold codes, by name or position. After `fit`,
  `tree_` is the `dtree.Tree`, to print, draw, save or export."""
    method: Incomplete
    max_depth: Incomplete
    min_weight: Incomplete
    prune: Incomplete
    confidence: Incomplete
    significance: Incomplete
    nominal: Incomplete
    n_jobs: Incomplete

    def __init__(self, method: str='auto', *, max_depth: int | None=None, min_weight: float | None=None, prune: str | None=None, confidence: float | None=None, significance: float | None=None, nominal: Any=None, n_jobs: int | None=None) -> None:
        ...
    classes_: Incomplete
    tree_: Incomplete

    def fit(self, X: Any, y: Any, sample_weight: Any=None) -> Self:
        """A weight counts as so many examples. Weights that average below 1, as boosting gives, are scaled up to that."""

    def predict(self, X: Any) -> Any:
        ...

    def predict_proba(self, X: Any) -> Any:
        ...

    def predict_log_proba(self, X: Any) -> Any:
        ...

    @property
    def feature_importances_(self) -> Any:
        """Each feature's part of the information that the tree's tests gain."""

    def get_n_leaves(self) -> int:
        ...

    def get_depth(self) -> int:
        ...

    def __sklearn_tags__(self) -> Any:
        ...

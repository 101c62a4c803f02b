# Written by .ci/stubs.py from the annotated Hy.
from _typeshed import Incomplete
from collections.abc import Mapping
from dtree.readers.table import Array, Given
from dtree.tree import Tree
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags
from typing import Any, Self

class BaseDTree(BaseEstimator):
    """What the classifier and the regressor share."""
    tree_: Tree

    @property
    def feature_importances_(self) -> Array:
        """Each feature's share of the information that the tree's tests gain, or of the squared error that they remove."""

    def get_n_leaves(self) -> int:
        ...

    def get_depth(self) -> int:
        ...

    def apply(self, X: Array) -> Array:
        """The node at which each row ends; for a row that is shared, its likeliest. Nodes count from 0, parents first."""

    def decision_path(self, X: Array) -> Array:
        """A sparse matrix of rows by nodes, with 1 where the row reaches the node."""

    def __sklearn_tags__(self) -> Tags:
        ...

class DTreeClassifier(ClassifierMixin, BaseDTree):
    """A classification tree that takes text, categories, booleans and nulls as they are.

  The parameters are those of `dtree.learn`, and None leaves one as the method has it. `nominal` and `keep`
  list columns by name, position or mask. After `fit`, `tree_` is the `dtree.Tree`, to print, draw, save or export."""

    def __init__(self, method: str='auto', *, cost: str | Mapping[Any, float] | None=None, criterion: str | None=None, missing: str | None=None, max_depth: int | None=None, max_leaves: int | None=None, min_weight: float | None=None, min_leaf: float | None=None, min_gain: float | None=None, class_tie: str | None=None, empty_branches: bool=False, prune: str | None=None, confidence: float | None=None, significance: float | None=None, alpha: float | None=None, class_weight: str | Mapping[Given, float] | None=None, nominal: Given=None, ordered: Given=None, keep: Given=None, n_jobs: int | None=None) -> None:
        ...
    tree_: Incomplete
    classes_: Incomplete

    def fit(self, X: Array, y: Array, sample_weight: Array=None, *, sample_count: Array=None, validation: tuple[Array, Array] | None=None) -> Self:
        """A row matters by its weight, and stands for its count of examples. `validation` is an X and a y, for pruning."""

    @property
    def n_classes_(self) -> int:
        ...

    def predict(self, X: Array) -> Array:
        ...

    def predict_proba(self, X: Array) -> Array:
        ...

    def predict_log_proba(self, X: Array) -> Array:
        ...

class DTreeRegressor(RegressorMixin, BaseDTree):
    """A regression tree, by the method `auto` or `cart`. It takes what `DTreeClassifier` does."""

    def __init__(self, method: str='auto', *, missing: str | None=None, max_depth: int | None=None, max_leaves: int | None=None, min_weight: float | None=None, min_leaf: float | None=None, min_gain: float | None=None, prune: str | None=None, alpha: float | None=None, nominal: Given=None, ordered: Given=None, keep: Given=None, n_jobs: int | None=None) -> None:
        ...
    tree_: Incomplete

    def fit(self, X: Array, y: Array, sample_weight: Array=None, *, sample_count: Array=None) -> Self:
        """A row matters by its weight, and stands for its count of examples."""

    def predict(self, X: Array) -> Array:
        ...

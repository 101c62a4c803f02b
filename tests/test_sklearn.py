"""The scikit-learn estimators."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from pytest import approx
from sklearn.ensemble import AdaBoostClassifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from dtree.sklearn import DTreeClassifier

FRAME = pd.DataFrame(
    {
        "text": ["a", "b", None, "a"] * 10,
        "kind": pd.Categorical(["u", "u", "v", None] * 10),
        "flag": pd.array([True, False, None, True, True] * 8, "boolean"),
        "count": pd.array([1, None, 3, 4, 5] * 8, "Int64"),
    }
)
LABELS = np.where(FRAME["text"] == "a", "yes", "no")


@pytest.mark.filterwarnings("ignore:Skipping check")
@pytest.mark.parametrize("representation", ["lists", "columns"])
def test_scikit_learns_checks(representation, use):
    use(representation)
    results = check_estimator(DTreeClassifier(), on_fail=None)
    assert len(results) > 50
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


@pytest.mark.parametrize("table", [FRAME, pl.from_pandas(FRAME), FRAME.to_numpy(object, na_value=None)])
def test_frames_go_in_as_they_are(table):
    model = pickle.loads(pickle.dumps(DTreeClassifier().fit(table, LABELS)))
    assert list(model.classes_) == ["no", "yes"]
    assert list(model.predict(table)) == list(LABELS)
    assert model.predict_proba(table)[:2].tolist() == [[0, 1], [1, 0]]
    assert (model.get_n_leaves(), model.get_depth(), list(model.feature_importances_)) == (2, 1, [1, 0, 0, 0])


def test_importances_are_shares_of_the_information_gained():
    # The root gains 1 bit on 40 examples, and one child 1 bit on 20.
    x, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]] * 10), ["a", "a", "b", "c"] * 10
    assert DTreeClassifier().fit(x, y).feature_importances_ == approx([2 / 3, 1 / 3])


def test_pipelines_and_grids():
    pipeline = make_pipeline(SimpleImputer(strategy="most_frequent", missing_values=None), DTreeClassifier())
    grid = {"dtreeclassifier__max_depth": [0, 3], "dtreeclassifier__prune": ["none", "pessimistic"]}
    search = GridSearchCV(pipeline, grid | {"dtreeclassifier__confidence": [0.1]}, cv=2, error_score="raise")
    search.fit(FRAME.to_numpy(object, na_value=None), LABELS)
    assert search.best_params_["dtreeclassifier__max_depth"] == 3


def test_weights_that_sum_to_one_still_grow_a_tree():
    x = np.arange(60.0).reshape(-1, 1)
    y = (x[:, 0] // 20 == 1).astype(int)
    assert AdaBoostClassifier(DTreeClassifier(max_depth=1), n_estimators=10).fit(x, y).score(x, y) == 1


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA])
def test_a_missing_class_is_refused(missing):
    with pytest.raises(ValueError, match="contains NaN"):
        DTreeClassifier().fit(FRAME, pd.Series([missing, *LABELS[1:]], dtype=object))

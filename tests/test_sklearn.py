"""The scikit-learn estimators."""

import json
import pickle
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pytest
from helpers import CASES, ROOT
from pytest import approx
from sklearn.base import clone
from sklearn.datasets import load_breast_cancer, load_diabetes
from sklearn.ensemble import AdaBoostClassifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeRegressor
from sklearn.utils.estimator_checks import check_estimator

import dtree
from dtree.engine.representations import has_columns
from dtree.methods.options import OPTION_NAMES
from dtree.sklearn import EXPECTED_FAILED_CHECKS, DTreeClassifier, DTreeRegressor

FRAME = pd.DataFrame(
    {
        "text": ["a", "b", None, "a"] * 10,
        "kind": pd.Categorical(["u", "u", "v", None] * 10),
        "flag": pd.array([True, False, None, True, True] * 8, "boolean"),
        "count": pd.array([1, None, 3, 4, 5] * 8, "Int64"),
    }
)
LABELS = np.where(FRAME["text"] == "a", "yes", "no")


def x_and_y(name):
    frame = pd.read_csv(CASES / f"{name}.csv").drop(columns=["customer id", "fee"], errors="ignore")
    return frame.iloc[:, :-1], frame.iloc[:, -1]


@pytest.mark.filterwarnings("ignore:Skipping check")
@pytest.mark.parametrize("representation", ["lists", "columns"])
@pytest.mark.parametrize("estimator", [DTreeClassifier, DTreeRegressor])
def test_scikit_learns_checks(estimator, representation, use):
    use(representation)
    results = check_estimator(estimator(), on_fail=None, expected_failed_checks=EXPECTED_FAILED_CHECKS)
    assert len(results) > 50
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


@pytest.mark.parametrize("table", [FRAME, pl.from_pandas(FRAME), FRAME.to_numpy(object, na_value=None)])
def test_frames_go_in_as_they_are(table):
    model = pickle.loads(pickle.dumps(DTreeClassifier().fit(table, LABELS)))
    assert list(model.classes_) == ["no", "yes"]
    assert list(model.predict(table)) == list(LABELS)
    assert model.predict_proba(table)[:2].round().tolist() == [[0, 1], [1, 0]]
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


def test_boosting_improves_on_one_stump():
    x, y = load_breast_cancer(return_X_y=True)
    stump = DTreeClassifier(max_depth=1)
    boosted = AdaBoostClassifier(stump, n_estimators=15)
    alone, together = (cross_val_score(model, x[:, :5], y, cv=2).mean() for model in (stump, boosted))
    assert together > alone + 0.02


def test_every_option_that_shapes_a_tree_is_a_parameter():
    assert set(OPTION_NAMES) - set(DTreeClassifier().get_params()) == {"task", "validation"}


@pytest.mark.parametrize(
    "options",
    [
        {"max_leaves": 3},
        {"confidence": 0.01},
        {"cost": {"left": 5}},
        {"method": "cart", "criterion": "entropy", "missing": "commonest", "min_leaf": 40, "min_gain": 0.01},
        {"method": "cart", "prune": "cost-complexity", "alpha": 0.01},
    ],
)
def test_options_give_the_tree_that_learn_gives(options):
    x, y = x_and_y("churn")
    found = DTreeClassifier(**options).fit(x, y)
    assert list(found.predict(x)) == dtree.learn(x.assign(outcome=y), quiet=True, **options).predict(x)
    assert repr(found.tree_) != repr(DTreeClassifier(options.get("method", "auto")).fit(x, y).tree_)


def test_an_alpha_asks_for_its_pruning_unless_another_is_named():
    assert DTreeClassifier("cart", alpha=0.9).fit(FRAME, LABELS).get_n_leaves() == 1
    assert DTreeClassifier("cart", prune="none", alpha=0.9).fit(FRAME, LABELS).get_n_leaves() > 1


@pytest.mark.parametrize("labels, leaves", [(["a", "b"], 2), (["a", "a"], 1), (["a", "new"], 2)])
def test_pruning_on_a_validation_set(labels, leaves):
    model = DTreeClassifier("id3", prune="reduced-error")
    model.fit([[0], [0], [1]], ["a", "a", "b"], validation=([[0], [1], [1]], [*labels, labels[1]]))
    assert model.get_n_leaves() == leaves


def test_the_regressor_under_cart_is_scikit_learns():
    x, y = load_diabetes(return_X_y=True)
    ours = DTreeRegressor("cart", max_depth=3, min_leaf=10).fit(x, y)
    theirs = DecisionTreeRegressor(max_depth=3, min_samples_leaf=10).fit(x, y)
    assert ours.predict(x) == approx(theirs.predict(x))
    assert ours.feature_importances_ == approx(theirs.feature_importances_)
    assert list(ours.apply(x)) == list(theirs.apply(x))
    assert (ours.decision_path(x) != theirs.decision_path(x)).nnz == 0


def test_the_regressor_takes_a_few_whole_numbers_as_numbers():
    assert DTreeRegressor(max_leaves=1).fit([[0], [1]], [0, 1]).predict([[0]]) == approx([0.5])


@pytest.mark.parametrize("representation", ["lists", "columns"])
def test_a_shared_row_passes_every_branch_and_ends_in_its_likeliest(representation, use):
    model = DTreeClassifier("cart").fit([[0], [1], [1]], ["a", "b", "b"])
    use(representation)
    rows = [[np.nan], [0], [1], [0]]
    assert list(model.apply(rows)) == [2, 1, 2, 1]
    assert model.decision_path(rows).toarray().tolist() == [[1, 1, 1], [1, 1, 0], [1, 0, 1], [1, 1, 0]]


@pytest.mark.parametrize("classes", [["9", "10", "8"], [7, 2, 900], [-1, 5, 0], ["b", "B", "a"]])
def test_classes_stand_in_scikit_learns_order(classes):
    model = DTreeClassifier().fit(np.arange(60).reshape(-1, 1) % 3, classes * 20)
    assert (list(model.classes_), model.n_classes_) == (sorted(classes), 3)
    assert list(model.predict([[0], [1], [2]])) == classes
    assert list(model.classes_[model.predict_proba([[0], [1], [2]]).argmax(1)]) == classes


def test_counts_count_and_weights_have_no_scale():
    x, y = (part[:200] for part in x_and_y("churn"))
    counts = np.random.default_rng(0).integers(0, 4, 200)
    rows = np.repeat(np.arange(200), counts)

    def chances(*arguments, **keywords):
        return DTreeClassifier().fit(*arguments, **keywords).predict_proba(x)

    assert chances(x, y, sample_count=counts) == approx(chances(x.iloc[rows], y.iloc[rows]))
    assert chances(x, y, counts / 7000) == approx(chances(x, y, counts * 1000))
    assert chances(x, y, np.full(200, 10), sample_count=counts) == approx(chances(x, y, sample_count=counts))
    with pytest.raises(dtree.DtreeError, match="sample_count"):
        chances(x, y, sample_count=counts / 2)


def test_large_whole_weights_are_no_evidence():
    rng = np.random.default_rng(0)
    x, y = rng.random((400, 4)), rng.integers(2, size=400)
    for weights in [np.full(400, 10), rng.integers(500, 3000, 400)]:
        assert DTreeClassifier().fit(x, y, weights).get_n_leaves() == 1


def test_class_weights_move_probabilities_and_costs_do_not():
    x, y = x_and_y("rare-event")
    trial = x[x["plan"] == "trial"][:1]
    plain, costly, weighted = (
        DTreeClassifier(**options).fit(x, y)
        for options in [{}, {"cost": "balanced"}, {"class_weight": "balanced"}]
    )
    assert [model.predict(trial)[0] for model in (plain, costly, weighted)] == ["no", "yes", "yes"]
    assert costly.predict_proba(trial) == approx(plain.predict_proba(trial))
    assert weighted.predict_proba(trial)[0, 1] > 0.8
    root = DTreeClassifier("cart", max_depth=0, class_weight={"b": 3}).fit([[0], [1]], ["a", "b"], [2, 1])
    assert root.predict_proba([[0]])[0] == approx([0.4, 0.6])


@pytest.mark.parametrize("class_weight", ["even", {"yes": -1}, {"yes": 0, "no": 0}, {"yse": 2}])
def test_bad_class_weights_are_refused(class_weight):
    with pytest.raises(ValueError, match="class_weight"):
        DTreeClassifier(class_weight=class_weight).fit(FRAME, LABELS)


@pytest.mark.parametrize("representation", ["lists", "columns"])
def test_probabilities_are_never_above_one(representation, use):
    x, y = x_and_y("above-one")
    models = [DTreeClassifier(method).fit(x, y) for method in ["handout", "zhou", "c45", "cart"]]
    use(representation)
    chances = np.array([model.predict_proba(pd.concat([x, x * np.nan])) for model in models])
    assert chances.min() >= 0 and chances.max() == 1


def test_a_column_that_is_left_out_gets_a_warning_unless_it_is_kept():
    x, y = pd.DataFrame({"id": range(100), "size": [1, 2] * 50}), np.arange(100) >= 50
    with pytest.warns(UserWarning, match="looks like an id: id. keep="):
        assert DTreeClassifier().fit(x, y).get_n_leaves() == 1
    with warnings.catch_warnings(action="error"):
        assert DTreeClassifier(keep=["id"]).fit(x, y).score(x, y) == 1
        assert DTreeClassifier().fit(*x_and_y("counting-feature")).tree_.tested == {"temperature"}


def test_an_ordered_column_places_a_level_that_training_lacks():
    model = DTreeRegressor(ordered={"size": ["s", "m", "l", "xl", "xxl"]}, max_leaves=2)
    model = clone(model).fit(pd.DataFrame({"size": ["s", "m", "l", "xxl"] * 10}), [1, 1, 9, 9] * 10)
    assert model.predict(pd.DataFrame({"size": ["xl"]})) > 5


def test_an_infinite_number_is_refused():
    with pytest.raises(ValueError, match="inf"):
        DTreeClassifier().fit(np.array([[0.0], [np.inf]]), [0, 1])


@pytest.mark.filterwarnings("ignore:Method auto leaves out")
def test_a_pickle_holds_no_value_that_the_tree_does_not_test():
    x = FRAME.assign(name=[f"secret {n}" for n in range(40)], town=["secret a"] * 20 + ["secret b"] * 20)
    for model in [DTreeClassifier().fit(x, LABELS), DTreeRegressor().fit(x, (LABELS == "yes") * 2.5)]:
        assert b"secret" not in pickle.dumps(model)
        assert list(pickle.loads(pickle.dumps(model)).predict(x)) == list(model.predict(x))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
def test_an_estimator_pickled_by_the_first_release():
    model = pickle.loads((ROOT / "tests" / "fixtures" / "estimator-v1.pickle").read_bytes())
    expected = json.loads((ROOT / "tests" / "fixtures" / "estimator-v1.json").read_text())
    x, _ = x_and_y("churn")
    x.insert(4, "fee", pd.read_csv(CASES / "churn.csv")["fee"])
    assert list(model.predict(x[:60])) == expected["predict"]
    assert model.predict_proba(x[:60]).tolist() == expected["predict_proba"]
    assert model.feature_importances_ == approx(expected["feature_importances"])
    assert (repr(model), model.n_classes_) == ("DTreeClassifier(max_depth=4)", 2)
    assert clone(model).fit(*x_and_y("churn")).get_depth() == 4


@pytest.mark.parametrize("seed", range(4))
def test_weights_from_tiny_to_huge_give_one_tree_on_lists_and_columns(seed, use):
    chance = np.random.default_rng(seed)
    x, y, weights = chance.random((60, 3)), chance.random(60), 10 ** chance.uniform(-12, 12, 60)
    trees = []
    for representation in ["lists", "columns"]:
        use(representation)
        trees.append(DTreeRegressor("cart").fit(x, y, weights).tree_)
    assert trees[0].leaves > 1 and repr(trees[0]) == repr(trees[1])


def test_with_numbas_compiler_turned_off_everything_runs_on_lists(monkeypatch):
    monkeypatch.setattr("numba.config.DISABLE_JIT", True)
    assert not has_columns.__wrapped__()

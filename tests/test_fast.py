"""Columns give what lists give, and the estimator that stands on both.

One file, so that one process compiles the kernels."""

import pickle
import signal
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import polars as pl
import pytest
from helpers import CASES, METHODS, case, random_examples
from pytest import approx
from sklearn.ensemble import AdaBoostClassifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import dtree
from dtree.engine import representations
from dtree.engine.jobs import dataset
from dtree.engine.representations import wants_columns
from dtree.model.node import nodes
from dtree.model.outline import j48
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


@pytest.mark.parametrize("method", METHODS)
def test_lists_and_columns_give_one_tree_and_one_answer(method, use):
    for seed in range(120):
        tdata, names, continuous = random_examples(seed, 400 if seed % 4 == 0 else 30)
        # Taking numbers for names makes nominal attributes of many values.
        data = dataset(tdata, names, continuous if seed % 8 else [])
        if seed % 5 == 0:
            data = replace(data, classes=[*data.classes[:-1], np.nan])
        options = {"method": method, "min_weight": 1, "prune": ["none", "pessimistic", None][seed % 3]}
        rows = [values for _, _, values in tdata] + [[99 if n in continuous else "new" for n in names]]
        found = []
        for representation in ["lists", "columns"]:
            use(representation)
            tree = dtree.learn(data, quiet=True, **options)
            figures = [w for node in nodes(tree.root) for w in node.tally]
            figures += [p for chances in tree.predict_proba(rows) for p in chances.values()]
            found.append((tree.to_list(), tree.predict(rows), figures))
        assert found[0][:2] == found[1][:2], seed
        assert found[0][2] == approx(found[1][2]), seed


@pytest.mark.parametrize("n_jobs", [1, 3])
def test_all_of_j48s_trees_on_columns(shared, use, n_jobs):
    use("columns")
    for path in sorted((shared / "data" / "arff").glob("*.arff")):
        data = dtree.read(path, quiet=True)
        for kind, prune in [("pruned", None), ("unpruned", "none")]:
            expected = (shared / "j48" / f"{path.stem}.{kind}.txt").read_text().strip()
            tree = dtree.learn(data, method="c45", prune=prune, n_jobs=n_jobs)
            assert j48(tree).splitlines() == expected.splitlines(), (path.stem, kind)


def test_a_deep_tree_and_many_rows_in_threads(use):
    use("columns")
    tree = dtree.learn(case("deep"), method="handout")
    numbers = np.arange(240_000) % 1200
    assert tree.depth == 1199
    assert tree.predict(numbers.reshape(-1, 1), n_jobs=2) == ["even", "odd"] * 120_000


def test_a_pass_that_is_not_compiled_runs_after_columns(use):
    options = {"method": "c45", "prune": "reduced-error", "validation": case("churn").take(range(200))}
    expected = dtree.learn(case("churn"), **options).to_list()
    use("columns")
    assert dtree.learn(case("churn"), **options).to_list() == expected


def test_the_limit_on_growth_holds_on_columns(use):
    use("columns")
    cells = np.random.default_rng(0).choice(list("abc???"), (200, 20)).tolist()
    with pytest.raises(dtree.DtreeError, match="limit of 20,200 inner nodes"):
        dtree.learn([[n % 2, row] for n, row in enumerate(cells)], list(range(20)), method="handout")


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs POSIX timers")
def test_ctrl_c_stops_compiled_growth():
    script = """
import signal, threading, dtree.engine.representations, numpy
rows = numpy.arange(60_000.0)
data = dtree.read({"x": rows, "y": rows % 2}, quiet=True)
dtree.engine.representations.wants_columns = lambda kind, work: True
dtree.learn(data.take(range(9)), method="handout")
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.2)
try:
    dtree.learn(data, method="handout")
except KeyboardInterrupt:
    for thread in threading.enumerate()[1:]:
        thread.join()
    print("stopped")
"""
    line = [sys.executable, "-c", script]
    assert subprocess.run(line, capture_output=True, text=True, timeout=120).stdout == "stopped\n"


def test_small_jobs_import_neither_numba_nor_numpy():
    script = f"import sys, dtree; dtree.evaluate({str(CASES / 'churn.csv')!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "dtree.engine.evaluation" in loaded.split() and {"numba", "numpy"}.isdisjoint(loaded.split())


def test_columns_are_chosen_by_the_work_given(monkeypatch, caplog):
    monkeypatch.setattr(representations, "work_given", type(representations.work_given)())
    asked = [("a", 150_000), ("b", 150_000), ("a", 60_000), ("a", 1000), ("a", 10)]
    assert [wants_columns(*job) for job in asked] == [False, False, True, True, False]
    monkeypatch.setattr(representations, "find_spec", lambda _name: None)
    assert not wants_columns("a", 2_000_000) and "extra `fast`" in caplog.text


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


@pytest.mark.parametrize("method", ["handout", "c45", "auto"])
@pytest.mark.parametrize("levels", [255, 256, 700])
def test_attributes_of_many_values_on_either_side_of_counting(method, levels, use):
    rng = np.random.default_rng(levels)
    numbers, codes = (rng.permutation(1500) % levels for _ in range(2))
    frame = pd.DataFrame({"x": numbers / 8, "code": codes.astype(str), "z": rng.random(1500)})
    frame = frame.mask((rng.random(frame.shape) < 0.02) & frame.apply(pd.Series.duplicated))
    frame["class"] = (numbers > 100) + (codes % 2) * (rng.random(1500) < 0.9)
    expected = repr(dtree.learn(frame, method=method, min_weight=3, prune="none"))
    use("columns")
    assert repr(dtree.learn(frame, method=method, min_weight=3, prune="none")) == expected

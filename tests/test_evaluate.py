"""`evaluate` against scikit-learn's metrics, and the folds that it uses."""

import json
import random
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from helpers import CASES, case, command
from pytest import approx
from scipy import stats
from sklearn import metrics, model_selection

import dtree
from dtree.data.folds import binomial, rounds, stratify
from dtree.engine import representations
from dtree.engine.fit import fit
from dtree.evaluation.evaluate import Plan
from dtree.methods.jobs import prepare

BOTH = pytest.mark.parametrize("representation", ["lists", "columns"])


def frame(seed, classes=3, size=300):
    """Features with unknowns, weights `w`, and a noisy target `y`: a number if there are no classes."""
    rng = np.random.default_rng(seed)
    a, b = rng.random(size), rng.integers(0, 4, size)
    y = a * 4 + b + rng.normal(size=size)
    table = pd.DataFrame({"a": a, "b": np.array(list("pqrs"))[b]}).mask(rng.random((size, 2)) < 0.1)
    labels = np.array(list("zyxw"))[np.digitize(y, [2, 4, 5][: classes - 1])] if classes else y
    return table.assign(w=rng.random(size) + 0.5, y=labels)


def read(table, **options):
    return dtree.read(table, quiet=True, **options)


def chances(tree, table):
    return pd.DataFrame(tree.predict_proba(table)).sort_index(axis=1).to_numpy()


def as_arrays(data):
    return replace(data, columns=list(map(np.array, data.columns)), classes=np.array(data.classes))


@BOTH
@pytest.mark.parametrize("method, classes", [("auto", 2), ("auto", 4), ("cart", 3), ("c45", 2)])
def test_class_scores_are_scikit_learns(method, classes, representation, use):
    tree, test = dtree.learn(read(frame(0, classes), weight="w"), method=method), frame(1, classes)
    use(representation)
    found = dtree.evaluate(tree, test=read(test, weight="w"))
    y, predicted, given, weights = (
        test["y"],
        tree.predict(test),
        chances(tree, test),
        {"sample_weight": test["w"]},
    )
    assert found.accuracy == approx(metrics.accuracy_score(y, predicted, **weights))
    assert found.balanced_accuracy == approx(metrics.balanced_accuracy_score(y, predicted, **weights))
    assert found.log_loss == approx(metrics.log_loss(y, given, **weights))
    expected = metrics.confusion_matrix(y, predicted, labels=found.classes, **weights)
    assert np.array(found.confusion) == approx(expected)
    each = pd.get_dummies(y).to_numpy()
    assert found.auc == approx(metrics.roc_auc_score(each, given, average="weighted", **weights))
    assert (found.leaves, found.rmse) == (tree.leaves, None)
    assert (found.examples, found.weight) == (300, approx(test["w"].sum()))


@BOTH
def test_number_scores_are_scikit_learns(representation, use):
    training, test = frame(0, None), frame(1, None)
    tree = dtree.learn(read(training, weight="w"))
    use(representation)
    found = dtree.evaluate(tree, test=read(test, weight="w")).to_dict()
    mean = [np.average(training["y"], weights=training["w"])] * len(test)
    scores = {
        "rmse": metrics.root_mean_squared_error,
        "mae": metrics.mean_absolute_error,
        "r2": metrics.r2_score,
    }
    for prefix, predicted in [("", tree.predict(test)), ("baseline_", mean)]:
        for name, score in scores.items():
            assert found[prefix + name] == approx(score(test["y"], predicted, sample_weight=test["w"]))
    assert "accuracy" not in found


def test_cross_validation_scores_each_row_by_the_tree_that_lacks_it():
    table = frame(2, None).drop(columns="w")
    table.loc[:4, "y"] = np.nan
    predicted = pd.Series(np.nan, table.index)
    for rows in stratify(read(table), 4, 7):
        predicted[rows] = dtree.learn(table.drop(rows), method="cart", max_depth=3).predict(table.loc[rows])
    found = dtree.evaluate(table, method="cart", max_depth=3, folds=4, seed=7)
    assert (found.examples, found.r2) == (295, approx(metrics.r2_score(table["y"][5:], predicted[5:])))


def test_auc_compares_examples_within_a_fold():
    # Pooled, the lone leaves of different folds would seem to rank the examples, and backwards.
    data = case("churn").take(range(45))
    assert dtree.evaluate(data, max_leaves=1).auc == 0.5
    assert dtree.evaluate(data, max_leaves=1, folds=45).auc is None


def test_a_constant_number_has_no_r2():
    found = dtree.evaluate({"x": range(12), "y": [0.1] * 12})
    assert (found.r2, found.rmse) == (None, approx(0))


def test_the_mean_cost():
    training = [["no", ["a"]]] * 4 + [["yes", ["b"]]]
    test = [["yes", ["a"]], ["no", ["b"]], ["no", ["a"]], ["yes", ["b"]], ["new", ["a"]]]
    found = dtree.evaluate(training, ["p"], method="id3", test=test, cost={"yes": 3})
    assert (found.cost, found.baseline_cost) == approx(((3 + 1 + 1) / 5, (3 + 3 + 1) / 5))
    assert "Mean cost" in repr(found)


@pytest.mark.parametrize("classes", [3, None])
def test_lists_and_columns_give_one_report(classes, use):
    table = frame(3, classes).assign(n=[1, 2, 3] * 100)
    for options in [{"ignore": ["w", "n"]}, {"weight": "w", "count": "n"}]:
        use("lists")
        expected = repr(dtree.evaluate(read(table.to_dict("records"), **options), folds=3))
        use("columns")
        assert repr(dtree.evaluate(read(table, **options), folds=3)) == expected


def test_folds_are_those_of_the_first_release():
    data = case("churn")
    for each in [data, as_arrays(data)]:
        assert [list(fold[:4]) for fold in stratify(each, 10, 1)[:2]] == [[3, 4, 8, 12], [18, 19, 28, 31]]
    assert dtree.evaluate(data, method="c45", seed=3).confusion == [[431, 27], [84, 258]]


def test_every_method_gets_the_same_folds_though_auto_sorts_the_classes(monkeypatch):
    seen = []

    def watched(data, *rest):
        seen.append(data.columns[0])
        return fit(data, *rest)

    monkeypatch.setattr("dtree.evaluation.evaluate.fit", watched)
    for method in ["auto", "c45"]:
        dtree.evaluate({"x": range(10), "y": list("bbbaaaaaaa")}, method=method, folds=2)
    assert len(seen) == 4 and seen[:2] == seen[2:]


@pytest.mark.parametrize("options", [{}, {"method": "cart", "prune": "cost-complexity"}])
def test_counted_rows_score_as_the_rows_written_out(options):
    table = pd.read_csv(CASES / "counted.csv")
    written = table.loc[table.index.repeat(table["n"])].drop(columns="n")
    found = dtree.evaluate(case("counted", count="n"), **options)
    assert found.accuracy == 0.875 and repr(found) == repr(dtree.evaluate(written, **options))


@pytest.mark.parametrize("scale", [10**4, 10**13])
def test_huge_counts_are_divided_whole_and_at_random(scale):
    data = read(pd.read_csv(CASES / "counted.csv").eval(f"n = n * {scale}"), count="n")
    folds = list(rounds(data, 10, 0))
    held = np.array([part.counts for _, part in folds])
    assert list(held.sum(0)) == list(data.counts)
    assert all(list(kept.weights + part.weights) == list(data.weights) for kept, part in folds)
    assert 0.5 < ((held - data.counts / 10) / np.sqrt(data.counts * 0.09)).std() < 1.5
    assert dtree.evaluate(data).accuracy == approx(0.875)


@pytest.mark.parametrize("trials, chance", [(0, 0.5), (3, 0.5), (40, 0.1), (10**6, 1e-6), (100, 0.25)])
def test_counts_are_drawn_by_the_binomial_law(trials, chance):
    rng = random.Random(0)
    drawn, bounds = np.array([binomial(trials, chance, rng) for _ in range(5000)]), range(40)
    assert [(drawn <= most).mean() for most in bounds] == approx(
        stats.binom.cdf(bounds, trials, chance), abs=0.03
    )


@pytest.mark.parametrize("most", [0, 10**6])
def test_counted_noise_scores_as_noise(most, monkeypatch):
    # Even parts of each row would give the training accuracy, about 62%.
    monkeypatch.setattr("dtree.data.folds.MOST_WRITTEN_OUT", most)
    rng = random.Random(0)
    rows = pd.DataFrame({"x": f"v{rng.randrange(300)}", "y": rng.choice("ab")} for _ in range(3000))
    found = dtree.evaluate(read(rows.value_counts().reset_index(), count="count"), method="id3")
    assert (found.examples, found.accuracy) == (3000, approx(0.5, abs=0.04))


def test_ids_are_judged_on_the_whole_table():
    data = case("sorted-index")
    nested = [[data.target.known[int(label)], [n, n % 3]] for n, label in enumerate(data.classes)]
    assert dtree.evaluate(data).accuracy < 0.6
    assert dtree.evaluate(nested, ["case", "a"], continuous=["case", "a"]).accuracy < 0.6
    assert dtree.evaluate(case("sorted-index", keep="c1")).accuracy > 0.95


@pytest.mark.parametrize("method", ["auto", "cart"])
def test_each_size_is_what_max_leaves_gives(method):
    data, options = read(frame(4), ignore="w"), {"method": method, "folds": 2, "max_depth": 3}
    *limited, whole = dtree.evaluate(data, by_leaves=True, **options).by_leaves
    assert [each.max_leaves for each in limited[:3]] == [1, 2, 3]
    assert limited == [dtree.evaluate(data, max_leaves=each.max_leaves, **options) for each in limited]
    assert whole == dtree.evaluate(data, **options)


@pytest.mark.parametrize("classes, panels", [(2, 4), (None, 3)])
def test_the_picture_has_a_point_for_each_size_and_measure(classes, panels):
    table = frame(5, classes).rename(columns={"y": "<b>&"})
    picture = ElementTree.fromstring(dtree.evaluate(table, by_leaves=[1, 5], folds=2).render("svg"))
    assert len(picture.findall(".//{*}circle")) == 3 * panels
    assert "<b>&" in picture.find("{*}title").text


def test_many_small_fits_count_toward_columns(monkeypatch):
    asked = []
    monkeypatch.setattr(representations, "wants_columns", lambda *job: asked.append(job) or False)
    dtree.evaluate(case("churn"), folds=40, max_depth=0)
    assert asked[0][1] == approx(40 * representations.least_time(case("churn")))


@pytest.mark.parametrize("classes, figure", [(3, "auc"), (None, "rmse")])
def test_the_command_scores_a_saved_model_as_it_does_the_method(classes, figure, tmp_path):
    training, test, model = (tmp_path / name for name in ["training.csv", "test.csv", "model"])
    frame(6, classes).to_csv(training, index=False, sep=";", decimal=",")
    frame(7, classes).to_csv(test, index=False, sep=";", decimal=",")
    dtree.learn(read(training, weight="w")).save(model)
    saved, learned = (
        json.loads(command("evaluate", source, "--test", test, "--weight", "w", "--format", "json").stdout)
        for source in [model, training]
    )
    assert saved == learned
    assert saved[figure] == getattr(dtree.evaluate(dtree.load(model), test=read(test, weight="w")), figure)
    refused = command("evaluate", model, "--test", test, "--max-leaves", "2")
    assert refused.returncode == 2 and "--max-leaves is for learning" in refused.stderr


def test_values_that_training_lacks_get_a_note(caplog):
    training, test = [["a", ["x"]], ["b", ["y"]]], [["a", ["X"]]]
    dtree.evaluate(training, ["p"], method="id3", test=test)
    dtree.evaluate(dtree.learn(training, ["p"], method="id3"), test=test)
    assert caplog.text.count("answered by that node: p = X") == 2


def test_a_saved_tree_needs_only_the_columns_that_it_tests():
    tree = dtree.learn([["a", ["x", "p"]], ["b", ["y", "p"]]], ["used", "spare"], method="id3")
    assert (
        dtree.evaluate(tree, test=[{"used": "y", "class": "b"}, {"used": "y", "class": None}]).accuracy == 1
    )


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda data: dtree.evaluate(dtree.learn(data)), "give .*test"),
        (lambda data: dtree.evaluate(dtree.learn(data), test=data, folds=2), "folds.* is for learning"),
        (lambda data: dtree.evaluate(data, method="c45", by_leaves=True), "auto or cart"),
        (lambda data: dtree.evaluate(data, by_leaves=[0]), "1 or more"),
        (lambda data: dtree.evaluate(data).render("svg"), "by.leaves"),
        (lambda data: dtree.evaluate(data, folds=201), "201 folds and 200 examples"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(dtree.DtreeError, match=message):
        call(case("counted", count="n"))


def visits(name=int, patients=40):
    """Eight rows for each patient, whose class is noise and whose height gives the patient away."""
    rng = random.Random(1)
    people = [(name(n), rng.random(), rng.choice("ab")) for n in range(patients)]
    return [{"patient_id": who, "height": height, "y": y} for who, height, y in people * 8]


@pytest.mark.parametrize("option", ["group", "time"])
@pytest.mark.parametrize("classes", [2, None])
def test_grouped_and_timed_scores_are_those_of_scikit_learns_splitters(option, classes):
    table, rng = frame(8, classes, 103).drop(columns="w"), np.random.default_rng(0)
    if option == "group":
        table.insert(0, "key", [f"g{n}" for n in rng.integers(0, 17, 103)])
        plain, splits = (
            table.drop(columns="key"),
            model_selection.GroupKFold(4).split(table, groups=table["key"]),
        )
    else:
        table.insert(0, "key", rng.permutation(103))
        plain, splits = table.sort_values("key"), model_selection.TimeSeriesSplit(4).split(table)
    actual, predicted = [], []
    for training, held in splits:
        actual += list(plain["y"].iloc[held])
        tree = dtree.learn(plain.iloc[training], method="cart", max_depth=2)
        predicted += list(tree.predict(plain.iloc[held]))
    found = dtree.evaluate(table, method="cart", max_depth=2, folds=4, **{option: "key"})
    expected = (metrics.accuracy_score if classes else metrics.r2_score)(actual, predicted)
    assert (found.examples, found.accuracy if classes else found.r2) == (len(actual), approx(expected))


def test_rows_of_one_time_stay_together_and_those_of_none_are_left_out(caplog):
    # Each day has a class of its own, which only a row of that day could give away.
    days = [day for day in range(4) for _ in range(5)]
    found = dtree.evaluate(
        {"day": [*days, None], "y": [f"c{day}" for day in [*days, 3]]}, time="day", folds=2
    )
    assert (found.examples, found.accuracy) == (10, 0) and "unknown day: 1 row" in caplog.text


@pytest.mark.parametrize("name", [int, "P{}".format])
def test_patients_are_not_remembered(name, caplog):
    rows = visits(name, 150)
    assert dtree.evaluate(rows, method="cart", folds=4).accuracy == approx(0.5, abs=0.1)
    assert "same patient_id stay in one fold" in caplog.text
    assert dtree.evaluate(read(rows, keep="patient_id"), method="cart", folds=4).accuracy > 0.95
    alone = read(rows, ignore="height")
    assert dtree.learn(alone).leaves == 1 and dtree.evaluate(alone, folds=4).accuracy < 0.6
    assert dtree.learn(read(visits(name, 5), ignore="height")).tested == {"patient_id"}


@pytest.mark.parametrize("options", [{}, {"group": "patient_id"}])
def test_an_ignored_id_still_groups_the_folds(options):
    data = read(visits(int, 150), ignore="patient_id")
    found = dtree.evaluate(data, method="cart", folds=4, **options)
    gaps = dtree.unknowns(data, method="cart", folds=4, **options)
    assert found.plan == gaps.plan == "4-fold cross-validation over 150 groups of patient_id"
    assert found.accuracy == approx(0.5, abs=0.1)
    assert [column.name for column in gaps.columns] == ["height"]
    assert dtree.evaluate(data, method="cart", test=data).accuracy == 1


@pytest.mark.parametrize("name, ignore", [("patient_id", ()), ("patient_id", "patient_id"), ("who", ())])
def test_cost_complexity_tries_its_subtrees_on_new_patients(name, ignore):
    rows = [dict(zip([name, "height", "y"], row.values(), strict=True)) for row in visits()]
    data = read(rows, ignore=ignore)
    examples, method = prepare(data, "cart", prune="cost-complexity")
    if name == "who":
        examples = Plan(data, "cart", {}, None, True, folds=2, seed=0, group=name, time=None).examples
    heard = []
    fit(examples, method, listener=lambda _path, links: heard.append(links))
    # The whole tree's error, which is 0 in shuffled folds.
    errors = 0
    for _, held in model_selection.GroupKFold(10).split(rows, groups=[row[name] for row in rows]):
        tree = fit(examples.take(sorted({*range(len(rows))} - {*held})), prepare(data, "cart")[1]).model
        tested = examples.take(held)
        errors += sum(np.not_equal(representations.predictions(tree, tested, False), tested.classes))
    assert heard[-1].sequence[0].validated == approx(errors / len(rows)) and errors > 80


def test_a_tree_of_one_group_is_pruned_by_shuffled_folds():
    pair = [{"who": who, "x": x, "y": "ab"[x]} for who in range(2) for x in range(2)] * 5
    assert dtree.evaluate(pair, method="cart", prune="cost-complexity", group="who").accuracy == 1


def test_nobody_is_advised_to_leave_out_the_id_that_groups_the_folds(caplog):
    dtree.read(visits("P{}".format))
    assert "patient_id looks like an id." in caplog.text


def test_the_advice_on_several_ids_gives_folds_with_no_groups():
    rows = [{"doctor_id": at % 12} | row for at, row in enumerate(visits())]
    both = "doctor_id,patient_id"
    with pytest.raises(dtree.DtreeError, match=f'no groups, read the table with keep="{both}"'):
        dtree.evaluate(read(rows, ignore=both))
    data = read(rows, ignore=both, keep=both)
    assert data.names == ["height"]
    assert dtree.evaluate(data, method="cart", folds=2).plan == "2-fold cross-validation with seed 0"


def test_one_row_cannot_be_folded():
    with pytest.raises(dtree.DtreeError, match="at least 2 examples, but the data have 1"):
        dtree.evaluate({"x": [1], "y": ["a"]})


@pytest.mark.parametrize(
    "options, message",
    [
        ({}, "patient_id, doctor_id; give group="),
        ({"group": "patient"}, "did you mean 'patient_id'"),
        ({"group": "patient_id", "folds": 41}, "41 folds and 40 groups"),
        ({"group": "patient_id", "time": "height"}, "group or time, not both"),
        ({"time": "patient_id"}, "is nominal"),
    ],
)
def test_refusals_of_groups_and_times(options, message):
    with pytest.raises(dtree.DtreeError, match=message):
        dtree.evaluate(
            [row | {"doctor_id": at % 12} for at, row in enumerate(visits("P{}".format))],
            target="y",
            **options,
        )


def test_the_standard_error_is_that_of_the_folds_and_marks_a_size():
    data, options = read(frame(9, 2, 200), ignore="w"), {"method": "cart", "max_depth": 4}
    folds = [dtree.evaluate(kept, test=held, **options).accuracy for kept, held in rounds(data, 4, 0)]
    found = dtree.evaluate(data, folds=4, by_leaves=True, **options)
    assert found.errors["accuracy"] == approx(stats.sem(folds))
    best = max(found.by_leaves, key=lambda each: each.accuracy)
    near = [each for each in found.by_leaves if each.accuracy >= best.accuracy - best.errors["accuracy"]]
    assert found.enough is near[0] and f"\n{near[0].max_leaves}*" in repr(found)


def test_a_risk_trees_leaves_have_their_held_out_rates_and_lifts():
    def rows(high, low):
        cells = [("high", n < high) for n in range(100)] + [("low", n < low) for n in range(300)]
        return [{"x": x, "y": "yes" if hit else "no"} for x, hit in cells]

    tested = dtree.evaluate(dtree.learn(rows(40, 6)), test=rows(25, 15))
    assert [each[-3:] for each in tested.risks] == [approx((100, 0.25, 2.5)), approx((300, 0.05, 0.5))]
    assert "25.0%  2.50  x = high" in repr(tested)
    assert [each.rate for each in dtree.evaluate(rows(40, 6), folds=3).risks] == approx([0.4, 0.02])

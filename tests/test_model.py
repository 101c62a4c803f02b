"""Predicting, giving reasons, evaluating and saving."""

import json
import os
import random
from collections import Counter

import pytest
from helpers import METHODS, NAMES, ROOT, TDATA, book, case, lisp, random_examples
from pytest import approx

import dtree
from dtree.data.folds import stratify

FIXTURE = ROOT / "tests" / "fixtures" / "model-v1.json"
TREE = dtree.learn(TDATA, NAMES, method="handout")


def test_an_unknown_follows_every_branch_by_its_share():
    # 4/6 goes to red and tall, which is all expensive; 2/6 to blue and tall, which is all cheap.
    why = TREE.why({"color": None, "height": "tall", "size": "large"})
    assert why.probabilities == approx({"expensive": 2 / 3, "cheap": 1 / 3})
    assert repr(why).splitlines() == [
        "expensive, with probability 0.667",
        "  color is unknown; going by the training examples, 67% red; height is tall: "
        "class is expensive in 2 of 2 such examples (67% of the answer)",
        "  color is unknown; going by the training examples, 33% blue; height is tall: "
        "class is cheap in 1 of 1 such example (33% of the answer)",
    ]


def test_a_value_with_no_branch_here_gets_the_nodes_distribution():
    assert TREE.predict_proba([["red", "short", "small"]]) == [{"expensive": 0.5, "cheap": 0.5}]
    assert TREE.predict([["red", "short", "small"]]) == ["expensive"]


def test_an_empty_leaf_answers_as_its_parent():
    tree = dtree.learn(book("watermelon"), method="zhou")
    row = ["浅白", "稍蜷", "浊响", "清晰", "稍凹", "软粘"]
    assert tree.predict_proba([row]) == [approx({"是": 2 / 3, "否": 1 / 3})]
    assert tree.why(row).reasons[0].steps[-1] == "色泽 is 浅白, which training never saw here"


def test_a_value_on_the_cut_goes_left():
    tree = dtree.learn(lisp("((a (1)) (b (3)))"), ["x"], continuous=["x"], method="id3")
    assert tree.predict([[2], [2.0000001]]) == ["a", "b"]


def test_evaluation_on_a_test_set():
    tdata = lisp("((yes (a)) (yes (a)) (no (b)))")
    test = lisp("((2 yes (a)) (1 no (a)) (1 no (b)) (1 maybe (b)))")
    found = dtree.evaluate(tdata, ["p"], test=test, method="id3")
    assert found.confusion == [[2, 0, 0], [1, 1, 0], [0, 1, 0]]
    assert (found.accuracy, found.baseline, found.leaves) == (0.6, 0.4, 2)
    assert found.precision == {"yes": 2 / 3, "no": 0.5, "maybe": None}
    assert found.recall == {"yes": 1, "no": 0.5, "maybe": 0}


def test_folds_are_stratified_and_seeded():
    data = case("churn")
    folds = stratify(data, 10, 1)
    assert sorted(row for fold in folds for row in fold) == list(range(len(data)))
    for label in (0, 1):
        counts = [Counter(data.classes[row] for row in fold)[label] for fold in folds]
        assert max(counts) - min(counts) <= 1
    assert folds == stratify(data, 10, 1) != stratify(data, 10, 2)


def test_cross_validation_never_trains_on_what_it_tests():
    # Every id is unseen when tested, and leaving one out puts its class in the minority.
    tdata = [["ab"[n % 2], [f"id{n}"]] for n in range(8)]
    assert dtree.evaluate(tdata, ["id"], method="id3", folds=8).accuracy == 0


@pytest.mark.parametrize("method", METHODS)
def test_a_saved_tree_predicts_identically(method, tmp_path):
    for tdata, names, continuous in (random_examples(seed, 40) for seed in range(15)):
        tree = dtree.learn(tdata, names, continuous=continuous, method=method)
        tree.save(tmp_path / "model")
        loaded, rows = dtree.load(tmp_path / "model"), [values for _, _, values in tdata]
        assert (repr(loaded), loaded.predict_proba(rows)) == (repr(tree), tree.predict_proba(rows))


def test_a_version_1_model_still_opens():
    tree = dtree.load(FIXTURE)
    assert (tree.method, tree.leaves) == ("c45", 5)
    rows = [["sunny", 70, 75, "true"], ["sunny", 70, 76, "true"], ["overcast", None, None, None]]
    assert tree.predict(rows) == ["yes", "no", "yes"]


@pytest.mark.parametrize(
    "change, message",
    [
        (lambda text: text[:200], "damaged"),
        (lambda _: "[" * 100_000, "not JSON"),
        (lambda _: '{"a": 1}', "not a dtree model"),
        (lambda text: text.replace('"version":1', '"version":4'), "version 4, newer.*upgrade"),
        (lambda text: text.replace('"attribute":0', '"attribute":9'), "damaged: node 0"),
        (lambda text: text.replace("[5.0,9.0]", "[5.0,90.0]"), "damaged: node 0"),
    ],
)
def test_damaged_and_newer_models(change, message, tmp_path):
    (tmp_path / "model").write_text(change(FIXTURE.read_text()))
    with pytest.raises(dtree.DtreeError, match=message):
        dtree.load(tmp_path / "model")


def test_a_mangled_model_works_or_raises_our_error(tmp_path):
    refused = 0
    for seed in range(500):
        rng, saved = random.Random(seed), json.loads(FIXTURE.read_text())
        holder, key = saved, rng.choice([*saved, "nodes", "nodes", "nodes", "attributes"])
        while isinstance(holder[key], list | dict) and holder[key] and rng.random() < 0.85:
            holder = holder[key]
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = rng.choice([None, -1, 0, 7, 10**30, 1e400, 0.5, "x", [], {}, [[]], True])
        (tmp_path / "model").write_text(json.dumps(saved))
        try:
            tree = dtree.load(tmp_path / "model")
            assert repr(tree) and tree.predict([[None] * 4, ["sunny", 70, 75, "true"]])
        except dtree.DtreeError:
            refused += 1
    assert refused > 300


def test_an_interrupted_save_leaves_the_old_file(tmp_path, monkeypatch):
    def interrupt(_descriptor):
        raise KeyboardInterrupt

    (tmp_path / "model").write_text("old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        TREE.save(tmp_path / "model")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("model", "old")]


def test_a_saved_tree_keeps_its_marks_for_unknown(tmp_path):
    data = dtree.read({"x": [1, 2, 3, 9], "class": list("aaab")}, unknown="-99")
    dtree.learn(data, method="id3").save(tmp_path / "model")
    assert dtree.load(tmp_path / "model").predict_proba([[-99]]) == [{"a": 0.75, "b": 0.25}]


def test_only_the_tested_columns_are_needed_in_any_letter_case():
    tree = dtree.learn({"id": list("pqrs"), "Size": [1, 2, 8, 9], "y": list("aabb")}, target="y")
    assert tree.predict([{"size": 1}, {"size": 9}]) == ["a", "b"]
    with pytest.raises(dtree.DtreeError, match="there is no column 'Size';"):
        tree.predict([{"weight": 1}])


def test_a_model_from_decimal_commas_does_not_guess_at_a_point(tmp_path):
    (tmp_path / "train.csv").write_text("sales;y\n10,5;low\n20,5;low\n1.100,5;high\n1.300,5;high\n")
    dtree.learn(tmp_path / "train.csv").save(tmp_path / "model")
    tree, rows = dtree.load(tmp_path / "model"), tmp_path / "rows.csv"
    for cells, expected in [
        ("1.200\n7,5", ["high", "low"]),
        ("1.2\n7.5", ["low", "low"]),
        ("1200", ["high"]),
    ]:
        rows.write_text(f"sales\n{cells}\n")
        assert tree.predict(rows) == expected
    rows.write_text("sales\n1.200\n")
    with pytest.raises(dtree.DtreeError, match="line 2: 'sales' holds '1.200'.* decimal="):
        tree.predict(rows)


def test_notes_on_odd_weights_and_on_classes_that_training_lacks(caplog):
    dtree.evaluate([[1500.5, "a", ["x"]], [1500, "b", ["y"]]], ["p"], test=[["c", ["x"]]], method="c45")
    assert "weights average 1.5e+03" in caplog.text and "count as wrong: c" in caplog.text

"""Saved models: they hold no more than they need, open in later versions, and overwrite no data."""

import os
import pickle
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pandas as pd
import pytest
from helpers import CASES, ROOT, command
from old_models import OLD_MODELS, recorded

import dtree
from dtree.data.dataset import Attribute, Reading
from dtree.model.node import SHARED, Node, cut_test, leaf, nodes, value_test
from dtree.sklearn import DTreeClassifier


def twins(tree, folder):
    tree.save(folder / "model")
    return [dtree.load(folder / "model"), pickle.loads(pickle.dumps(tree))]


@pytest.mark.parametrize("path", OLD_MODELS, ids=lambda path: path.stem)
def test_models_of_formats_1_and_2_answer_as_before(path, tmp_path):
    old = dtree.load(path)
    trees = [old, *twins(old, tmp_path)]
    if path.stem == "churn-auto":
        trees.append(pickle.loads(path.with_suffix(".pickle").read_bytes()))
    query = path.with_suffix(".query.csv")
    for tree in trees:
        chances = (
            [[]] * len(recorded(path)) if tree.regresses else [c.values() for c in tree.predict_proba(query)]
        )
        assert [(one, *rest) for one, rest in zip(tree.predict(query), chances, strict=True)] == recorded(
            path
        )


def test_format_1_keeps_its_rules_for_booleans(tmp_path):
    text = (ROOT / "tests" / "fixtures" / "model-v1.json").read_text()
    (tmp_path / "old").write_text(text)
    old = dtree.load(tmp_path / "old")
    rows = [["rain", 70, 70, windy] for windy in ["1", "never seen", "TRUE"]]
    for tree in [old, *twins(old, tmp_path)]:
        one, unseen, true = tree.predict_proba(rows)
        assert one == unseen != true
    assert replace(old, reading=Reading()).predict_proba(rows)[0] == true


def test_every_part_of_format_2_comes_back(tmp_path):
    test = cut_test(0, 19724.0, 1)._replace(fills=(1, 0))
    children = [Node([2.0], leaf([]).test, [], [mean], 0.5) for mean in (-1.5, 4.0)]
    attributes = [Attribute("day", None, "date")]
    number = dtree.Tree(attributes, Attribute("y"), Node([4.0], test, children, [1.25], 2.5))
    size = Attribute("size", None, "ordered", ("s", "m"))
    root = Node([3, 3], cut_test(0, 0.0, SHARED), [leaf([2, 1]), leaf([1, 2])], [0.4, 0.6])
    reading = Reading(("-",), True, ("used",), "dmy")
    label = dtree.Tree(
        [size], Attribute("y", ("a", "b")), root, reading=reading, class_tie="least", costs=(1, 9)
    )

    def parts(tree):
        settings = tree.attributes, tree.target, tree.reading, tree.class_tie, tree.costs
        return settings, [(n.tally, n.estimate, n.spread, n.test.fills) for n in nodes(tree.root)]

    for tree in [number, label]:
        assert [parts(twin) for twin in twins(tree, tmp_path)] == [parts(tree)] * 2


def test_nothing_that_no_test_mentions_is_saved(tmp_path):
    frame = pd.DataFrame(
        {
            "name": [f"secret{n}" for n in range(40)],
            "rank": pd.Categorical(["secret"] * 40, ["secret", "top secret"], ordered=True),
            "tint": pd.Categorical(["red", "blue"] * 20, ["secret green", "red", "blue"]),
        }
    )
    model = DTreeClassifier().fit(frame, [0, 1] * 20)
    model.tree_.save(tmp_path / "model")
    assert b"secret" not in pickle.dumps(model) + (tmp_path / "model").read_bytes()
    assert list(pickle.loads(pickle.dumps(model)).predict(frame)) == [0, 1] * 20


def test_no_passenger_is_saved(shared, tmp_path):
    path = shared / "data/csv/titanic.csv"
    tree, frame = dtree.learn(path, target="Survived"), pd.read_csv(path)
    for twin in twins(tree, tmp_path):
        assert twin.predict_proba(path) == tree.predict_proba(path)
    text = (tmp_path / "model").read_text()
    assert not any(name[:12] in text for name in frame["Name"]) and "PC 17599" not in text


@pytest.mark.parametrize(
    "values", [("yes", "no", "maybe"), ("7", "8", "007", "NA", "x"), ("y", "z", "n", "-")]
)
def test_leaving_values_out_changes_no_answer(values, tmp_path):
    # An unknown value and one with no branch get different answers here.
    test = value_test(0, [0, 1], True)
    root = Node([3, 3], test, [leaf([2, 0]), leaf([0, 3]), leaf([1, 0])])
    tree = dtree.Tree([Attribute("a", values)], Attribute("y", ("p", "q")), root, reading=Reading(("-",)))
    rows = [[cell] for cell in [*values, 1, 0, "true", 7.0, "NA", None]]
    assert [twin.predict_proba(rows) for twin in twins(tree, tmp_path)] == [tree.predict_proba(rows)] * 2


@pytest.mark.parametrize(
    "cells",
    [
        pd.cut([1, 9], 2),
        pd.cut([1, 9], 2).as_unordered(),
        pd.period_range("2024-01", periods=2, freq="M"),
        [b"a", b"\xff"],
        pd.Categorical([date(2024, 1, 1), date(2024, 1, 2)]),
        pd.Categorical([Decimal("1.5"), Decimal("2.5")]),
    ],
    ids=lambda cells: type(cells[0]).__name__,
)
def test_whatever_can_be_learned_from_can_be_saved(cells, tmp_path):
    frame = pd.DataFrame({"a": cells, "y": ["p", "q"]})
    for twin in twins(dtree.learn(frame, method="id3"), tmp_path):
        assert twin.predict(frame) == ["p", "q"]
    as_target = dtree.learn(frame, target="a", method="id3")
    assert len(set(twins(as_target, tmp_path)[0].predict(frame))) == 2


def test_no_input_is_overwritten(tmp_path):
    for name, source in {"z.names": "c5-target.names", "z.data": "c5-target.data", "in": "xor.csv"}.items():
        (tmp_path / name).write_bytes((CASES / source).read_bytes())
    os.link(tmp_path / "in", tmp_path / "link")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for source, output in [("z.names", "z.data"), ("z.data", "z.names"), ("-", "in"), ("in", "link")]:
        with open(tmp_path / "in") as stdin:
            done = command(
                "learn",
                source if source == "-" else tmp_path / source,
                "--save",
                tmp_path / output,
                stdin=stdin,
            )
        assert done.returncode == 2 and "would write over the data" in done.stderr
    tree = dtree.learn(tmp_path / "z.names")
    with pytest.raises(dtree.DtreeError, match="would write over the data"):
        tree.save(tmp_path / "z.data")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before

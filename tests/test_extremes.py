"""Options at their edges, and numbers at the ends of floating point."""

import random
from dataclasses import replace
from math import nan

import numpy as np
import pytest

import dtree
from dtree.engine import frontier
from dtree.engine.fit import training_set
from dtree.engine.inspection import open_root
from dtree.methods.jobs import dataset, prepare
from dtree.methods.parts import class_weights


def test_a_cut_of_better_ratio_does_not_hide_one_that_gains_enough():
    # After x = 0 the gain is 0.294 and the ratio 0.540; after x = 3 they are 0.311 and 0.311.
    tdata = [[label, [x]] for x, label in enumerate("abbabbbb")]
    assert dtree.information([2, 6]) - 7 / 8 * dtree.information([1, 6]) < 0.3
    cuts = [
        dtree.learn(tdata, ["x"], continuous=["x"], method="id3-ratio", min_gain=least).root.test.cut
        for least in [None, 0.3]
    ]
    assert cuts == [0.5, 3.5]
    assert dtree.learn(tdata, ["x"], continuous=["x"], method="id3-ratio", min_gain=0.4).leaves == 1


def test_a_class_that_a_node_lacks_is_filled_with_the_commonest_value():
    tdata = [[1, "a", ["p"]], [1, "b", ["q"]], [1, "b", ["?"]], [3, "c", ["p"]]]
    data = dataset(tdata, ["v"]).take([1, 2, 3])
    root = open_root(*prepare(data, "id3", missing="commonest-in-class"))
    assert [data.attributes[0].values[int(fill)] for fill in root.offers[0].fills] == ["p", "q", "p"]


def test_folds_are_judged_if_the_whole_table_is():
    rng = random.Random(0)
    rows = [{"x": rng.random(), "y": rng.choice("ab")} for _ in range(50)]
    # Among 50 rows a test pays half its cost. Half as many, on their own, are fitted.
    assert dtree.learn(rows, quiet=True).leaves == 1
    assert min(dtree.learn(half, quiet=True).leaves for half in (rows[:25], rows[25:])) > 2
    assert dtree.evaluate(rows, folds=2, quiet=True).leaves < 2


def test_what_the_limit_on_growth_suggests_to_cart_works(monkeypatch):
    monkeypatch.setattr(frontier, "MOST_SPLITS", 0)
    rng = random.Random(0)
    tdata = [[rng.choice("xy"), rng.choices("abc???", k=8)] for _ in range(60)]
    with pytest.raises(dtree.DtreeError, match="min.leaf.1"):
        dtree.learn(tdata, list("abcdefgh"), method="cart")
    assert dtree.learn(tdata, list("abcdefgh"), method="cart", min_leaf=1).leaves <= 60


@pytest.mark.parametrize("kind", [list, np.array])
def test_costs_and_dropped_rows_on_lists_and_arrays(kind):
    data = dataset([[1, "a", [1]], [2, "a", ["?"]], [1, "b", [3]], [5, "b", [4]]], ["x"], ["x"])
    data = replace(data, columns=[kind(data.columns[0])], classes=kind([0, 0, 1, nan]))
    assert class_weights(data) == [3, 1]
    examples, _ = training_set(*prepare(data, "cart", cost="balanced", missing="drop"))
    assert list(examples.weights) == pytest.approx([2 / 3, 2, 5])


@pytest.mark.parametrize("method", ["handout", "cart", "auto"])
def test_a_cut_between_the_largest_numbers_is_halfway(method):
    tree = dtree.learn([["a", [9.2e307]], ["b", [9.6e307]]], ["x"], continuous=["x"], method=method)
    assert tree.root.test.cut == pytest.approx(9.4e307)


@pytest.mark.parametrize("scale", [1e95, 1e-200])
def test_numbers_that_cannot_be_squared_are_refused(scale):
    with pytest.raises(dtree.DtreeError, match="largest value of .* power of ten"):
        dtree.learn([[scale, ["p"]], [3 * scale, ["q"]]], ["v"], task="regress")
    with pytest.raises(dtree.DtreeError, match="largest weight .* power of ten"):
        dtree.learn([[scale, "a", ["p"]], [scale, "b", ["q"]]], ["v"], method="cart")


def test_c45_refuses_weights_that_count_as_nothing():
    with pytest.raises(dtree.DtreeError, match="add up to 3e-09"):
        dtree.learn([[1e-9, "a", ["p"]], [2e-9, "b", ["q"]]], ["v"], method="c45")

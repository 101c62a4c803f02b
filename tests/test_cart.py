"""Method cart and the rules that other courses swap in, against searches that try everything."""

import random
from collections import Counter
from itertools import pairwise, product
from math import log2, sqrt
from statistics import median

import numpy as np
import pytest
from helpers import lisp
from pytest import approx
from sklearn.tree import DecisionTreeRegressor

import dtree
from dtree.engine.pruning.budget import keep_best
from dtree.engine.pruning.complexity import prune_weakest, weakest_links
from dtree.methods.jobs import prepare
from dtree.model.node import nodes

IMPURITY = {
    "gini": lambda ys: len(ys) - sum(n * n for n in Counter(ys).values()) / len(ys),
    "entropy": lambda ys: sum(n * log2(len(ys) / n) for n in Counter(ys).values()),
    "error": lambda ys: len(ys) - max(Counter(ys).values()),
    None: lambda ys: len(ys) * np.var(ys),
}


def left_after(tree, rows, criterion):
    """The impurity of the rows that the root's two branches take."""
    sides = [
        [row["y"] for row in rows if (row["v"] in key) == side] for key in [tree[1][0]] for side in (0, 1)
    ]
    return sum(map(IMPURITY[criterion], sides))


@pytest.mark.parametrize(
    "criterion, classes, values",
    [*product(["gini", "entropy", "error"], [2, 4], [7]), ("gini", 2, 13), (None, 0, 7), (None, 0, 13)],
)
def test_groups_are_the_best_of_all(criterion, classes, values):
    for seed in range(8 if values < 13 else 2):
        rng = random.Random(seed)
        names = list("abcdefghijklm"[:values])
        rows = [{"v": v, "y": str(rng.randrange(classes)) if classes else rng.random()} for v in names * 3]
        ways = (
            [None, [[v for at, v in enumerate(names) if way >> at & 1]]] for way in range(2, 2**values, 2)
        )
        tree = dtree.learn(rows, method="cart", criterion=criterion, max_depth=1).to_list()
        assert left_after(tree, rows, criterion) == approx(
            min(left_after(way, rows, criterion) for way in ways)
        )


@pytest.mark.parametrize("criterion", IMPURITY)
def test_a_cut_is_the_best_of_all(criterion):
    for seed in range(60):
        rng = random.Random(seed)
        ys = [
            rng.choice([0, 1, 2, 0, int(at > seed % 40)]) + (0 if criterion else rng.random())
            for at in range(40)
        ]
        left = [IMPURITY[criterion](ys[:n]) + IMPURITY[criterion](ys[n:]) for n in range(3, 38)]
        rows = [{"x": x, "y": y} for x, y in enumerate(ys)]
        tree = dtree.learn(rows, method="cart", criterion=criterion, max_depth=1, min_leaf=3)
        first = next(n for n, each in enumerate(left, 3) if each < min(left) + 1e-9)
        if min(left) < IMPURITY[criterion](ys) - 1e-9:
            assert tree.root.test.cut == first - 0.5
        else:
            assert tree.leaves == 1


def numbers(seed, size, classes=0):
    rng = np.random.default_rng(seed)
    x = rng.integers(1000, size=(size, 3)).astype(float)
    y = np.sin(x[:, 0] / 200) + x[:, 1] / 700 + rng.normal(size=size) / 2
    y = (np.floor(y * 2) % classes).astype(int).astype(str) if classes else y
    return x, y, dtree.read({"a": x[:, 0], "b": x[:, 1], "c": x[:, 2], "y": y}, quiet=True)


@pytest.mark.parametrize("seed", range(5))
def test_a_regression_has_scikit_learns_alphas_and_trees(seed):
    x, y, data = numbers(seed, 120)
    path = DecisionTreeRegressor(min_samples_leaf=3).cost_complexity_pruning_path(x, y)
    _, sequence = weakest_links(dtree.learn(data, method="cart", min_leaf=3).root)
    assert [step.alpha for step in sequence] == approx(path.ccp_alphas)
    assert [step.training for step in sequence] == approx(path.impurities)
    theirs = DecisionTreeRegressor(min_samples_leaf=3, ccp_alpha=0.01).fit(x, y)
    ours = dtree.learn(data, method="cart", min_leaf=3, prune="cost-complexity", alpha=0.01)
    assert ours.predict(x) == approx(theirs.predict(x))


def test_a_weighted_regression_is_scikit_learns():
    x, y, _ = numbers(0, 40)
    weights = np.arange(40) % 5 + 0.5
    data = dtree.read({"a": x[:, 0], "b": x[:, 1], "c": x[:, 2], "w": weights, "y": y}, weight="w")
    theirs = DecisionTreeRegressor(max_depth=2).fit(x, y, weights)
    assert dtree.learn(data, method="cart", max_depth=2).predict(x) == approx(theirs.predict(x))


def test_each_subtree_is_tried_at_the_geometric_mean_of_its_alphas():
    # One attribute leaves no ties to break, and uneven steps put no held-out row on a cut.
    x, y, _ = numbers(0, 60)
    x = np.argsort(np.argsort(x[:, :1], axis=0), axis=0) ** 1.1
    data, _ = prepare(dtree.read({"a": x[:, 0], "y": y}, quiet=True), "cart")
    halves = [(list(range(30)), list(range(30, 60))), (list(range(30, 60)), list(range(30)))]
    folds = [(dtree.learn(data.take(seen), method="cart").root, data.take(held)) for seen, held in halves]
    found = prune_weakest(
        dtree.learn(data, method="cart", max_depth=4).root, None, folds, 0.0, range(3)
    ).sequence

    def loss(alpha, seen, held):
        tree = DecisionTreeRegressor(ccp_alpha=alpha).fit(x[seen], y[seen])
        return sum((tree.predict(x[held]) - y[held]) ** 2)

    alphas = [*(sqrt(one.alpha * other.alpha) for one, other in pairwise(found)), 1e9]
    expected = [sum(loss(alpha, *half) for half in halves) / 60 for alpha in alphas]
    assert len(found) > 5 and [subtree.validated for subtree in found] == approx(expected)


def test_of_subtrees_that_validate_alike_the_smallest_is_kept():
    data, _ = prepare(numbers(0, 20)[2], "cart")
    root, lone_leaf = (dtree.learn(data, method="cart", max_depth=depth).root for depth in (2, 0))
    assert (
        len(prune_weakest(root, None, [(lone_leaf, data)], 0.0, range(2)).sequence) > 1 and not root.children
    )


def test_a_tied_leaf_of_a_fold_takes_the_first_class():
    data, _ = prepare(dtree.read([{"p": "u", "y": label} for label in "aba"], quiet=True), "cart")
    root, tied = (dtree.learn(each, method="cart").root for each in (data, data.take([0, 1])))
    assert prune_weakest(root, None, [(tied, data)], 0.0, range(2)).sequence[0].validated == approx(1 / 3)


def subtrees(node, loss):
    """The loss and the leaves of every way to prune."""
    below = product(*(subtrees(child, loss) for child in node.children)) if node.children else []
    return {
        (round(loss(node), 9), 1),
        *(tuple(round(sum(p), 9) for p in zip(*way, strict=True)) for way in below),
    }


def errors(node):
    return node.weight - max(node.tally)


def total(tree, loss):
    return sum(loss(node) for node in nodes(tree.root) if not node.children)


@pytest.mark.parametrize("seed", range(10))
def test_pruning_gives_the_smallest_subtree_of_least_cost(seed):
    *_, data = numbers(seed, 60, classes=3)
    every = subtrees(dtree.learn(data, method="cart").root, errors)
    for alpha in [0, 0.005, 1 / 120, 1 / 60, 0.03, 0.2]:
        tree = dtree.learn(data, method="cart", prune="cost-complexity", alpha=alpha)
        best = min(every, key=lambda each: (round(each[0] / 60 + alpha * each[1], 9), each[1]))  # noqa: B023
        assert (total(tree, errors), tree.leaves) == best


def test_cross_validation_finds_the_size_of_a_hidden_tree():
    rng = random.Random(0)
    rows = [
        {"x": x / 300, "z": rng.random(), "y": (100 < x < 200) != (rng.random() < 0.1)} for x in range(300)
    ]
    assert dtree.learn(rows, method="cart").leaves > 20
    assert dtree.learn(rows, method="cart", prune="cost-complexity").leaves == 3


@pytest.mark.parametrize("seed", range(5))
def test_a_budget_of_leaves_gives_the_best_subtree(seed):
    def squares(node):
        return node.weight * node.spread**2

    *_, data = numbers(seed, 16)
    every = subtrees(dtree.learn(data, method="cart").root, squares)
    for most in range(2, 17, 3):
        tree = dtree.learn(data, method="cart", max_leaves=most)
        assert tree.leaves == most
        assert total(tree, squares) == approx(min(loss for loss, leaves in every if leaves <= most), abs=1e-7)


def test_a_budget_spends_no_leaf_that_saves_nothing():
    tdata = [
        [weight, label, [x]] for x, (weight, label) in enumerate([(9, "a"), (1, "b"), (2, "a"), (9, "b")])
    ]
    root = dtree.learn(tdata, ["x"], continuous=["x"], method="cart").root
    # Two leaves make one error, and so do three.
    assert keep_best(root, 3, errors) == (4, 2)


def test_cart_stops_where_nothing_is_gained():
    xor = lisp("((a (u u)) (b (u v)) (b (v u)) (a (v v)))")
    assert dtree.learn(xor, ["p", "q"], method="cart").leaves == 1
    assert [dtree.learn(xor, ["p", "q"], method="id3", min_gain=gain).leaves for gain in (None, 0)] == [4, 1]


@pytest.mark.parametrize("missing", ["commonest", "commonest-in-class"])
@pytest.mark.parametrize("continuous", [[], ["x"]])
def test_filling_in_at_the_root_is_learning_from_the_filled_table(missing, continuous):
    for seed in range(40):
        rng = random.Random(seed)
        tdata = [["ab"[n % 2], [rng.randrange(4) + n % 2 if n < 17 else "?"]] for n in range(22)]

        def filled(label, tdata=tdata):
            known = [x for each, [x] in tdata if x != "?" and (missing == "commonest" or each == label)]
            first_seen = [x for _, [x] in tdata if x in known]
            return median(known) if continuous else max(first_seen, key=known.count)

        whole = [[label, [filled(label) if x == "?" else x]] for label, [x] in tdata]
        options = {"method": "id3", "continuous": continuous, "max_depth": 1}
        trees = dtree.learn(tdata, ["x"], missing=missing, **options), dtree.learn(whole, ["x"], **options)
        assert repr(trees[0]) == repr(trees[1])


def test_dropping_rows():
    tdata = lisp("((a (u)) (b (v)) (b (?)) (b (?)))")
    assert dtree.learn(tdata, ["p"], method="id3", missing="drop").root.tally == [1, 1]


def test_costs_decide_the_leaves_and_the_pruning_but_not_the_probabilities():
    tdata = [[98, "no", ["basic"]], [2, "yes", ["basic"]], [30, "no", ["trial"]], [20, "yes", ["trial"]]]
    assert dtree.learn(tdata, ["plan"], method="c45").leaves == 1
    tree = dtree.learn(tdata, ["plan"], method="c45", cost={"yes": 5})
    assert tree.to_list() == lisp("(plan (basic no) (trial yes))")
    assert tree.predict_proba([["trial"]]) == [approx({"no": 0.6, "yes": 0.4})]


@pytest.mark.parametrize(
    "options, reason",
    [
        ({"method": "c45", "criterion": "gini"}, "does not fit method c45"),
        ({"method": "id3", "max_leaves": 3}, "a branch for each value"),
        ({"method": "cart", "alpha": 0.1}, "cost-complexity"),
        ({"method": "cart", "task": "regress", "prune": "pessimistic"}, "counts errors in classes"),
        ({"method": "cart", "max_leaves": 0}, "1 or more"),
        ({"cost": {"7": 2}}, "no class '7'"),
    ],
)
def test_an_option_that_does_not_fit_is_refused(options, reason):
    with pytest.raises(dtree.DtreeError, match=reason):
        dtree.learn([[1, ["u"]], [2, ["v"]]], ["p"], **options)

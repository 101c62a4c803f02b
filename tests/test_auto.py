"""The default method."""

import random
from math import log2

import pytest
from helpers import case, lisp, random_examples, workings
from pytest import approx

import dtree
from dtree.engine.jobs import dataset, method_for
from dtree.learner.fit import fit
from dtree.learner.merging import merge
from dtree.learner.methods import named
from dtree.model.model import Model
from dtree.model.nested import nested
from dtree.model.node import SHARED, Node, cut_test, leaf, nodes
from dtree.support.walk import walk
from dtree.tree import as_tree


def test_it_is_the_default():
    assert dtree.learn(case("tiny-scale")).method == dtree.evaluate(case("tiny-scale")).method == "auto"


def test_values_are_grouped_and_pay_for_the_search():
    tdata = [[10, "yes" if value in "ac" else "no", [value]] for value in "abcd"]
    assert dtree.learn(tdata, ["p"]).to_list() == lisp("(p ((or a c) yes) ((or b d) no))")
    # Four values make two groups in seven ways.
    assert workings(dtree.explain(tdata, ["p"], method="auto"))["p"].gain == approx(1 - 1.3 * log2(7) / 40)


def test_unknowns_join_a_branch_only_where_they_are_evidence():
    known = [[10, "no", [1]], [10, "yes", [2]]]
    telling = dtree.learn([*known, [10, "yes", ["?"]]], ["x"], continuous=["x"])
    assert telling.to_list() == lisp("(x ((<= 1.5) no) ((or (> 1.5) ?) yes))")
    idle = dtree.learn([*known, [5, "yes", ["?"]], [5, "no", ["?"]]], ["x"], continuous=["x"])
    assert idle.root.test.unknown == SHARED


def test_noise_gives_a_leaf():
    rng = random.Random(0)
    tdata = [["no" if rng.random() < 0.7 else "yes", [rng.random(), rng.randrange(30)]] for _ in range(500)]
    assert dtree.learn(tdata, ["x", "code"], continuous=["x"]).to_list() == "no"


@pytest.mark.parametrize("rescale", [lambda x: x * 1e-12, lambda x: x * 1e9 + 5, lambda x: x**3])
def test_scale_does_not_matter(rescale):
    for tdata, names, continuous in (random_examples(seed, 80) for seed in range(25)):
        scaled = [
            [w, c, [rescale(v) if isinstance(v, float) else v for v in values]] for w, c, values in tdata
        ]
        trees = [dtree.learn(examples, names, continuous=continuous) for examples in (tdata, scaled)]
        assert [n.tally for n in nodes(trees[0].root)] == [n.tally for n in nodes(trees[1].root)]


@pytest.mark.parametrize(
    "tallies, merged",
    [
        ([[9, 0], [2, 1], [0, 5]], "(dose ((<= 2) off) ((> 2) on))"),
        ([[9, 0], [0, 5], [2, 1]], "(dose ((<= 1) off) ((> 1) (dose ((<= 2) on) ((> 2) off))))"),
    ],
)
def test_neighbouring_branches_that_agree_are_merged(tallies, merged):
    first, *rest = map(leaf, tallies)
    root = Node([11, 6], cut_test(0, 1, SHARED), [first, Node([2, 6], cut_test(0, 2, SHARED), rest)])
    data = case("tiny-scale")
    assert nested(Model(data.attributes, data.target, walk(merge(root, None, named("auto")))[0])) == lisp(
        merged
    )


def test_merging_changes_no_prediction_for_known_values():
    merges = 0
    for tdata, names, continuous in (random_examples(seed, 300) for seed in range(60)):
        data = dataset(tdata, names, continuous)
        method = method_for(data, "auto", prune="none")
        plain, tidy = (as_tree(fit(data, m).model) for m in (method._replace(finishes=()), method))
        rows = [values for _, _, values in tdata if "?" not in values]
        assert plain.predict(rows) == tidy.predict(rows)
        merges += plain.leaves - tidy.leaves
    assert merges > 0


def test_churn_from_the_raw_file():
    found = dtree.evaluate(case("churn"))
    assert found.accuracy > 0.84 and found.leaves < 11 and found.baseline == approx(0.57, abs=0.005)


def test_titanic_from_the_raw_file(shared):
    tree = dtree.learn(dtree.read(shared / "data" / "csv" / "titanic.csv", "Survived"))
    assert tree.to_list()[0] == "Sex" and tree.leaves <= 10
    assert tree.tested.isdisjoint({"PassengerId", "Name", "Ticket", "Cabin"})

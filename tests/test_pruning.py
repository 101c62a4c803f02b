"""The pruning that courses teach."""

import json
import random

import pytest
from helpers import BOOK, METHODS, book, lisp, random_examples, unordered
from pytest import approx
from scipy import stats
from sklearn.tree import DecisionTreeRegressor

import dtree
from dtree.engine.pruning.trials import chi_squared, tail

TRAIN, VALIDATION = book("watermelon-train"), book("watermelon-validation")
TEXTURE = "(纹理 (清晰 否) (稍糊 是) (模糊 是))"
SUNKEN = "(色泽 (青绿 是) (乌黑 是) (浅白 否))"


def figure(sunken, texture):
    slight = f"(根蒂 (蜷缩 否) (硬挺 是) (稍蜷 (色泽 (青绿 是) (浅白 是) (乌黑 {texture}))))"
    return f"(脐部 (凹陷 {sunken}) (稍凹 {slight}) (平坦 否))"


@pytest.mark.parametrize(
    "prune, tree, right",
    [
        ("none", figure(SUNKEN, TEXTURE), 3),
        ("pre", "(脐部 (凹陷 是) (稍凹 是) (平坦 否))", 5),
        ("reduced-error", figure("是", "是"), 5),
    ],
)
def test_the_books_figures(prune, tree, right):
    options = {"method": "zhou", "prune": prune, "validation": None if prune == "none" else VALIDATION}
    assert unordered(dtree.learn(TRAIN, **options).to_list()) == unordered(lisp(tree))
    assert dtree.evaluate(TRAIN, test=VALIDATION, **options).accuracy == approx(right / 7)


def test_explain_shows_each_step_of_pre_pruning():
    tdata, names = BOOK["watermelon-train-tdata"], BOOK["watermelon-train-names"]
    held = BOOK["watermelon-validation-tdata"]
    explanation = dtree.explain(tdata, names, method="zhou", prune="pre", validation=held, all=True)
    steps = [
        (v["path"], v["test"], v["before"], v["after"], v["made"]) for v in explanation.to_dict()["pruning"]
    ]
    assert steps == [
        ([], "脐部", 3, 5, True),
        (["脐部 = 凹陷"], "色泽", 5, 4, False),
        (["脐部 = 稍凹"], "根蒂", 5, 5, False),
    ]
    assert "validation accuracy is 3/7, and 5/7 with a split on 脐部" in repr(explanation)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("prune", ["pre", "reduced-error"])
def test_the_accuracy_that_pruning_tracks_is_the_trees_own(method, prune):
    for seed in range(25):
        tdata, names, continuous = random_examples(seed, 60)
        held = tdata[1::2]
        options = {"method": method, "prune": prune, "validation": held, "continuous": continuous}
        trials = [v for v in dtree.explain(tdata[::2], names, **options).to_dict()["pruning"] if "made" in v]
        if trials and method != "auto":
            last = trials[-1]
            tracked = last["after" if last["made"] else "before"] / last["total"]
            assert dtree.evaluate(tdata[::2], names, test=held, **options).accuracy == approx(tracked)
        assert all(trial["made"] == (trial["after"] > trial["before"] + 1e-9) for trial in trials)


def test_chi_squared_agrees_with_scipy():
    for seed in range(100):
        rng = random.Random(seed)
        width = rng.randint(2, 6)
        observed = [[rng.uniform(0.1, 30) for _ in range(width)] for _ in range(rng.randint(2, 7))]
        expected = stats.chi2_contingency(observed, correction=False)
        statistic, freedom = chi_squared([[*row, 0] for row in observed] + [[0] * (width + 1)])
        assert (statistic, freedom) == (approx(expected.statistic), expected.dof)
        assert tail(statistic, freedom) == approx(expected.pvalue, rel=1e-9)
    assert tail(5000, 4901) == approx(stats.chi2.sf(5000, 4901))


def test_chi_squared_stops_a_split_that_may_be_chance():
    # Patrons: chi-squared is 20/3 on 2 degrees of freedom, so p = exp(-10/3) = 0.0357.
    options = {"method": "id3", "prune": "chi-squared"}
    tree = dtree.learn(book("restaurant"), **options).to_list()
    assert tree == lisp('(Pat (Some Yes) (Full No) ("None" No))')
    assert dtree.learn(book("restaurant"), significance=0.03, **options).to_list() == "Yes"
    assert "χ² = 6.6667, degrees of freedom 2, p = 0.0357" in repr(
        dtree.explain(book("restaurant"), **options)
    )


def test_explain_shows_scikit_learns_weakest_links():
    rows = BOOK["regression-tdata"]
    path = DecisionTreeRegressor().cost_complexity_pruning_path([x for _, x in rows], [y for y, _ in rows])
    explanation = dtree.explain(book("regression"), method="cart", prune="cost-complexity", at="x>5.5")
    [links] = json.loads(explanation.render("json"))["pruning"]
    assert [subtree["alpha"] for subtree in links["sequence"]] == approx(path.ccp_alphas)
    assert [subtree["training"] for subtree in links["sequence"]] == approx(path.impurities)
    # Ten folds of ten rows leave one out, which moves the mean away from it by a ninth.
    assert links["sequence"][-1]["validated"] == approx(2.76324 * (10 / 9) ** 2, abs=1e-4)
    assert links["sequence"][links["chosen"]]["validated"] == min(s["validated"] for s in links["sequence"])
    assert "cross-validated error" in repr(explanation)


def test_explain_shows_a_given_alpha_and_a_budget_of_leaves():
    options = {"method": "cart", "prune": "cost-complexity", "alpha": 1}
    assert "With α = 1, the tree has 2 leaves." in repr(dtree.explain(book("regression"), **options))
    text = repr(dtree.explain(book("regression"), method="cart", max_leaves=3))
    assert "it has 10 leaves" in text and "has 3 leaves, and is kept" in text and "Pruning" not in text


def test_explain_shows_the_evidence_for_each_test():
    explanation = dtree.explain([["a", ["u"]], ["b", ["v"]]] * 20, ["p"], method="auto")
    [verdict] = explanation.to_dict()["pruning"]
    assert verdict["kept"] and verdict["cost"] < verdict["saved"] < 45
    assert f"At the root: it saves {verdict['saved']:.4f} bits" in repr(explanation)

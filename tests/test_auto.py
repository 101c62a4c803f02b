"""The default method."""

import random
from math import comb, exp, log2

import pytest
from helpers import book, case, lisp, random_examples, workings
from pytest import approx

import dtree
from dtree.methods.auto import method
from dtree.model.node import SHARED, nodes


def table(size, seed, target):
    """Two numbers and three nominal columns, one of many values, with some cells unknown."""
    rng = random.Random(seed)

    def row():
        cells = {"x": rng.gauss(0, 1), "z": rng.randrange(100)}
        cells |= {f"c{values}": f"v{rng.randrange(values)}" for values in (2, 6, 40)}
        seen = {name: None if rng.random() < 0.1 else cell for name, cell in cells.items()}
        return seen | {"y": target(cells, rng)}

    return [row() for _ in range(size)]


def signal(cells, rng):
    return "yes" if rng.random() < (0.8 if cells["x"] > 0.3 or cells["c6"] in ("v1", "v4") else 0.2) else "no"


def amount(cells, rng):
    return 10 * (cells["x"] > 0) + cells["z"] / 20 + rng.gauss(0, 1)


@pytest.fixture
def repeats_count(monkeypatch):
    """So that a table of a few counted rows pays as one of so many different rows would."""
    monkeypatch.setattr(method, "MOST_REPEATED", 0)


def test_it_is_the_default():
    assert dtree.learn(case("tiny-scale")).method == dtree.evaluate(case("tiny-scale")).method == "auto"


@pytest.mark.parametrize("size, paid", [(20, 0), (40, 1 / 3), (80, 1), (400, 1)])
@pytest.mark.usefixtures("repeats_count")
def test_values_are_grouped_and_pay_for_the_search(size, paid):
    tdata = [[size // 4, "yes" if value in "ac" else "no", [value]] for value in "abcd"]
    assert dtree.learn(tdata, ["p"]).to_list() == lisp("(p ((or a c) yes) ((or b d) no))")
    # A group costs 1.3 times the bits that name it, and a test is lent three.
    # The part that it pays rises from none at 20 rows to all at 80.
    cost = paid * (1.3 * log2(comb(4, 2)) - 3)
    assert workings(dtree.explain(tdata, ["p"], method="auto"))["p"].gain == approx(1 - cost / size)


def test_one_value_among_many_stands_alone():
    rng = random.Random(0)
    rows = [{"town": f"t{n % 60}", "y": n % 60 == 7 or rng.random() < 0.3} for n in range(1800)]
    assert ["t7", True] in dtree.learn(rows).to_list()


def test_unknowns_join_the_side_that_suits_them():
    known = [[20, "no", [1]], [20, "yes", [2]]]
    trees = [dtree.learn([*known, [10, label, ["?"]]], ["x"], continuous=["x"]) for label in ("yes", "no")]
    assert trees[0].to_list() == lisp("(x ((<= 1) no) ((or (> 1) ?) yes))")
    assert trees[1].to_list() == lisp("(x ((or (<= 1) ?) no) ((> 1) yes))")
    assert dtree.learn(known, ["x"], continuous=["x"]).root.test.unknown == SHARED


def test_a_weak_test_stays_for_the_tests_below_it():
    tdata = [[26, "a", ["u", "u"]], [20, "b", ["u", "v"]], [20, "b", ["v", "u"]], [20, "a", ["v", "v"]]]
    assert [dtree.learn(tdata, ["p", "q"], max_depth=depth).leaves for depth in (1, 2)] == [1, 4]


@pytest.mark.parametrize("size, paid", [(36, 16 / 60), (90, 1)])
@pytest.mark.usefixtures("repeats_count")
def test_a_cut_costs_half_the_bits_that_name_it(size, paid):
    def cost(values):
        tdata = [[size // values, "ab"[x > 0], [x]] for x in range(values)]
        [verdict] = dtree.explain(tdata, ["x"], continuous=["x"], method="auto").to_dict()["pruning"]
        return verdict["cost"]

    assert cost(2) == approx(paid * (2.7 + 0.15 * log2(size)))
    assert cost(9) - cost(2) == approx(paid * log2(8) / 2)


NOISE = {
    "two classes": lambda _, rng: rng.choice("ab"),
    "ten classes": lambda _, rng: rng.choice("abcdefghij"),
    "a rare class": lambda _, rng: rng.random() < 0.05,
    "a number": lambda _, rng: rng.gauss(0, 1),
    "a number with outliers": lambda _, rng: exp(rng.gauss(0, 1.5)),
}


@pytest.mark.parametrize("kind", NOISE)
def test_noise_gives_a_leaf(kind):
    sizes = [200] * 8 + [2000]
    leaves = [dtree.learn(table(size, seed, NOISE[kind])).leaves for seed, size in enumerate(sizes)]
    assert sum(leaves) <= len(sizes) + 2


def test_the_noise_case():
    assert dtree.learn(case("noise")).leaves == 1


def test_a_rare_event_gets_its_risks():
    rows = [{"plan": plan, "area": "e"} for plan in ("basic", "trial")]
    tree = dtree.learn(case("rare-event"))
    assert [odds["yes"] for odds in tree.predict_proba(rows)] == [
        approx(0.02, abs=0.01),
        approx(0.4, abs=0.05),
    ]
    assert tree.predict(rows) == ["no", "no"]
    balanced = dtree.learn(case("rare-event"), cost="balanced")
    assert balanced.predict(rows) == ["no", "yes"] and balanced.predict_proba(rows) == tree.predict_proba(
        rows
    )


def test_survey_weights_are_relative():
    data = case("survey", weight="weight")
    rows = zip(*data.columns, data.weights, data.classes, strict=True)
    names = [*data.names, "weight", "voted"]
    small = [dict(zip(names, [*x, w / 1000, data.target.values[y]], strict=True)) for *x, w, y in rows]
    tree = dtree.learn(data)
    assert tree.leaves <= 6 and tree.to_list()[0] == "age" and tree.root.test.cut == approx(45, abs=2)
    assert repr(dtree.learn(dtree.read(small, weight="weight"))) == repr(tree)


def test_counted_rows_give_the_tree_of_the_rows_written_out():
    rows = [row | {"n": 1 + at % 4} for at, row in enumerate(table(300, 1, signal))]
    written = [{key: row[key] for key in row if key != "n"} for row in rows for _ in range(row["n"])]
    assert repr(dtree.learn(dtree.read(rows, "y", count="n"))) == repr(dtree.learn(written))


@pytest.mark.parametrize("target", [signal, amount])
def test_row_order_does_not_matter(target):
    for seed, size in enumerate([25, 60, 400, 1200]):
        rows = table(size, seed, target)
        assert repr(dtree.learn(rows)) == repr(dtree.learn(random.Random(0).sample(rows, size)))


@pytest.mark.parametrize("rescale", [lambda x: x * 1e-12, lambda x: x * 1e9 + 5, lambda x: x**3])
def test_scale_does_not_matter(rescale):
    for tdata, names, continuous in (random_examples(seed, 600 if seed < 5 else 80) for seed in range(25)):
        scaled = [
            [w, c, [rescale(v) if isinstance(v, float) else v for v in values]] for w, c, values in tdata
        ]
        trees = [dtree.learn(examples, names, continuous=continuous) for examples in (tdata, scaled)]
        assert [n.tally for n in nodes(trees[0].root)] == [n.tally for n in nodes(trees[1].root)]


def test_a_targets_scale_and_origin_do_not_matter():
    rows = table(400, 0, amount)
    moved = [row | {"y": 1e9 + row["y"] / 100} for row in rows]
    tests = [[repr(node.test) for node in nodes(dtree.learn(each).root)] for each in (rows, moved)]
    assert len(tests[0]) > 5 and tests[0] == tests[1]


def test_no_class_is_ruled_out_and_no_leaf_loses_its_majority():
    for tdata, names, continuous in (random_examples(seed, 200) for seed in range(40)):
        tree = dtree.learn(tdata, names, continuous=continuous)
        for visit in tree.visits():
            node = visit.node
            assert sum(node.estimate) == approx(1) and 0 < min(node.estimate) <= max(node.estimate) <= 1
            assert node.children or node.tally[tree.class_at(visit)] == approx(max(node.tally))


@pytest.mark.parametrize("size, pull", [(8, 0.1), (40, 1 / 3), (80, 1)])
@pytest.mark.usefixtures("repeats_count")
def test_a_leaf_is_drawn_toward_its_parent(size, pull):
    tree = dtree.learn([[size * 3 // 4, "a", ["u"]], [size // 4, "b", ["v"]]], ["p"])
    # Pure leaves give a pull of one example, or less in a small table. The root is drawn toward even shares.
    root = (size * 3 / 4 + pull / 2) / (size + pull)
    assert tree.predict_proba([["v"]])[0]["a"] == approx(pull * root / (size / 4 + pull), rel=1e-3)


def test_impure_leaves_are_drawn_harder():
    tree = dtree.learn([[30, "a", ["u"]], [10, "b", ["u"]], [10, "a", ["v"]], [30, "b", ["v"]]], ["p"])
    pull = 1 + 14 * 0.811278  # The leaves have I(1/4, 3/4) of the root's one bit.
    assert tree.predict_proba([["u"]])[0]["a"] == approx((30 + pull / 2) / (40 + pull))


def stepped(step):
    """The estimates of 60 rows of 0.5 ± 1, and of 20 a `step` higher. A squared error of 80 is left."""
    means = [*[("u", 0.5)] * 3, ("v", 0.5 + step)]
    rows = [{"p": p, "y": mean + sign} for p, mean in means for sign in (-1, 1)]
    return dtree.learn(rows * 10).predict([["u"], ["v"]])


def test_a_step_between_means_shrinks_by_its_lighter_side():
    # The mean is 0.75, and the squared error 95.
    kept = 20 / (20 + 35 * 80 / 95)
    assert stepped(1) == approx([0.75 - 0.25 * kept, 0.75 + 0.75 * kept])


def test_a_step_far_beyond_luck_is_nearly_all_kept():
    # The mean is 1, and the test removes 60, which is also its squared t-statistic. Luck gives 12.
    kept = 1 - (12 / 60) ** 2
    assert stepped(2) == approx([1 - 0.5 * kept, 1 + 1.5 * kept])


def test_an_estimate_is_drawn_no_further_than_its_interval():
    tree = dtree.learn([[300, "a", ["u"]], [200, "b", ["u"]], [8, "b", ["v"]]], ["p"])
    # A pull of nearly 15 examples would give 38%. Wilson's upper bound on 0 of 8 is less.
    assert tree.predict_proba([["v"]])[0]["a"] == approx(1.96**2 / (8 + 1.96**2))


@pytest.mark.parametrize(
    "low, high, cut",
    [
        (1840.2, 1873.32, 1860),
        (120, 121, 120),
        (120, 122, 121),
        (0.0996, 0.13, 0.1),
        (-3.7, 12, 0),
        (2e-6, 4e-6, 3e-6),
    ],
)
def test_a_cut_is_the_shortest_number_that_divides_the_data(low, high, cut):
    assert dtree.learn([[20, "a", [low]], [20, "b", [high]]], ["x"], continuous=["x"]).root.test.cut == cut


@pytest.mark.parametrize("last", [3, 1234, 2989])
def test_a_cut_inside_a_bin_is_exact(last):
    tree = dtree.learn([{"x": n * 7 % 3000, "y": n * 7 % 3000 <= last} for n in range(3000)])
    assert (tree.leaves, tree.root.test.cut) == (2, last)


def test_a_few_rows_are_fitted(caplog):
    for data in (book("weather"), book("regression")):
        tree = dtree.learn(data)
        assert all(
            node.children or (node.spread, max(node.tally)) == (0, node.weight) for node in nodes(tree.root)
        )
    assert "too little to judge" in caplog.text


def test_confidence_asks_for_pessimistic_pruning():
    trees = [dtree.learn(case("churn"), confidence=level) for level in (0.001, 0.4)]
    assert trees[0].pruning == "pessimistic" and trees[0].leaves < trees[1].leaves


def test_any_size_on_request():
    full = dtree.learn(case("churn")).leaves
    assert [dtree.learn(case("churn"), max_leaves=n).leaves for n in (1, 2, 5, 500)] == [1, 2, 5, full]


def test_churn_from_the_raw_file():
    found = dtree.evaluate(case("churn"))
    assert found.accuracy > 0.84 and found.leaves < 11 and found.baseline == approx(0.57, abs=0.005)


def test_titanic_from_the_raw_file(shared):
    tree = dtree.learn(dtree.read(shared / "data" / "csv" / "titanic.csv", "Survived"))
    assert tree.to_list()[0] == "Sex" and tree.leaves <= 10
    assert tree.tested.isdisjoint({"PassengerId", "Name", "Ticket"})
    # Whether a cabin is on record tells something. Which cabin it is does not.
    assert all(
        line.lstrip("| ").startswith("Cabin is ") for line in repr(tree).splitlines() if "Cabin" in line
    )

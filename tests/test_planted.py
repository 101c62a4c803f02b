"""The default method on tables whose truth is known, because it was planted."""

import random
from itertools import product
from statistics import fmean, median

import pytest
from pytest import approx

import dtree
from dtree.model.node import nodes

SEEDS = range(3)


def learned(rows, **reading):
    return dtree.learn(dtree.read(rows, "y", quiet=True, **reading))


def accuracy(tree, rows):
    return fmean(guess == row["y"] for guess, row in zip(tree.predict(rows), rows, strict=True))


def r_squared(tree, rows):
    mean = fmean(row["y"] for row in rows)
    errors = [(guess - row["y"]) ** 2 for guess, row in zip(tree.predict(rows), rows, strict=True)]
    return 1 - sum(errors) / sum((row["y"] - mean) ** 2 for row in rows)


def trial(size, seed, noise=0):
    """A drug that helps women and harms men, so that neither column tells anything alone."""
    rng = random.Random(seed)

    def row():
        sex, arm = rng.choice("FM"), rng.choice(["drug", "placebo"])
        helped = ((sex == "F") == (arm == "drug")) != (rng.random() < noise)
        others = {"age": rng.randint(20, 80), "site": rng.choice("NSEW")}
        return {"sex": sex, "arm": arm, **others, "y": "yes" if helped else "no"}

    return [row() for _ in range(size)]


def points(size, seed, target):
    rng = random.Random(seed)
    cells = [{name: round(rng.uniform(-1, 1), 4) for name in "uvw"} for _ in range(size)]
    return [row | {"y": target(row["u"], row["v"])} for row in cells]


def quadrant(u, v):
    return "pos" if u * v > 0 else "neg"


def monk():
    return [
        {f"a{place}": f"v{value}" for place, value in enumerate(a, 1)} | {"y": a[0] == a[1] or a[4] == 0}
        for a in product(*map(range, (3, 3, 2, 3, 4, 2)))
    ]


def stripes(size, width):
    return [{"at": 5000 + 7 * i, "y": "pq"[i // width % 2]} for i in range(size)]


def taxed(size, seed):
    rng = random.Random(seed)
    sales = [round(rng.lognormvariate(4, 2), 2) for _ in range(size)]
    return [{"sales": amount, "y": round(amount * 0.2, 2)} for amount in sales]


def lookup(products, departments, times):
    return [{"product": f"p{i % products}", "y": f"d{i % departments}"} for i in range(products * times)]


def merchants(seed):
    """Three large merchants sell online. Each of the others is met once."""
    rng = random.Random(seed)
    names = [f"big{rng.randrange(3)}" if i % 20 < 9 else f"shop{seed}-{i}" for i in range(400)]
    return [
        {"merchant": name, "amount": rng.randint(1, 99), "y": "online" if "big" in name else "store"}
        for name in names
    ]


def step(size, seed):
    rng = random.Random(seed)
    places = [round(rng.random(), 4) for _ in range(size)]
    return [{"x": x, "y": round(100 * (x > 0.5) + rng.gauss(0, 1), 2)} for x in places]


# Columns that matter only together


@pytest.mark.parametrize("size", [100, 500, 2000, 4000])
def test_xor(size):
    tree = learned(trial(size, size))
    assert (tree.leaves, tree.tested) == (4, {"sex", "arm"}) and accuracy(tree, trial(200, 1)) == 1


@pytest.mark.parametrize("size", [400, 2000, 10_000])
def test_a_crossover_under_noise(size):
    tree = learned(trial(size, size, noise=0.2))
    assert tree.leaves <= 8 and accuracy(tree, trial(500, 1)) >= 0.99


@pytest.mark.parametrize("seed", SEEDS)
def test_quadrants(seed):
    assert accuracy(learned(points(1000, seed, quadrant)), points(1000, 99, quadrant)) >= 0.97


def test_a_product_of_two_numbers():
    train, test = (points(2000, seed, lambda u, v: round(u * v, 4)) for seed in (0, 1))
    assert r_squared(learned(train), test) >= 0.95


@pytest.mark.parametrize("value", [lambda x: x, lambda x: "pqr"[int(x * 100) % 3]], ids=["numbers", "words"])
@pytest.mark.parametrize("lost", ["u", "v", "uv"])
def test_being_unknown_may_be_one_of_a_pair(lost, value):
    def table(seed):
        return [
            row | {name: value(row[name]) if row[name] > 0 else None for name in lost}
            for row in points(300, seed, quadrant)
        ]

    assert accuracy(learned(table(0)), table(1)) >= 0.97


def test_one_of_two_close_columns_passes_the_other():
    def table(seed):
        return [
            {"budget": row["u"], "spent": row["u"] + row["v"] / 8, "y": row["y"]}
            for row in points(600, seed, lambda _, v: v > 0)
        ]

    assert accuracy(learned(table(0)), table(1)) >= 0.7


def test_a_pair_below_a_real_test():
    """The first MONK's problem."""
    tree = learned(monk())
    assert tree.tested == {"a1", "a2", "a5"} and accuracy(tree, monk()) == 1


def test_the_second_look_keeps_to_the_least_branch():
    tree = dtree.learn(dtree.read(stripes(600, 12), "y", quiet=True), min_leaf=40)
    assert min(node.weight for node in nodes(tree.root)) >= 40


@pytest.mark.parametrize("size", [28, 29, 30, 31, 32])
def test_a_majority_vote_has_no_cliff_at_thirty_rows(size):
    votes = [dict(zip("abcde", a, strict=True)) | {"y": sum(a) > 2} for a in product((0, 1), repeat=5)]
    assert accuracy(learned(votes[:size]), votes) >= 0.75


@pytest.mark.parametrize("times", [2, 3, 12, 13])
@pytest.mark.parametrize("truth", [lambda a: sum(a) > 2, lambda a: all(a[:4]), lambda a: sum(a[:3]) % 2 == 1])
def test_a_truth_table_that_is_repeated_is_learned_whole(truth, times):
    table = [dict(zip("abcde", a, strict=True)) | {"y": truth(a)} for a in product((0, 1), repeat=5)]
    assert accuracy(learned(table * times), table) == 1


# Bins hide nothing


@pytest.mark.parametrize("size, width, flipped", [(500, 25, 0.1), (2000, 40, 0.15)])
def test_noisy_stripes(size, width, flipped):
    rng, rows = random.Random(0), stripes(size, width)
    noisy = [row | {"y": "pq"[(row["y"] == "q") != (rng.random() < flipped)]} for row in rows]
    assert accuracy(learned(noisy), rows) >= 0.9


@pytest.mark.parametrize(
    "size, width", [(500, 12), (1000, 12), (4000, 12), (6000, 12), (3000, 8), (12_000, 30)]
)
def test_stripes(size, width):
    """In the largest tables, a stripe is narrower than a bin."""
    rows = stripes(size, width)
    assert accuracy(learned(rows), rows) >= 0.99


def test_tiers_inside_the_last_bin():
    tiers = ["none"] * 11_970 + ["silver"] * 10 + ["gold"] * 10 + ["platinum"] * 10
    tree = learned([{"amount": amount, "y": tier} for amount, tier in enumerate(tiers, 1)])
    assert sorted(node.test.cut for node in nodes(tree.root) if node.children) == [11_970, 11_980, 11_990]
    assert tree.predict([[amount] for amount in range(11_961, 12_001)]) == tiers[-40:]


def test_a_tax_with_no_noise_is_followed_into_its_long_tail():
    rows = taxed(3000, 0)
    assert r_squared(learned(rows), rows) >= 0.99


def test_rows_with_no_target_change_nothing():
    rows = [{"x": i, "y": None if i < 9900 else "low" if i < 9950 else "high"} for i in range(10_000)]
    tree = learned(rows)
    assert repr(tree) == repr(learned(rows[9900:])) and (tree.leaves, tree.root.test.cut) == (2, 9949)


# Columns of many values


def test_a_lookup_decides_many_classes():
    rows = lookup(150, 30, 10)
    tree = learned(rows)
    assert tree.leaves <= 60 and accuracy(tree, rows) == 1


def test_common_values_among_rare_ones_are_no_id(tmp_path):
    tree = learned(merchants(0))
    assert accuracy(tree, merchants(1)) == 1
    tree.save(tmp_path / "model")
    assert "shop" not in (tmp_path / "model").read_text(encoding="utf-8")


# No one row has too much say


@pytest.mark.parametrize("seed", SEEDS)
def test_one_wild_target_leaves_the_step_and_is_named(seed, caplog):
    rows, test = step(600, seed), step(300, 99)
    trees = [learned(rows), learned([*rows[:300], rows[300] | {"y": 999_999}, *rows[301:]])]
    clean, wild = (
        median(abs(guess - row["y"]) for guess, row in zip(tree.predict(test), test, strict=True))
        for tree in trees
    )
    assert trees[1].root.test.cut == approx(0.5, abs=0.01) and wild <= 2 * clean
    assert caplog.text.count("The target of") == 1 and "The target of row 301 (999999)" in caplog.text


@pytest.mark.parametrize("seed", SEEDS)
def test_a_long_tail_keeps_its_mean(seed):
    rng = random.Random(seed)
    rows = [{"x": rng.random(), "y": rng.lognormvariate(0, 2)} for _ in range(1000)]
    tree = learned(rows)
    assert tree.root.weight == 1000 and tree.root.estimate == approx([fmean(row["y"] for row in rows)])


@pytest.mark.parametrize("size", [30, 40])
def test_a_small_table_of_numbers_learns_neither_noise_nor_a_slip(size):
    rows = step(size, 0)
    tree = learned([rows[0] | {"y": 999_999}, *rows[1:]])
    assert tree.leaves <= 3 and tree.predict([[0.1], [0.9]]) == approx([0, 100], abs=2)


@pytest.mark.parametrize("seed", SEEDS)
def test_unknown_values_do_not_pile_up_on_an_extreme_leaf(seed):
    rng = random.Random(seed)
    rows = [{"x": None if i % 3 == 0 else i / 900, "y": i / 90 + rng.gauss(0, 0.5)} for i in range(900)]
    assert learned(rows).predict([[0.05], [0.3], [0.7], [0.95]]) == approx([0.5, 3, 7, 9.5], abs=0.8)


def test_a_few_rows_with_no_noise_get_a_leaf():
    cells = [("no", "no", 240), ("no", "yes", 28), ("yes", "no", 29), ("yes", "yes", 3)]
    rows = [{"a": a, "b": b, "y": 0.5 + 1000 * (a == b == "yes")} for a, b, n in cells for _ in range(n)]
    rows = [row | {"z": place * 7 % 300} for place, row in enumerate(rows)]
    assert r_squared(learned(rows), rows) >= 0.99


def test_one_heavy_weight_leaves_the_tree_and_is_named(caplog):
    rows = [{"x": i / 1000, "w": 1 if i else 1000, "y": "ab"[i > 500]} for i in range(1000)]
    tree = learned(rows, weight="w")
    assert tree.leaves == 2 and accuracy(tree, rows) == 1
    assert "The weight of row 1 would outweigh" in caplog.text


# Each leaf is true to its rows


def test_a_far_group_keeps_its_own_mean():
    retail = [{"segment": "retail", "y": y} for y in [90.5, 109.5] * 50]
    firms = [{"segment": "firm", "y": y} for y in [2000, 5000, 9000, 20_000, 64_000]]
    assert learned(retail + firms).predict([["retail"], ["firm"]]) == approx([100, 20_000], rel=0.1)


def test_a_rare_and_pure_group_keeps_its_class():
    counts = [("no", "no", 19_800), ("no", "yes", 200), ("yes", "yes", 15)]
    tree = learned([{"flag": flag, "n": n, "y": y} for flag, y, n in counts], count="n")
    usual, flagged = tree.predict_proba([["no"], ["yes"]])
    assert usual["yes"] == approx(0.01, abs=0.001) and flagged["yes"] >= 0.78


# Noise


NOISE = {
    "two classes": lambda rng: rng.choice("ab"),
    "five classes": lambda rng: rng.choice("abcde"),
    "a number": lambda rng: rng.gauss(0, 1),
    "claims": lambda rng: (rng.random() < 0.05) * rng.lognormvariate(7, 1),
}


def noise(size, seed, kind):
    rng = random.Random(seed)
    return [row | {"x": rng.random(), "y": NOISE[kind](rng)} for row in trial(size, seed + 100)]


@pytest.mark.parametrize("kind", NOISE)
@pytest.mark.parametrize("size, tables", [(200, 5), (1000, 2), (3000, 1)])
def test_noise_gives_at_most_two_leaves(kind, size, tables):
    assert max(learned(noise(size, seed, kind)).leaves for seed in range(tables)) <= 2


@pytest.mark.parametrize("weight", [10, 10.5, 3000])
def test_weights_do_not_make_evidence_of_noise(weight):
    assert learned([row | {"w": weight} for row in noise(400, 0, "two classes")], weight="w").leaves == 1


# The same examples give the same tree


TABLES = {
    "crossover": lambda: trial(400, 0, noise=0.1),
    "quadrants": lambda: points(400, 0, quadrant),
    "product": lambda: points(300, 0, lambda u, v: round(u * v, 4)),
    "monk": monk,
    "stripes": lambda: stripes(600, 20),
    "tax": lambda: taxed(150, 0),
    "lookup": lambda: lookup(40, 8, 5),
    "merchants": lambda: merchants(0),
    "a wild target": lambda: [*step(200, 0), {"x": 0.25, "y": 999_999}],
}


@pytest.mark.parametrize("name", TABLES)
def test_shuffled_rows_give_the_same_tree(name):
    rows = TABLES[name]()
    tree, twin = learned(rows), learned(random.Random(0).sample(rows, len(rows)))
    assert tree.leaves > 1 and repr(twin) == repr(tree)


@pytest.mark.parametrize("name", TABLES)
def test_counted_rows_give_the_tree_of_the_rows_written_out(name):
    counts = [(row, 1 + place % 3) for place, row in enumerate(TABLES[name]())]
    tree = learned([row | {"n": n} for row, n in counts], count="n")
    assert tree.leaves > 1 and repr(tree) == repr(learned([row for row, n in counts for _ in range(n)]))


def test_many_heavy_weights_are_not_trimmed():
    """A tenth of the rows weigh 1,000 each, and the light ones say the opposite."""
    rng = random.Random(0)
    rows = [{"x": rng.random(), "w": 1000 if number % 10 == 0 else 1} for number in range(2000)]
    rows = [row | {"y": "ab"[(row["x"] > 0.5) == (row["w"] > 1)]} for row in rows]
    tree = dtree.learn(dtree.read(rows, weight="w", quiet=True))
    assert list(tree.predict([{"x": 0.1}, {"x": 0.4}, {"x": 0.6}, {"x": 0.9}])) == ["a", "a", "b", "b"]


def planted_tree(rng, depth):
    """A function from a row to its class: a random tree over two numbers and two words."""
    if depth == 0:
        label = rng.choice("abc")
        return lambda _row: label
    name, cut, group = rng.choice("uvpq"), rng.uniform(0.2, 0.8), rng.sample("klmn", rng.randint(1, 2))
    one, other = (planted_tree(rng, rng.randint(depth // 2, depth - 1)) for _ in "12")
    return lambda row: (one if (row[name] < cut if name in "uv" else row[name] in group) else other)(row)


def errors_on_a_planted_tree(seed, noise):
    """The number of examples, the default's test error, and the less of c45's and pruned cart's."""
    rng = random.Random(seed)
    truth, size = planted_tree(rng, 4), rng.choice([100, 250, 600])
    cells = [
        {name: rng.random() for name in "uvw"} | {name: rng.choice("klmn") for name in "pqr"}
        for _ in range(1600)
    ]
    test = [row | {"y": truth(row)} for row in cells[size:]]
    rows = [row | {"y": rng.choice("abc") if rng.random() < noise else truth(row)} for row in cells[:size]]
    methods = [{}, {"method": "c45"}, {"method": "cart", "prune": "cost-complexity"}]
    data = dtree.read(rows, "y", quiet=True)
    own, *rivals = (1 - accuracy(dtree.learn(data, **each), test) for each in methods)
    return size, own, min(rivals)


@pytest.mark.parametrize("noise", [0, 0.15])
def test_random_planted_trees_are_learned_about_as_well_as_by_the_better_rival(noise):
    """On 100 rows, luck alone puts any one of the three methods ten points behind the best now and then."""
    found = [errors_on_a_planted_tree(seed, noise) for seed in range(15)]
    assert all(own <= 2 * best + 10 / size for size, own, best in found)
    assert fmean(own - best for _, own, best in found) <= 0.02


@pytest.mark.parametrize("size, width", [(200, 10), (200, 20), (1000, 5)])
@pytest.mark.parametrize("targets", ["pq", [0.5, 10.5]])
def test_clean_stripes_get_a_leaf_each(targets, size, width):
    rows = [{"x": number, "y": targets[number // width % 2]} for number in range(size)]
    tree = learned(rows)
    assert tree.leaves == size // width
    assert list(tree.predict(rows)) == approx([row["y"] for row in rows])

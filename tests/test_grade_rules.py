"""The grader under other courses' rules, against a listing of all right trees worked out here.

Trees and examples are as in test_grade_property. A cut is written at the greatest value below it.
"""

from collections import Counter
from itertools import combinations, pairwise, product
from math import inf
from random import Random
from statistics import median

import pytest
from helpers import case, lisp, random_examples
from test_courses import nested
from test_grade_property import NAMES, collapsed, entropy, mutants, some, takes, tally, weight, written

import dtree
from dtree.methods.jobs import dataset
from dtree.teaching.grading.grading import Grader
from dtree.teaching.grading.submissions import as_answer

CART = {"method": "cart", "min_gain": 0}
RULES = [
    CART,
    {"method": "cart"},
    CART | {"criterion": "entropy", "min_leaf": 2, "class_tie": "greatest"},
    CART | {"missing": "commonest", "max_depth": 2},
    CART | {"task": "regress"},
    CART | {"prune": "cost-complexity", "alpha": 0.08},
    CART | {"prune": "cost-complexity", "alpha": 0.2, "task": "regress"},
    {"method": "id3", "criterion": "error", "missing": "drop", "class_tie": "least"},
    {"method": "id3", "criterion": "gini", "missing": "commonest-in-class", "min_gain": 0.1},
    {"method": "id3", "missing": "commonest", "prune": "cost-complexity", "alpha": 1 / 14},
]


def mean(examples):
    return sum(w * y for w, y, _ in examples) / weight(examples)


def loss(examples, rules):
    if rules.get("task"):
        return sum(w * (y - mean(examples)) ** 2 for w, y, _ in examples)
    return weight(examples) - max(tally(examples).values())


def impurity(examples, rules):
    """Times the weight."""
    criterion = rules.get("criterion", "gini" if rules["method"] == "cart" else "entropy")
    if rules.get("task") or criterion == "error":
        return loss(examples, rules)
    weights, total = tally(examples).values(), weight(examples)
    return total * (
        entropy(weights) if criterion == "entropy" else 1 - sum((w / total) ** 2 for w in weights)
    )


def fillings(examples, column, way):
    """Each way to write the column out in full; or the column as it is."""
    cells = [values[column] for _, _, values in examples]
    if not way.startswith("commonest") or set(cells) == {"?"}:
        return [cells]
    kinds = [label if way.endswith("class") else None for _, label, _ in examples]
    choices = {}
    for kind in set(kinds):
        own = [cell for cell, other in zip(cells, kinds, strict=True) if cell != "?" and other == kind]
        counts = Counter(own or [cell for cell in cells if cell != "?"])
        commonest = [cell for cell in counts if counts[cell] == max(counts.values())]
        choices[kind] = [median(counts.elements())] if NAMES[column] == "x" else commonest
    fills = [dict(zip(choices, chosen, strict=True)) for chosen in product(*choices.values())]
    return [
        [fill[k] if cell == "?" else cell for cell, k in zip(cells, kinds, strict=True)] for fill in fills
    ]


def divisions(values, real, column, rules):
    """Each test, as the values that each key takes."""
    if NAMES[column] == "x":
        for low, _ in pairwise(values):
            cut = max(value for value in real if value <= low)
            yield {("<=", cut): [v for v in values if v <= low], (">", cut): [v for v in values if v > low]}
    elif rules["method"] == "cart":
        for group in (group for size in range(1, len(values)) for group in combinations(values[1:], size)):
            yield {("or", *side): side for side in (group, [v for v in values if v not in group])}
    elif values:
        yield {("or", value): [value] for value in values}


def scored(examples, cells, column, rules):
    known = [(example, cell) for example, cell in zip(examples, cells, strict=True) if cell != "?"]
    missing = [example for example, cell in zip(examples, cells, strict=True) if cell == "?"]
    real = {values[column] for _, _, values in examples} - {"?"}
    whole = [example for example, _ in known]
    for test in divisions(sorted({cell for _, cell in known}), real, column, rules):
        parts = {key: [example for example, cell in known if cell in taken] for key, taken in test.items()}
        gain = (impurity(whole, rules) - sum(impurity(p, rules) for p in parts.values())) / weight(examples)
        if min(map(weight, parts.values())) >= rules.get("min_leaf", 0) - 1e-9:
            if gain > rules.get("min_gain", -1) + 1e-9:
                shares = {key: weight(part) / weight(whole) for key, part in parts.items()}
                yield (
                    gain,
                    column,
                    {k: p + [(w * shares[k], *r) for w, *r in missing] for k, p in parts.items()},
                )


def leaves(examples, rules):
    if rules.get("task"):
        return [f"{mean(examples):.6f}"]
    totals = tally(examples)
    tied = sorted(label for label, w in totals.items() if w > max(totals.values()) - 1e-9)
    return {"least": tied[:1], "greatest": tied[-1:], None: tied}[rules.get("class_tie")]


def right_trees(examples, columns, rules, price, depth=0):
    """Each right tree with its cost. Where there is a price for a leaf, each has been pruned."""
    as_leaf = loss(examples, rules) + (price or 0)
    stopped = dict.fromkeys(leaves(examples, rules), as_leaf)
    if loss(examples, rules) < 1e-12 or depth == rules.get("max_depth") or not columns:
        return stopped
    trees = {}
    for chosen in product(*(fillings(examples, column, rules.get("missing", "")) for column in columns)):
        tests = [
            t for cells, c in zip(chosen, columns, strict=True) for t in scored(examples, cells, c, rules)
        ]
        best = max((gain for gain, _, _ in tests), default=-inf)
        if not tests or (rules == {"method": "cart"} and best < 1e-9):
            trees |= stopped
        for _, column, parts in (test for test in tests if test[0] > best - 1e-9):
            rest = [c for c in columns if c != column or NAMES[c] == "x" or rules["method"] == "cart"]
            below = [right_trees(part, rest, rules, price, depth + 1).items() for part in parts.values()]
            for subtrees in product(*below):
                cost = sum(cost for _, cost in subtrees)
                tree = NAMES[column], frozenset(zip(parts, (tree for tree, _ in subtrees), strict=True))
                trees |= stopped if price and cost > as_leaf - 1e-9 else {tree: cost}
    return trees


def on_known(tree, examples):
    """What `tree` may be without tests that send all the examples which surely come there one way."""
    if isinstance(tree, str):
        return {tree}
    column = NAMES.index(tree[0])
    known = [example for example in examples if example[2][column] != "?"]
    parts = {key: [e for e in known if takes(key, e[2][column])] for key, _ in tree[1]}
    below = {key: on_known(subtree, parts[key]) for key, subtree in tree[1]}
    kept = {(tree[0], frozenset(zip(below, each, strict=True))) for each in product(*below.values())}
    return kept.union(*(below[key] for key, part in parts.items() if part == known))


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: " ".join(map(str, rules.values())))
def test_exactly_the_listed_trees_are_accepted(rules):
    chance = Random(str(rules))
    targets = [1, 2, 2, 4, 7] if rules.get("task") else "ppqqr"
    seen = Counter()
    for _ in range(30):
        domains = ["uuvvw?", "sssttt?", [1, 1, 2, 4, 4, 8, "?"]]
        examples = [(1, chance.choice(targets), tuple(map(chance.choice, domains))) for _ in range(7)]
        kept = [e for e in examples if rules.get("missing") != "drop" or "?" not in e[2]]
        data = dataset(examples, NAMES, ["x"])
        options = dict(rules)
        grader = Grader(data, options.pop("method"), **options)
        right = right_trees(kept, range(3), rules, 7 * rules.get("alpha", 0))
        trees = {*some(right, chance, 10), *leaves(kept, rules)}
        trees |= set(some({m for tree in some(right, chance, 2) for m in mutants(tree)}, chance, 10))
        for rival in {"min_gain": -1, "min_leaf": 0, "class_tie": None}, {"criterion": "error"}:
            trees |= set(some(right_trees(kept, range(3), rules | rival, None), chance, 4))
        same = {collapsed(tree, kept, "handout") for tree in right}
        for tree in trees:
            expected = collapsed(tree, kept, "handout") in same
            accepted = not grader.mark(as_answer(written(tree))).fault
            # Where a ? is filled in, the filling decides which tests divide nothing.
            if accepted and not expected and "commonest" in rules.get("missing", ""):
                expected = any(on_known(tree, kept) & on_known(other, kept) for other in right)
            assert accepted == expected, (examples, written(tree))
            seen[tree in right] += 1
        assert grader.grade(as_answer(dtree.learn(data, **rules).to_list())).correct
        seen["tied"] += len(right) > 1
    assert seen[True] > 30 and seen[False] > 150 and seen["tied"] > 2


@pytest.mark.parametrize(
    "rules",
    [
        {"method": "cart", "prune": "cost-complexity"},
        {"method": "cart", "max_leaves": 3, "cost": "balanced"},
        {"method": "cart", "max_leaves": 4, "prune": "cost-complexity", "alpha": 0.01},
        {"method": "cart", "missing": "branch"},
        {"method": "id3", "class_tie": "parent", "empty_branches": True, "max_depth": 2},
        {"method": "handout", "missing": "commonest-in-class", "cost": "balanced", "prune": "pessimistic"},
        {"method": "auto", "cost": "balanced", "max_leaves": 3},
    ],
    ids=str,
)
def test_the_learners_own_tree_is_right(rules):
    for seed in range(25):
        examples, names, continuous = random_examples(seed)
        data = dataset(examples, names, continuous)
        tree = dtree.learn(data, quiet=True, **rules)
        options = dict(rules)
        grader = Grader(data, options.pop("method"), **options)
        assert grader.grade(as_answer(tree.to_list())).correct and grader.grade_text(str(tree)).correct, seed


def test_a_budget_of_leaves_takes_the_best_subtree_or_best_first_growth():
    trees = pytest.importorskip("sklearn.tree")
    chance, parted = Random(0), 0
    for seed in range(12):
        table = [[chance.randrange(1000), chance.randrange(1000)] for _ in range(30)]
        target = [chance.random() for _ in table]
        data = dataset(list(zip(target, table, strict=True)), ["x0", "x1"], ["x0", "x1"])
        fitted = {
            size: trees.DecisionTreeRegressor(max_leaf_nodes=size).fit(table, target) for size in (4, 5, 6)
        }
        grader = Grader(data, "cart", max_leaves=5)
        verdicts = [grader.grade(as_answer(nested(model))).correct for model in fitted.values()]
        assert verdicts == [False, True, False], seed
        own = dtree.learn(data, method="cart", max_leaves=5)
        assert grader.grade(as_answer(own.to_list())).correct
        parted += own.predict(data) != pytest.approx(fitted[5].predict(table).tolist())
    assert parted


def test_the_wrong_way_with_unknowns_and_the_wrong_criterion_are_named():
    filled = dtree.exercise(1, unknowns=2)
    for way in "commonest", "commonest-in-class":
        tree = dtree.learn(filled.data, method="handout", missing=way)
        assert f"filled-{way}" in dtree.grade(filled.data, tree).mistakes
    gini = dtree.exercise(1, criterion="gini")
    for right, wrong in ("gini", "entropy"), ("entropy", "gini"):
        tree = dtree.learn(gini.data, method="handout", criterion=wrong)
        assert f"criterion-{wrong}" in dtree.grade(gini.data, tree, criterion=right).mistakes


def test_cart_may_split_without_gain_unless_it_is_told_not_to():
    xor = case("xor", ignore="k")
    whole = dtree.learn(xor, method="id3")
    assert dtree.grade(xor, whole, method="cart") and dtree.grade(xor, xor.target.known[0], method="cart")
    assert dtree.grade(xor, whole, method="cart", min_gain=0).mistake == "did-not-stop"


def test_a_tree_may_branch_on_0_and_1_in_a_column_of_numbers():
    chance = Random(0)
    for _ in range(30):
        examples = [(chance.choice("pq"), [chance.randrange(2) for _ in NAMES]) for _ in range(9)]
        tree = dtree.learn(examples, NAMES, method="id3").to_list()
        assert dtree.grade(examples, tree, NAMES, continuous=NAMES, method="id3").correct, (examples, tree)
    examples = [("p", [0]), ("q", [1])]
    assert not dtree.grade(examples, "(x (0 q) (1 p))", ["x"], continuous=["x"]).correct


@pytest.mark.parametrize(
    ("figures", "problem"),
    [
        ("1 0.918 (size)", None),
        ("1.0 .92 (color size)", None),
        ("0.9 0.918 (size)", "its gain ratio is 1, not 0.9"),
        ("1 0.928 (size)", "its gain is 0.9183, not 0.928"),
        ("1 1 (size)", "its gain is 0.9183, not 1"),
        ("1 0.918 ()", "the unused attributes are (size), not ()"),
    ],
)
def test_the_assignments_figures_are_checked(figures, problem):
    points = lisp("((a yes (red big)) (b no (blue big)) (c no (blue small)))")
    tree = f"(node color {figures} (red (leaf a)) (blue (leaf b c)))"
    grade = dtree.grade(points, tree, names=["color", "size"], method="id3-ratio")
    assert (grade.score, grade.problem) == (
        (0.67, f"The tree rightly tests color, but {problem}.") if problem else (1, None)
    )

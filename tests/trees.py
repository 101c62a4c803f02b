"""Trees made by hand or at random, and rows for them."""

import math
import random
from datetime import date, datetime, time, timedelta

import pytest

import dtree
from dtree.data.dataset import Attribute
from dtree.model.node import ANY_NUMBER, SHARED, Node, cut_test, distribution, leaf, value_test
from dtree.model.node import Test as Question
from dtree.model.predict import leaf_number, prediction, probabilities

ODD = [
    "it's",
    'a "b"',
    "two\nlines",
    "*/ -- %% ]]>",
    "\\n\\",
    "\x07\x1b\r\u2028.",
    "$nodes {0}",
    "<=",
    "青 茶",
    '"""',
    "]hy]",
]
SIZES = ("xs", "s", "m", "l", "xl")
START = datetime(1970, 1, 1)
# Each attribute, its type in a database, its cuts, and pairs of a cell and the number that stands for it.
COLUMNS = [
    (
        Attribute("x"),
        "double",
        [0.1, 0.3, 2 / 3, ANY_NUMBER],
        [(v, v) for v in (-1.0, 0.1, 0.2, 0.3, 2 / 3, 0.7)],
    ),
    (Attribute('Odd "name" `x`; --'), "integer", [-1.5, 2, 4.5], [(v, v) for v in range(-2, 6)]),
    (
        Attribute("select", ("red", "Red", "it's", "a\\b", "two\nlines", "青")),
        "text",
        [],
        [
            *zip(["red", "Red", "it's", "a\\b", "two\nlines", "青", "RED"], range(7), strict=True),
            ("", math.nan),
            (" Red ", 1),
            (" ", math.nan),
        ],
    ),
    (Attribute("flat", ("12", "12E", "14")), "text", [], [("12", 0), ("12E", 1), ("14", 2), ("12e", 3)]),
    (Attribute("route", ("1", "2", "30")), "integer", [], [(1, 0), (2, 1), (30, 2), (4, 3)]),
    (Attribute("member", ("TRUE", "FALSE")), "boolean", [], [(True, 0), (False, 1)]),
    (
        Attribute("paid", ("No", "Yes")),
        "text",
        [],
        [("No", 0), ("Yes", 1), ("true", 1), ("0", 0), ("maybe", 2), (" yes ", 1), ("?", math.nan)],
    ),
    (
        Attribute("joined", kind="date"),
        "date",
        [19782, 19783.5],
        [(date(1970, 1, 1) + timedelta(day), day) for day in range(19781, 19786)],
    ),
    (
        Attribute("seen", kind="datetime"),
        "timestamp",
        [1709285400, 1709285400.5],
        [(START + timedelta(seconds=s), s) for s in (1e9, 1709285400, 1709285400.25, 1709285401)],
    ),
    (
        Attribute("opens", kind="time"),
        "time",
        [34200, 50000.5],
        [(time(9), 32400), (time(9, 30), 34200), (time(9, 30, 1), 34201), (time(20), 72000)],
    ),
    (
        Attribute("took", kind="duration"),
        "interval",
        [90, 100000.5],
        [(timedelta(seconds=s), s) for s in (5, 90, 91, 100001)],
    ),
    (
        Attribute("size", kind="ordered", levels=SIZES),
        "text",
        [0, 1.5, 3],
        [*zip(SIZES, range(5), strict=True), ("huge", math.nan), (" xl ", 4)],
    ),
]


def made(attributes, classes, root, **settings):
    """A tree for `classes` or, given None, for a number."""
    return dtree.Tree(attributes, Attribute("class", classes and tuple(classes)), root, **settings)


def fork(question, *children):
    tally = [sum(weights) for weights in zip(*(child.tally for child in children), strict=True)]
    return Node(tally, question, [*children])


def estimated(node, estimate, spread=0.0):
    node.estimate, node.spread = estimate, spread
    return node


def smoothed(node):
    return estimated(node, [(weight + 1) / (node.weight + len(node.tally)) for weight in node.tally])


def averaged(node):
    means = (child.weight * distribution(child)[0] for child in node.children if child.weight)
    return estimated(node, [sum(means) / node.weight])


def chain(levels):
    node = leaf([1, 0])
    for level in range(levels):
        node = fork(cut_test(0, levels - level + 0.5, SHARED), leaf([level % 2, 1 - level % 2]), node)
    return made([Attribute("x")], "ab", node)


def one_class_each(name, values, **settings):
    """A tree that answers with the value itself, or with `unknown`."""
    size = len(values) + 1
    leaves = [leaf([(1 + (place == 0)) * (label == place) for label in range(size)]) for place in range(size)]
    root = fork(value_test(0, list(range(size - 1)), True), *leaves)
    return made([Attribute(name, tuple(values))], [*map(str, values), "unknown"], root, **settings)


def random_test(rng):
    place = rng.randrange(len(COLUMNS))
    attribute, _, cuts, _ = COLUMNS[place]
    if cuts:
        cut = rng.choice(cuts)
        return cut_test(place, cut, 1 if cut == ANY_NUMBER else rng.choice([SHARED, SHARED, 0, 1, 2]))
    values = sorted(rng.sample(range(len(attribute.known)), rng.randint(2, len(attribute.known))))
    if rng.random() < 0.3:
        return value_test(place, values, rng.random() < 0.5)
    branches = [0, 1, *(rng.randrange(2) for _ in values[2:])]
    return Question(place, 2, math.nan, values, branches, rng.choice([SHARED, SHARED, 0, 1]))


def random_tree(seed, depth=3):
    """Seeds take turns at a number, and at two and three classes with ties, costs and smoothing."""
    rng = random.Random(seed)
    classes = [None, ("no", "yes"), ("b", "it's", "a"), (3, 1), (True, False), "abc"][seed % 6]
    finish = smoothed if seed % 4 == 1 else lambda node: node

    def grown(levels):
        if levels and (levels == depth or rng.random() < 0.85):
            test = random_test(rng)
            children = [grown(levels - 1) for _ in range(test.arity)]
            if rng.random() < 0.15:
                children[rng.randrange(test.arity)] = leaf([0] * len(children[0].tally))
            return (finish if classes else averaged)(fork(test, *children))
        if not classes:
            return estimated(leaf([rng.randint(1, 5)]), [rng.uniform(-50, 1e4)])
        return finish(
            leaf(rng.sample([rng.randint(1, 3), *(rng.randrange(3) for _ in classes[1:])], len(classes)))
        )

    costs = tuple(rng.choice([1, 2, 5]) for _ in classes) if classes and rng.random() < 0.3 else ()
    tie = rng.choice(["first", "least", "greatest", "parent"])
    return made([column[0] for column in COLUMNS], classes, grown(depth), costs=costs, class_tie=tie)


def random_rows(seed, size):
    """Rows as dicts of cells, with unknown and unseen values, and the same rows as the model's numbers."""
    rng = random.Random(seed)
    rows = [
        [(None, math.nan) if rng.random() < 0.2 else rng.choice(c[3]) for c in COLUMNS] for _ in range(size)
    ]
    cells = [{c[0].name: cell for c, (cell, _) in zip(COLUMNS, row, strict=True)} for row in rows]
    return cells, [[number for _, number in row] for row in rows]


def near(expected):
    """`expected`, with leeway in its floats."""
    return tuple(pytest.approx(each, rel=1e-9) if isinstance(each, float) else each for each in expected)


def answers(tree, coded):
    """What an export must give for a row: the prediction, its probability if it is a class, and the leaf."""
    found = prediction(tree, coded)
    if tree.regresses:
        return found, leaf_number(tree, coded)
    return tree.classes[found], probabilities(tree.root, coded, tree.epsilon)[found], leaf_number(tree, coded)

"""Trees that send unknown and unseen values on by every route, and rows that have such values."""

import math
import random

from helpers import METHODS
from trees import random_test

import dtree
from dtree.model.node import NO_BRANCH, SHARED, Surrogate, is_cut, nodes

KINDS = {"size": "double", "rooms": "integer", "city": "text", "zone": "text", "garden": "boolean"}
LEARNERS = [
    {"method": "auto"},
    {"method": "cart", "missing": "surrogate", "max_depth": 4},
    *({"method": method, "max_depth": 4} for method in METHODS if method != "auto"),
]


def with_surrogates(tree, seed):
    """`tree`, given odds, surrogates and routes for unseen values at random."""
    rng = random.Random(seed)
    for node in nodes(tree.root):
        if node.children and not is_cut(node.test):
            node.test = node.test._replace(unseen=rng.choice([NO_BRANCH, SHARED, SHARED, 0, 1]))
        if node.test.arity == 2 and all(child.weight for child in node.children):
            others = [random_test(rng)._replace(unknown=SHARED) for _ in range(rng.randrange(5))]
            surrogates = [
                Surrogate(other, (rng.uniform(0.1, 1), rng.uniform(1, 9)))
                for other in others
                if other.arity == 2
            ]
            node.test = node.test._replace(odds=rng.uniform(0.2, 5), surrogates=tuple(surrogates))
    return tree


def house(rng, cities, lost):
    size, city = round(rng.uniform(30, 200), 1), rng.choice(cities)
    cells = {
        "size": size,
        "rooms": round(size / 30 + rng.random()),
        "city": city,
        "zone": "north" if (city in "AB") != (rng.random() < 0.1) else "south",
        "garden": size + rng.gauss(0, 30) > 120,
    }
    price = size * (3 if city in "AB" else 2) + rng.gauss(0, 20)
    targets = {"price": price, "kind": ["low", "fair", "dear"][(price > 200) + (price > 350)]}
    return {name: None if rng.random() < lost else cell for name, cell in cells.items()}, targets


def learned(target, options):
    rng = random.Random(0)
    rows = [
        cells | {target: targets[target]} for cells, targets in (house(rng, "ABCD", 0.05) for _ in range(300))
    ]
    return dtree.learn(rows, quiet=True, **options)


def gappy(tree):
    """Rows with unknown cells and a new city, and the same rows as the tree's numbers."""
    rng = random.Random(1)
    cells = [house(rng, "ABCDE", 0.3)[0] for _ in range(120)]

    def code(attribute, cell):
        if cell is None or attribute.continuous:
            return math.nan if cell is None else cell
        return (*attribute.known, cell).index(cell)

    return cells, [[code(attribute, row[attribute.name]) for attribute in tree.attributes] for row in cells]

"""What several test files share."""

import random
import subprocess
import sys
from pathlib import Path

import hy

import dtree
from dtree.data.quoted import plain
from dtree.scheme import reference_data

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "tests" / "fixtures" / "cases"
DATA = ROOT / "reference" / "data"
BOOK = reference_data()
NAMES, TDATA = BOOK["missing-example-names"], BOOK["missing-example-tdata"]
TEXTBOOK = ["handout", "id3", "id3-ratio", "zhou"]
METHODS = [*TEXTBOOK, "c45", "auto"]


def lisp(text):
    """The plain lists that an s-expression stands for."""
    return plain(hy.read(text))


def unordered(tree):
    """A nested-list tree in a form that compares without regard to the order of branches."""
    if not isinstance(tree, list):
        return tree
    return tree[0], {str(key): unordered(subtree) for key, subtree in tree[1:]}


def book(name):
    return dtree.read(DATA / f"{name}.scm", quiet=True)


def case(name, **options):
    return dtree.read(CASES / f"{name}.csv", quiet=True, **options)


def workings(explanation):
    """The first node's figures, by attribute."""
    return {working.attribute: working for working in explanation.sheets[0].attributes}


def random_examples(seed, most_rows=14):
    """Weighted examples with ties and unknowns, their attributes' names, and the continuous ones."""
    rng = random.Random(seed)
    names = [f"a{i}" for i in range(rng.randint(1, 4))]
    continuous = [name for name in names if rng.random() < 0.4]
    blank, spread = rng.choice([0, 0.1, 0.3]), rng.choice([3, 5, most_rows])
    classes = ["x", "y", "z", "w"][: rng.randint(2, 4)]

    def example():
        values = [rng.randint(0, spread if name in continuous else min(spread, 3)) for name in names]
        label = classes[sum(values[:2]) * 3 // spread % len(classes)]
        cells = [v / 4 if name in continuous else f"v{v}" for name, v in zip(names, values, strict=True)]
        weight = rng.choice([1, 1, 1, 2, 0.5])
        label = rng.choice(classes) if rng.random() < 0.2 else label
        return [weight, label, ["?" if rng.random() < blank else cell for cell in cells]]

    return [example() for _ in range(rng.randint(2, most_rows))], names, continuous


def command(*words, **options):
    """Run `dtree` as a user would."""
    line = [sys.executable, "-m", "dtree", *map(str, words)]
    return subprocess.run(line, capture_output=True, encoding="utf-8", **options)

"""The grader against a listing of all right trees, worked out here from the design's rules alone.

A tree is a class or (attribute, frozenset of (key, subtree)); an example is (weight, class, values).
"""

from collections import Counter
from itertools import pairwise, product
from math import log2
from random import Random

import pytest

import dtree
from dtree.methods.jobs import dataset
from dtree.teaching.grading.grading import Grader
from dtree.teaching.grading.submissions import as_answer

METHODS = ["handout", "id3", "id3-ratio", "zhou"]
NAMES = ["a", "b", "x"]
CLASSES = "pqr"


def weight(examples):
    return sum(w for w, _, _ in examples)


def tally(examples):
    totals = Counter()
    for w, label, _ in examples:
        totals[label] += w
    return totals


def entropy(weights):
    return -sum(w / sum(weights) * log2(w / sum(weights)) for w in weights if w)


def gain(parts):
    whole = [example for part in parts for example in part]
    left = sum(weight(part) * entropy(tally(part).values()) for part in parts) / weight(whole)
    return entropy(tally(whole).values()) - left


def divisions(examples, column):
    """Each way to divide the examples whose value is known."""
    known = [example for example in examples if example[2][column] != "?"]
    values = sorted({example[2][column] for example in known})
    if NAMES[column] != "x":
        return [{value: [e for e in known if e[2][column] == value] for value in values}]
    return [
        {
            ("<=", (low + high) / 2): [e for e in known if e[2][column] <= low],
            (">", (low + high) / 2): [e for e in known if e[2][column] >= high],
        }
        for low, high in pairwise(values)
    ] or ([] if values else [{}])


def scored(examples, column, method):
    """(score, column, parts) for each test. No parts means the handout's majority leaf."""
    missing = [example for example in examples if example[2][column] == "?"]
    for known in divisions(examples, column):
        if method.startswith("id3") and (known or NAMES[column] != "x"):
            parts = known | ({"?": missing} if missing else {})
            if method == "id3":
                yield gain(parts.values()), column, parts
            elif len(parts) > 1:
                yield gain(parts.values()) / entropy([*map(weight, parts.values())]), column, parts
        elif known:
            total = sum(map(weight, known.values()))
            parts = {
                key: part + [(w * weight(part) / total, *rest) for w, *rest in missing]
                for key, part in known.items()
            }
            discounted = total / weight(examples) * gain(known.values())
            yield gain(parts.values()) if method == "handout" else discounted, column, parts
        elif method == "handout":
            yield 0, column, {}


def right_trees(examples, columns, method):
    totals = tally(examples)
    leaves = {label for label, w in totals.items() if max(totals.values()) - w <= 1e-9 * weight(examples)}
    alike = all(len({values[column] for _, _, values in examples} - {"?"}) < 2 for column in columns)
    tests = [test for column in columns for test in scored(examples, column, method)]
    if len(totals) == 1 or not tests or (method == "zhou" and alike):
        return leaves
    trees = set()
    for score, column, parts in tests:
        if score >= max(test[0] for test in tests) - 1e-9:
            rest = [other for other in columns if other != column or NAMES[other] == "x"]
            choices = product(*(right_trees(part, rest, method) for part in parts.values()))
            grown = {(NAMES[column], frozenset(zip(parts, subtrees, strict=True))) for subtrees in choices}
            trees |= grown if parts else leaves
    return trees


def written(tree):
    if isinstance(tree, str):
        return tree
    return [tree[0], *([key, written(subtree)] for key, subtree in sorted(tree[1], key=lambda b: str(b[0])))]


def takes(key, value):
    if isinstance(key, str) or "?" in (key, value):
        return value == key
    return value in key[1:] if key[0] == "or" else (value <= key[1]) == (key[0] == "<=")


def collapsed(tree, examples, method):
    """`tree` without the tests whose one branch takes every example."""
    if isinstance(tree, str):
        return tree
    column, shared = NAMES.index(tree[0]), [] if method.startswith("id3") else ["?"]
    parts = {
        key: [e for e in examples if takes(key, e[2][column]) or e[2][column] in shared] for key, _ in tree[1]
    }
    below = {key: collapsed(subtree, parts[key], method) for key, subtree in tree[1]}
    if list(parts.values()) == [examples]:
        return below.popitem()[1]
    return tree[0], frozenset(below.items())


def some(trees, chance, most):
    ordered = sorted(trees, key=lambda tree: str(written(tree)))
    return chance.sample(ordered, min(most, len(ordered)))


def mutants(tree):
    """`tree` with one node made a leaf, given another class, or robbed of a branch."""
    yield from CLASSES
    if not isinstance(tree, str):
        for key, subtree in tree[1]:
            others = tree[1] - {(key, subtree)}
            yield from [(tree[0], others)] if others else []
            yield from ((tree[0], others | {(key, mutant)}) for mutant in mutants(subtree))


@pytest.mark.parametrize("method", METHODS)
def test_exactly_the_listed_trees_are_accepted(method):
    chance = Random(method)
    seen = Counter()
    for _ in range(60):
        domains = ["uvw?", "sstt?", [1, 2, 4, 8, "?"]]
        examples = [(1, chance.choice("ppqqr"), tuple(map(chance.choice, domains))) for _ in range(6)]
        data = dataset(examples, NAMES, ["x"])
        grader = Grader(data, method)
        right = right_trees(examples, range(3), method)
        trees = set(some(right, chance, 20))
        trees |= set(
            some({mutant for tree in some(right, chance, 2) for mutant in mutants(tree)}, chance, 20)
        )
        # Another method's cut may differ and still divide alike, so only its trees without one compare.
        for other in METHODS:
            rivals = some(right_trees(examples, range(2), other), chance, 3)
            trees |= {tree for tree in rivals if "?" not in str(tree) or method.startswith("id3")}
        same = {collapsed(tree, examples, method) for tree in right}
        for tree in trees:
            expected = collapsed(tree, examples, method) in same
            assert grader.grade(as_answer(written(tree))).correct == expected, (examples, written(tree))
            seen[tree in right] += 1
        assert dtree.grade(data, dtree.learn(data, method=method).to_list(), method=method).correct
        seen["tied"] += len(right) > 1
    assert seen[True] > 100 and seen[False] > 500 and seen["tied"] > 20


def shared_up_front(examples):
    for column in range(2):
        [(_, _, parts)] = scored(examples, column, "handout")
        examples = [
            (w, label, (*values[:column], key, *values[column + 1 :]))
            for key, part in parts.items()
            for w, label, values in part
        ]
    return examples


def test_sharing_up_front_is_diagnosed():
    chance = Random(1)
    diagnosed = 0
    for _ in range(150):
        examples = [
            (1, chance.choice("pq"), tuple(map(chance.choice, ["uuvw?", "sstt?"]))) for _ in range(10)
        ]
        grader = Grader(dataset(examples, NAMES[:2]), "handout")
        for tree in right_trees(shared_up_front(examples), range(2), "handout"):
            grade = grader.grade(as_answer(written(tree)))
            assert grade.correct or "shared-up-front" in grade.mistakes
            diagnosed += not grade.correct
    assert diagnosed > 10

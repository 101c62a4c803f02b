"""An autograder for the handout's assignment on missing attributes.

    pytest reference/autograder --solution=FILE

FILE, in Hy or Python, defines split-tdata, tally-tdata, fix-split, information,
information-required and missing-learn-dtree. They are given plain lists, strings and numbers.
"""

from copy import deepcopy
from random import Random

import dtree
from dtree.testing import assert_bits, assert_fixed, assert_split, assert_tally, assert_tree

NAMES = ["color", "height", "size"]
TDATA = [
    ["expensive", ["red", "tall", "large"]],
    ["expensive", ["blue", "short", "?"]],
    ["cheap", ["blue", "tall", "large"]],
    ["expensive", ["red", "tall", "small"]],
    ["cheap", ["red", "short", "?"]],
    ["expensive", ["red", "short", "large"]],
]
WEIGHTED = dtree.weight_tdata(TDATA)
# As below the root, where examples have been shared out before.
UNEVEN = [[weight, *example] for weight, example in zip([1, 0.5, 0.25, 2, 0.75, 1], TDATA, strict=True)]


def call(procedure, *arguments):
    """The result of a student's procedure, which must leave its arguments as they were."""
    copies = deepcopy(arguments)
    result = procedure(*copies)
    assert copies == arguments, "The procedure changed its arguments; build new lists instead."
    return result


def test_split_tdata(student):
    for tdata in WEIGHTED, UNEVEN:
        for name in NAMES:
            assert_split(call(student.split_tdata, tdata, NAMES, name), tdata, NAMES, name)


def test_tally_tdata(student):
    for tdata in WEIGHTED, UNEVEN:
        assert_tally(call(student.tally_tdata, tdata), tdata)


def test_fix_split(student):
    for tdata in WEIGHTED, UNEVEN:
        for name in NAMES:
            split = dtree.split_tdata(tdata, NAMES, name)
            assert_fixed(call(student.fix_split, split), split)


def test_fix_split_with_every_value_missing(student):
    split = [["?", [[1, "yes", ["red", "?"]], [1, "no", ["blue", "?"]], [1, "no", ["red", "?"]]]]]
    assert_fixed(call(student.fix_split, split), split)


def test_information(student):
    for fractions, bits in ([1 / 4, 3 / 4], 0.8113), ([1 / 2, 1 / 2], 1), ([1, 0], 0), ([1 / 4] * 4, 2):
        assert_bits(call(student.information, fractions), bits)


def test_information_required(student):
    for name, bits in ("color", 0.8742), ("height", 0.9183), ("size", 0.8856):
        split = dtree.fix_split(dtree.split_tdata(WEIGHTED, NAMES, name))
        assert_bits(call(student.information_required, split), bits)


def test_the_handouts_tree(student):
    assert_tree(call(student.missing_learn_dtree, TDATA, NAMES), TDATA, NAMES)


def test_a_leaf_where_every_value_is_missing(student):
    tdata = [["yes", ["?"]], ["no", ["?"]], ["no", ["?"]]]
    assert_tree(call(student.missing_learn_dtree, tdata, ["size"]), tdata, ["size"])


def test_trees_of_other_tables(student):
    chance = Random(6)
    columns = [["red", "blue", "green", "?"], ["tall", "short"] * 2 + ["?"], ["large", "small"] * 2 + ["?"]]
    for _ in range(25):
        tdata = [[chance.choice(["cheap", "expensive"]), [*map(chance.choice, columns)]] for _ in range(10)]
        assert_tree(call(student.missing_learn_dtree, tdata, NAMES), tdata, NAMES)

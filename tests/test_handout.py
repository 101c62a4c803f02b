"""The handout on missing attributes: its printed splits, its figures and its two special rules."""

from fractions import Fraction

import hy
import pytest
from helpers import NAMES, TDATA, lisp, unordered, workings
from pytest import approx

import dtree
from dtree.model.sexp import sexp

WEIGHTED = dtree.weight_tdata(TDATA)
SIZE = """\
((small ((1 expensive (red  tall  small))))
 (?     ((1 cheap     (red  short ?))
         (1 expensive (blue short ?))))
 (large ((1 expensive (red  short large))
         (1 cheap     (blue tall  large))
         (1 expensive (red  tall  large)))))"""
FIXED = """\
((small ((1    expensive (red  tall  small))
         (0.25 cheap     (red  short ?))
         (0.25 expensive (blue short ?))))
 (large ((1    expensive (red  short large))
         (1    cheap     (blue tall  large))
         (1    expensive (red  tall  large))
         (0.75 cheap     (red  short ?))
         (0.75 expensive (blue short ?)))))"""
COLOR = """\
((blue ((1 cheap     (blue tall  large))
        (1 expensive (blue short ?))))
 (red  ((1 expensive (red  short large))
        (1 cheap     (red  short ?))
        (1 expensive (red  tall  small))
        (1 expensive (red  tall  large)))))"""
RED = dict(lisp(COLOR))["red"]
TREE = lisp("""(color (red  (height (tall expensive) (short (size (large expensive)))))
                      (blue (height (tall cheap) (short expensive))))""")


def fixed(tdata, attribute):
    return dtree.fix_split(dtree.split_tdata(tdata, NAMES, attribute))


def test_weighting():
    assert WEIGHTED == [[1, label, values] for label, values in TDATA]


@pytest.mark.parametrize(
    "split, printed",
    [
        (dtree.split_tdata(WEIGHTED, NAMES, "size"), SIZE),
        (fixed(WEIGHTED, "size"), FIXED),
        (dtree.split_tdata(WEIGHTED, NAMES, "color"), COLOR),
    ],
)
def test_printed_splits_in_order_and_layout(split, printed):
    assert split == lisp(printed)
    assert sexp(split) == printed


def test_fractions_are_worked_out_afresh_at_each_node():
    def tallies(tdata):
        return {value: dict(dtree.tally_tdata(part)) for value, part in fixed(tdata, "size")}

    assert tallies(WEIGHTED) == {
        "large": {"expensive": 2.75, "cheap": 1.75},
        "small": {"expensive": 1.25, "cheap": 0.25},
    }
    assert tallies(RED) == {
        "large": {"expensive": 2, "cheap": approx(2 / 3)},
        "small": {"expensive": 1, "cheap": approx(1 / 3)},
    }


def test_one_exact_weight_keeps_all_exact():
    exact = [[Fraction(1) if "?" in values else 1, label, values] for _, label, values in RED]
    assert dict(dtree.tally_tdata(dict(fixed(exact, "size"))["large"]))["cheap"] == Fraction(2, 3)


@pytest.mark.parametrize(
    "at, attribute, terms, required, printed_terms, printed",
    [
        ([], "color", {"red": 0.540852, "blue": 0.333333}, 0.874185, [0.54, 0.33], 0.87),
        ([], "height", {"tall": 0.459148, "short": 0.459148}, 0.918296, [0.46, 0.46], 0.92),
        ([], "size", {"large": 0.723059, "small": 0.162506}, 0.885565, [0.72, 0.16], 0.88),
        (["color=red"], "height", {"short": 0.5, "tall": 0}, 0.5, [0.50, 0.00], 0.50),
        (["color=red"], "size", {"large": 0.540852, "small": 0.270426}, 0.811278, [0.54, 0.27], 0.81),
    ],
)
def test_bits(at, attribute, terms, required, printed_terms, printed):
    working = workings(dtree.explain(TDATA, NAMES, at=at))[attribute]
    assert [part.value for part in working.parts] == list(terms)
    assert [part.term for part in working.parts] == approx(list(terms.values()), abs=1e-6)
    assert working.required == approx(required, abs=1e-6)
    assert dtree.information_required(fixed(RED if at else TDATA, attribute)) == approx(required, abs=1e-6)
    assert [round(part.term, 2) for part in working.parts] == printed_terms
    assert sum(printed_terms) == approx(printed)


def test_the_printed_088_is_a_sum_of_rounded_terms():
    assert round(dtree.information_required(fixed(TDATA, "size")), 2) == 0.89
    text = " ".join(repr(dtree.explain(TDATA, NAMES, digits=2)).split())
    assert "Information required = 0.89 bits Sum of the rounded terms = 0.88" in text


def test_information_and_gain():
    assert dtree.information([4, 2]) == approx(0.918296, abs=1e-6)
    assert dtree.information([1, 3]) == approx(0.811278, abs=1e-6)
    assert dtree.information(hy.read("(1/4 3/4)")) == approx(0.811278, abs=1e-6)
    assert dtree.information([5, 0]) == dtree.information([]) == 0
    assert dtree.information_gain(fixed(TDATA, "color")) == approx(0.044110, abs=1e-6)
    assert dtree.information_gain(fixed(TDATA, "size")) == approx(0.032731, abs=1e-6)
    assert dtree.gain_ratio(fixed(TDATA, "color")) == approx(0.044110 / 0.918296, abs=1e-6)
    assert dtree.gain_ratio(fixed(RED, "color")) == -1


def test_tree():
    assert dtree.missing_learn_dtree(TDATA, NAMES) == TREE
    assert dtree.learn(WEIGHTED, NAMES, method="handout").to_list() == TREE


def test_the_notes_disagree_on_these_examples():
    assert workings(dtree.explain(TDATA, NAMES, method="zhou"))["size"].gain == approx(0.081704, abs=1e-6)
    assert dtree.learn(TDATA, NAMES, method="zhou").to_list()[0] == "size"


def test_the_regular_learner_gives_unknowns_the_last_branch():
    tdata = lisp("((no (?)) (yes (a)) (maybe (b)))")
    assert dtree.learn_dtree(tdata, ["x"]) == lisp("(x (a yes) (b maybe) (? no))")
    assert dtree.learn_dtree(lisp("((no (?)) (yes (?)))"), ["x"]) == lisp("(x (? no))")


def test_an_all_unknown_split_is_unchanged_and_gains_nothing():
    split = lisp("((? ((1 yes (red ?)) (1 no (blue ?)) (1 no (red ?)))))")
    assert dtree.fix_split(split) == split
    assert dtree.information_gain(split) == 0


@pytest.mark.parametrize("continuous", [[], ["size"]])
def test_an_all_unknown_attribute_if_chosen_gives_a_majority_leaf(continuous):
    assert dtree.missing_learn_dtree(lisp("((yes (?)) (no (?)) (no (?)))"), ["size"], continuous) == "no"
    xor = lisp("((on (? n y)) (on (? y n)) (off (? n n)) (off (? y y)))")
    assert dtree.missing_learn_dtree(xor, ["size", "p", "q"], continuous) == "on"


def test_an_all_unknown_attribute_loses_a_tie_to_an_earlier_one():
    xor = lisp("((on (n y ?)) (on (y n ?)) (off (n n ?)) (off (y y ?)))")
    tree = lisp("(p (n (q (y on) (n off))) (y (q (y off) (n on))))")
    assert unordered(dtree.missing_learn_dtree(xor, ["p", "q", "size"])) == unordered(tree)


def test_tally_order_and_majority_ties():
    assert dtree.tally_tdata(lisp("((1 b (x)) (2 a (x)) (0.5 b (x)))")) == [["b", 1.5], ["a", 2]]
    assert dtree.pick_majority([["b", 1], ["a", 2]]) == "a"
    assert dtree.pick_majority([["b", 0.3], ["a", 0.1 + 0.2]]) == "b"
    assert dtree.pick_majority([["b", 1], ["a", 1]], ["c", "a", "b"]) == "a"
    assert dtree.pick_majority([["b", 1e-12], ["a", 2e-12]]) == "a"


def test_classify():
    assert dtree.classify(TREE, NAMES, ["blue", "tall", "?"]) == "cheap"
    assert dtree.classify(TREE, NAMES, ["?", "short", None]) == "expensive"
    assert dtree.classify(TREE, NAMES, ["?", "tall", "large"], "unsure") == "unsure"
    assert dtree.classify(TREE, NAMES, ["green", "tall", "large"], None) is None
    cuts = lisp("(x ((<= 2) low) ((> 2) high) (? blank))")
    assert [dtree.classify(cuts, ["x"], [x]) for x in (2, 2.1, "?")] == ["low", "high", "blank"]


@pytest.mark.parametrize("values", [["?", "tall", "large"], ["green", "tall", "large"]])
def test_classify_in_doubt_names_predict(values):
    with pytest.raises(dtree.DtreeError, match="tree.predict"):
        dtree.classify(TREE, NAMES, values)

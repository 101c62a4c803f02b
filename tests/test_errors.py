"""Bad arguments get one error that names the place and the cause; endless growth gets a limit."""

import random
from math import inf, nan

import pytest
from helpers import DATA, NAMES, TDATA

import dtree
from dtree.cli.main import run
from dtree.engine import frontier

GOOD = ["yes", ["a", "b"]]
LEARNERS = [dtree.learn_dtree, dtree.missing_learn_dtree, dtree.learn, dtree.explain]


@pytest.mark.parametrize("procedure", [*LEARNERS, lambda tdata, names: dtree.split_tdata(tdata, names, "p")])
@pytest.mark.parametrize(
    "example, message",
    [
        ("no", r"example 2, no: expected \(class \(value \.\.\.\)\)"),
        (["no", "a", "b"], r"example 2, \(no a b\): expected"),
        ([1, 2, "no", ["a", "b"]], "example 2.*expected"),
        (["no", ["a"]], r"example 2, \(no \(a\)\): it has 1 value, but the names are \(p q\)"),
        (["no", ["a", ["b"]]], "example 2.*cannot be a list"),
        (["?", ["a", "b"]], "example 2.*class is unknown"),
        ([-1, "no", ["a", "b"]], "example 2: the weight -1 is not a finite number of 0 or more"),
        ([inf, "no", ["a", "b"]], "example 2: the weight inf"),
        ([nan, "no", ["a", "b"]], "example 2: the weight nan"),
    ],
)
def test_bad_examples(procedure, example, message):
    with pytest.raises(dtree.DtreeError, match=message):
        procedure([[1, *GOOD] if len(example) == 3 else GOOD, example], ["p", "q"])


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: dtree.missing_learn_dtree([], NAMES), "no examples"),
        (lambda: dtree.missing_learn_dtree([[0, *GOOD]], ["p", "q"]), "every weight is 0"),
        (lambda: dtree.missing_learn_dtree([GOOD], ["p", "p"]), "p is repeated"),
        (lambda: dtree.missing_learn_dtree([[1, *GOOD], ["d", *GOOD]], ["p", "q"]), "weight d is not a"),
        (lambda: dtree.missing_learn_dtree(NAMES, TDATA), "expected a list of attribute names"),
        (lambda: dtree.missing_learn_dtree(TDATA, NAMES, ["colour"]), "did you mean 'color'"),
        (lambda: dtree.missing_learn_dtree(TDATA, NAMES, ["color"]), "example 1: color is continuous"),
        (lambda: dtree.missing_learn_dtree([["a", [inf]]], ["x"], ["x"]), "not a finite number"),
        (lambda: dtree.split_tdata(TDATA, NAMES, "weight"), "no attribute 'weight'"),
        (lambda: dtree.id3_ratio(TDATA, NAMES), r"example 1.*expected \(label class"),
        (lambda: dtree.fix_split(TDATA), "part for expensive, example 1"),
        (lambda: dtree.tally_tdata(3), "expected a list of examples"),
        (lambda: dtree.pick_majority([]), "expected a tally"),
        (lambda: dtree.information([1, -1]), "item 2: the weight -1"),
        (lambda: dtree.classify("yes", NAMES, ["red"]), "has 1 value"),
        (lambda: dtree.learn(TDATA), "names as the second argument"),
        (lambda: dtree.learn([[n, *GOOD] for n in range(1, 6)], ["p", "q"]), "labels or weights"),
        (lambda: dtree.learn(TDATA, NAMES, method="c4.5"), "did you mean 'c45'"),
        (lambda: dtree.learn(TDATA, NAMES, max_depth=1.5), "^max_depth must be a whole number"),
        (lambda: dtree.learn(TDATA, NAMES, min_weight=-1), "^min_weight must be"),
        (lambda: dtree.learn(TDATA, NAMES, confidence=1), "confidence must be between"),
        (lambda: dtree.learn(TDATA, NAMES, prune="pre"), "give validation$"),
        (lambda: dtree.learn(TDATA, NAMES, significance=0.1), 'is for prune="chi-squared"'),
        (lambda: dtree.explain(TDATA, NAMES, at="color=green"), "no value of color called 'green'"),
        (lambda: dtree.explain(TDATA, NAMES, at="color<=2"), '^at="color<=2": color is nominal'),
        (lambda: dtree.explain(TDATA, NAMES, at=["color=red", "color=red"]), "cannot test color here"),
        (lambda: dtree.explain(TDATA, NAMES, at="size=?"), "no such branch"),
        (lambda: dtree.evaluate(TDATA, NAMES, folds=7), "7 folds and 6 examples"),
    ],
)
def test_bad_calls(call, message):
    with pytest.raises(dtree.DtreeError, match=message):
        call()


@pytest.mark.parametrize(
    "words, options, at_the_command, from_python",
    [
        ("--max-depth -1", {"max_depth": -1}, "^--max-depth must be", "^max_depth must be"),
        ("--prune pre", {"prune": "pre"}, "^--prune pre .* --validation$", '^prune="pre" .* validation$'),
    ],
)
def test_a_fault_is_named_as_its_caller_wrote_it(words, options, at_the_command, from_python):
    with pytest.raises(dtree.DtreeError, match=at_the_command):
        run(["learn", str(DATA / "handout.scm"), *words.split()])
    with pytest.raises(dtree.DtreeError, match=from_python):
        dtree.learn(DATA / "handout.scm", **options)


def test_a_table_full_of_unknowns_meets_the_limit():
    rng = random.Random(0)
    names = [f"a{i}" for i in range(20)]
    tdata = [[rng.choice("xy"), [rng.choice("abc???") for _ in names]] for _ in range(200)]
    with pytest.raises(dtree.DtreeError, match='limit of 20,200 inner.*`learn`.*"handout" and min_weight=1'):
        dtree.missing_learn_dtree(tdata, names)
    assert dtree.learn(tdata, names, method="handout", min_weight=1).leaves < 1000


def test_a_split_that_would_copy_too_many_examples_is_refused(monkeypatch):
    monkeypatch.setattr(frontier, "MOST_CELLS", 4 * 99)
    tdata = [["xy"[n % 2], [f"v{n}" if n < 10 else "?"]] for n in range(20)]
    with pytest.raises(dtree.DtreeError, match="'code' has so many values and unknowns"):
        dtree.learn(tdata, ["code"], method="handout")
    assert len(dtree.learn(tdata[:-1], ["code"], method="handout").to_list()) == 11

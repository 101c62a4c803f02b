"""The three port files imported bare, and the steps of the assignment and the notes."""

import random
from functools import cache

import hy
import pytest
from helpers import BOOK, DATA, lisp, random_examples, workings
from pytest import approx

import dtree
from dtree import assignment, handout, notes
from dtree.data.quoted import plain
from dtree.model.sexp import sexp

BLANKS = BOOK["watermelon-missing-tdata"], BOOK["watermelon-missing-names"]
POINTS, NAMES = BOOK["weather-points"], BOOK["weather-names"]
read_once = cache(hy.read)


def quoted(form):
    return read_once(sexp(form))


def with_mark(form, mark):
    """`form` with each ? as `mark()`."""
    if isinstance(form, list):
        return [with_mark(part, mark) for part in form]
    return mark() if form == "?" else form


def settled(form):
    """Plain lists with one spelling of ?, and numbers to twelve places."""
    if isinstance(form, list):
        return [settled(part) for part in form]
    return "?" if form is None or form != form else round(form, 12) if isinstance(form, float) else form


WAYS = {
    "plain": lambda form: form,
    "quoted": quoted,
    "None": lambda form: with_mark(form, lambda: None),
    "mixed": lambda form: with_mark(form, lambda: random.choice([None, "?", float("nan")])),
    "quoted None": lambda form: quoted(with_mark(form, lambda: None)),
}
ON_SPLITS = {
    handout: "fix_split information_required information_gain",
    assignment: "information_value gain_ratio",
    notes: "rho rho_gain p_tilde r_tilde descend",
}


@pytest.mark.parametrize("way", WAYS)
def test_bare_and_checked_procedures_agree(way):
    random.seed(0)
    for seed in range(60):
        tdata, names, continuous = random_examples(seed)
        tdata[0][0] *= seed % 5 > 0
        points = [[f"d{number}", *example] for number, (_, *example) in enumerate(tdata)]
        split = dtree.split_tdata(tdata, names, names[0])
        calls = [
            (handout, "weight_tdata", [example[1:] for example in tdata]),
            (handout, "split_tdata", tdata, names, names[0]),
            (handout, "tally_tdata", tdata),
            (handout, "pick_majority", dtree.tally_tdata(tdata)),
            (handout, "missing_learn_dtree", tdata, names),
            (handout, "learn_dtree", tdata, names),
            (assignment, "id3_ratio", points, names),
            (notes, "notes_learn_dtree", tdata, names, continuous),
            *((home, name, split) for home, words in ON_SPLITS.items() for name in words.split()),
            *((notes, name, tdata, names, x) for x in continuous for name in ("candidate_cuts", "best_cut")),
            *((notes, "bi_partition", tdata, names, x, 0.5) for x in continuous),
        ]
        for home, name, *arguments in calls:
            given = [WAYS[way](argument) for argument in arguments]
            expected = settled(getattr(dtree, name)(*arguments))
            assert settled(plain(getattr(home, name)(*given))) == expected, (seed, name)
            assert settled(getattr(dtree, name)(*given)) == expected, (seed, name)


def test_the_handouts_quoted_data_gives_its_figures_and_its_own_symbols():
    [names, tdata] = [form[2][1] for form in hy.read_many((DATA / "handout.scm").read_text("utf-8"))]
    split = handout.split_tdata(handout.weight_tdata(tdata), names, hy.read("size"))
    assert [value for value, _ in split] == list(hy.read("(small ? large)"))
    assert handout.information_required(handout.fix_split(split)) == approx(0.885565, abs=1e-6)
    assert handout.missing_learn_dtree(tdata, names)[0] == hy.read("color")


def test_continuous_names_may_be_text_beside_quoted_data():
    tdata, names = hy.read("((no (1)) (no (2.0)) (yes (4)) (no (2)))"), hy.read("(x)")
    assert plain(notes.notes_learn_dtree(tdata, names, ["x"])) == lisp("(x ((<= 3) no) ((> 3) yes))")


@pytest.mark.parametrize(
    "learn", [handout.missing_learn_dtree, handout.learn_dtree, assignment.id3_ratio, notes.notes_learn_dtree]
)
def test_no_examples(learn):
    with pytest.raises(ValueError, match="no examples"):
        learn([], ["color"])


def test_labelled_points_step_through_to_the_assignments_figures():
    split = dtree.split_tdata(POINTS, NAMES, "outlook")
    sunny = dict(split)["sunny"]
    assert [label for label, _, _ in sunny] == ["d11", "d9", "d8", "d2", "d1"]
    assert dict(dtree.tally_tdata(sunny)) == {"yes": 2, "no": 3}
    # Quinlan's 0.694, 0.246, 1.578 and 0.156.
    steps = [dtree.information_required, dtree.information_gain, dtree.information_value, dtree.gain_ratio]
    assert [step(split) for step in steps] == approx([0.693536, 0.246750, 1.577406, 0.156428], abs=1e-6)
    assert dtree.gain_ratio(dtree.split_tdata(sunny, NAMES, "humidity")) == approx(1)


@pytest.mark.parametrize("numbers", [range(1, 15), range(14), range(114, 100, -1), range(3, 45, 3)])
def test_numbers_that_may_be_labels_or_weights_are_asked_about_once(numbers):
    points = [[number, *rest] for number, (_, *rest) in zip(numbers, POINTS, strict=True)]
    typed = [["some", points[:5]], ["others", points[5:]]]
    for ask in [
        lambda: dtree.split_tdata(points, NAMES, "outlook"),
        lambda: dtree.tally_tdata(points),
        lambda: dtree.missing_learn_dtree(points, NAMES),
        lambda: dtree.gain_ratio(typed),
    ]:
        with pytest.raises(dtree.DtreeError, match="labelled=True or labelled=False"):
            ask()
    for labelled in [True, False]:
        split = dtree.split_tdata(points, NAMES, "outlook", labelled=labelled)
        engines = workings(dtree.explain(points, NAMES, method="id3-ratio", labelled=labelled))
        assert dtree.gain_ratio(split) == approx(engines["outlook"].score)
    assert dtree.information_value(typed, labelled=True) == approx(dtree.information([5, 9]))
    ratio = dtree.gain_ratio(dtree.split_tdata(points, NAMES, "outlook", labelled=True))
    assert ratio == dtree.id3_ratio(points, NAMES)[2] == approx(0.156428, abs=1e-6)


def test_the_notes_proportions():
    assert dict(dtree.p_tilde(dtree.split_tdata(*BLANKS, "色泽"))) == approx({"是": 6 / 14, "否": 8 / 14})
    shares = dict(dtree.r_tilde(dtree.split_tdata(*BLANKS, "纹理")))
    assert shares == approx({"清晰": 7 / 15, "稍糊": 5 / 15, "模糊": 3 / 15})
    assert dtree.p_tilde([["?", [["a", ["?"]]]]]) == dtree.r_tilde([["?", [["a", ["?"]]]]]) == []


def test_the_notes_best_cuts():
    sugar = BOOK["watermelon-continuous-tdata"], BOOK["watermelon-continuous-names"]
    assert [dtree.best_cut(*sugar, name) for name in ["密度", "含糖率"]] == [0.3815, 0.126]
    assert dtree.best_cut([["a", [1]], ["b", [1]]], ["x"], "x") is None

"""The port's three files: that the learners really run on them, the notes' procedures, and the limits."""

import re
from fractions import Fraction

import hy
import pytest
from helpers import BOOK, NAMES, ROOT, TDATA, lisp, unordered
from pytest import approx

import dtree
from dtree import handout
from dtree.data.tdata import from_tdata
from dtree.port import limits

SUGAR = BOOK["watermelon-continuous-tdata"], BOOK["watermelon-continuous-names"]
BLANKS = BOOK["watermelon-missing-tdata"], BOOK["watermelon-missing-names"]
# Worked by hand. In the second and third, 1/4 of the unknown example, a `no` of 0.75, goes to q.
GOLDEN = [
    (TDATA, NAMES, "(color (red (height (tall expensive) (short (size (large expensive)))))"
                   "       (blue (height (tall cheap) (short expensive))))"),
    (lisp("((3 no (p)) (0.5 yes (q)) (0.5 maybe (q)) (3 no (?)))"), ["a"], "(a (p no) (q no))"),
    (lisp("((3 no (p)) (1 yes (q)) (3 no (?)))"), ["a"], "(a (p no) (q yes))"),
    (lisp("((1 no (p)) (1 no (p)) (3 yes (p)))"), ["a"], "(a (p yes))"),
    (BOOK["restaurant-tdata"], BOOK["restaurant-names"],
     "(Pat (Some Yes) (Full (Hun (Yes (Type (Thai (Fri (No No) (Yes Yes))) (Burger Yes) (Italian No)))"
     "                           (No No))) (None No))".replace("None", '"None"')),
]  # fmt: skip


def golden_trees_hold():
    return all(dtree.missing_learn_dtree(tdata, names) == lisp(tree) for tdata, names, tree in GOLDEN)


def test_golden_trees():
    assert golden_trees_hold()


@pytest.mark.parametrize(
    "name, spoil",
    [
        ("split_tdata", lambda right: lambda tdata, names, _: right(tdata, names, names[0])),
        ("fix_split", lambda _: lambda split: split),
        ("fix_split", lambda _: lambda split: [part for part in split if part[0] != "?"] or split),
        ("tally_tdata", lambda right: lambda tdata: right([[1, *rest] for _, *rest in tdata])),
        ("information_required", lambda right: lambda split: -right(split)),
        ("pick_majority", lambda right: lambda tally, classes: right(tally, classes[::-1])),
    ],
)
def test_a_fault_in_any_procedure_spoils_a_golden_tree(monkeypatch, name, spoil):
    monkeypatch.setattr(handout, name, spoil(getattr(handout, name)))
    assert not golden_trees_hold()


@pytest.mark.parametrize("name", ["handout", "assignment", "notes"])
def test_the_port_imports_only_itself_and_the_standard_library(name):
    forms = hy.read_many((ROOT / "dtree" / f"{name}.hy").read_text(encoding="utf-8"))
    [imports] = [hy.repr(form) for form in forms if form[0] == hy.models.Symbol("import")]
    assert set(re.findall(r"dtree[\w.]*", imports)) <= {"dtree.handout"}


def test_the_readme_opens_with_the_recursion_as_it_stands_in_the_source():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    shown = re.search(r"(?ms)^```clojure\n(.*?)^```", readme)
    assert f"\n\n{shown[1]}\n" in (ROOT / "dtree" / "handout.hy").read_text(encoding="utf-8")
    assert "(fix-split (split-tdata" in shown[1] and readme[: shown.end()].count("\n") < 40


def test_fixing_multiplies_a_weight_that_an_example_already_has():
    split = lisp("((p ((3 no (p)))) (q ((1 yes (q)))) (r ((0 yes (r)))) (? ((0.5 no (?)))))")
    weights = {value: [weight for weight, _, _ in part] for value, part in dtree.fix_split(split)}
    assert weights == {"p": [3, 0.5 * 3 / 4], "q": [1, 0.5 * 1 / 4], "r": [0]}


def test_an_iv_of_0_loses_even_to_a_gain_of_0():
    points = lisp("((d1 a (same u u)) (d2 b (same u v)) (d3 b (same v u)) (d4 a (same v v)))")
    assert dtree.id3_ratio(points, ["c", "p", "q"])[:4] == ["node", "p", 0, 0]


def test_bi_partition():
    for name, best, gain in [("密度", 0.3815, 0.262439), ("含糖率", 0.126, 0.349294)]:
        cuts = dtree.candidate_cuts(*SUGAR, name)
        gains = {t: dtree.rho_gain(dtree.bi_partition(*SUGAR, name, t)) for t in cuts}
        assert (len(cuts), max(gains, key=gains.get), gains[best]) == (16, best, approx(gain, abs=1e-6))
    split = dtree.bi_partition(lisp("((no (2)) (yes (?)) (yes (3)))"), ["x"], "x", 2)
    assert split == lisp("(((<= 2) ((1 no (2)))) ((> 2) ((1 yes (3)))) (? ((1 yes (?)))))")


def test_a_cut_between_adjacent_floats_parts_them():
    tree = dtree.notes_learn_dtree([["a", [0.3]], ["b", [0.1 + 0.2]]], ["x"], ["x"])
    assert tree == ["x", [["<=", 0.3], "a"], [[">", 0.3], "b"]]


def test_rho_times_gain():
    tdata, names = BLANKS
    gains = [dtree.rho_gain(dtree.split_tdata(tdata, names, name)) for name in names]
    assert gains == approx([0.251966, 0.171178, 0.144803, 0.423560, 0.288825, 0.005713], abs=1e-6)
    assert dtree.rho(dtree.split_tdata(tdata, names, "色泽")) == approx(14 / 17)


def test_weighted_descent():
    tdata, names = BLANKS
    children = dtree.descend(dtree.split_tdata([[Fraction(1), *each] for each in tdata], names, "纹理"))
    assert {value: part[-1][0] * 15 for value, part in children} == {"清晰": 7, "稍糊": 5, "模糊": 3}


def test_an_empty_branch_takes_its_parents_majority():
    tdata = lisp("((x (a u)) (x (a u)) (x (a v)) (x (a w)) (y (b u)) (y (b u)) (x (b v)))")
    assert dtree.notes_learn_dtree(tdata, ["p", "q"], []) == lisp("(p (a x) (b (q (u y) (v x) (w y))))")


def test_the_notes_trees():
    figure_8 = """(纹理 (清晰 (密度 ((<= 0.3815) 否) ((> 0.3815) 是)))
                       (稍糊 (触感 (硬滑 否) (软粘 是))) (模糊 否))"""
    figure_9 = """(纹理 (清晰 (根蒂 (蜷缩 是) (硬挺 否)
                                   (稍蜷 (色泽 (青绿 是) (浅白 是) (乌黑 (触感 (硬滑 是) (软粘 否)))))))
                       (稍糊 (敲声 (沉闷 否) (清脆 否) (浊响 (脐部 (凹陷 否) (稍凹 是) (平坦 是)))))
                       (模糊 (色泽 (青绿 否) (乌黑 是) (浅白 否))))"""
    assert dtree.notes_learn_dtree(*SUGAR, ["密度", "含糖率"]) == lisp(figure_8)
    assert unordered(dtree.notes_learn_dtree(*BLANKS)) == unordered(lisp(figure_9))


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: dtree.candidate_cuts(TDATA, NAMES, "color"), "example 1: color is continuous, but 'red'"),
        (lambda: dtree.bi_partition(*SUGAR, "密度", "?"), "the cut: 密度 is continuous"),
        (lambda: dtree.notes_learn_dtree(*SUGAR, ["density"]), "no attribute 'density'"),
        (lambda: dtree.rho(TDATA), "part for expensive"),
        (lambda: dtree.id3_ratio([], NAMES), "no examples"),
    ],
)
def test_bad_calls(call, message):
    with pytest.raises(dtree.DtreeError, match=message):
        call()


def depth(tree):
    """The tests on the longest path, counted without recursion."""
    levels, below = 0, [tree]
    while below := [branch[1] for node in below if isinstance(node, list) for branch in node[1:]]:
        levels += 1
    return levels


def test_more_attributes_than_python_has_stack():
    names = [f"a{number}" for number in range(400)]
    tdata = [[label, ["same"] * 400] for label in ("no", "yes")]
    assert depth(dtree.missing_learn_dtree(tdata, names)) == 400


@pytest.mark.parametrize("learn", [dtree.missing_learn_dtree, dtree.notes_learn_dtree])
def test_a_tree_of_many_cuts(learn):
    assert depth(learn([["ab"[n % 2], [n]] for n in range(300)], ["x"], ["x"])) == 299


@pytest.mark.parametrize("learn", [dtree.learn_dtree, dtree.id3_ratio, dtree.notes_learn_dtree])
def test_postponing_the_lower_levels_changes_nothing(monkeypatch, learn):
    tdata, names = [[1, *example] for example in BLANKS[0]], BLANKS[1]
    whole = learn(tdata, names)
    monkeypatch.setattr(limits, "MOST_LEVELS", 1)
    assert learn(tdata, names) == whole


@pytest.mark.parametrize("learn", [dtree.missing_learn_dtree, dtree.notes_learn_dtree])
def test_the_engine_takes_over_where_fixing_would_copy_too_much(monkeypatch, learn):
    whole = learn(*BLANKS)
    monkeypatch.setattr(limits, "MOST_COPIES", 0)
    monkeypatch.setattr(handout, "part_weights", None)  # So the port cannot share anything out.
    assert learn(*BLANKS) == whole


def test_whole_weights_are_counts():
    assert from_tdata(lisp("((2 a (x)) (0 b (x)) (3.0 b (y)))"), ["v"]).counts == [2, 3]
    assert from_tdata(lisp("((2 a (x)) (0.5 b (y)))"), ["v"]).counts is None

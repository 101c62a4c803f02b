"""A mark only where the work was understood."""

import json
import re
from itertools import product
from pathlib import Path

import pytest
from helpers import DATA

import dtree
from dtree.cli.learning import written
from dtree.cli.main import run
from dtree.teaching.grading.grading import Grader
from dtree.teaching.grading.submissions import as_answer

FILES = Path(__file__).parent / "fixtures" / "handed-in"
HANDOUT = DATA / "handout.scm"
TREE = "(color (red (height (tall expensive) (short (size (large expensive)))))"
TREE += " (blue (height (tall LEAF) (short expensive))))"
RIGHT, WRONG = TREE.replace("LEAF", "cheap"), TREE.replace("LEAF", "expensive")
STYLES = re.findall(r"(?ms)^=== (\w+): (.*?)\n(.*?)(?=^===|\Z)", (FILES / "styles.txt").read_text("utf-8"))


@pytest.fixture
def row(capsys):
    def graded(file, data=HANDOUT):
        run(["grade", str(data), str(file), "--format", "json"])
        return json.loads(capsys.readouterr().out)[0]

    return graded


@pytest.mark.parametrize(
    "name",
    ["scores-before-answer", "working-before-answer"]
    + [f"garden-{name}" for name in ("subtree-first", "box-outline", "collapsed")],
)
def test_a_right_tree_among_its_working(name, row):
    assert row(FILES / f"{name}.txt", FILES / "garden.csv" if "garden" in name else HANDOUT)["score"] == 1


@pytest.mark.parametrize(
    ("name", "reason"),
    [("typo-in-root-value", "'bleu' is no value of color"), ("one-paren-short", "never closed")],
)
def test_a_slip_is_held_with_its_likely_reading(name, reason, row, caplog):
    held = row(FILES / f"{name}.txt")
    assert (held["correct"], held["score"], held["mistake"]) == (None, None, "review")
    assert reason in held["problem"] and f"Read as {RIGHT}, it would score 1.00." in held["problem"]
    assert held["likely"]["score"] == 1 and caplog.messages[-1] == "1 of 1 file held for review."


@pytest.mark.parametrize(
    "content",
    [
        b"PK\x03\x04\x14\0\0\0word/document.xml",
        rb"{\rtf1\ansi " + RIGHT.encode() + rb"\par}",
        b"%PDF-1.4\nBT (color \\(red) Tj ET",
        f"<html><p>{WRONG}</p></html>".encode(),
        f"; Jos\xe9\n{WRONG}".encode("cp1252"),
        b"",
    ],
)
def test_what_is_not_plain_text_is_held(content, row, tmp_path):
    (tmp_path / "work").write_bytes(content)
    held = row(tmp_path / "work")
    assert (held["score"], held["mistake"]) == (None, "review") and "--encoding" not in held["problem"]


@pytest.mark.parametrize(("outcome", "name", "text"), STYLES, ids=[name for _, name, _ in STYLES])
@pytest.mark.parametrize(("leaf", "score"), [("cheap", 1), ("expensive", 0.89)])
def test_styles(outcome, name, text, leaf, score):
    text = text.replace("TREE", TREE).replace("RIGHT", RIGHT).replace("WRONG", WRONG).replace("LEAF", leaf)
    result = Grader(dtree.read(HANDOUT), "handout").grade_text(text)
    assert result.score == (score if outcome == "marked" else None), (name, result)


def branches(tree):
    """Each branch as people word it, with its subtree."""
    for key, below in tree[1:]:
        if not isinstance(key, list):
            yield "=", key, below
        else:
            yield ("in", "{" + ", ".join(key[1:]) + "}", below) if key[0] == "or" else (*key, below)


def boxes(tree, margin=""):
    if not isinstance(tree, list):
        return f"{tree}\n"
    return f"{tree[0]}\n" + "".join(
        f"{margin}├── {sign.strip('=in') and sign} {value} → {boxes(below, margin + '│   ')}"
        for sign, value, below in branches(tree)
    )


def bullets(tree, margin=""):
    if not isinstance(tree, list):
        return f": {tree}"
    return "".join(
        f"\n{margin}- {tree[0]} {sign} {value}{bullets(below, margin + '  ')}"
        for sign, value, below in branches(tree)
    )


def rules(tree, path=()):
    if not isinstance(tree, list):
        return f"IF {' AND '.join(path)} THEN {tree}\n"
    return "".join(
        rules(below, (*path, f"{tree[0]} {sign} {value}")) for sign, value, below in branches(tree)
    )


def top_down(tree):
    def block(top, parts):
        width = max(len(top) + 2, sum(len(part[0]) for part in parts))
        rows = range(max(map(len, parts), default=0))
        lines = [
            "".join(part[row] if row < len(part) else " " * len(part[0]) for part in parts) for row in rows
        ]
        return [line.center(width) for line in [top, "|" * bool(parts), *lines]]

    def drawn(node):
        if not isinstance(node, list):
            return block(str(node), [])
        labels = [(f"{sign.strip('=in') and sign} {value}", below) for sign, value, below in branches(node)]
        return block(node[0], [block(label, [drawn(below)]) for label, below in labels])

    return "\n".join(drawn(tree))


def spoilt(tree):
    if isinstance(tree, list):
        return [*tree[:-1], [tree[-1][0], spoilt(tree[-1][1])]]
    return {"yes": "no", "no": "yes"}.get(tree) or tree + 5


@pytest.mark.parametrize(
    "asked",
    [
        {"method": "id3", "unknowns": 1, "depth": 3},
        {"method": "zhou", "continuous": 2},
        {"method": "cart", "continuous": 1, "rows": 16},
        {"method": "cart", "task": "regress", "max_depth": 2},
    ],
    ids=str,
)
def test_a_tree_gets_the_same_mark_in_any_style(asked):
    for seed in range(5):
        made = dtree.exercise(seed, **asked)
        options = made.options.copy()
        grader = Grader(made.data, options.pop("method"), **options)
        for tree, write in product([made.tree, spoilt(made.tree)], [boxes, bullets, rules, top_down]):
            text = f"The gains are 0.31 and 0.12, with 7 yes and 5 no.\n\n{write(tree)}"
            result = grader.grade_text(text)
            if not (write is top_down and "{" in text and result.score is None):
                assert result.score == grader.grade(as_answer(tree)).score, f"{text}\n{result}"


@pytest.mark.parametrize("write", [boxes, bullets, rules, top_down])
def test_values_that_are_also_the_classes(write):
    restaurant = DATA / "restaurant.scm"
    tree = dtree.learn(restaurant, method="id3").to_list()
    assert dtree.grade(restaurant, write(tree), method="id3").correct


def test_questions_that_are_answered_yes_or_no():
    table = [{"x": x, "c": label} for x, label in zip([1, 2, 3, 5], ["no", "no", "yes", "yes"], strict=True)]
    assert dtree.grade(table, "x <= 2.5?\n  yes: no\n  no: yes").correct
    assert dtree.grade(table, "   x > 2.5?\nyes /   \\ no\n  yes    no").correct
    assert not dtree.grade(table, "x <= 2.5?\n  yes: yes\n  no: no").correct


def score(text, method="handout", **columns):
    """The score of `text` on a table of these columns, or None if it is held."""
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    return Grader(dtree.read(rows, quiet=True), method).grade_text(text).score


@pytest.mark.parametrize("dated", [{}, {"day": ["2024-01-01"] * 2}], ids=["numbers", "with a date"])
@pytest.mark.parametrize(
    ("values", "cut", "expected"),
    [
        ([40000, 60000], "50,000", 1),
        ([40000, 60000], "$50000", 1),
        ([2.3, 2.7], "5/2", 1),
        ([2.3, 2.7], "2,5", None),
        ([-3, -2], "-2.5", 1),
        ([-3, -2], "−2.5", 1),
        ([-3, -2], "–2.5", 1),
    ],
)
def test_a_cut_in_an_outline_is_read_whole(values, cut, expected, dated):
    assert score(f"x <= {cut}: lo\nx > {cut}: hi", x=values, **dated, c=["lo", "hi"]) == expected


@pytest.mark.parametrize(
    "leaves", [(": −3.25", ": 1,200.5"), (": -$3.25", ": $1200.50"), ("\n  -3.25", "\n  1200.5")]
)
def test_a_mean_in_an_outline_is_read_whole(leaves):
    assert score("x <= 1.5{}\nx > 1.5{}".format(*leaves), "cart", x=[1, 2], y=[-3.25, 1200.5]) == 1


def test_a_sign_is_no_bullet():
    assert score("-1", x=["a"] * 3, c=[-1, -1, 1]) == 1
    assert score("x = a: + (1)\nx = b: - (1)", x=["a", "b"], c=["+", "-"]) == 1


@pytest.mark.parametrize(
    "text",
    ["(x (2.5 lo) (else hi))", "x <= 2.5: ¬hi\nx > 2.5: hi", "x > 2.5: hi\nx <= 2.5: hi (sorry, lo)"],
)
def test_what_may_mean_another_tree_is_held(text):
    assert score(text, x=[2, 3], c=["lo", "hi"]) is None


@pytest.mark.parametrize("form", ["text", "counts"])
@pytest.mark.parametrize("targets", [[1, 2], [1.5, 2.5]], ids=str)
def test_printed_trees_whose_leaves_look_like_values(targets, form):
    rows = [{"code": code, "y": targets[code in "23"]} for code in "x123"]
    data = dtree.read(rows, quiet=True)
    for method in ["cart"] + ["id3"] * (targets[0] != 1.5):
        text = written(dtree.learn(data, method=method), form, data, {})
        assert dtree.grade(data, text, method=method).correct, text


def test_wekas_heading_does_not_make_a_draft():
    text = "J48 unpruned tree\n------\n\nx <= 2.5: 1 (1.0)\nx > 2.5: 2 (1.0)\n\nNumber of Leaves : 2"
    assert score(text, x=[2, 3], c=[1, 2]) == 1


def test_counts_do_not_say_a_class_where_classes_have_costs():
    table = [{"x": x, "c": c} for x, c in zip("aaabbbbb", "ppqppppp", strict=True)]
    with pytest.raises(dtree.DtreeError, match="only counts"):
        dtree.grade(table, "x = a: [2 p/1 q]\nx = b: [5 p/0 q]", cost="balanced")

"""Worked tables in each format, and `compare`."""

import json
import re
import shutil
import subprocess
import unicodedata
from xml.etree import ElementTree

import pytest
from helpers import METHODS, NAMES, TDATA, book, lisp, random_examples
from pytest import approx

import dtree
from dtree.model.node import nodes

ODD = [["a&b", ["$$$"]], ["x_y", ["a|b"]], ["a&b", ["[50%] #1 {\\~^} <b>*"]]], ["cost_$"]


def squeezed(report):
    return " ".join(repr(report).split())


def test_the_handouts_layout():
    text = squeezed(dtree.explain(TDATA, NAMES))
    assert (
        "color: red: expensive 3 I(3/4,1/4) * 4/6 = 0.5409 cheap 1 "
        "blue: expensive 1 I(1/2,1/2) * 2/6 = 0.3333 cheap 1 Information required = 0.8742 bits"
    ) in text
    assert "each ? becomes 3/4 large, 1/4 small" in text
    assert "large: expensive 2.75 I(2.75/4.5,1.75/4.5) * 4.5/6 = 0.7231" in text
    assert text.startswith("Method handout") and text.endswith("So we split on color.")


def test_exact_fractions():
    assert "large: expensive 11/4 I(11/18,7/18) * 3/4" in squeezed(dtree.explain(TDATA, NAMES, exact=True))
    below = dtree.explain(TDATA, NAMES, at={"color": "red"}, exact=True)
    assert json.loads(below.render("json"))["nodes"][0]["attributes"][1]["parts"][0]["tally"] == ["2", "2/3"]


def test_the_notes_symbols():
    text = squeezed(dtree.explain(book("watermelon-missing"), method="zhou"))
    assert "ρ = 14/17. p̃ₖ: 是 6/14, 否 8/14 r̃ᵥ: 乌黑 6/14, 青绿 4/14, 浅白 4/14" in text


def test_columns_line_up_with_chinese():
    def column(line):
        return sum(1 + (unicodedata.east_asian_width(c) == "W") for c in line[: line.rindex(" = ")])

    table = repr(dtree.explain(book("watermelon"))).split("色泽:")[1].split("根蒂:")[0]
    lines = [line for line in ("色泽:" + table).splitlines() if " = " in line]
    assert len(lines) == 5 and len(set(map(column, lines))) == 1


@pytest.mark.parametrize(
    "tdata, options, reason",
    [
        ("((a (x)) (a (y)))", {}, "All the examples are of one class, so this is a leaf: a."),
        (
            "((b (x)) (a (x)))",
            {"at": "p=x"},
            "Tie for the majority: b, a. The first wins. No attribute is left",
        ),
        ("((a (?)) (b (?)) (b (?)))", {}, "The choice is p. It has no known value to split on"),
        ("((a (x)) (b (?)))", {"method": "zhou"}, "agree on every attribute"),
        ("((a (x)) (b (y)))", {"min_weight": 3}, "too light"),
        ("((a (x)) (b (y)))", {"max_depth": 0}, "depth limit"),
        ("((a (x)) (b (x)))", {"method": "id3-ratio"}, "No attribute offers a test"),
    ],
)
def test_why_a_leaf_stopped(tdata, options, reason):
    assert reason in squeezed(dtree.explain(lisp(tdata), ["p"], **options))


def test_a_node_of_exactly_the_minimum_weight_is_split():
    assert dtree.learn(lisp("((a (x)) (b (y)))"), ["p"], method="id3", min_weight=2).leaves == 2


def test_a_path_through_a_cut():
    sheet = dtree.explain(book("watermelon-continuous"), at=["纹理=清晰", "密度>0.3815"]).sheets[0]
    assert (sheet.path, sheet.tally) == (["纹理 = 清晰", "密度 > 0.3815"], [7, 0])


def test_all_below_a_branch_that_the_tree_does_not_have():
    sheets = dtree.explain(TDATA, NAMES, at="height=short", all=True).sheets
    assert [sheet.path[1:] for sheet in sheets[:2]] == [[], ["color = red"]]


@pytest.mark.parametrize("method", METHODS)
def test_the_tables_add_up_to_the_learners_own_scores(method):
    for tdata, names, continuous in (random_examples(seed, 30) for seed in range(40)):
        sheets = dtree.explain(tdata, names, continuous=continuous, method=method, all=True).sheets
        for sheet in sheets:
            for working in (working for working in sheet.attributes if not working.obstacle):
                scored = [sum(column) for column in zip(*(part.tally for part in working.parts), strict=True)]
                gain = (dtree.information(scored) - working.required) * sum(scored) / sum(sheet.tally)
                assert gain == approx(working.gain + working.penalty, abs=1e-5)
        if method not in ("c45", "auto"):
            tree = dtree.learn(tdata, names, continuous=continuous, method=method)
            assert [sheet.tally for sheet in sheets] == [node.tally for node in nodes(tree.root)]


def test_c45_shows_its_candidates_and_its_pruning():
    text = squeezed(dtree.explain(book("weather"), method="c45"))
    assert "A test must reach the average gain, 0.1190." in text
    # Five pure leaves of 2, 2, 3, 3 and 4 cases, each n (1 - 0.25^(1/n)); and 5 + X(14, 5).
    assert "At the root: the errors expected are 5.3918 as it stands, 6.7611 as a leaf" in text
    assert "makes 2 training errors, and a leaf 2. Collapse it." in repr(
        dtree.explain(TDATA, NAMES, method="c45")
    )


def test_markdown_keeps_text_as_text():
    text = dtree.explain(*ODD).render("markdown")
    rows = [re.split(r"(?<!\\)\|", line)[1:-1] for line in text.splitlines() if line.startswith("|")]
    assert {len(row) for row in rows} == {6}
    assert not re.search(r"(?<!\\)[$_*<&\[]", text)
    cells = {re.sub(r"\\(.)", r"\1", cell.strip()) for row in rows for cell in row}
    assert {f"{values[0]}:" for _, values in ODD[0]} <= cells


def test_html_keeps_text_as_text():
    page = ElementTree.fromstring(f"<div>{dtree.explain(*ODD)._repr_html_().replace('<br>', '')}</div>")
    assert {f"{values[0]}:" for _, values in ODD[0]} <= {cell.text for cell in page.iter("td")}


def test_latex_keeps_text_as_text():
    text = dtree.explain(*ODD).render("latex")
    assert r"cost\_\$: & \$\$\$: & a\&b" in text
    assert r"{[}50\%{]} \#1 \{\textbackslash{}\textasciitilde{}\textasciicircum{}\}" in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles(tmp_path):
    tdata = [*ODD[0], ["x_y", ["?"]]]
    page = dtree.explain(tdata, ODD[1], method="zhou", prune="chi-squared", all=True).render("latex")
    (tmp_path / "page.tex").write_text(page)
    run = subprocess.run(
        ["pdflatex", "-halt-on-error", "page.tex"], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout


def test_compare_shows_where_and_why_the_methods_part():
    text = squeezed(dtree.compare(TDATA, NAMES, methods=["handout", "zhou", "c45"]))
    assert "They first part at the root" in text
    assert "color 0.0441 0.0441 0.0480 height 0.0000 0.0000 0.0000 size 0.0327 0.0817 -" in text
    assert "So we split on size." in text and "in its place: the leaf expensive" in text


def test_compare_finds_a_parting_below_the_root():
    assert "They first part at 纹理 = 清晰" in repr(
        dtree.compare(book("watermelon"), methods=["id3", "id3-ratio"])
    )


def test_compare_takes_cuts_that_divide_alike_as_one():
    assert "divide the examples alike" in repr(
        dtree.compare([[9, "a", [1]], [9, "b", [2]]] * 2, ["x"], continuous=["x"], methods=["id3", "c45"])
    )

"""Reports as pages of HTML and LaTeX, and in a notebook."""

import random
import re
import shutil
import subprocess
from dataclasses import replace
from functools import cache
from unittest.mock import patch
from xml.etree import ElementTree

import pytest
from helpers import DATA, METHODS, NAMES, TDATA, book, command, random_examples

import dtree
from dtree.engine import fit

MARKUP = [
    "$$$",
    "a|b",
    "[50%] #1 {\\~^} <b>*",
    '"></td><script>1</script>',
    "\\input{x}",
    "a--b''c",
    "I(1/2)",
]


def marked_up():
    """Markup in the names, the values, the classes and the labels."""
    tdata = [[MARKUP[row % 2 + 2], [value]] for row, value in enumerate([*MARKUP, "?"])]
    data = dtree.explain(tdata, ["cost_$ <i>&amp;"]).data
    return replace(data, labels=[*MARKUP, "last"])


def chain(rows):
    """Classes alternate along x, so the tree is as deep as the table is long."""
    return [{"x": x, "class": "ab"[x % 2]} for x in (x * 7 % rows for x in range(rows))]


def broad():
    """60 long values and 26 classes."""
    rng = random.Random(0)
    return [
        {"kind": f"{'a_very_long_value' * 3}{row % 60}", "x": rng.random(), "class": chr(65 + row % 26)}
        for row in range(180)
    ]


def parsed(report):
    return ElementTree.fromstring(report.render("html"))


def words(element):
    return "".join(element.itertext())


def links(page):
    """For each box of the picture: its words, and the heading and result of the section that it links to."""
    sections, heading = {}, None
    for block in page.find("body"):
        heading = block if block.tag == "h2" else heading
        if block.get("class") == "result":
            assert heading.get("id") not in sections
            sections[heading.get("id")] = heading.text, words(block)
    boxes = page.findall(".//{*}svg/{*}g/{*}a")
    assert not page.findall(".//{*}svg/{*}g/{*}g")
    return [
        ([text.text for text in box.iterfind(".//{*}text")], *sections[box.get("href")[1:]]) for box in boxes
    ]


def test_each_node_of_the_picture_links_to_its_table():
    page = ElementTree.fromstring(command("explain", DATA / "handout.scm", "--format", "html").stdout)
    assert [(box[:-1], heading) for box, heading, _ in links(page)] == [
        (["color"], "At the root"),
        (["red", "height"], "At color = red"),
        (["tall", "expensive"], "At color = red, height = tall"),
        (["short", "size"], "At color = red, height = short"),
        (["large", "expensive"], "At color = red, height = short, size = large"),
        (["blue", "height"], "At color = blue"),
        (["tall", "cheap"], "At color = blue, height = tall"),
        (["short", "expensive"], "At color = blue, height = short"),
    ]


@pytest.mark.parametrize("everything", [False, True])
@pytest.mark.parametrize("method", [*METHODS, "cart"])
def test_no_link_is_dead_and_a_leaf_answers_as_its_table_does(method, everything):
    for tdata, names, continuous in (random_examples(seed, 45) for seed in range(6)):
        options = {"continuous": continuous, "method": method, "quiet": True}
        found = links(parsed(dtree.explain(tdata, names, all=everything, **options)))
        assert found[0][1] == "At the root"
        for box, _, result in found if method not in ("c45", "auto") else []:
            assert "so this is a leaf" not in result or result.rpartition(": ")[2][:-1] in box


def test_the_picture_is_of_the_pruned_tree_or_of_the_branch_that_was_asked_for():
    assert [box[0] for box, _, _ in links(parsed(dtree.explain(TDATA, NAMES, method="c45")))] == ["expensive"]
    found = links(parsed(dtree.explain(TDATA, NAMES, at="height=tall")))
    assert [heading for _, heading, _ in found] == [
        "At height = tall",
        "At height = tall, color = red",
        "At height = tall, color = blue",
    ]


def test_a_longer_table_gets_the_top_of_its_tree_without_learning_the_rest(monkeypatch):
    monkeypatch.delattr(fit, "fit")
    found = links(parsed(dtree.explain(chain(200), method="cart")))
    assert len(found) == 11
    assert [
        result.startswith("So we split") or "Tie" in result for box, _, result in found if "…" in box
    ] == [True]
    assert links(parsed(dtree.explain(broad(), method="id3-ratio", max_depth=1)))


@pytest.mark.parametrize(
    "name, options",
    [
        ("handout", {"exact": True, "all": True}),
        ("handout", {"at": ["color=blue", "height=tall"]}),
        ("handout", {"method": "cart", "cost": "balanced", "digits": 0}),
        ("weather", {"method": "c45", "at": "humidity=high", "all": True}),
        ("regression", {"method": "auto", "max_leaves": 3, "at": "x>5.5"}),
        ("watermelon", {"method": "zhou", "at": ["纹理=清晰", "根蒂=稍蜷", "色泽=浅白"]}),
    ],
    ids=str,
)
def test_a_page_starts_at_the_node_that_the_text_does(name, options):
    report = dtree.explain(book(name), **options)
    page = parsed(report)
    assert f"\n{page.findtext('.//h2[@id]')}\n=" in repr(report)
    assert all(float(edge.get("stroke-width")) >= 1 for edge in page.iterfind(".//{*}path"))
    assert bool(links(page)) == (report.sheets[0].stop is None)


@cache
def exercise():
    with patch("dtree.teaching.exercises.search.MOST_IMPROVING", 0):
        return dtree.exercise(7, unknowns=2, disagree="zhou")


REPORTS = {
    "explain": lambda: dtree.explain(marked_up(), method="zhou", prune="chi-squared", all=True),
    "compare": lambda: dtree.compare(marked_up(), methods=["id3", "c45"]),
    "evaluate": lambda: dtree.evaluate(marked_up(), method="id3", folds=2),
    "grade": lambda: dtree.grade(TDATA, "cheap", NAMES),
    "sheet": exercise,
    "key": lambda: exercise().key,
}


@pytest.mark.parametrize("name", REPORTS)
def test_every_report_is_a_page_that_fetches_nothing_and_a_plain_fragment(name):
    report = REPORTS[name]()
    page = parsed(report)
    assert page.findtext("head/title") == page.findtext("body/h1")
    assert "@media print" in page.findtext("head/style")
    assert not re.search(r"url\(|@import", page.findtext("head/style"))
    anchors = [f"#{element.get('id')}" for element in page.iter() if element.get("id")]
    assert len(set(anchors)) == len(anchors)
    assert {element.get("href") for element in page.iter()} <= {None, *anchors}
    fragment = ElementTree.fromstring(report._repr_html_())
    assert fragment.tag == "div" and not fragment.findall(".//style")
    assert not any(element.get("id") or element.get("href") for element in fragment.iter())
    for element in [*page.iter(), *fragment.iter()]:
        assert element.tag.rpartition("}")[2] not in ("script", "link", "b", "i") and not element.get("src")


def test_html_keeps_text_as_text():
    report = dtree.explain(marked_up(), all=True)
    page = parsed(report)
    assert set(MARKUP) <= {cell.text for cell in page.iter("td")}
    assert {f"At cost_$ <i>&amp; = {value}" for value in MARKUP} <= {
        heading.text for heading in page.iter("h2")
    }
    assert "cost_$ <i>&amp;" in {text.text for text in page.iterfind(".//{*}text")}
    cells = {cell.text for cell in ElementTree.fromstring(report._repr_html_()).iter("td")}
    assert {f"{value}:" for value in MARKUP} <= cells


def test_formulas_are_set_as_mathematics():
    report = dtree.explain(TDATA, NAMES)
    fractions = [words(span) for span in parsed(report).iterfind(".//span[@class='fraction']")]
    assert {"4/6", "2.75/4.5"} <= set(fractions)
    latex = report.render("latex")
    assert r"I\Bigl(\frac{4}{6},\frac{2}{6}\Bigr) = -\frac{4}{6} \log_2 \frac{4}{6} - " in latex
    assert r"0.9641 \times \frac{4.5}{6}$ & $= 0.7231$" in latex
    assert latex.count(r"\node[") == 8 and latex.count(r"\draw[") == 7
    regression = dtree.explain(book("regression"), method="cart").render("latex")
    assert r"\text{Gain} = \frac{27.6324 - 3.3587}{10}" in regression


def test_the_page_of_a_regression_has_no_class():
    assert "class" not in words(parsed(dtree.explain(book("regression"), method="cart")).find("body"))


def test_latex_keeps_text_as_text():
    text = dtree.explain(marked_up()).render("latex")
    assert r"\subsubsection*{cost\_\$ <i>\&amp;}" in text and r"\$\$\$ & " in text
    assert r"{[}50\%{]} \#1 \{\textbackslash{}\textasciitilde{}\textasciicircum{}\}" in text
    assert "I(1/2) & " in text and r"\input" not in text


COMPILED = {
    **REPORTS,
    "deep": lambda: dtree.explain(chain(45), method="cart", all=True),
    "broad": lambda: dtree.explain(broad(), method="id3-ratio"),
    "columns": lambda: dtree.explain(book("restaurant"), method="c45"),
    "classes": lambda: dtree.evaluate(broad(), method="id3", max_depth=1, folds=2),
    "wide": lambda: dtree.explain(broad(), method="id3", max_depth=1, all=True),
    "auto": lambda: dtree.explain(TDATA * 9, NAMES, method="auto", all=True),
    "regression": lambda: dtree.explain(book("regression"), method="cart", prune="cost-complexity"),
    "notes": lambda: dtree.explain(book("watermelon-missing"), method="zhou", all=True),
}


@pytest.mark.parametrize("name", COMPILED)
def test_latex_compiles_and_fits_the_page(name, tmp_path):
    page = COMPILED[name]().render("latex")
    program = "xelatex" if name == "notes" else "pdflatex"
    assert ("xelatex" in page) == (program == "xelatex")
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    (tmp_path / "page.tex").write_text(page, encoding="utf-8")
    line = [program, "-halt-on-error", "-interaction=nonstopmode", "page.tex"]
    run = subprocess.run(line, cwd=tmp_path, capture_output=True, errors="replace")
    assert run.returncode == 0, run.stdout
    assert not re.findall(
        "Overfull.*|Missing character.*", (tmp_path / "page.log").read_text(errors="replace")
    )

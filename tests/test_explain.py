"""Worked tables in each format, and `compare`."""

import cProfile
import datetime
import json
import math
import pstats
import random
import re
import unicodedata
from dataclasses import astuple, replace

import numpy as np
import pandas as pd
import pytest
from helpers import DATA, METHODS, NAMES, TDATA, book, command, lisp, random_examples, workings
from pytest import approx

import dtree
from dtree.methods.parts import WAYS as MISSING
from dtree.model.node import nodes
from dtree.teaching.worked import explanation

ODD = [["a&b", ["$$$"]], ["x_y", ["a|b"]], ["a&b", ["[50%] #1 {\\~^} <b>*"]]], ["cost_$"]


def fits(method, way):
    return way != "surrogate" or method == "cart"


RULES = [
    *({"method": method} for method in [*METHODS, "cart"]),
    *(
        {"method": method, "missing": way}
        for method in ["id3", "cart"]
        for way in MISSING
        if fits(method, way)
    ),
    {"method": "handout", "criterion": "error", "class_tie": "parent"},
    {"method": "zhou", "criterion": "gini", "class_tie": "greatest", "min_gain": 0.02},
    {"method": "cart", "min_leaf": 2, "cost": "balanced"},
    {"method": "auto", "task": "regress"},
    *({"method": "cart", "task": "regress", "missing": way} for way in MISSING if "class" not in way),
]
RATIOS = [{"method": "id3-ratio", "missing": way} for way in MISSING if fits("id3-ratio", way)]


def seeded(seed, rules, most_rows=50):
    """A random table and its keywords. To regress, each class stands for about some number."""
    tdata, names, continuous = random_examples(seed, most_rows)
    if rules.get("task"):
        tdata = [
            [weight, ord(label) + row % 3 / 4, cells] for row, (weight, label, cells) in enumerate(tdata)
        ]
    tdata.append([1, tdata[0][1], [0 if name in continuous else "v0" for name in names]])
    return (tdata, names), {"continuous": continuous, "quiet": True, **rules}


@pytest.fixture(scope="module")
def mixed():
    """Dates, levels, colours and numbers, all of which matter. An unknown `x` is a high one."""
    rng, rows = random.Random(1), []
    for _ in range(600):
        day, size, colour, x = rng.randrange(200), rng.randrange(3), rng.randrange(4), rng.gauss(5, 2)
        total = (day > 120) + (size == 2) + (colour in (0, 3)) + (x > 6) + rng.gauss(0, 0.5)
        rows.append(
            {
                "day": datetime.date(2024, 1, 1) + datetime.timedelta(day),
                "size": "SML"[size],
                "colour": ["red", "blue", "green", "grey, dark"][colour],
                "x": None if x > 7 and rng.random() < 0.5 else round(x, 3),
                "y": "yes" if total > 1.8 else "no",
            }
        )
    frame = pd.DataFrame(rows)
    frame["size"] = pd.Categorical(frame["size"], list("SML"), ordered=True)
    return frame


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


@pytest.mark.parametrize(
    "name, options, definition, worked",
    [
        (
            "weather",
            {},
            "I(p₁,…,pₙ) = -p₁ log₂ p₁ - … - pₙ log₂ pₙ",
            "I(5/14,9/14) = -5/14 log₂ 5/14 - 9/14 log₂ 9/14 = 0.5305 + 0.4098 = 0.9403 bits",
        ),
        ("weather", {"method": "cart"}, "1 - (p₁)² - … - (pₙ)²", "= 1 - (5/14)² - (9/14)² = 0.4592"),
        ("weather", {"criterion": "error"}, "1 - max(p₁,…,pₙ)", "Error(5/14,9/14) = 1 - 9/14 = 0.3571"),
        (
            "regression",
            {"method": "cart"},
            "w₁(y₁ - m)² + … + wₙ(yₙ - m)²",
            "(4.5 - 6.6180)² + (4.75 - 6.6180)² + (4.91 - 6.6180)² + … + (9 - 6.6180)² = 27.6324",
        ),
    ],
)
def test_the_criterion_is_defined_and_worked_out_once(name, options, definition, worked):
    text = squeezed(dtree.explain(book(name), all=True, **options))
    before, after = text.split(worked)
    assert before.count(definition) == 1
    assert not re.search("log₂|²|= 1 - ", after)


def test_each_branch_has_its_examples_and_its_own_entropy():
    # Zhou's D¹, D² and D³ for 色泽 have the entropies 1.000, 0.918 and 0.722.
    text = squeezed(dtree.explain(book("watermelon"), method="zhou", digits=3))
    assert "青绿 {1, 4, 6, 10, 13, 17} I(3/6,3/6) = 1.000" in text
    assert "乌黑 {2, 3, 7, 8, 9, 15} I(4/6,2/6) = 0.918" in text
    assert "浅白 {5, 11, 12, 14, 16} I(1/5,4/5) = 0.722" in text
    assert "large {1, 3, 6; 2, 5 at weight 0.75} I(2.75/4.5,1.75/4.5) = 0.9641" in squeezed(
        dtree.explain(TDATA, NAMES)
    )


def test_a_nodes_examples_are_listed_by_label_or_by_row():
    below = dtree.explain(book("watermelon-missing"), method="zhou", at="纹理=清晰", exact=True)
    assert "They are: 是 {1, 2, 3, 4, 5, 6; 8 at weight 7/15}, 否 {15; 10 at weight 7/15}." in repr(below)
    assert "They are: expensive {1, 4, 6}, cheap {3}." in repr(dtree.explain(TDATA, NAMES, missing="drop"))
    named = replace(book("handout"), labels=list("uvwxyz"))
    assert "They are: expensive {v}, cheap {w}." in repr(dtree.explain(named, at="color=blue"))
    assert "They are" not in repr(dtree.explain(TDATA * 7, NAMES))


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: "-".join(map(str, rules.values())))
def test_the_listed_examples_add_up_to_each_tally(rules):
    for seed in range(6):
        data, options = seeded(seed, rules, 30)
        report = dtree.explain(*data, all=True, **options)
        for sheet in report.sheets:
            for each in [sheet, *(part for working in sheet.attributes for part in working.parts)]:
                weights = [
                    sum(example.weight for example in each.examples if label in (None, example.target))
                    for label in report.style.classes or [None]
                ]
                assert weights == approx(each.tally, abs=1e-5)


@pytest.mark.parametrize("rules", [rules for rules in RULES if "task" not in rules][:7] + RATIOS, ids=str)
def test_every_entropy_that_is_written_out_is_right(rules):
    found = []
    for seed in range(6):
        data, options = seeded(
            seed, {**rules, "criterion": "entropy"} if rules["method"] == "cart" else rules
        )
        text = squeezed(dtree.explain(*data, digits=8, **options))
        found += re.findall(r"I\(([\d./,]+)\) = (\d\.\d+)", text)
    assert len(found) > 10
    for shares, figure in found:
        weights = [
            float(top) / float(bottom or 1) for top, bottom in re.findall(r"([\d.]+)/?([\d.]*)", shares)
        ]
        assert -sum(p * math.log2(p) for p in weights if p) == approx(float(figure), abs=1e-6)


def test_a_note_is_said_once_and_a_regression_has_no_class():
    assert repr(dtree.explain(book("watermelon"), digits=2, all=True)).count("rounded last") == 1
    rows = [{"x": None if x == 3 else x, "price": x * x + 0.5} for x in range(35)]
    for method in ["cart", "auto"]:
        assert "class" not in repr(dtree.explain(rows, method=method, all=True))
    assert "class" not in repr(dtree.compare(rows))


def test_exact_fractions():
    assert "large: expensive 11/4 I(11/18,7/18) * 3/4" in squeezed(dtree.explain(TDATA, NAMES, exact=True))
    below = dtree.explain(TDATA, NAMES, at={"color": "red"}, exact=True)
    assert json.loads(below.render("json"))["nodes"][0]["attributes"][1]["parts"][0]["tally"] == ["2", "2/3"]


def test_the_notes_symbols():
    text = squeezed(dtree.explain(book("watermelon-missing"), method="zhou"))
    assert "ρ = 14/17. p̃ₖ: 是 6/14, 否 8/14 r̃ᵥ: 乌黑 6/14, 青绿 4/14, 浅白 4/14" in text
    assert "The entropy of the rest is I(6/14,8/14) = 0.9852." in text


def test_columns_line_up_with_chinese():
    def column(line):
        return sum(1 + (unicodedata.east_asian_width(c) == "W") for c in line[: line.rindex(" = ")])

    table = repr(dtree.explain(book("watermelon"))).split("色泽:")[1].split("根蒂")[0]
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
        ("((a (x)) (b (y)))", {"method": "cart", "min_leaf": 2}, "No attribute offers a test"),
        ("((a (x)) (b (y)))", {"min_gain": 1}, "No test gains more than 1, so this is a leaf: a."),
        ("((a (x)) (b (x)) (a (y)) (b (y)))", {"method": "cart"}, "No test gains anything"),
        ("((b (x)) (a (x)))", {"max_depth": 0, "class_tie": "least"}, "a, b. The least name wins."),
        ("((a (x)) (b (x)))", {"max_depth": 0, "class_tie": "greatest"}, "b, a. The greatest name wins."),
        ("((a (x)) (b (x)) (b (y)))", {"at": "p=x", "class_tie": "parent"}, "is left, so this is a leaf: b."),
        (
            "((1.5 (x)) (1.5 (y)))",
            {"method": "cart"},
            "one target value, so this is a leaf of their mean: 1.5",
        ),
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
    assert {len(row) for row in rows} == {3, 6}
    assert not re.search(r"(?<!\\)[$_*<&\[]", text)
    cells = {re.sub(r"\\(.)", r"\1", cell.strip()) for row in rows for cell in row}
    assert {f"{values[0]}:" for _, values in ODD[0]} <= cells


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


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: "-".join(map(str, rules.values())))
def test_tables_agree_with_the_tree_under_every_rule(rules):
    for seed in range(8):
        data, options = seeded(seed, rules)
        report = dtree.explain(*data, all=True, **options)
        assert repr(report).endswith(repr(dtree.learn(*data, **options)))
        for sheet in report.sheets:
            for working in (working for working in sheet.attributes if not working.obstacle):
                scored = sum(sum(part.tally) for part in working.parts) / sum(sheet.tally)
                gain = (working.before - working.required) * scored
                assert gain == approx(working.gain + working.penalty, abs=1e-5)
        last = report.sheets[-1]
        assert dtree.explain(*data, at=last.path, **options).sheets == [last]
        if rules["method"] not in ("c45", "auto"):
            tree = dtree.learn(*data, **options)
            for sheet, visit in zip(report.sheets, tree.visits(), strict=True):
                assert (sheet.stop is None) == bool(visit.node.children)
                assert tree.label(visit) == (sheet.majority[0] if sheet.majority else approx(sheet.mean))


def flattened(figures):
    if isinstance(figures, list | tuple):
        return [atom for item in figures for atom in flattened(item)]
    return [figures]


def test_lists_and_columns_give_the_same_tables(use, mixed):
    pytest.importorskip("numba")
    jobs = [((mixed,), {"method": "cart", "max_depth": 3})]
    jobs += [seeded(seed, {"method": "cart"}) for seed in range(8)]
    pairs = [
        (data, options, sheet)
        for data, options in jobs
        for sheet in dtree.explain(*data, all=True, **options).sheets[:6]
    ]
    use("columns")
    for data, options, expected in pairs:
        [sheet] = dtree.explain(*data, at=expected.path, **options).sheets
        assert flattened(astuple(sheet)) == approx(flattened(astuple(expected)))


def test_on_columns_the_work_in_python_does_not_grow_with_the_rows(use):
    pytest.importorskip("numba")
    use("columns")

    def calls(rows):
        rng = np.random.default_rng(0)
        frame = pd.DataFrame({"a": rng.random(rows), "b": rng.choice(list("pqr"), rows)})
        data = dtree.read(frame.assign(y=rng.choice(["no", "yes"], rows)), quiet=True)
        with cProfile.Profile() as profile:
            repr(dtree.explain(data, method="cart"))
        return pstats.Stats(profile).total_calls

    calls(2_000)
    assert calls(50_000) < 1.2 * calls(2_000)


def test_a_large_table_comes_without_its_pruning_unless_all_is_asked_for(monkeypatch):
    monkeypatch.setattr(explanation, "MOST_CELLS_ON_LISTS", 10)
    assert repr(dtree.explain(book("weather"), method="c45")).endswith("only all=True shows the pruning.")
    assert "the errors expected" in repr(dtree.explain(book("weather"), method="c45", all=True))


def test_two_digits_say_why_a_difference_looks_wrong():
    text = squeezed(dtree.explain(TDATA, NAMES, digits=2))
    assert "Gain = 0.92 - 0.87 = 0.04 Rounding first would give = 0.05" in text and "rounded last" in text
    for name in ["weather", "restaurant", "watermelon-continuous"]:
        text = squeezed(dtree.explain(book(name), digits=2, all=True))
        found = re.findall(r"Gain = (\S+) - (\S+) = (\S+)(?: Rounding first would give = (\S+))?", text)
        assert len(found) > 5
        assert all(float(a) - float(b) == approx(float(first or last)) for a, b, last, first in found)


@pytest.mark.parametrize(
    "way, words",
    [
        ("commonest", ["becomes u, the commonest value here", "becomes 3, the median here"]),
        ("commonest-in-class", ["of its class here: u for a, v for b", "its class here: 1.5 for a, 7 for b"]),
        ("drop", ["That leaves 4 of 6 rows."]),
    ],
)
def test_what_becomes_of_unknown_values(way, words):
    tdata = lisp("((a (u 1)) (a (u 2)) (a (? ?)) (b (v 4)) (b (v 10)) (b (? ?)))")
    text = repr(dtree.explain(tdata, ["p", "x"], continuous=["x"], missing=way))
    assert [phrase for phrase in words if phrase in text] == words


def test_tiny_squared_errors_do_not_show_as_zero():
    tdata = [[0.001, ["a"]], [0.003, ["b"]]]
    assert "Squared error about it = 0.000002000" in repr(dtree.explain(tdata, ["p"], method="cart"))


def test_auto_shows_its_costs_bins_and_sides(mixed):
    report = dtree.explain(mixed, method="auto")
    found, text = workings(report), squeezed(report)
    assert "x has so many values in all that they are counted in" in text
    assert re.search(r"and alone; they gain most with > [56]", text)
    assert re.search(r"day up to 2024-0[45]-\d\d ", text) and "size up to M " in text
    assert 'colour as {blue, green} against {"grey, dark", red}' in text
    assert found["size"].penalty < found["colour"].penalty < found["x"].penalty


@pytest.mark.parametrize(
    "step, query",
    [
        ("day<=2024-03-01", "day <= @march"),
        ("day > 1 March 2024", "day > @march"),
        ("size<=M", "size != 'L'"),
        ("colour in {red, blue}", "colour in ['red', 'blue']"),
        ("colour=red,blue", "colour in ['red', 'blue']"),
        ('colour in {"grey, dark"}', "colour == 'grey, dark'"),
        ({"colour": ["grey, dark", "green"]}, "colour in ['grey, dark', 'green']"),
        ("x <= 3 or unknown", "not x > 3"),
    ],
)
def test_at_takes_dates_levels_and_groups(mixed, step, query):
    rows = mixed.query(query, local_dict={"march": datetime.date(2024, 3, 1)})
    assert sum(dtree.explain(mixed, method="auto", at=step).sheets[0].tally) == len(rows)


@pytest.mark.parametrize(
    "step, cause",
    [
        ("day<=soon", "'soon' is not a date"),
        ("size=M", "size is ordered, so write size<=LEVEL"),
        ("size>XL", "there is no level of size called 'XL'"),
        ("colour in {red, blue}", "has a branch for each value"),
        ("colour in {}", "makes no such branch"),
        ("x is unknown", "makes no such branch"),
    ],
)
def test_a_step_that_leads_nowhere(mixed, step, cause):
    with pytest.raises(dtree.DtreeError, match=re.escape(cause)):
        dtree.explain(mixed, at=step)


def test_compare_sets_the_ways_with_unknowns_side_by_side():
    # By hand, size gains 0.0327 shared out, 4/6 * 0.1226 discounted, and 0.9183 - 5/6 * 0.9710 filled in.
    text = squeezed(dtree.compare(TDATA, NAMES, missing=["share", "discount", "commonest"]))
    assert "attribute share discount commonest" in text and "size 0.0327 0.0817 0.1092" in text
    run = command("compare", DATA / "handout.scm", "--missing", "all", "--method", "id3", "--method", "c45")
    assert all(f"\nid3 {way}" in run.stdout for way in MISSING if fits("id3", way))
    assert "Without id3 surrogate" in run.stdout and "Method c45" in run.stdout


def test_compare_leaves_out_the_methods_that_an_option_does_not_fit():
    report = dtree.compare(TDATA, NAMES, max_leaves=2)
    assert [entrant.name for entrant in report.entrants] == ["cart", "auto"]
    assert "Without c45: max_leaves does not fit" in repr(report)
    with pytest.raises(dtree.DtreeError, match="does not fit method c45"):
        dtree.compare(TDATA, NAMES, methods=["cart", "auto", "c45"], max_leaves=2)


def test_compare_on_a_number():
    # The book's first cut leaves a squared error of 3.3587 over ten examples.
    assert "cart 2 1 0.5795 x <= 5.5" in squeezed(dtree.compare(book("regression"), max_depth=1))


def test_compare_matches_values_by_name_where_methods_order_them_differently():
    tdata = lisp("((z (v)) (a (u)))") * 20
    assert "divide the examples alike" in repr(dtree.compare(tdata, ["p"], methods=["id3", "auto"]))


def test_gini_keeps_its_capital():
    assert "The Gini index of the split adds up" in squeezed(dtree.explain(TDATA, NAMES, method="cart"))

"""Exported SQL, Python and Hy give predict's class on every row."""

import ast
import csv
import math
import random
import sqlite3
from contextlib import closing
from pathlib import Path
from types import ModuleType

import hy
import pytest

import dtree
from dtree.data.dataset import Attribute
from dtree.data.reading import Reading
from dtree.learner.methods import METHODS
from dtree.model.node import SHARED, Node, cut_test, leaf, value_test
from dtree.model.node import Test as Question

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests/fixtures/cases"
ODD = [
    "it's",
    'a "b"',
    "two\nlines",
    "*/ -- %% ]]>",
    "\\n\\",
    "\x07\x1b\r\u2028.",
    "$nodes {0}",
    "<=",
    "青 茶",
    '"""',
    "]hy]",
]


def by_sql(tree, rows, table="data"):
    names = list(rows[0])
    columns = ", ".join('"{}"'.format(name.replace('"', '""')) for name in names)
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE data ({columns})")
        database.executemany(
            f"INSERT INTO data VALUES ({', '.join('?' * len(names))})", [list(r.values()) for r in rows]
        )
        if table != "data":
            database.execute(f"ALTER TABLE data RENAME TO [{table}]")
        return [found[0] for found in database.execute(tree.export("sql", table=table))]


def by_python(tree, rows):
    scope = {}
    exec(tree.export("python"), scope)
    return [scope["predict"](row) for row in rows]


def by_hy(tree, rows):
    module = ModuleType("exported")
    hy.eval(hy.read_many(tree.export("hy")), module=module, globals=vars(module))
    return [module.predict(row) for row in rows]


def agree(tree, rows, runners=(by_sql, by_python)):
    expected = tree.predict(rows)
    for run in runners:
        assert run(tree, rows) == expected, run.__name__
    return expected


ALL = (by_sql, by_python, by_hy)


def text_rows(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def holed(rows, seed, holes=(None, "?", "", math.nan)):
    """`rows`, and then each again with a third of its cells unknown."""
    rng = random.Random(seed)
    return rows + [
        {name: rng.choice(holes) if rng.random() < 0.33 else cell for name, cell in r.items()} for r in rows
    ]


def made(attributes, classes, root, **settings):
    return dtree.Tree(attributes, Attribute("class", tuple(classes)), root, **settings)


def fork(question, *children):
    return Node(
        [sum(weights) for weights in zip(*(child.tally for child in children), strict=True)],
        question,
        [*children],
    )


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("name, target", [("titanic", "Survived"), ("penguins", "species")])
def test_real_tables_read_as_text(shared, name, target, method):
    path = shared / f"data/csv/{name}.csv"
    ignore = ["PassengerId", "Name", "Ticket", "Cabin"] if name == "titanic" else []
    tree = dtree.learn(dtree.read(path, target, ignore), method=method, max_depth=5)
    agree(tree, holed(text_rows(path)[::5], 1))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(4))
def test_random_tables_with_unknown_and_unseen_values(method, seed):
    rng = random.Random(seed)

    def row(colours):
        return {
            "x": rng.random(),
            "n": rng.randrange(5),
            "colour": rng.choice(colours),
            "flag": rng.random() < 0.5,
        }

    training = [r | {"class": rng.choice("abc")} for r in holed([row("rgby") for _ in range(25)], seed)]
    tree = dtree.learn(training, method=method, prune="none")
    agree(
        tree,
        holed([row("rgbyz") for _ in range(40)], seed),
        ALL if seed == 0 and method == "id3" else ALL[:2],
    )


@pytest.mark.parametrize(
    "path",
    sorted(set(CASES.glob("*.csv")) - {*CASES.glob("*.query.csv"), CASES / "deep.csv"}),
    ids=lambda p: p.stem,
)
def test_the_known_traps(path):
    tree = dtree.learn(dtree.read(path), method="c45" if path.stem == "churn" else "handout")
    agree(tree, holed(text_rows(path)[:100], 2))
    for query in CASES.glob(f"{path.stem}.query.csv"):
        agree(tree, text_rows(query))


def test_a_chain_of_1199_tests():
    node = leaf([1, 0])
    for level in range(1199):
        node = fork(cut_test(0, 1199.5 - level, SHARED), leaf([level % 2, 1 - level % 2]), node)
    tree = made([Attribute("x")], "ab", node)
    assert set(agree(tree, [{"x": x} for x in (0, 600, 601, 1199, 1200, None)])) == {"a", "b"}


def test_cuts_are_exact_for_floats_and_for_their_text():
    rng = random.Random(3)
    # Some versions of SQLite read the first of these as the float below.
    for cut in [0.023859, 3e-06, 1.0000000000000002, 1e22, *(rng.uniform(-9, 9) for _ in range(20))]:
        tree = made(
            [Attribute("x")], ["low", "high"], fork(cut_test(0, cut, SHARED), leaf([1, 0]), leaf([0, 1]))
        )
        assert agree(tree, [{"x": cut}, {"x": repr(cut)}, {"x": math.nextafter(cut, math.inf)}]) == [
            "low",
            "low",
            "high",
        ]


def test_groups_empty_leaves_and_a_known_branch_that_takes_unknowns():
    size = fork(cut_test(1, 2.5, 1), leaf([3, 0, 0]), leaf([0, 2, 0]))
    root = fork(
        Question(0, 3, math.nan, [0, 1, 2, 3], [0, 1, 0, 2], 0), size, leaf([0, 0, 4]), leaf([0, 0, 0])
    )
    tree = made([Attribute("colour", tuple("rgbyk")), Attribute("size")], "abc", root)
    rows = [{"colour": colour, "size": size} for colour in [*"rgbykz", None] for size in (1, 3, None)]
    assert "".join(agree(tree, rows, ALL)) == "abb ccc abb ccc ccc ccc abb".replace(" ", "")


@pytest.mark.parametrize(
    "tally, epsilon, winner",
    [
        ([1, 1, 1], 0, "a"),
        ([1, 1 + 1e-7, 0], 0, "b"),
        ([1, 1 + 1e-7, 0], 1e-6, "a"),
        ([1, 1 + 2e-6, 1 + 4e-6], 1e-6, "c"),
    ],
)
def test_a_later_class_needs_a_clear_lead(tally, epsilon, winner):
    leaves = [leaf([weight * (label == place) for label in range(3)]) for place, weight in enumerate(tally)]
    tree = made(
        [Attribute("v", tuple("pqr"))], "abc", fork(value_test(0, [0, 1, 2], False), *leaves), epsilon=epsilon
    )
    assert agree(tree, [{"v": None}, {"v": "new"}]) == [winner, winner]


def one_class_each(name, values, **settings):
    """A tree that answers with the value itself, or with `unknown`."""
    size = len(values) + 1
    leaves = [leaf([(1 + (place == 0)) * (label == place) for label in range(size)]) for place in range(size)]
    root = fork(value_test(0, list(range(size - 1)), True), *leaves)
    return made([Attribute(name, tuple(values))], [*map(str, values), "unknown"], root, **settings)


def test_codes_match_however_they_are_held():
    tree = one_class_each(
        "code", ["first", "007", "7", 10, "2.50", "TRUE", " pad", "NA", "?"], reading=Reading(("-9", "-"))
    )
    cells = [
        "007",
        "7",
        7.0,
        "10",
        10.0,
        " 1e1 ",
        2.5,
        "true",
        "pad",
        "NA",
        "?",
        -9,
        "-9.0",
        " - ",
        "7-8",
        "7.0.0",
        "e",
    ]
    assert len(set(agree(tree, [{"code": cell} for cell in cells], ALL))) == 9


def test_accents_match_composed_or_not():
    values = ["caf\u00e9", "the\u0301"]
    assert agree(one_class_each("v", values), [{"v": "cafe\u0301"}, {"v": "th\u00e9"}], ALL) == values


def test_marks_and_gaps_among_numbers():
    root = fork(cut_test(0, 0.5, 2), leaf([1, 0, 0]), leaf([0, 1, 0]), leaf([0, 0, 1]))
    tree = made([Attribute("x")], ["low", "high", "unknown"], root, reading=Reading(("-9", ".")))
    cells = ["10", " 1e-3 ", "+.75", -8, -9, "-9.0", ".", "NA", "#N/A", "", "?", None, math.nan]
    assert agree(tree, [{"x": cell} for cell in cells], ALL) == ["high", "low"] * 2 + ["unknown"] * 9


def test_text_in_place_of_a_number_gets_no_answer():
    tree = dtree.learn(dtree.read(CASES / "tiny-scale.csv"), method="handout")
    rows = [{"dose": cell} for cell in ("lots", "2020-01-01", "$4", math.inf)]
    assert by_sql(tree, rows) == [None] * 4
    for run, row in [(by_hy, rows[0]), *((by_python, row) for row in rows)]:
        with pytest.raises(ValueError, match="'dose' holds"):
            run(tree, [row])


def test_text_stays_text():
    name = "".join(ODD)
    assert agree(one_class_each(name, ODD), [{name: value} for value in ODD], ALL) == ODD


@pytest.mark.parametrize(
    "name", ["select", "prediction", "node", "share", "class", "answer", "cut", "r", "walk"]
)
def test_names_like_keywords_and_helpers(name):
    assert by_sql(one_class_each(name, "pq"), [{name: value} for value in "ppq"], table=name) == [
        "p",
        "p",
        "q",
    ]


def test_sql_keeps_the_columns_and_misses_none():
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE t AS SELECT 1 AS id, 'q' AS v")
        found = database.execute(one_class_each("v", "pq").export("sql", table="main.t"))
        assert ([column[0] for column in found.description], list(found)) == (
            ["prediction", "id", "v"],
            [("q", 1, "q")],
        )
        with pytest.raises(sqlite3.OperationalError, match="no such column"):
            database.execute(one_class_each("w", "pq").export("sql", table="t"))


def test_a_lone_leaf():
    tree = dtree.learn(dtree.read(CASES / "single-class.csv"), method="c45")
    assert set(agree(tree, text_rows(CASES / "single-class.csv"), ALL)) == {"yes"}


def test_python_imports_only_the_standard_library():
    body = ast.parse(one_class_each("v", "pq").export("python")).body
    imports = [ast.unparse(line) for line in body if isinstance(line, ast.Import | ast.ImportFrom)]
    assert imports == [
        "import math",
        "import re",
        "from decimal import Decimal",
        "from unicodedata import normalize",
    ]


def test_nul_is_held_by_python_and_refused_by_sql():
    tree = one_class_each("v", ["a\0b", "a"])
    assert by_python(tree, [{"v": "a\0b"}]) == ["a\0b"]
    with pytest.raises(dtree.DtreeError, match="NUL"):
        tree.export("sql")


@pytest.mark.parametrize(
    "values, format, options, message",
    [
        ("pq", "pyton", {}, "did you mean 'python'"),
        ("pq", "sql", {"depth": 2}, "it is for svg, dot, mermaid"),
        ("pq", "sql", {"table": ""}, "name of the table"),
        ([1, "1"], "sql", {}, "cannot tell apart"),
        ([(1, 2), 3], "python", {}, "make it text"),
    ],
)
def test_refusals(values, format, options, message):
    with pytest.raises(dtree.DtreeError, match=message):
        one_class_each("v", values).export(format, **options)


def test_hy_refuses_what_it_would_take_minutes_to_compile():
    codes = list(range(10_000))
    tree = made(
        [Attribute("v", tuple(codes))], "a", fork(value_test(0, codes, False), *(leaf([1]) for _ in codes))
    )
    with pytest.raises(dtree.DtreeError, match="10,001 nodes"):
        tree.export("hy")


def test_rules_merge_conditions_and_say_where_other_values_go():
    inner = fork(cut_test(1, 3e-06, 1), leaf([3, 1]), leaf([0, 2]))
    colour = fork(
        Question(0, 2, math.nan, [0, 1], [0, 1], SHARED),
        fork(cut_test(1, 5, 0), inner, leaf([2, 0])),
        leaf([0, 1]),
    )
    root = fork(Question(0, 3, math.nan, [0, 1, 2, 3], [0, 0, 0, 1], 2), colour, leaf([0, 0]), leaf([1, 0]))
    lines = (
        made([Attribute("c", tuple("rgby")), Attribute("x")], ["yes", "no"], root)
        .export("rules")
        .splitlines()
    )
    assert [line for line in lines if " then " in line] == [
        "1. if c = r and x <= 3e-06 then yes  (support 4 = 40%, confidence 75%)",
        "2. if c = r and (3e-06 < x <= 5 or unknown) then no  (support 2 = 20%, confidence 100%)",
        "3. if c = r and x > 5 then yes  (support 2 = 20%, confidence 100%)",
        "4. if c = g then no  (support 1 = 10%, confidence 100%)",
        "5. if c is unknown then yes  (support 1 = 10%, confidence 100%)",
        "- if c not in {r, g, b, y} then yes  (support 10 = 100%, confidence 60%)  [6]",
        "- if c = b then yes  (support 9 = 90%, confidence 55.6%)  [7]",
        "- if c = y then yes  (support 10 = 100%, confidence 60%)  [6]",
    ]


def test_rules_say_when_only_a_share_of_an_unknown_arrives():
    root = fork(cut_test(0, 1, SHARED), leaf([1, 0]), fork(cut_test(0, 2, 1), leaf([0, 1]), leaf([1, 0])))
    rules = made([Attribute("x")], "ab", root).export("rules")
    assert "if 1 < x <= 2 then b" in rules and "if (x > 2 or, in part, unknown) then a" in rules


def test_rules_for_a_lone_leaf_and_for_odd_text():
    assert "1. always a  (support 3 = 100%, confidence 66.7%)" in made([], "ab", leaf([2, 1])).export("rules")
    assert "3. if v = two\\nlines then two\\nlines  (" in one_class_each("v", ODD).export("rules")


def test_sql_writes_long_tables_in_parts(monkeypatch):
    monkeypatch.setattr("dtree.exports.sql.MOST_ROWS", 2)
    tree = one_class_each("v", "pqrst")
    assert "AS part" in tree.export("sql")
    assert by_sql(tree, [{"v": value} for value in "tp?"]) == ["t", "p", "unknown"]

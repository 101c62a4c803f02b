"""Exported SQL gives predict's answers. sql_servers.py runs these tests in PostgreSQL and MariaDB."""

import csv
import math
import os
import random
from datetime import date, datetime

import pytest
from databases import opened
from helpers import CASES, case
from trees import COLUMNS, ODD, answers, chain, fork, made, near, one_class_each, random_rows, random_tree

import dtree
from dtree.data.dataset import Attribute, Reading
from dtree.model.node import SHARED, cut_test, leaf, value_test


@pytest.fixture(scope="module", params=os.environ.get("DTREE_DIALECTS", "sqlite duckdb").split())
def database(request):
    with opened(request.param) as found:
        yield found


def predicted(database, tree, kind, cells):
    name = tree.attributes[0].name
    database.load({name: kind}, [{name: cell} for cell in cells])
    return [found[0] for found in database.answers(tree)]


def check(database, tree, coded):
    assert database.answers(tree) == [near(answers(tree, row)) for row in coded]


def split(attribute, cut, **settings):
    root = fork(cut_test(0, cut, 2), leaf([1, 0, 0]), leaf([0, 1, 0]), leaf([0, 0, 1]))
    return made([attribute], ["low", "high", "unknown"], root, **settings)


def test_random_trees_on_a_table_of_every_type(database):
    cells, coded = random_rows(0, 150)
    database.load({attribute.name: kind for attribute, kind, *_ in COLUMNS}, cells)
    for seed in range(36):
        check(database, random_tree(seed), coded)
    for seed in range(3):
        check(database, random_tree(seed, depth=7), coded)


@pytest.mark.parametrize("method", ["c45", "auto"])
def test_churn_as_a_database_would_type_it(database, method):
    data = case("churn")
    tree = dtree.learn(data, method=method, quiet=True)

    def cell(attribute, code):
        value = None if code != code else code if attribute.continuous else attribute.known[int(code)]
        return {"yes": True, "no": False}.get(str(value).lower(), value)

    rows = [
        {a.name: cell(a, code) for a, code in zip(data.attributes, row, strict=True)} for row in data.rows()
    ]
    kinds = {bool: "boolean", str: "text", float: "double"}
    database.load(
        {name: kinds[type(next(r[name] for r in rows if r[name] is not None))] for name in data.names}, rows
    )
    check(database, tree, tree.conform(rows).rows())


def test_churn_as_duckdb_imports_it():
    tree = dtree.learn(case("churn"), quiet=True)
    with opened("duckdb") as database:
        database.connection.execute("CREATE TABLE data AS FROM read_csv(?)", [str(CASES / "churn.csv")])
        found = database.run(tree.export("sql", dialect="duckdb"))
    assert [row[0] for row in found] == tree.predict(CASES / "churn.csv")


def test_booleans_match_however_they_are_held(database):
    tree = dtree.learn(case("flags"), method="id3")
    with open(CASES / "flags.query.csv", newline="") as file:
        _, *spelled = (row[0] for row in csv.reader(file))
    assert predicted(database, tree, "text", spelled) == ["in", "out"] * 3
    assert predicted(database, tree, "boolean", [True, False]) == ["in", "out"]
    assert predicted(database, tree, "smallint", [1, 0]) == ["in", "out"]


def test_a_code_is_no_number(database):
    tree = dtree.learn(case("exponent-code"), method="id3")
    assert predicted(database, tree, "text", ["12E", "12", "14"]) == ["b", "a", "c"]
    assert predicted(database, one_class_each("flat", ["12E", "12"]), "integer", [12]) == ["12"]
    assert predicted(database, one_class_each("flat", ["007", "7"]), "text", ["7", "007"]) == ["7", "007"]


def test_dates_from_a_file(database):
    tree = dtree.learn(case("dates"))
    days = map(date.fromisoformat, (CASES / "dates.query.csv").read_text().split()[1:])
    assert predicted(database, tree, "date", days) == ["old", "old", "new"]


def test_a_time_of_day_counts_as_its_date(database):
    tree = split(Attribute("joined", kind="date"), (date(2024, 3, 1) - date(1970, 1, 1)).days)
    cells = [datetime(2024, 3, 1, 23, 59), datetime(2024, 3, 2), None]
    assert predicted(database, tree, "timestamp", cells) == ["low", "high", "unknown"]


def test_cuts_are_exact(database):
    rng = random.Random(3)
    # Some versions of SQLite read the first of these as the float below.
    for cut in [0.023859, 3e-06, 1.0000000000000002, 1e22, *(rng.uniform(-9, 9) for _ in range(12))]:
        cells = [cut, math.nextafter(cut, math.inf)]
        assert predicted(database, split(Attribute("x"), cut), "double", cells) == ["low", "high"]


def test_marks_for_unknown(database):
    reading = Reading(("-9", "NA"))
    found = predicted(database, split(Attribute("x"), 0.5, reading=reading), "double", [-8, -9, None])
    assert found == ["low", "unknown", "unknown"]
    found = predicted(
        database, one_class_each("v", "pq", reading=reading), "text", ["q", "NA", "-9", "", "?", None]
    )
    assert found == ["q"] + ["unknown"] * 5


def test_a_chain_of_1199_tests(database):
    cells = [0.0, 600.0, 601.0, 1199.0, 1200.0, None]
    database.load({"x": "double"}, [{"x": x} for x in cells])
    check(database, chain(1199), [[math.nan if x is None else x] for x in cells])


@pytest.mark.parametrize(
    "tally, winner",
    [([1, 1, 1], "a"), ([1, 1 + 1e-7, 0], "b"), ([1, 1], "a"), ([1, 1 + 1e-12], "a"), ([1, 1 + 1e-7], "b")],
)
def test_a_later_class_needs_a_clear_lead(database, tally, winner):
    places = list(range(len(tally)))
    leaves = [leaf([weight * (label == place) for label in places]) for place, weight in enumerate(tally)]
    tree = made(
        [Attribute("v", tuple("pqr"))], "abc"[: len(tally)], fork(value_test(0, places, False), *leaves)
    )
    assert predicted(database, tree, "text", [None, "new"]) == [winner, winner]


def test_shared_rows_that_differ_only_in_case(database):
    inner = fork(value_test(1, [0, 1], False), leaf([5, 0, 0]), leaf([0, 5, 0]))
    root = fork(cut_test(0, 1, SHARED), inner, leaf([0, 0, 1]))
    database.load({"x": "double", "c": "text"}, [{"x": None, "c": c} for c in ("red", "Red")])
    tree = made([Attribute("x"), Attribute("c", ("red", "Red"))], "abc", root)
    assert [found[0] for found in database.answers(tree)] == ["a", "b"]


def test_text_stays_text(database):
    assert predicted(database, one_class_each("".join(ODD[:6]), ODD), "text", ODD) == ODD


def test_accents_match_composed_or_not_but_are_not_ignored(database):
    values = ["cafe", "caf\u00e9", "the\u0301"]
    assert (
        predicted(database, one_class_each("v", values), "text", ["cafe", "cafe\u0301", "th\u00e9"]) == values
    )


@pytest.mark.parametrize("name", ["select", "prediction", "leaf", "n", "chance", "classes", "r", "m"])
def test_names_like_keywords_and_our_own(database, name):
    root = fork(value_test(0, [0, 1], False), leaf([1, 0, 0]), leaf([0, 1, 2]))
    database.load({name: "text"}, [{name: "p"}, {name: None}], table=name)
    assert database.answers(made([Attribute(name, tuple("pq"))], "abc", root), name) == [
        ("a", 1, 1),
        near(("c", 0.5, 0)),
    ]
    assert len(set(database.names)) == 5


def test_the_tables_own_columns_follow_the_answers(database):
    database.load({"v": "text"}, [{"v": "q"}])
    assert database.run(one_class_each("v", "pq").export("sql", dialect=database.dialect)) == [
        ("q", 1, 2, "q", 0)
    ]
    assert database.names == ["prediction", "probability", "leaf", "v", "row"]
    assert database.answers(made([], "ab", leaf([1, 3]))) == [("b", 0.75, 1)]
    with pytest.raises(Exception, match=r"(?i)column"):
        database.answers(one_class_each("w", "pq"))


def test_sqlite_never_compares_text_with_a_number_or_a_date():
    with opened("sqlite") as database:
        assert predicted(database, split(Attribute("x"), 5), "double", ["lots", "", "10"]) == [
            None,
            None,
            "high",
        ]
        assert predicted(database, split(Attribute("x"), 5), "text", ["10"]) == [None]
        assert predicted(database, split(Attribute("d", kind="date"), 5), "date", ["1/2/2024", 3]) == [
            None,
            None,
        ]


def test_the_query_reads_as_the_rules():
    inner = fork(cut_test(0, 7, 1), leaf([0, 3]), leaf([4, 1]))
    text = made([Attribute("x")], ["no", "yes"], fork(cut_test(0, 2.5, 1), leaf([2, 0]), inner)).export(
        "sql", dialect="postgresql"
    )
    assert [line.strip() for line in text.splitlines() if "WHEN r." in line or "WHEN (" in line] == [
        'WHEN (r."x" > 7 OR r."x" IS NULL) THEN 3  -- no',
        'WHEN r."x" > 2.5 AND r."x" <= 7 THEN 2  -- yes',
        'WHEN r."x" <= 2.5 THEN 1  -- no',
    ]
    assert "WHEN 0" not in text


def test_only_a_tree_that_shares_unknowns_adds_up_shares():
    text = made([Attribute("x")], "ab", fork(cut_test(0, 1, SHARED), leaf([1, 0]), leaf([0, 3]))).export(
        "sql"
    )
    assert text.count("IS NULL THEN 0.25") == 2 and "RECURSIVE" not in text

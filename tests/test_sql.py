"""Exported SQL gives predict's answers. sql_servers.py runs these tests in PostgreSQL and MariaDB."""

import csv
import itertools
import math
import os
import random
from contextlib import contextmanager
from datetime import date, datetime

import pytest
from databases import TYPES, opened
from helpers import CASES, case, command
from old_models import OLD_MODELS, recorded
from routes import KINDS, LEARNERS, gappy, learned, with_surrogates
from trees import (
    COLUMNS,
    ODD,
    answers,
    averaged,
    chain,
    estimated,
    fork,
    made,
    near,
    one_class_each,
    random_rows,
    random_tree,
)

import dtree
from dtree.data.dataset import Attribute, Reading
from dtree.model.node import SHARED, Surrogate, cut_test, leaf, value_test
from dtree.model.predict import probabilities


@pytest.fixture(scope="module", params=os.environ.get("DTREE_DIALECTS", "sqlite duckdb").split())
def database(request):
    with opened(request.param) as found:
        yield found


def predicted(database, tree, kind, cells):
    name = tree.attributes[0].name
    database.load({name: kind}, [{name: cell} for cell in cells])
    return [found[0] for found in database.answers(tree)]


def check(database, tree, coded):
    expected = [answers(tree, row) for row in coded]
    found = database.results(tree)
    assert [row[: len(expected[0])] for row in found] == list(map(near, expected))
    if not tree.regresses:
        assert database.names[-len(tree.classes) :] == [f"P({label})" for label in tree.classes]
        assert [row[-len(tree.classes) :] for row in found] == [
            near(probabilities(tree.root, row, tree.epsilon)) for row in coded
        ]
    check_plain(database, tree, coded)


def check_plain(database, tree, coded):
    expected = [near([row[0] if row[-1] else None]) for row in (answers(tree, each) for each in coded)]
    assert [row[:1] for row in database.results(tree, plain=True)] == expected


def only(database, *dialects):
    if database.dialect not in dialects:
        pytest.skip(f"{database.dialect} has no such type")


def written(database, tree, kind, cells):
    """The predictions for cells that are written in SQL."""
    name = tree.attributes[0].name
    database.load({name: kind}, [])
    for number, cell in enumerate(cells):
        database.run(f"INSERT INTO data VALUES ({cell}, {number})")
    found = [row[0] for row in database.answers(tree)]
    assert [row[0] for row in database.results(tree, plain=True)] == found
    return found


@contextmanager
def five_hours_west(database):
    mysql = database.dialect == "mysql"
    database.run("SET time_zone = '-05:00'" if mysql else "SET TimeZone = 'America/Bogota'")
    try:
        yield
    finally:
        database.run("SET time_zone = '+00:00'" if mysql else "SET TimeZone = 'UTC'")


def split(attribute, cut, **settings):
    root = fork(cut_test(0, cut, 2), leaf([1, 0, 0]), leaf([0, 1, 0]), leaf([0, 0, 1]))
    return made([attribute], ["low", "high", "unknown"], root, **settings)


def test_random_trees_on_a_table_of_every_type(database):
    cells, coded = random_rows(0, 150)
    database.load({attribute.name: kind for attribute, kind, *_ in COLUMNS}, cells)
    for seed in range(36):
        check(database, random_tree(seed), coded)
        check(database, with_surrogates(random_tree(seed), seed), coded)
    for seed in range(3):
        check(database, random_tree(seed, depth=7), coded)
        check(database, with_surrogates(random_tree(seed, depth=8), seed), coded)


@pytest.mark.parametrize("options", LEARNERS, ids=str)
def test_every_method_on_unknown_and_unseen_values(database, options):
    for target in ["kind", "price"] if options["method"] in ("auto", "cart") else ["kind"]:
        tree = learned(target, options)
        cells, coded = gappy(tree)
        database.load(KINDS, cells)
        check(database, tree, coded)


@pytest.mark.parametrize("path", OLD_MODELS, ids=lambda path: path.stem)
def test_models_of_formats_1_and_2_give_their_recorded_answers(database, path):
    tree = dtree.load(path)
    with open(path.with_suffix(".query.csv"), encoding="utf-8", newline="") as file:
        texts = list(csv.DictReader(file))
    kinds = {
        a.name: {"number": "double", "date": "date"}.get(a.kind, "text") if a.continuous else "text"
        for a in tree.attributes
        if a.name in tree.tested
    }

    def cell(kind, text):
        read = {"double": float, "date": date.fromisoformat}.get(kind)
        return text if not read else None if text in ("", "?") else read(text)

    database.load(kinds, [{name: cell(kind, row[name]) for name, kind in kinds.items()} for row in texts])
    assert [(row[0], *row[len(row) - len(tree.classes) :]) for row in database.results(tree)] == recorded(
        path
    )


def test_only_the_plain_query_does_without_a_surrogates_column(database):
    tree = learned("kind", {"method": "auto", "max_leaves": 2})
    assert tree.stand_ins
    cells, coded = gappy(tree)
    database.load({name: KINDS[name] for name in tree.tested}, cells)
    check_plain(database, tree, coded)
    with pytest.raises(Exception, match="|".join(tree.stand_ins)):
        database.answers(tree)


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


@pytest.mark.parametrize("kind", ["date", "datetime"])
def test_the_connections_zone_changes_no_answer(database, kind):
    only(database, "duckdb", "postgresql", "mysql")
    last = datetime(2024, 1, 1, 23, 30) - datetime(1970, 1, 1)
    tree = split(Attribute("at", kind=kind), last.days if kind == "date" else last.total_seconds())
    moments = ["2024-01-01 23:00:00", "2024-01-02 00:00:00"]
    mysql = database.dialect == "mysql"
    with five_hours_west(database):
        assert written(database, tree, "date", ["'2024-01-01'", "'2024-01-02'"]) == ["low", "high"]
        if mysql:
            assert (
                written(database, tree, "timestamp(0)", [f"'{at}' - INTERVAL 5 HOUR" for at in moments])
                == [None] * 2
            )
        else:
            assert written(database, tree, "timestamp", [f"'{at}'" for at in moments]) == ["low", "high"]
            assert written(database, tree, "timestamptz", [f"'{at}+00'" for at in moments]) == ["low", "high"]
    assert [row[0] for row in database.answers(tree)] == ["low", "high"]


@pytest.mark.parametrize(
    "kind, cut, cells",
    [
        ("date", 19723, ["2024-01-01 10:00:00+00", "2024-01-01 21:00:00-05:00", "2024-01-02T01:00+02:00"]),
        ("date", 19723, ["2024-01-01 22:59:59.9999-01:00", "2024-01-02", "2024-01-01T23:59:59.9999Z"]),
        (
            "datetime",
            1704103200,
            ["2024-01-01 10:00:00+00", "2024-01-01 10:00:00.0001", "2024-01-01 11:00+01"],
        ),
        (
            "datetime",
            1704103200.0002,
            ["2024-01-01 10:00:00.0002Z", "2024-01-01 05:00:00.0003-05", "2024-01-01"],
        ),
        ("time", 34200, ["09:29:59.9999", "09:30:00.0001", "09:30"]),
    ],
)
def test_sqlite_reads_zones_and_microseconds(kind, cut, cells):
    tree = split(Attribute("at", kind=kind), cut)
    with opened("sqlite") as database:
        found = predicted(database, tree, "text", cells)
    assert found == tree.predict([[cell] for cell in cells]) == ["low", "high", "low"]


@pytest.mark.parametrize("cut", [34200.25, 34200.2505])
def test_columns_of_milliseconds(database, cut):
    only(database, "duckdb", "postgresql", "mysql")
    types = {
        "time": "time" if database.dialect == "duckdb" else "time(3)",
        "duration": "time(3)" if database.dialect == "mysql" else "interval",
        "datetime": "timestamp(3)",
    }
    for kind, held in types.items():
        day = "1970-01-01 " * (kind == "datetime")
        cells = [f"'{day}09:30:00.250'", f"'{day}09:30:00.251'"]
        assert written(database, split(Attribute("at", kind=kind), cut), held, cells) == ["low", "high"]


def test_nan_is_unknown(database):
    only(database, "duckdb", "postgresql")
    for kind in ("double", "real"):
        for cut in (0.2, 0.5):
            assert written(database, split(Attribute("x"), cut), kind, ["'NaN'", 1]) == ["unknown", "high"]


def test_single_precision_is_read_by_its_digits(database):
    single = "float" if database.dialect == "mysql" else "real"
    for cut, cells in [(0.2, [0.2, 0.20001]), (0.69999999, [0.69999, 0.7]), (-0.7, [-0.7, -0.69999])]:
        assert written(database, split(Attribute("x"), cut), single, cells) == ["low", "high"]
    assert predicted(database, split(Attribute("x"), 0.2), "double", [0.2, 0.20000000298023224]) == [
        "low",
        "high",
    ]


def test_a_surrogate_reads_single_precision_by_its_digits(database):
    for cut, above in [(0.2, 0.20001), (-0.3405, -0.34049), (1234.57, 1234.58), (0.69999999, 0.7)]:
        other = Surrogate(cut_test(1, cut, SHARED), (0.25, 4.0))
        root = fork(
            cut_test(0, 0, SHARED)._replace(odds=1.0, surrogates=(other,)), leaf([1, 0]), leaf([0, 1])
        )
        tree = made([Attribute("x"), Attribute("y")], "ab", root)
        for kind in ["float" if database.dialect == "mysql" else "real", "double", "decimal(12, 5)"]:
            rows = [{"x": None, "y": y} for y in (math.floor(cut * 1e5 + 1e-6) / 1e5, above)]
            database.load({"x": "double", "y": kind}, rows)
            assert [row[0] for row in database.answers(tree)] == ["a", "b"]


def test_a_collation_changes_no_answer(database):
    if database.dialect == "postgresql":
        database.run(
            "CREATE COLLATION IF NOT EXISTS nocase "
            "(provider = icu, locale = 'und-u-ks-level2', deterministic = false)"
        )
    kind = "text" if database.dialect == "mysql" else "text COLLATE nocase"
    for values in (["A", "a"], ["A", "a", "a "]):
        assert predicted(database, one_class_each("v", values), kind, values) == values


def test_a_bit_is_a_boolean(database):
    only(database, "postgresql", "mysql")
    assert written(database, one_class_each("v", ["no", "yes"]), "bit(1)", ["b'1'", "b'0'"]) == ["yes", "no"]


def test_na_is_unknown_unless_training_had_it(database):
    assert predicted(database, one_class_each("v", "pq"), "text", ["NA", " null ", "new"]) == [
        "unknown",
        "unknown",
        "p",
    ]
    assert predicted(database, one_class_each("v", ["p", "NA"]), "text", ["NA", "N/A"]) == ["NA", "unknown"]


@pytest.mark.parametrize(
    "name",
    ["leaf", "prediction", "P(a)", "t1", "b1", "p1", "value", "shared", *"bcelnprstw", "ends", "key"],
)
def test_a_column_that_training_lacked_may_have_any_name(database, name):
    tree = made([Attribute("x")], "ab", fork(cut_test(0, 1, SHARED), leaf([1, 0]), leaf([0, 3])))
    database.load({"x": "double", name: "integer"}, [{"x": x, name: 7} for x in (0, None)])
    assert database.results(tree) == [("a", 1, 1, 0, 7, 0, 1, 0), ("b", 0.75, 0, None, 7, 1, 0.25, 0.75)]


@pytest.mark.parametrize("classes", [["a", "A"], ["a", "b" * 61], ["a", "\U0001f600"]])
def test_classes_that_cannot_name_a_column_go_by_number(database, classes):
    database.load({}, [{}])
    assert database.results(made([], classes, leaf([3, 1]))) == [("a", 0.75, 1, 0, 0.75, 0.25)]
    assert database.names[-2:] == ["P(class 1)", "P(class 2)"]


def test_deep_trees(database):
    cells = [0.0, 20.0, 40.0, 600.0, 601.0, 1199.0, 1200.0, None]
    coded = [[math.nan if x is None else x] for x in cells]
    database.load({"x": "double"}, [{"x": x} for x in cells])
    check(database, chain(40), coded)
    check_plain(database, chain(1199), coded)
    with pytest.raises(dtree.DtreeError, match=r"41 levels.*plain"):
        chain(41).export("sql")


def test_a_test_of_1500_branches(database):
    if database.dialect == "postgresql":
        database.run("SET jit = off")  # As the manual advises for a large tree.
    codes = list(range(1500))
    root = fork(value_test(0, codes, False), *(leaf([1 + code % 3, 2]) for code in codes))
    database.load({"v": "integer"}, [{"v": v} for v in (2, 1499, 1500, None)])
    check(database, made([Attribute("v", tuple(codes))], "ab", root), [[2], [1499], [1500], [math.nan]])


def halves(low, high):
    """A balanced tree with a leaf for each whole number from `low` to `high`."""
    middle = (low + high) // 2
    if low == high:
        return leaf([1 + low % 3, 2])
    return fork(cut_test(0, middle, SHARED), halves(low, middle), halves(middle + 1, high))


def test_as_many_tests_as_are_allowed(database):
    if database.dialect == "duckdb":
        pytest.skip("DuckDB has no such limit, and is slow to plan the query")
    if database.dialect == "postgresql":
        database.run("SET jit = off")
    database.load({"x": "double"}, [{"x": x} for x in (2, 1599, None)])
    check(database, made([Attribute("x")], "ab", halves(0, 1600)), [[2], [1599], [math.nan]])


def test_too_many_classes_or_tests_are_refused():
    with pytest.raises(dtree.DtreeError, match="1,601 tests"):
        made([Attribute("x")], "ab", halves(0, 1601)).export("sql")
    with pytest.raises(dtree.DtreeError, match="121 classes"):
        one_class_each("v", range(120)).export("sql")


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


@pytest.mark.parametrize(
    "name", ["select", "prediction", "leaf", "n", "chance", "classes", "r", "leaves", *"lst"]
)
def test_names_like_keywords_and_our_own(database, name):
    root = fork(value_test(0, [0, 1], False), leaf([1, 0, 0]), leaf([0, 1, 2]))
    database.load({name: "text"}, [{name: "p"}, {name: None}], table=name)
    assert database.answers(made([Attribute(name, tuple("pq"))], "abc", root), name) == [
        ("a", 1, 1),
        near(("c", 0.5, 0)),
    ]
    assert len(set(database.names)) == 8


def test_a_certain_class_has_floats_for_probabilities(database):
    database.load({"v": "text"}, [{"v": "q"}])
    [row] = database.results(one_class_each("v", "pq"))
    assert {type(cell) for cell in [row[1], *row[-3:]]} == {float}


def test_the_tables_own_columns_follow_the_answers(database):
    database.load({"v": "text"}, [{"v": "q"}])
    assert database.run(one_class_each("v", "pq").export("sql", dialect=database.dialect)) == [
        ("q", 1, 2, "q", 0, 0, 1, 0)
    ]
    assert database.names == ["prediction", "probability", "leaf", "v", "row", "P(p)", "P(q)", "P(unknown)"]
    assert database.answers(made([], "ab", leaf([1, 3]))) == [("b", 0.75, 1)]
    with pytest.raises(Exception, match="width"):
        database.answers(one_class_each("width", "pq"))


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


def test_sqlite_judges_a_stand_in_only_for_a_shared_row():
    other = Surrogate(cut_test(1, 5, SHARED), (0.25, 4.0))
    root = fork(cut_test(0, 0, SHARED)._replace(odds=1.0, surrogates=(other,)), leaf([1, 0]), leaf([0, 1]))
    with opened("sqlite") as database:
        database.load({"x": "double", "y": "double"}, [{"x": x, "y": "lots"} for x in (0, None)])
        found = database.answers(made([Attribute("x"), Attribute("y")], "ab", root))
    assert found == [("a", 1, 1), (None, None, None)]


def test_the_plain_query_is_the_tree(tmp_path):
    inner = fork(cut_test(0, 7, 1), leaf([0, 3]), leaf([4, 1]))
    tree = made([Attribute("x")], ["no", "yes"], fork(cut_test(0, 2.5, SHARED), leaf([2, 0]), inner))
    tree.save(tmp_path / "model")
    done = command("export", tmp_path / "model", "--format", "sql", "--dialect", "mysql", "--plain")
    assert done.stdout.splitlines()[1:] == [
        "SELECT CASE r.`x` <= 2.5",
        "  WHEN TRUE THEN 'no'  -- leaf 1",
        "  WHEN FALSE THEN CASE",
        "    WHEN r.`x` <= 7 THEN 'yes'  -- leaf 2",
        "    ELSE 'no'  -- leaf 3",
        "  END",
        "  ELSE NULL",
        "END AS prediction, r.*",
        "FROM `data` AS r;",
    ]


def test_only_a_tree_that_shares_unknowns_adds_up_shares():
    for unknown in (SHARED, 0):
        tree = made([Attribute("x")], "ab", fork(cut_test(0, 1, unknown), leaf([1, 0]), leaf([0, 3])))
        text = tree.export("sql")
        assert text.count("0.75") == ("SUM(" in text) == (unknown == SHARED)


@pytest.mark.parametrize("dialect", TYPES)
def test_a_leaf_is_written_once_and_a_test_twice_only_where_once_would_be_slow(dialect):
    leaves = [estimated(leaf([1]), [number]) for number in (111.5, 222.5, 333.5)]
    inner = averaged(fork(cut_test(0, 7.25, SHARED), *leaves[1:]))
    tree = made([Attribute("x")], None, averaged(fork(cut_test(0, 2.25, SHARED), leaves[0], inner)))
    text = tree.export("sql", dialect=dialect)
    assert [text.count(figure) for figure in ("111.5", "222.5", "333.5")] == [1, 1, 1]
    assert text.count("2.25") == text.count("7.25") == (2 if dialect in ("duckdb", "mysql") else 1)


@pytest.mark.parametrize("settings", [{}, {"class_tie": "greatest"}, {"costs": (1, 1, 3, 1, 1, 2)}], ids=str)
def test_many_classes(database, settings):
    rng = random.Random(0)
    ends = [leaf(rng.sample([1, 1, 2, 2, 0, 0], 6)) for _ in range(4)]
    halves = (fork(cut_test(1, 0, SHARED), *pair) for pair in (ends[:2], ends[2:]))
    tree = made([Attribute("x"), Attribute("y")], "abcdef", fork(cut_test(0, 0, SHARED), *halves), **settings)
    cells = list(itertools.product([0, 1, None], repeat=2))
    database.load({"x": "double", "y": "double"}, [{"x": x, "y": y} for x, y in cells])
    check(database, tree, [[math.nan if cell is None else cell for cell in row] for row in cells])


@pytest.mark.parametrize(
    "name, target", [("csv/titanic.csv", "Survived"), ("wide/classify/yeast.csv.gz", None)]
)
def test_up_to_eight_leaves_make_a_short_query(shared, name, target):
    tree = dtree.learn(dtree.read(shared / "data" / name, target, quiet=True), max_leaves=8, quiet=True)
    assert tree.leaves >= 7
    for dialect in ("sqlite", "duckdb", "postgresql", "mysql"):
        assert len(tree.export("sql", dialect=dialect)) <= 6000
        assert len(tree.export("sql", dialect=dialect, plain=True)) <= 2500

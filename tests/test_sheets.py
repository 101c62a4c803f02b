"""Whoever follows a sheet's rules gets full marks. SHEET_SEEDS asks for more seeds than the usual few."""

import os
from random import Random

import pytest
from student import Student

import dtree

SEEDS = int(os.environ.get("SHEET_SEEDS", 3))
METHODS = {name: {"method": name} for name in ["handout", "id3", "id3-ratio", "zhou", "cart", "c45", "auto"]}
METHODS |= {f"{name} for numbers": {"method": name, "task": "regress"} for name in ["cart", "auto"]}
TABLES = [{}, {"unknowns": 3, "continuous": 1, "rows": 16}, {"unknowns": 2, "rows": 10}, {"continuous": 2}]
LARGE = {"rows": 50, "continuous": 2, "unknowns": 4}
REFUSAL = "method auto cannot be followed by hand"
WAYS = ["share", "discount", "branch", "commonest", "commonest-in-class", "drop"]
PRUNINGS = ["none", "pessimistic", "chi-squared", "pre", "reduced-error", "cost-complexity"]
OPTIONS = [
    *({"missing": way, "unknowns": 3} for way in WAYS),
    *({"prune": kind, "rows": 20} for kind in PRUNINGS),
    *({"criterion": name} for name in ["entropy", "gini", "error"]),
    *({"class_tie": rule} for rule in ["first", "least", "greatest", "parent"]),
    {"cost": {"yes": 3}},
    {"cost": "balanced"},
    {"max_depth": 2},
    {"max_leaves": 4},
    {"min_weight": 3},
    {"min_leaf": 2},
    {"min_gain": 0.1},
    {"empty_branches": True},
    {"prune": "pessimistic", "confidence": 0.1, "rows": 20},
    {"prune": "chi-squared", "significance": 0.2},
    {"prune": "cost-complexity", "alpha": 0.03},
]


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    """The rules must hold on any table, so there is no need to wait for a good one."""
    monkeypatch.setattr("dtree.teaching.exercises.search.MOST_IMPROVING", 0)


def is_refused(asked):
    return asked["method"] == "auto" and (
        asked.get("rows", 0) > 20
        or asked.keys() & {"cost", "max_leaves"}
        or asked.get("prune") in ("pessimistic", "pre", "reduced-error")
    )


def check(seed, asked):
    if is_refused(asked):
        with pytest.raises(dtree.DtreeError, match=REFUSAL):
            dtree.exercise(seed, **asked)
        return
    made = dtree.exercise(seed, **asked)
    sheet = repr(made)
    answer = Student(sheet, Random(seed)).answer()
    grade = dtree.grade(made.data, f"Final answer:\n{answer}", **made.options)
    assert grade.correct, f"{seed} {asked}\n{sheet}\n{answer}\n{made.tree}\n{grade}"


def fits(method, options):
    table = [{"a": "p", "c": "yes", "y": 0.5}, {"a": "q", "c": "no", "y": 1.5}]
    shaping = {name: value for name, value in options.items() if name not in ("rows", "unknowns")}
    validation = table if options.get("prune") in ("pre", "reduced-error") else None
    try:
        dtree.learn(
            table, target="y" if "task" in method else "c", validation=validation, **method, **shaping
        )
    except dtree.DtreeError:
        return False
    return True


@pytest.mark.parametrize("table", [*TABLES, LARGE], ids=str)
@pytest.mark.parametrize("method", METHODS)
def test_each_method(method, table):
    for seed in range(SEEDS):
        check(seed, METHODS[method] | table)


@pytest.mark.parametrize("method", ["auto", "auto for numbers"])
def test_auto_on_its_largest_table_with_many_unknowns(method):
    for seed in range(SEEDS):
        check(seed, METHODS[method] | {"rows": 20, "attributes": 3, "continuous": seed % 3, "unknowns": 14})


def table_of(classes, **columns):
    return [
        {name: cells[row % len(cells)] for name, cells in columns.items()} | {"c": label}
        for row, label in enumerate(classes)
    ]


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"rows": 21}, "more than 20 rows"),
        ({"method": "id3", "disagree": "auto", "rows": 21}, "more than 20 rows"),
        ({"data": table_of("pq" * 11, a="uvw")}, "more than 20 rows"),
        ({"data": table_of("pqr" * 3, a="uv")}, "more than two classes"),
        ({"data": table_of("pq" * 5, a="uvw", id="abcdefghij")}, "an id"),
        ({"data": table_of("pq" * 10, a=[*"abcdeghijk", *"z" * 10])}, "rare values"),
    ],
)
def test_auto_refuses_a_table_that_its_rules_do_not_cover(asked, cause):
    with pytest.raises(dtree.DtreeError, match=f"{REFUSAL} .*{cause}.*; method cart can"):
        dtree.exercise(**{"method": "auto"} | asked)


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_each_option(options):
    methods = [method for method in METHODS.values() if fits(method, options)]
    assert methods
    for method in methods:
        for seed in range(SEEDS):
            check(seed, method | TABLES[seed % len(TABLES)] | options)


def test_surrogates_are_not_set_as_an_exercise():
    with pytest.raises(dtree.DtreeError, match="surrogates cannot be found by hand"):
        dtree.exercise(method="cart", missing="surrogate", unknowns=2)

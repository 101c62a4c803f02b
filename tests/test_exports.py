"""Exported Python and Hy give predict's answers on every row, and rules say the same in words."""

import ast
import csv
import math
import random
import re
from datetime import UTC, datetime
from types import ModuleType

import hy
import pytest
from helpers import CASES, METHODS
from old_models import OLD_MODELS, recorded
from routes import LEARNERS, gappy, learned, with_surrogates
from trees import ODD, answers, chain, fork, made, near, one_class_each, random_rows, random_tree

import dtree
from dtree.data.dataset import Attribute, Reading
from dtree.model.node import SHARED, cut_test, leaf, value_test
from dtree.model.node import Test as Question


def module_of(tree, format):
    module = ModuleType("exported")
    if format == "hy":
        hy.eval(hy.read_many(tree.export("hy")), module=module, globals=vars(module))
    else:
        exec(tree.export("python"), vars(module))
    return module


def by_python(tree, rows):
    return list(map(module_of(tree, "python").predict, rows))


def by_hy(tree, rows):
    return list(map(module_of(tree, "hy").predict, rows))


def agree(tree, rows, runners=(by_python,)):
    expected = tree.predict(rows)
    for run in runners:
        assert run(tree, rows) == expected, run.__name__
    return expected


ALL = (by_python, by_hy)


def check(tree, format, cells, coded):
    module = module_of(tree, format)
    for row, numbers in zip(cells, coded, strict=True):
        found = module.predict(row)
        chance = [] if tree.regresses else [module.predict_proba(row)[found]]
        assert (found, *chance, module.leaf_number(row)) == near(answers(tree, numbers))


def text_rows(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def holed(rows, seed, holes=(None, "?", "", math.nan)):
    """`rows`, and then each again with a third of its cells unknown."""
    rng = random.Random(seed)
    return rows + [
        {name: rng.choice(holes) if rng.random() < 0.33 else cell for name, cell in r.items()} for r in rows
    ]


@pytest.mark.parametrize(
    "format, seeds, depth", [("python", 60, 3), ("python", 3, 7), ("hy", 3, 3), ("hy", 1, 5)]
)
def test_random_trees_on_columns_of_every_type(format, seeds, depth):
    cells, coded = random_rows(1, 60)
    for seed in range(seeds):
        check(random_tree(seed, depth), format, cells, coded)
        check(with_surrogates(random_tree(seed, depth), seed), format, cells, coded)


@pytest.mark.parametrize("target", ["kind", "price"])
@pytest.mark.parametrize("options", LEARNERS[:2], ids=str)
@pytest.mark.parametrize("format", ["python", "hy"])
def test_learned_surrogates_and_unseen_values(format, options, target):
    tree = learned(target, options)
    assert any(visit.node.test.surrogates for visit in tree.visits())
    cells, coded = gappy(tree)
    check(tree, format, cells, coded)
    lacking = [{name: cell for name, cell in row.items() if cell is not None} for row in cells]
    check(tree, format, lacking, coded)


@pytest.mark.parametrize("path", OLD_MODELS, ids=lambda path: path.stem)
@pytest.mark.parametrize("format", ["python", "hy"])
def test_models_of_formats_1_and_2_give_their_recorded_answers(format, path):
    tree = dtree.load(path)
    module = module_of(tree, format)
    assert [
        (module.predict(row), *(() if tree.regresses else module.predict_proba(row).values()))
        for row in text_rows(path.with_suffix(".query.csv"))
    ] == recorded(path)


@pytest.mark.parametrize("format", ["python", "hy"])
def test_times_may_be_text_or_have_a_zone(format):
    kinds = {"date": 19783, "datetime": 1709285400, "time": 34200, "duration": 90000}
    node = leaf([1, 0])
    for place, cut in enumerate(kinds.values()):
        node = fork(cut_test(place, cut, 0), node, leaf([0, 1]))
    predict = module_of(
        made([Attribute(kind, kind=kind) for kind in kinds], ["low", "high"], node), format
    ).predict
    pairs = [
        ("date", "2024-03-01 23:00", "2024-03-02"),
        ("datetime", "2024-03-01T10:30+01:00", datetime(2024, 3, 1, 9, 31, tzinfo=UTC)),
        ("time", "09:30", "09:30:01"),
        ("duration", "1 day 01:00:00", "25:00:01"),
    ]
    assert [predict({kind: cell}) for kind, *cells in pairs for cell in cells] == ["low", "high"] * 4
    with pytest.raises(ValueError, match="'date' holds 'soon'"):
        predict({"date": "soon"})


@pytest.mark.parametrize("run", ALL)
def test_booleans_and_column_names_match_as_in_predict(run):
    tree = dtree.learn(dtree.read(CASES / "flags.csv"), method="id3")
    assert run(tree, text_rows(CASES / "flags.query.csv")) == ["in", "out"] * 3
    assert run(tree, [{" MEMBER ": False}, {"Member": True, "member": 0}]) == ["out", "out"]


@pytest.mark.parametrize("run", ALL)
def test_dates_and_ones_and_zeros_are_read_as_in_predict(run):
    tree = dtree.learn(dtree.read(CASES / "dates.csv"))
    assert run(tree, text_rows(CASES / "dates.query.csv")) == ["old", "old", "new"]
    tree = made([Attribute("x")], "ab", fork(cut_test(0, 0.5, SHARED), leaf([1, 0]), leaf([0, 1])))
    assert agree(tree, [{"x": cell} for cell in ("no", "TRUE", False, "y")], [run]) == list("abab")


def test_the_random_rows_are_coded_as_predict_codes_them():
    cells, coded = random_rows(1, 60)
    for tree in map(random_tree, range(12)):
        found = [answers(tree, row) for row in tree.conform(cells).rows()]
        assert found == [answers(tree, row) for row in coded]


def test_a_small_tree_reads_as_its_tests():
    inner = fork(Question(1, 2, math.nan, [0, 1, 2], [0, 1, 0], 1), leaf([0, 3]), leaf([4, 1]))
    attributes = [Attribute("x"), Attribute("c", ("r", "g", "b", "secret"))]
    tree = made(attributes, ["no", "yes"], fork(cut_test(0, 2.5, SHARED), leaf([2, 0]), inner))
    python, lisp = tree.export("python"), tree.export("hy")
    assert 'if row["c"] in ["r", "b"]:\n        return leaf_2\n' in python
    assert 'leaf_2 = Leaf(2, "yes", [0.0, 1.0])' in python
    assert '(when (> (get row "x") 2.5)\n    (return node_5))\n  [[leaf_1 0.2] [node_5 0.8]])' in lisp
    assert "secret" not in python + lisp + tree.export("sql")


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
        ALL if seed == 0 and method == "id3" else ALL[:1],
    )


TRAPS = """unseen-value blanks blank-is-signal adjacent-floats tiny-scale odd-characters column-order
    integer-codes xor zero-split-info single-class tie threshold-convention id-column none-and-spaces
    churn exponent-code"""


@pytest.mark.parametrize(
    "path", [CASES / f"{name}.csv" for name in TRAPS.split()], ids=lambda path: path.stem
)
def test_the_known_traps(path):
    tree = dtree.learn(dtree.read(path), method="c45" if path.stem == "churn" else "handout")
    agree(tree, holed(text_rows(path)[:100], 2))
    for query in CASES.glob(f"{path.stem}.query.csv"):
        agree(tree, text_rows(query))


def test_a_chain_of_1199_tests():
    tree = chain(1199)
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
        ([1, 1 + 4e-6, 1 + 8e-6], 1e-6, "c"),
    ],
)
def test_a_later_class_needs_a_clear_lead(tally, epsilon, winner):
    leaves = [leaf([weight * (label == place) for label in range(3)]) for place, weight in enumerate(tally)]
    tree = made(
        [Attribute("v", tuple("pqr"))], "abc", fork(value_test(0, [0, 1, 2], False), *leaves), epsilon=epsilon
    )
    assert agree(tree, [{"v": None}, {"v": "new"}]) == [winner, winner]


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
    for run, row in [(by_hy, rows[0]), *((by_python, row) for row in rows)]:
        with pytest.raises(ValueError, match="'dose' holds"):
            run(tree, [row])


def test_text_stays_text():
    name = "".join(ODD)
    assert agree(one_class_each(name, ODD), [{name: value} for value in ODD], ALL) == ODD


def test_a_lone_leaf():
    tree = dtree.learn(dtree.read(CASES / "single-class.csv"), method="c45")
    assert set(agree(tree, text_rows(CASES / "single-class.csv"), ALL)) == {"yes"}


def test_python_imports_only_the_standard_library():
    body = ast.parse(one_class_each("v", "pq").export("python")).body
    imports = [ast.unparse(line) for line in body if isinstance(line, ast.Import | ast.ImportFrom)]
    assert imports == [
        "import math",
        "import re",
        "from collections import namedtuple",
        "from decimal import Decimal",
        "from unicodedata import normalize",
    ]


@pytest.mark.parametrize("seed", range(8))
def test_the_python_that_is_derived_from_hy_reads_as_if_written_by_hand(seed):
    text = random_tree(seed, 2).export("python")
    runtime = text[text.index("def predict(") :]
    assert max(map(len, runtime.splitlines())) <= 120
    assert not re.search(r"hy_|hyx|\bhy\b|if True|= None\n|(?<!\w)'", runtime)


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
        ("pq", "python", {"plain": True}, "it is for sql"),
        ("pq", "sql", {"table": ""}, "name of the table"),
        ("pq", "sql", {"dialect": "postgres"}, "did you mean 'postgresql'"),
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

"""Records, frames and arrays; rows for a model to predict; id-like columns."""

import io
import sys
from datetime import date
from math import inf, nan

import hy
import numpy as np
import pandas as pd
import polars as pl
import pytest
from test_read_csv import CASES, rows, saved
from test_read_formats import ARFF

from dtree import DtreeError, evaluate, learn, read
from dtree.data.dataset import Attribute
from dtree.data.ids import id_columns
from dtree.readers.read import conform, raw_table
from dtree.readers.table import cell_list
from dtree.sklearn import DTreeClassifier, classes_of, examples_of

COLUMNS = {
    "tint": ["red", None, "blue", "red"],
    "kg": [1.5, 2.0, None, 4.0],
    "ripe": [True, False, None, True],
    "route": [20, 10, 20, 30],
    "late": [1, 0, 0, 1],
}
ROWS = list(zip(*COLUMNS.values(), strict=True))
MODEL = [Attribute("tint", ("red", "10", "true")), Attribute("kg")]
SOURCES = {
    "columns": lambda: COLUMNS,
    "dicts": lambda: [{k: v for k, v in zip(COLUMNS, row, strict=True) if v is not None} for row in ROWS],
    "numpy scalars": lambda: COLUMNS | {"route": np.array(COLUMNS["route"]), "kg": [1.5, 2, nan, 4]},
    "pandas": lambda: pd.DataFrame(COLUMNS),
    "pandas objects": lambda: pd.DataFrame(COLUMNS, dtype=object),
    "pandas nullable": lambda: pd.DataFrame(COLUMNS).convert_dtypes(),
    "pandas arrow": lambda: pd.DataFrame(COLUMNS).convert_dtypes(dtype_backend="pyarrow"),
    "polars": lambda: pl.DataFrame(COLUMNS),
    "polars categories": lambda: pl.DataFrame(COLUMNS).cast({"tint": pl.Categorical}),
}


def values(data):
    return [row[:-1] for row in rows(data)]


@pytest.mark.parametrize("name", SOURCES)
def test_python_values_keep_their_types(name):
    data = read(SOURCES[name](), nominal="route")
    assert repr([*data.attributes, data.target]) == repr(
        [
            Attribute("tint", ("red", "blue")),
            Attribute("kg"),
            Attribute("ripe", (True, False)),
            Attribute("route", (20, 10, 30)),
            Attribute("late", (1, 0)),
        ]
    )
    assert rows(data) == rows(conform(SOURCES[name](), data.attributes, data.target)) == ROWS


def test_categories_keep_their_declared_order():
    order = ["blue", "unused", "red"]
    data = read(pd.DataFrame(COLUMNS).astype({"tint": pd.CategoricalDtype(order)}))
    assert (data.attributes[0].values, rows(data)) == (tuple(order), ROWS)


@pytest.mark.parametrize(
    "source, message",
    [
        ([], "no rows"),
        (7, "cannot read 7"),
        ({"a": [1, 2], "c": [1]}, "'c' has 1 value"),
        ([[1, 2], [1]], "row 2: this row has 1 value"),
        ([{"a": 1, "c": 1}, "a"], "row 2: rows must all be"),
        ([{"a": [1], "c": 1}], "'a' holds lists"),
        (pl.DataFrame({"a": [[1]], "c": [1]}), "'a' holds lists"),
        (pd.DataFrame({"a": [1, inf], "c": [1, 2]}), "row 2: 'a' is infinite"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), "more than one column"),
        (np.zeros(3), "shape"),
        (np.zeros((3, 0)), "no columns"),
        ([{}], "no columns"),
        (io.StringIO("a,c\n1,2\n"), "give a path"),
        (pd.DataFrame(COLUMNS).to_dict(), "'tint' is a dict, but a column must be a list"),
        ({"a": {1, 2}, "c": [1, 2]}, "'a' is a set"),
        (pd.DataFrame({"a": pd.Categorical([(1, 2)]), "c": [1]}), "'a' holds lists"),
    ],
)
def test_refusals(source, message):
    with pytest.raises(DtreeError, match=message):
        read(source)


def from_arrays(X, y, weights=None, **parameters):
    target = Attribute("y", (0, 1, 2))
    return examples_of(DTreeClassifier(**parameters), X, np.array(y), weights, None, target)


def test_an_estimator_drops_weightless_rows_before_it_orders_values():
    frame = pd.DataFrame(COLUMNS).drop(columns="late")
    for X in [frame, pl.from_pandas(frame), frame.to_numpy()]:
        data = from_arrays(X, [2, 1, 0, 1], [0, 1, 2, 3], nominal=[3])
        assert [a.values for a in data.attributes] == [("blue", "red"), None, (False, True), (10, 20, 30)]
        assert (list(data.classes), list(data.weights)) == ([1, 0, 1], [1, 2, 3])
    with pytest.raises(ValueError, match="Negative values .*sample_weight"):
        from_arrays(frame, [0, 0, 0, 0], [1, -1, 1, 1])


def test_an_array_of_floats_is_not_copied():
    X = np.arange(6.0).reshape(3, 2)
    data = from_arrays(X, [0, 1, 0])
    assert data.names == ["x0", "x1"]
    assert all(np.shares_memory(X, column) for column in data.columns + conform(X, data.attributes).columns)


@pytest.mark.parametrize(
    "cell, value",
    [
        ("red", "red"),
        (" red ", "red"),
        (10, "10"),
        (10.0, "10"),
        ("10.0", "10"),
        (True, "true"),
        ("new", "new"),
    ]
    + [(blank, None) for blank in [None, nan, "?", "", pd.NA]],
)
def test_values_match_across_types_in_one_row_or_many(cell, value):
    for count in [1, 2]:
        for row in [{"kg": 2, "other": 0, "tint": cell}, (cell, "2")]:
            data = conform([row] * count, MODEL)
            assert rows(data) == [(value, 2, None)] * count
            assert data.attributes[0].values == MODEL[0].values + (("new",) if cell is value == "new" else ())


def test_rows_without_names_match_by_position(tmp_path):
    sources = [
        hy.read("((red 2) (10 ?))"),
        np.array([["red", 2], [10, None]], object),
        saved(tmp_path, "red,2\n10,?\n", "a.data"),
        saved(tmp_path, "red,2,yes\n10,?,no\n", "b.data"),
        saved(tmp_path, "((red 2) (10 ?))", "c.scm"),
        saved(tmp_path, "((1 yes (red 2)) (2 no (10 ?)))", "d.scm"),
    ]
    for source in sources:
        assert values(conform(source, MODEL)) == [("red", 2), ("10", None)]


def test_a_file_with_no_header_matches_the_columns_that_were_learned_from(tmp_path):
    path = saved(tmp_path, "yes,7,red\nno,8,blue\n", "a.data")
    data = read(path, 1, ignore=2)
    assert rows(conform(path, data.attributes, data.target)) == [("red", "yes"), ("blue", "no")]


def test_query_files(tmp_path):
    for name, expected in [("column-order", [("up", "down"), ("down", "up")]), ("blanks", [(None,)])]:
        model = read(CASES / f"{name}.csv").attributes
        assert values(conform(CASES / f"{name}.query.csv", model)) == expected
    shops = read(CASES / "odd-characters.csv").attributes
    assert values(conform(saved(tmp_path, "shop name\n青 茶\n"), shops)) == [("青 茶",)]


def test_the_training_marks_for_unknown_apply():
    assert values(conform([["NA", 1], ["-", 1]], MODEL)) == [(None, 1), ("-", 1)]
    assert values(conform([["NA", -9]], MODEL, unknown=("NA", "-9"))) == [(None, None)]


def test_a_question_mark_is_a_value_only_where_arff_quotes_it(tmp_path):
    path = saved(tmp_path, ARFF, "a.arff")
    data = read(path)
    assert rows(conform(path, data.attributes, data.target)) == rows(data)
    assert values(conform([{"mark": "?"}], data.attributes[:1])) == [(None,)]


def test_a_data_set_is_recoded():
    data = read(pd.DataFrame(COLUMNS))
    assert conform(data, data.attributes, data.target) is data
    other = conform(data, MODEL, Attribute("late", ("0", "1")))
    assert rows(other) == [("red", 1.5, "1"), (None, 2, "0"), ("blue", None, "0"), ("red", 4, "1")]
    assert other.attributes[0].values == ("red", "10", "true", "blue")


@pytest.mark.parametrize(
    "source, target, message",
    [
        ([{"tint": "red"}], None, "no column 'kg'"),
        ([{"tint": "red", "kg": 1}], Attribute("late", (0,)), "no column 'late'"),
        ([["red", 1], ["red", "heavy"]], None, "row 2: 'kg' holds 'heavy'"),
        ([["red", inf]], None, "infinite"),
        ([["red"]], None, "rows have 1 value, but the model needs 2"),
        (["red", 1], None, "rows must all be"),
    ],
)
def test_rows_that_do_not_fit_the_model(source, target, message):
    with pytest.raises(DtreeError, match=message):
        conform(source, MODEL, target)


def test_standard_input_is_read_once_for_both_uses(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"kg,who,tint\n1.50,Al,red\n")))
    table = raw_table("-", MODEL)
    assert table.names == ["kg", "who", "tint"]
    assert [cell_list(field.column) for field in table.fields] == [["1.50"], ["Al"], ["red"]]
    assert values(conform(table, MODEL)) == [("red", 1.5)]


def ids(source, target=None):
    data = read(source, target, quiet=True)
    return [data.names[at] for at in id_columns(data)]


def test_ids_of_the_cases():
    found = {path.stem: ids(path) for path in CASES.glob("*.csv") if "query" not in path.name}
    assert {name: names for name, names in found.items() if names} == {
        "blank-name": ["age"],  # a stray word makes each age a value of its own
        "churn": ["customer id"],
        "sorted-index": ["c1"],
        "id-column": ["ticket"],
    }


def test_ids_of_the_public_sets(shared):
    assert ids(shared / "data/csv/titanic.csv", "Survived") == ["PassengerId", "Name", "Ticket"]
    assert ids(shared / "data/arff/splice.arff") == ["Instance_name"]
    assert ids(shared / "data/textbook/watermelon-3.0.csv") == ["编号"]
    for name in ["autos", "credit-g", "glass", "weather.numeric"]:
        assert ids(shared / f"data/arff/{name}.arff") == []


@pytest.mark.parametrize("make", [dict, pd.DataFrame])
def test_measurements_are_not_ids(make):
    def first_is_id(name, cells):
        return ids(make({name: list(cells), "b": [1, 2] * 20, "c": [0, 1] * 20})) == [name]

    assert first_is_id("case", range(1, 41)) and first_is_id("user_id", range(900, 100, -20))
    assert not first_is_id("age", range(1, 41))
    assert not first_is_id("paid", range(900, 100, -20))
    assert not first_is_id("shop_id", [1, 2, 3, 4] * 10)


@pytest.mark.parametrize("dtype", ["f8", "f4", "i8", "U3", object])
def test_a_long_array_has_the_rows_that_its_lists_have(dtype):
    X = np.random.default_rng(0).integers(0, 90, (20_001, 3)).astype(dtype)
    assert rows(read(X, quiet=True)) == rows(read(X.tolist(), quiet=True))


@pytest.mark.parametrize("count", [1, 3, 700, 5000])
def test_words_that_share_a_hash_or_differ_only_in_address_are_told_right(count):
    words = np.array([f"w{n % count}" for n in np.random.default_rng(0).permutation(5000)])
    shared = np.array(["ab", "".join("ab"), None, nan, "c"], object)[np.arange(5000) % 5]
    data = read(pd.DataFrame({"shared": pd.Series(shared, dtype=object), "y": 1}), quiet=True)
    assert data.attributes[0].values == ("ab", "c")
    assert values(data) == [("ab",), ("ab",), (None,), (None,), ("c",)] * 1000
    assert values(read(np.c_[words, ["k"] * 5000], quiet=True)) == [(word,) for word in words]


LABELS = {
    "list": list,
    "text": np.array,
    "objects": lambda y: np.array(y, object),
    "pandas": lambda y: pd.Series(y, range(len(y), 0, -1)),
    "pandas categories": lambda y: pd.Series(y, dtype=pd.CategoricalDtype(["z", "c", "b", "a"])),
    "pandas index": pd.Index,
    "polars": pl.Series,
    "polars categories": lambda y: pl.Series(y, dtype=pl.Categorical),
}


@pytest.mark.parametrize("name", LABELS)
def test_classes_of_any_type_are_sorted(name):
    classes, codes = classes_of(LABELS[name](["b", "c", "a", "b"] * 300))
    assert (classes.tolist(), codes.tolist()) == (["a", "b", "c"], [1, 2, 0, 1] * 300)
    if name != "text":
        with pytest.raises(DtreeError, match="NaN or None"):
            classes_of(LABELS[name](["b", None, "a"]))


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame])
def test_a_column_in_place_of_its_name_is_refused(make):
    frame = make({"g": list("aabb"), "x": [1, 2, 3, 4], "y": list("pqpq")})
    with pytest.raises(DtreeError, match="for target, give the column's name, and not a Series$"):
        read(frame, frame["y"])
    with pytest.raises(DtreeError, match="name, and not a Series$"):
        evaluate(frame, group=frame["g"])


def test_predicting_takes_the_option_that_its_error_asks_for():
    tree = learn({"day": [date(2024, 1, 1), date(2024, 6, 1)], "y": ["early", "late"]}, method="id3")
    row = {"day": "01/05/2024"}
    with pytest.raises(DtreeError, match='date_order="dmy"'):
        tree.predict([row])
    assert tree.predict([row], date_order="dmy") == ["late"]
    assert tree.predict_proba([row], date_order="mdy") == [{"early": 1, "late": 0}]
    assert tree.why(row, date_order="mdy").prediction == "early"

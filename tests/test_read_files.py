"""What analysts have: Parquet, Feather, workbooks, odd types, and doubts that are errors."""

import csv
import io
import json
import random
import subprocess
import sys
import uuid
from datetime import date, datetime, time, timedelta
from decimal import Decimal

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import xlsxwriter
from helpers import CASES
from pyarrow import parquet
from test_read_csv import CLEAN, ROWS, rows, saved

import dtree
from dtree import DtreeError, read
from dtree.cli.main import run
from dtree.data.kinds import cut_value

FRAME = pd.DataFrame(ROWS, columns=["city", "kg", "sold"])


def first_column(data):
    """As the dates, times or levels that it stands for."""
    return [cut_value(data.attributes[0], number) for number in data.columns[0]]


def test_the_index_that_pandas_saved_is_not_the_target(tmp_path, caplog):
    data = read(CASES / "pandas-index.parquet")
    assert (data.names, data.target.name) == (["age"], "churn") and "index that pandas saved" in caplog.text
    FRAME.set_index("city").to_parquet(tmp_path / "named.parquet")
    assert rows(read(tmp_path / "named.parquet")) == ROWS
    assert rows(read(pa.Table.from_pandas(FRAME.set_axis([7, 3, 5])))) == ROWS


def test_periods_are_dates_as_in_the_frame(tmp_path):
    data = read(CASES / "period.parquet")
    assert first_column(data)[:2] == [date(2020, 1, 1), date(2020, 2, 1)]
    assert rows(data) == rows(read(pd.read_parquet(CASES / "period.parquet")))
    assert "month <= 2022-06-" in repr(dtree.learn(data))
    pd.read_parquet(CASES / "period.parquet").set_index("month").to_parquet(tmp_path / "index.parquet")
    assert rows(read(tmp_path / "index.parquet")) == rows(data)


LISTS = CASES / "list-column.parquet"
WITH_LISTS = {
    "file": lambda: LISTS,
    "pandas": lambda: pd.read_parquet(LISTS),
    "pandas arrow": lambda: pd.read_parquet(LISTS, dtype_backend="pyarrow"),
    "polars": lambda: pl.read_parquet(LISTS),
    "dicts": lambda: parquet.read_table(LISTS).to_pylist(),
    "complex": lambda: pd.read_parquet(LISTS).assign(tags=1j),
}


@pytest.mark.parametrize("name", WITH_LISTS)
def test_a_column_that_is_not_used_is_not_judged(name):
    source, plain = WITH_LISTS[name](), pd.read_parquet(LISTS, columns=["age", "churn"])
    with pytest.raises(DtreeError, match="column 'tags' holds (lists|complex)"):
        read(source)
    data = read(source, ignore="tags")
    assert rows(data) == rows(read(plain))
    tree = dtree.learn(data)
    assert tree.predict(source) == tree.predict(plain)
    with pytest.raises(DtreeError, match="column 'tags' holds"):
        dtree.learn({"tags": ["a", "b"], "y": ["p", "q"]}, method="id3").predict(source)


def test_predict_writes_a_column_of_lists_as_text(tmp_path, capsys):
    dtree.learn(read(LISTS, ignore="tags")).save(tmp_path / "model.json")
    run(["predict", str(tmp_path / "model.json"), str(LISTS)])
    assert list(csv.reader(io.StringIO(capsys.readouterr().out)))[1][:3] == ["['a']", "47", "no"]


@pytest.mark.parametrize("name", ["a.parq", "a.feather", "a.arrow"])
@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_other_suffixes(tmp_path, name, library):
    frame, form = (FRAME, "to_") if library == "pandas" else (pl.from_pandas(FRAME), "write_")
    getattr(frame, form + ("parquet" if "parq" in name else "feather" if form == "to_" else "ipc"))(
        tmp_path / name
    )
    assert rows(read(tmp_path / name)) == ROWS
    with pytest.raises(DtreeError, match="no sound (Parquet|Feather)"):
        read(saved(tmp_path, CLEAN, name))


@pytest.mark.parametrize("key", ["city", "sold"])
def test_a_partitioned_folder_keeps_its_order_of_columns(tmp_path, key):
    FRAME.to_parquet(tmp_path / "parcels", partition_cols=[key])
    (tmp_path / "parcels" / "_SUCCESS").touch()
    assert set(rows(read(tmp_path / "parcels"))) == set(ROWS)


def test_the_parts_of_a_folder_may_differ(tmp_path):
    for year, columns in [(2023, {"kg": [1], "y": ["a"]}), (2024, {"kg": [2.5], "new": ["n"], "y": ["b"]})]:
        (tmp_path / f"year={year}").mkdir()
        parquet.write_table(pa.table(columns), tmp_path / f"year={year}" / "part.parquet")
    data = read(tmp_path)
    assert data.target.name == "y"
    found = {name: [row[at] for row in rows(data)] for at, name in enumerate(data.names)}
    assert found == {"year": [2023, 2024], "kg": [1, 2.5], "new": [None, "n"]}


def workbook(path, **sheets):
    forms = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm", time: "hh:mm", timedelta: "[h]:mm"}
    with xlsxwriter.Workbook(path) as book:
        for name, table in sheets.items():
            sheet = book.add_worksheet(name)
            for line, row in enumerate(table):
                for at, cell in enumerate(row):
                    sheet.write(
                        line, at, cell, book.add_format({"num_format": forms.get(type(cell), "General")})
                    )
    return path


def test_a_sheet_is_read_as_its_csv_would_be(tmp_path, caplog, capsys):
    table = [["Parcels"], [], list(FRAME), *ROWS, ["Total", 1198.25]]
    path = workbook(
        tmp_path / "a.xlsx", parcels=table, other=[[], [None, "n", "y"], [None, 1.234, 0], [None, 950, 1]]
    )
    assert rows(read(path)) == ROWS
    assert "takes another sheet: other" in caplog.text and "Line 7, 'Total 1198.25'" in caplog.text
    assert rows(read(path, sheet="other")) == rows(read(path, sheet="other", decimal=","))
    assert rows(read(path, sheet="other")) == [(1.234, "0"), (950, "1")]
    with pytest.raises(DtreeError, match="a.xlsx: there is no sheet 'Other'; did you mean 'other'"):
        read(path, sheet="Other")
    with pytest.raises(DtreeError, match="sheet is for a workbook"):
        read(saved(tmp_path, CLEAN), sheet="other")
    run(["learn", str(path), "--sheet", "other", "--method", "cart", "--save", str(tmp_path / "m")])
    run(["predict", str(tmp_path / "m"), str(path), "--sheet", "other"])
    assert capsys.readouterr().out.split()[-2] == "1.234,0,0,1,0"


@pytest.mark.parametrize(
    "cells",
    [
        [date(2024, 2, 1), date(2024, 1, 2)],
        [datetime(2024, 2, 1), datetime(2024, 1, 2, 9, 30)],
        [time(9, 30), time(17)],
        [timedelta(hours=36), timedelta(minutes=5)],
    ],
)
def test_a_workbook_keeps_its_dates_and_times(tmp_path, cells):
    path = workbook(tmp_path / "a.xlsx", only=[["when", "y"], *zip(cells, "pq", strict=True)])
    assert first_column(read(path)) == cells


def test_a_workbook_may_keep_numbers_as_text_or_start_with_a_cover(tmp_path):
    path = workbook(tmp_path / "a.xlsx", cover=[["Read me"]], data=[["kg", "y"], ["1.200,5", "p"], [3, "q"]])
    assert rows(read(path, sheet="data")) == [(1200.5, "p"), (3, "q")]
    with pytest.raises(DtreeError, match="'cover' holds no table. sheet takes another sheet: data"):
        read(path)


def test_one_decimal_comma_among_points_is_a_stray(tmp_path):
    with pytest.raises(DtreeError, match="line 32: 'x' holds '7,5', among numbers"):
        read(saved(tmp_path, "x;y\n" + "".join(f"{n}.25;p\n" for n in range(30)) + "7,5;q\n"))


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    for module, name, extra in [("python_calamine", "a.xlsx", "excel"), ("pyarrow", "a.feather", "parquet")]:
        monkeypatch.setitem(sys.modules, module, None)
        with pytest.raises(DtreeError, match=rf"install dtree-hy\[{extra}\]"):
            read(saved(tmp_path, "", name))


def test_categories_keep_their_order(tmp_path):
    levels, cells = ["s", "m", "l", "xl"], ["l", "s", "m"]
    enum = pl.DataFrame({"size": pl.Series(cells, dtype=pl.Enum(levels)), "y": list("pqq")})
    coded = pa.DictionaryArray.from_arrays([2, 0, 1], levels, ordered=True)
    arrow = pd.DataFrame({"size": pd.arrays.ArrowExtensionArray(coded), "y": list("pqq")})
    enum.write_ipc(tmp_path / "enum.feather")
    enum.write_parquet(tmp_path / "enum.parquet")
    for source in [enum, arrow, tmp_path / "enum.feather", tmp_path / "enum.parquet"]:
        data = read(source)
        assert (data.attributes[0].levels[:3], first_column(data)) == (("s", "m", "l"), cells)


KEYS = [uuid.UUID(int=1), uuid.UUID(int=2)]
ODD = {
    "decimal32": (pa.array([Decimal("1.5"), None], pa.decimal32(4, 1)), [1.5, None]),
    "uuid": (pa.array([key.bytes for key in KEYS], pa.uuid()), KEYS),
    "bool8": (pa.array([1, 0], pa.int8()).cast(pa.bool8()), [True, False]),
    "half": (pa.array([1.5, None]).cast(pa.float16()), [1.5, None]),
    "view": (pa.array(["a", None], pa.string_view()), ["a", None]),
    "null": (pa.nulls(2), [None, None]),
}


@pytest.mark.parametrize("name", ODD)
def test_odd_types_of_arrow(name):
    table = pa.table({"x": ODD[name][0], "y": ["p", "q"]})
    for source in [table, table.to_pandas(types_mapper=pd.ArrowDtype)]:
        assert [row[0] for row in rows(read(source))] == ODD[name][1]


def test_integers_of_128_bits():
    frame = pl.DataFrame({"x": pl.Series([1, 2**100], dtype=pl.Int128), "y": ["p", "q"]})
    assert rows(read(frame)) == [(1, "p"), (2**100, "q")] and rows(read(frame[:1])) == [(1, "p")]


def test_old_months_are_dates():
    assert first_column(read(CASES / "months-before-1900.csv"))[:2] == [date(1895, 1, 1), date(1895, 2, 1)]


def arff(folder, pattern, cell):
    text = f"@relation r\n@attribute x date \"{pattern}\"\n@attribute y {{p}}\n@data\n'{cell}',p\n"
    return saved(folder, text, "a.arff")


@pytest.mark.parametrize(
    "pattern, cell, meant",
    [
        ("yyyy-MM-dd'T'HH:mm:ssXXX", "2024-03-01T09:30:00+01:00", datetime(2024, 3, 1, 8, 30)),
        ("EEE, d MMMM yy", "Fri, 3 March 67", date(1967, 3, 3)),
        ("ddMMyyyy", "01022024", date(2024, 2, 1)),
        ("MM/yyyy", "02/2024", date(2024, 2, 1)),
        ("yyyy", "1999", date(1999, 1, 1)),
        ("hh.mm a", "09.30 PM", time(21, 30)),
    ],
)
def test_an_arff_pattern_is_followed(tmp_path, pattern, cell, meant):
    assert first_column(read(arff(tmp_path, pattern, cell))) == [meant]


def test_arff_dates_are_never_read_on_a_guess(tmp_path):
    assert first_column(read(CASES / "date-compact.arff"))[1] == datetime(2024, 1, 4, 9, 30)
    assert first_column(read(CASES / "date-day-month.arff"))[1] == date(2024, 1, 4)
    tree = dtree.learn(CASES / "date-day-month.arff", method="cart")
    assert tree.predict(CASES / "date-day-month.arff") == [
        row[-1] for row in rows(read(CASES / "date-day-month.arff"))
    ]
    for pattern, cell in [("yyyy-MM-dd", "01/02/2024"), ("yyyy-ww", "2024-05")]:
        with pytest.raises(DtreeError, match=f"line 5: 'x' holds '{cell}', .* the pattern '{pattern}'"):
            read(arff(tmp_path, pattern, cell))
        assert read(arff(tmp_path, pattern, cell), ignore="x").names == []


@pytest.mark.parametrize("size, at", [(40, 30), (6000, 5990)])
@pytest.mark.parametrize("cell", [lambda n: 50 + n / 8, lambda n: date(2001, 1, 1) + timedelta(n)])
def test_one_stray_word_does_not_cost_a_column(tmp_path, size, at, cell):
    cells = ["about 70" if n == at else cell(n) for n in range(size)]
    path = saved(tmp_path, "x,y\n" + "".join(f"{each},p\n" for each in cells))
    advice = '\'x\' holds \'about 70\', among .*unknown="about 70".*nominal="x" or ignore="x"'
    for source, place in [(path, f"line {at + 2}"), ({"x": cells, "y": ["p"] * size}, f"row {at + 1}")]:
        with pytest.raises(DtreeError, match=f"{place}: {advice}"):
            read(source, quiet=True)
        assert read(source, unknown="about 70").attributes[0].continuous
        assert not read(source, nominal="x").attributes[0].continuous


@pytest.mark.parametrize(
    "words, grouped",
    [
        ("", True),
        ("--ignore patient_id", True),
        ("--label patient_id", True),
        ("--ignore patient_id --group patient_id", True),
        ("--ignore patient_id --keep patient_id", False),
    ],
)
def test_an_ignored_id_still_groups_the_folds(tmp_path, capsys, words, grouped):
    chance = random.Random(1)
    visits = "".join(f"P{n},{chance.random()},{chance.choice('ab')}\n" * 4 for n in range(100))
    path = saved(tmp_path, "patient_id,height,y\n" + visits)
    run(["evaluate", str(path), "--method", "cart", "--folds", "4", "--format", "json", *words.split()])
    accuracy = json.loads(capsys.readouterr().out)["accuracy"]
    assert accuracy < 0.65 if grouped else accuracy > 0.9


@pytest.mark.parametrize("method, columns, size", [("c45", "ID,a", 1), ("id3", "ID,a", 2), ("id3", "a", 2)])
def test_a_validation_files_first_column_is_read_as_from_python(tmp_path, capsys, method, columns, size):
    path = saved(tmp_path, "ID,a,y\n" + "".join(f"{n},{n % 2},{'pq'[n > 12]}\n" for n in range(1, 21)))
    held = saved(tmp_path, f"{columns},y\n" + ("30," * ("ID" in columns) + "1,p\n") * 3, "held.csv")
    run(["learn", str(path), "--method", method, "--prune", "reduced-error", "--validation", str(held)])
    tree = dtree.learn(path, method=method, prune="reduced-error", validation=held)
    assert tree.leaves == size and capsys.readouterr().out.strip() == repr(tree)


def test_a_name_as_the_last_column_is_refused(tmp_path):
    path = saved(tmp_path, "x,y,name\n" + "".join(f"{n % 7},{n % 2},person {n}\n" for n in range(30_000)))
    with pytest.raises(DtreeError, match="30,000 values.*--target"):
        run(["learn", str(path)])
    assert read(path, "y").names == ["x", "name"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a shell and /dev/full")
@pytest.mark.parametrize(
    "rest, message",
    [("xor.csv >&-", "standard output is closed"), ("xor.csv >/dev/full", "No space"), ("- <&-", "no rows")],
)
def test_a_closed_or_full_stream_gets_one_line(rest, message):
    line = f'"$0" -m dtree learn {rest}'
    done = subprocess.run(["sh", "-c", line, sys.executable], cwd=CASES, capture_output=True, text=True)
    last = done.stderr.splitlines()[-1]
    assert done.returncode == 2 and last.startswith("dtree: ") and message in last


def test_a_target_with_no_name_is_no_class_if_it_is_a_number(tmp_path, caplog):
    examples = [[1.5, ["a"]], [2.5, ["b"]]]
    path = saved(tmp_path, "'(x) '((1.5 (a)) (2.5 (b)))", "a.scm")
    for tree in [dtree.learn(examples, ["x"], method="cart"), dtree.learn(path, method="cart")]:
        assert str(tree).startswith("Tree for target,")
    assert "the target is a number." in caplog.text and "each value of target" in caplog.text
    assert dtree.learn(examples, ["x"], method="cart", task="classify").target.name == "class"
    assert dtree.learn({"x": ["a", "b"], "class": [1.5, 2.5]}, method="cart").target.name == "class"
    read(saved(tmp_path, "'(x) '((yes (a)) (no (b)))", "b.scm"))
    assert "the classes are yes, no." in caplog.text


@pytest.mark.parametrize("text", ["x,z\n1,1\n,\n9,9\n,\n\n", 'x\n1\n""\n9\n'])
def test_a_row_of_empty_cells_keeps_its_place_among_predictions(text, tmp_path):
    tree = dtree.learn([{"x": x, "y": "low" if x < 7 else "high"} for x in range(10)], method="cart")
    (tmp_path / "rows.csv").write_text(text)
    assert tree.predict(tmp_path / "rows.csv") == ["low", "low", "high"]


def test_predicting_a_workbooks_cover_names_the_other_sheets(tmp_path):
    path = workbook(tmp_path / "a.xlsx", cover=[["Read me"], ["soon"]], data=[["x", "y"], [1, "p"], [3, "q"]])
    tree = dtree.learn(read(path, sheet="data"), method="id3")
    with pytest.raises(DtreeError, match="there is no column 'x'.* sheet takes another sheet: data"):
        tree.predict(path)
    assert tree.predict(path, sheet="data") == ["p", "q"]

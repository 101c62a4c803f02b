"""`dtree predict` words and quotes once what many rows share. Each row must still get its own answer."""

import csv
import io
import random
import re

import pyarrow
import pytest
from helpers import CASES, case
from pyarrow import parquet
from test_read_csv import saved
from test_read_large import THROUGH_ARROW, table

import dtree
from dtree.cli.main import run
from dtree.readers import read as reader


def predicted(capsys, tmp_path, tree, table):
    tree.save(tmp_path / "model.json")
    with open(tmp_path / "query.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(table)
    run(["predict", str(tmp_path / "model.json"), str(tmp_path / "query.csv"), "--why"])
    return list(csv.reader(io.StringIO(capsys.readouterr().out)))


@pytest.mark.parametrize("method", ["auto", "c45", "cart"])
def test_each_row_has_the_reasons_that_it_would_have_alone(capsys, tmp_path, method):
    tree = dtree.learn(case("churn", ignore="customer id"), method=method, max_depth=4)
    header, *rows = list(csv.reader((CASES / "churn.csv").read_text().splitlines()))[:80]
    rows += [[row[0], plan, plan, *row[3:]] for row in rows[:10] for plan in ["new", "newer", "?"]]
    _, *found = predicted(capsys, tmp_path, tree, [header, *rows])
    alone = [tree.why(dict(zip(header, row, strict=True))) for row in rows]
    without_numbers = [re.sub(r"is [\d.]+ \((.*?)\)", r"is \1", str(why.reasons[0])) for why in alone]
    assert [row[-1] for row in found] == without_numbers
    assert [row[len(header)] for row in found] == [why.prediction for why in alone]


def test_the_input_comes_back_whole_and_as_text(capsys, tmp_path):
    tree = dtree.learn(dtree.read({"x": [-1, 4], "y": ["a,b", "=c"]}, quiet=True), method="cart")
    table = [["x", "prediction", "prediction (input)"], ["-1", "=1+1", 'say "a",\nor not'], ["4", "p", "q"]]
    header, first, second = predicted(capsys, tmp_path, tree, table)
    assert header[:4] == ["x", "prediction (input)", "prediction (input) (input)", "prediction"]
    assert first[:6] == ["-1", "'=1+1", 'say "a",\nor not', "a,b", "1", "0"]
    assert second[:6] == ["4", "p", "q", "'=c", "0", "1"]


FORMULAS = {"formulas": (table(kg_250="=1+1", tint_5="@x", tint_6="-a"), {"unknown": ["=1+1"]})}


@pytest.mark.parametrize("name", [*THROUGH_ARROW, *FORMULAS])
def test_a_large_file_comes_back_as_a_small_one_does(capsys, tmp_path, monkeypatch, name):
    content, options = (THROUGH_ARROW | FORMULAS)[name]
    path, model = saved(tmp_path, content), tmp_path / "model.json"
    dtree.learn(dtree.read(saved(tmp_path, table(), "train.csv"), ignore="kg"), method="cart").save(model)
    words = ["predict", str(model), str(path), "--encoding", options.get("encoding", "")]
    if name == "bom":
        path.write_bytes("n,kg,tint,late\n".encode("utf-8-sig") + content[3:])
    run(words)
    small = capsys.readouterr().out
    monkeypatch.setattr(reader, "LARGE", 0)
    run(words)
    assert capsys.readouterr().out == small and small.count("\n") == 301
    assert name != "formulas" or all(cell in small for cell in [",'=1+1,", ",'@x,", ",'-a,"])


def test_parquet_numbers_come_back_as_python_writes_them(capsys, tmp_path):
    rng = random.Random(0)
    floats = [rng.choice([1, -1]) * rng.random() * 10 ** rng.randint(-9, 20) for _ in range(500)]
    columns = {"x": [*floats, 0.0, 3.0, 1e-4, None], "n": [*range(503), None], "word": ["=a", None] * 252}
    parquet.write_table(pyarrow.table(columns), tmp_path / "rows.parquet")
    dtree.learn({"n": [1, 9], "y": ["a", "b"]}, method="cart").save(tmp_path / "model.json")
    run(["predict", str(tmp_path / "model.json"), str(tmp_path / "rows.parquet")])
    _, *found = csv.reader(io.StringIO(capsys.readouterr().out))
    written = [
        ["?" if cell is None else str(cell).replace("=", "'=") for cell in c] for c in columns.values()
    ]
    assert [row[:3] for row in found] == [list(row) for row in zip(*written, strict=True)]

"""`dtree predict` words and quotes once what many rows share. Each row must still get its own answer."""

import csv
import io

import pytest
from helpers import CASES, case

import dtree
from dtree.cli.main import run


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
    assert [row[-1] for row in found] == ["; ".join(map(str, why.reasons)) for why in alone]
    assert [row[len(header)] for row in found] == [why.prediction for why in alone]


def test_the_input_comes_back_whole_and_as_text(capsys, tmp_path):
    tree = dtree.learn(dtree.read({"x": [-1, 4], "y": ["a,b", "=c"]}, quiet=True), method="cart")
    table = [["x", "prediction", "prediction (input)"], ["-1", "=1+1", 'say "a",\nor not'], ["4", "p", "q"]]
    header, first, second = predicted(capsys, tmp_path, tree, table)
    assert header[:4] == ["x", "prediction (input)", "prediction (input) (input)", "prediction"]
    assert first[:6] == ["-1", "'=1+1", 'say "a",\nor not', "a,b", "1", "0"]
    assert second[:6] == ["4", "p", "q", "'=c", "0", "1"]

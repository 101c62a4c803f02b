"""The report on unknown values."""

import json
import random
from statistics import fmean, stdev
from xml.etree import ElementTree

import pytest
from pytest import approx

import dtree
from dtree.cli.main import run
from dtree.data.folds import stratify


def table(size=200):
    """`a` decides and `twin` follows it. `told` is often unknown for yes, `lost` at random, `few` thrice."""
    rng = random.Random(0)
    rows = []
    for row in range(size):
        a = rng.random()
        y = "yes" if a + rng.gauss(0, 0.1) > 0.6 else "no"
        told = None if rng.random() < (0.5 if y == "yes" else 0.1) else 1
        lost = None if rng.random() < 0.3 else rng.random()
        few = None if row < 3 else rng.random()
        rows.append({"a": a, "twin": a + rng.gauss(0, 0.2), "told": told, "lost": lost, "few": few, "y": y})
    return rows


def test_each_column_has_its_count_its_evidence_and_its_stand_ins(caplog):
    rows = table()
    found = {each.name: each for each in dtree.unknowns(rows, folds=3).columns}
    assert "Incomplete: 3 of 5 columns." in caplog.text
    assert [each.unknown for each in found.values()] == [
        sum(row[name] is None for row in rows) for name in found
    ]
    assert [each.differs for each in found.values()] == [None, None, True, False, None]
    rates = [
        fmean(row["y"] == "yes" for row in rows if (row["told"] is None) == gap) for gap in [True, False]
    ]
    assert [found["told"].where_unknown, found["told"].where_known] == approx(rates)
    assert found["a"].stand_ins[0] == "twin" and found["lost"].stand_ins is None


def test_the_loss_is_that_of_the_same_trees_with_the_column_blanked():
    rows, losses = table(), []
    for held in stratify(dtree.read(rows), 4, 0):
        tree = dtree.learn([row for at, row in enumerate(rows) if at not in held], method="cart", max_depth=2)
        full, blank = (tree.predict([rows[at] | change for at in held]) for change in [{}, {"a": None}])
        pairs = zip(held, full, blank, strict=True)
        losses.append(fmean((one == rows[at]["y"]) - (other == rows[at]["y"]) for at, one, other in pairs))
    found = dtree.unknowns(rows, method="cart", max_depth=2, folds=4).columns[0]
    assert (found.lost, found.lost_error) == approx((fmean(losses), stdev(losses) / 2)) and found.lost > 0.1


@pytest.mark.parametrize(
    "targets, differs",
    [
        (["rare"] + ["common"] * 499, False),
        ([1e6] + [n % 7 + 0.5 for n in range(499)], False),
        ([0.1] * 500, False),
        ([n % 7 + (9.5 if n < 12 else 0.5) for n in range(500)], True),
    ],
)
def test_one_odd_row_is_no_evidence(targets, differs):
    columns = {"x": [None] * 12 + [1] * 488, "y": targets}
    assert dtree.unknowns(columns, method="cart", folds=2).columns[0].differs is differs


def test_the_command_gives_json_and_a_page_with_a_picture(tmp_path, capsys):
    path = tmp_path / "gaps.csv"
    path.write_text("<b>&,n,y\n" + ",5,yes\n1,7,no\n" * 3)
    run(["unknowns", str(path), "--count", "n", "--format", "json"])
    [column] = json.loads(capsys.readouterr().out)["columns"]
    assert (column["name"], column["unknown"], column["differs"]) == ("<b>&", 15, True)
    run(["unknowns", str(path), "--count", "n", "--format", "html"])
    page = ElementTree.fromstring(capsys.readouterr().out)
    assert {"<b>&", "41.7%"} <= {each.text for each in page.findall(".//{*}svg/{*}text")}


def test_many_visits_of_a_few_patients_are_no_evidence():
    rows = [{"who": n, "x": None if n < 2 else 1, "y": "ab"[n < 3]} for n in range(12)] * 10
    assert dtree.unknowns(rows, folds=2).columns[1].differs
    assert dtree.unknowns(rows, folds=2, group="who").columns[1].differs is None


@pytest.mark.parametrize("patients, visits", [(9, 4), (10, 1), (10, 4), (30, 1)])
def test_each_patient_with_a_gap_counts_once(patients, visits):
    rows = [
        {"who": n, "x": None if n < patients and visit < visits else 1, "y": "ab"[n < 32]}
        for n in range(100)
        for visit in range(4)
    ]
    found = dtree.unknowns(rows, method="cart", folds=2, group="who").columns[1]
    assert found.differs is (True if patients >= 10 else None)

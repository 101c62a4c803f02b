import csv
import json
from pathlib import Path

import pytest

from dtree import DtreeError
from dtree.cli.main import run

RIGHT = "(color (red yes) (blue no))"


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class").mkdir()
    Path("class/data.csv").write_text("color,buy\nred,yes\nblue,no\nred,yes\n")
    Path("class/ada.scm").write_text(RIGHT)


@pytest.fixture
def grade(capsys):
    def output(*words):
        run(["grade", "class/data.csv", *words])
        return capsys.readouterr().out

    return output


def test_a_folder_gives_a_gradebook_and_a_bad_file_costs_its_row(grade):
    Path("class/bo").mkdir()
    Path("class/bo/tree.json").write_text('{"color": {"red": "yes", "blue": "yes"}}')
    Path("class/cy.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    with open("class/di.txt", "wb") as file:
        file.truncate(2**27)
    Path("class/ed.txt").symlink_to("nowhere")
    Path("class/.DS_Store").write_bytes(b"\0")
    rows = list(csv.DictReader(grade("class").splitlines()))
    assert [(row["submission"], row["correct"], row["score"], row["mistake"]) for row in rows] == [
        ("class/ada.scm", "true", "1.00", ""),
        ("class/bo/tree.json", "false", "0.67", ""),
        ("class/cy.png", "", "", "review"),
        ("class/di.txt", "", "", "review"),
        ("class/ed.txt", "", "", "review"),
    ]
    assert rows[1]["node"] == "color = blue" and "too large" in rows[3]["problem"]


def test_no_cell_is_a_formula(grade):
    texts = {"=1+1": "=SUM(A1)", "@a": "(=A1 (x y))", "+b": '("\\n=A1" (x y))', "\t=c": "{'@x': 1 +}"}
    for name, text in texts.items():
        Path(name).write_text(text)
    rows = list(csv.reader(grade(*texts, "--format", "csv").splitlines()))
    assert len(rows) == 5 and rows[1][0] == "'=1+1"
    assert not [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))]


def test_json_and_text(grade):
    book = json.loads(grade("class/ada.scm", "absent.scm", "--format", "json"))
    assert [(row["submission"], row["correct"]) for row in book] == [
        ("class/ada.scm", True),
        ("absent.scm", None),
    ]
    assert grade("class/ada.scm") == "class/ada.scm: Right, by method handout. Score 1.00.\n"


def test_a_submission_is_never_run_nor_taken_for_a_path(grade):
    Path("run.py").write_text("{'color': open('ran', 'w')}")
    Path("pointer.txt").write_text("class/ada.scm")
    assert not any(row["correct"] for row in json.loads(grade("run.py", "pointer.txt", "--format", "json")))
    assert not Path("ran").exists()


def test_nothing_to_grade_is_an_error(grade):
    Path("empty").mkdir()
    with pytest.raises(DtreeError, match="no submissions"):
        grade("empty")
    with pytest.raises(DtreeError, match="no such file or folder"):
        grade("absent")

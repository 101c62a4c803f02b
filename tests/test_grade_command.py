import csv
import json
import re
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


def test_whatever_has_no_row_is_named_and_the_run_ends_with_the_number_held(grade, caplog):
    Path("class/.hidden.scm").write_text(RIGHT)
    Path("class/__MACOSX").mkdir()
    Path("class/bo.ipynb").write_text("{}")
    assert len(grade("class").splitlines()) == 3
    assert "Not taken for submissions: class/.hidden.scm, class/__MACOSX, class/data.csv." in caplog.messages
    assert caplog.messages[-1] == "1 of 2 files held for review."


def test_a_roster_whose_names_are_each_others_reversed(grade):
    Path("roster.txt").write_text("Wei Li\nLi Wei\nAda Byron\nBo Chen\n")
    for name in "Wei Li/tree.txt", "Li Wei_7_assignsubmission_file_/tree.txt", "liwei.txt":
        Path("class", name).parent.mkdir(exist_ok=True)
        Path("class", name).write_text(RIGHT)
    rows = json.loads(grade("class", "--roster", "roster.txt", "--format", "json"))
    assert [(row["student"], row["submission"][6:12], row["mistake"]) for row in rows] == [
        ("Wei Li", "Wei Li", None),
        ("Li Wei", "Li Wei", None),
        ("Ada Byron", "ada.sc", None),
        ("Bo Chen", "", "missing"),
        (None, "liwei.", "unmatched"),
    ]


def test_a_courses_number_is_nobodys_id(grade):
    Path("roster.csv").write_text("name,id\nAda Byron,101\nBo Chen,102\nCy Dow,103\n")
    for name in "cs101_hw.txt", "CS101 bo chen.txt", "id103.txt":
        Path("class", name).write_text(RIGHT)
    rows = json.loads(grade("class", "--roster", "roster.csv", "--format", "json"))
    assert [(row["id"], row["submission"][6:11]) for row in rows] == [
        ("101", "ada.s"),
        ("102", "CS101"),
        ("103", "id103"),
        (None, "cs101"),
    ]


def test_feedback_sets_the_tree_beside_the_worked_answer(grade):
    Path("class/bo.txt").write_text("color = red: yes\ncolor = blue: yes")
    Path("class/bo.scm").write_text("no")
    for _ in range(2):
        grade("class", "--feedback", "class/pages")
    pages = {path.name: path.read_text("utf-8") for path in Path("class/pages").iterdir()}
    assert sorted(pages) == ["ada.html", "bo-1.html", "bo-2.html"] and "Right" in pages["ada.html"]
    tables = [pages[name].partition("</table>")[0] for name in ("bo-1.html", "bo-2.html")]
    cells = [re.findall("<td.*?>(.*?)</td>", table) for table in tables]
    assert cells == [["no", "color", "", "├ red → yes", "", "├ blue → no"], ["yes", "no"]]
    assert "At color = blue" in pages["bo-2.html"]


def test_feedback_never_replaces_a_submission(grade):
    Path("class/bo.html").write_text("mine")
    with pytest.raises(DtreeError, match="write over"):
        grade("class/bo.html", "--feedback", "class")
    assert Path("class/bo.html").read_text() == "mine"


def test_students_text_stays_text_in_every_page_and_gradebook(grade):
    Path("roster.txt").write_text("<script>a</script> Ada\n=Bo <img src=x>\n")
    Path("class/ada.scm").write_text('(color (red "<script>") (blue no))')
    Path("class/bo").mkdir()
    Path("class/bo/<b>.txt").write_text("(color (red (leaf <img> =A1)) (blue no))")
    Path("class/bo/\x1b[2J.txt").write_text('(color ("\x1b[2J" yes) (blue no))')
    words = ["class", "--roster", "roster.txt", "--feedback", "pages", "--format"]
    book = list(csv.reader(grade(*words, "csv").splitlines()))
    assert len(book) == 4 and not [cell for row in book for cell in row if cell.startswith(tuple("=+-@"))]
    assert "\x1b" not in grade(*words, "text")
    pages = [path.read_text("utf-8") for path in Path("pages").iterdir()]
    assert len(pages) == 2 and all(
        "&lt;" in page and not re.search("<(script|img|b>)", page) for page in pages
    )


def test_gradescope(grade):
    Path("class/notes.md").write_text("Thanks!")
    results = json.loads(grade("class", "--format", "gradescope"))
    assert results["score"] == 1 and "Not graded: class/notes.md" in results["output"]
    assert [(test["score"], test["max_score"]) for test in results["tests"]] == [(1, 1)]
    assert results["output_format"] == results["test_output_format"] == "text"
    Path("class/other.scm").write_text("(color (red no) (blue no))")
    for work in "class", "class/notes.md":
        results = json.loads(grade(work, "--format", "gradescope"))
        assert "score" not in results and results["output"].startswith("Held for review")

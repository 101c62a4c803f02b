import csv
import json
import os
from pathlib import Path

import pytest

import dtree
from dtree.cli.main import run
from dtree.teaching.grading.rosters import read_roster


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hand_in(path, student):
    Path("in", path).parent.mkdir(parents=True, exist_ok=True)
    Path("in", path).write_text(Path(f"set/keys/{student}.txt").read_text().split("\n\n")[1])


def gradebook(capsys):
    capsys.readouterr()
    run(["grade", "set", "in"])
    return list(csv.DictReader(capsys.readouterr().out.splitlines()))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ada Lovelace\n\nAlan Turing \n", ["Ada Lovelace", "Alan Turing"]),
        ("Lovelace, Ada\nTuring, Alan", ["Lovelace, Ada", "Turing, Alan"]),
        ("name\n007\nNA\n1e5\nTRUE", ["007", "NA", "1e5", "TRUE"]),
        ("\ufeffID,Last name,First name,Group\r\n01,Lovelace,Ada,B\r\n,,,\r\n", ["Ada Lovelace"]),
        ("Term 1;;\nVorname;Nachname;E-Mail\nKurt;Gödel;kg@example.org", ["Kurt Gödel"]),
        ('Student,ID,Section\n    Points Possible,,\n"Turing, Alan",12,A', ["Turing, Alan"]),
        ("Ada Lovelace\tal@example.org\nAlan Turing\tat@example.org", ["Ada Lovelace", "Alan Turing"]),
        ("Naam,Nummer\nAda,1\nAlan,2", ["Ada", "Alan"]),
        ("email\nal@example.org", ["al@example.org"]),
        ("student_id,group\ns01,red\ns02,red", ["s01", "s02"]),
        ("```\nAda <al@example.org>\n---\nAlan\n```", ["Ada", "Alan"]),
        ("Sid\nAda", ["Sid", "Ada"]),
        ("Student 1\nStudent 2", ["Student 1", "Student 2"]),
    ],
)
def test_rosters(text, names):
    Path("roster.csv").write_text(text, newline="")
    assert [student.name for student in read_roster("roster.csv", None)] == names


@pytest.mark.parametrize(("text", "cause"), [("name\n", "it has 0"), ("Ada\nAlan\nada", "lines 1 and 3")])
def test_a_bad_roster_is_refused(text, cause):
    Path("roster.csv").write_text(text)
    with pytest.raises(dtree.DtreeError, match=cause):
        read_roster("roster.csv", None)


def test_names_stay_text_and_files_stay_in_their_folders(capsys):
    names = ["../../up", "=1+1", "CON", "José", "Jose", "李航", "a/b\\c", "x" * 150, "\\input{a}", "class"]
    Path("roster.txt").write_text("\n".join(names))
    run("exercise --roster roster.txt --output set".split())
    assert sorted(os.listdir()) == ["roster.txt", "set"] and sorted(os.listdir("set")) == ["keys", "sheets"]
    sheets = [path.read_text() for path in Path("set/sheets").glob("*.txt")]
    assert {sheet.splitlines()[0].partition(", for ")[2] for sheet in sheets} == set(names)
    assert not any("Answer" in path.read_text() for path in Path("set/sheets").iterdir())
    for key in Path("set/keys").glob("*.txt"):
        hand_in(key.name, key.stem)
    rows = gradebook(capsys)
    assert [row["correct"] for row in rows] == ["true"] * len(names) and rows[1]["student"] == "'=1+1"


def test_each_submission_is_marked_against_its_own_variant(capsys):
    roster = "name,id\nAda Lovelace,101\nAlan Turing,102\nWei Li,0103\nWei Li,104\n"
    roster += "Kurt Gödel,105\nEmmy Noether,106"
    Path("roster.csv").write_text(roster)
    run("exercise --roster roster.csv --output set --method cart --task regress --max-depth 2".split())
    hand_in("lovelaceada_5512_8801_tree.scm", "Ada-Lovelace")
    hand_in("Alan Turing_77_assignsubmission_file_/tree (2).txt", "Ada-Lovelace")
    hand_in("103.txt", "Wei-Li-0103")
    hand_in("wei li.txt", "Wei-Li-104")
    hand_in("hw3/godel.txt", "Kurt-Gödel")
    hand_in("tree.txt", "Emmy-Noether")
    rows = gradebook(capsys)
    assert [(row["id"], row["correct"]) for row in rows if row["correct"] == "true"] == [
        (number, "true") for number in ("101", "0103", "105")
    ]
    assert (rows[1]["student"], rows[1]["mistake"]) == ("Alan Turing", "review")
    assert "of the data" in rows[1]["problem"]
    assert [row["id"] for row in rows if row["mistake"] == "missing"] == ["104", "106"]
    assert [row["submission"] for row in rows if row["mistake"] == "unmatched"] == [
        "in/tree.txt",
        "in/wei li.txt",
    ]


def test_variants_differ_but_take_equal_work_and_test_the_same(capsys):
    run("exercise --seed 9 --variants 12 --unknowns 2 --unique --output set".split())
    files = sorted(Path("set/sheets").glob("*.csv"))
    trees = [dtree.learn(file, method="handout") for file in files]
    assert len({json.dumps(tree.to_list()) for tree in trees}) == len(files) == 12
    assert len({tree.depth for tree in trees}) == 1 and len({tree.leaves for tree in trees}) <= 3
    for file in files:
        hand_in(f"{file.stem}.scm", file.stem)
        for way in "commonest", "branch", "drop", "discount":
            assert not dtree.grade(file, dtree.learn(file, method="handout", missing=way)).correct
    assert {row["score"] for row in gradebook(capsys)} == {"1.00"}


def test_what_cannot_be_done_is_refused():
    run("exercise --variants 2 --output set".split())
    hand_in("1.txt", "variant-1")
    for words, cause in {
        "exercise --variants 2": "--output",
        "exercise --variants 0 --output other": "from 1 to",
        "exercise --variants 3 --output set": "already holds a class set",
        "exercise --variants 200 --rows 4 --attributes 1 --output other": "different tables",
        "grade set in --method id3": "leave --method out",
        "grade in set": "has no keys",
    }.items():
        with pytest.raises(dtree.DtreeError, match=cause):
            run(words.split())
    Path("set/keys/class.json").write_text('{"version": 1}')
    with pytest.raises(dtree.DtreeError, match="damaged"):
        run("grade set in".split())
    assert not Path("other").exists()

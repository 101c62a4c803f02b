import csv
import os
import re
import subprocess
import sys
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from helpers import CASES, DATA
from student import Student
from test_grade_property import right_trees

import dtree
from dtree.cli.main import run


def count_right_trees(exercise):
    """By the independent listing, which knows two nominal attributes and a continuous third."""
    _, *rows = csv.reader(exercise.csv().splitlines())
    examples = [(1, label, (a, b, x if x == "?" else int(x))) for a, b, x, label in rows]
    return len(right_trees(examples, range(3), "handout"))


def depth(tree):
    return 1 + max(depth(subtree) for _, subtree in tree[1:]) if isinstance(tree, list) else 0


def arities(tree):
    if not isinstance(tree, list):
        return []
    return [len(tree) - 1, *(arity for _, below in tree[1:] for arity in arities(below))]


def has_blemish(exercise):
    """A test with one branch, or two rows that differ only in their classes."""
    _, *rows = csv.reader(exercise.csv().splitlines())
    apart = (
        [a != b and "?" not in (a, b) for a, b in zip(*pair, strict=True)] for pair in combinations(rows, 2)
    )
    return min(arities(exercise.tree)) == 1 or any(cells[-1] and not any(cells[:-1]) for cells in apart)


@pytest.fixture
def short_search(monkeypatch):
    """For what must hold on any table that has the shape asked for."""
    monkeypatch.setattr("dtree.teaching.exercises.search.MOST_IMPROVING", 2000)


@pytest.mark.usefixtures("short_search")
@pytest.mark.parametrize("method", ["handout", "id3", "id3-ratio", "zhou", "c45", "auto"])
def test_the_data_file_accepts_the_keys_tree(method, tmp_path):
    for seed in range(3):
        exercise = dtree.exercise(seed, method=method, rows=16, attributes=5, continuous=seed, unknowns=seed)
        _, data, key = exercise.write(tmp_path / str(seed))
        read = dtree.read(data)
        assert (len(read), len(read.attributes), data.read_text().count("?")) == (16, 5, seed)
        assert sum(attribute.continuous for attribute in read.attributes) == seed
        assert dtree.grade(data, key.read_text().split("\n\n")[1], method=method).correct


@pytest.mark.usefixtures("short_search")
@pytest.mark.parametrize("seed", range(4))
def test_the_constraints_hold(seed):
    size = {"rows": 8, "attributes": 3, "continuous": 1, "unknowns": 1}
    assert count_right_trees(dtree.exercise(seed, unique=True, **size)) == 1
    assert count_right_trees(dtree.exercise(seed, tie=True, **size)) > 1
    assert depth(dtree.exercise(seed, depth=seed + 1).tree) == seed + 1
    exercise = dtree.exercise(seed, unknowns=3, disagree="zhou")
    assert exercise.tree[0] != dtree.learn(exercise.data, method="zhou").to_list()[0]
    assert "The tree of method zhou" in repr(exercise.key)


@pytest.mark.parametrize(
    ("seed", "own"), [(8, "share"), (9, "share"), (3, "discount"), (1, "commonest"), (4, "branch")]
)
def test_no_wrong_way_with_unknowns_gives_a_right_tree(seed, own):
    exercise = dtree.exercise(seed, unknowns=2, unique=True, missing=own)
    assert not has_blemish(exercise)
    for way in {"share", "discount", "branch", "commonest", "commonest-in-class", "drop"} - {own}:
        tree = dtree.learn(exercise.data, method="handout", missing=way)
        assert not dtree.grade(exercise.data, tree, missing=own).correct


def test_a_loophole_that_cannot_be_closed_is_told(monkeypatch, caplog):
    tried = []
    monkeypatch.setattr("dtree.teaching.exercises.search.work_of", lambda draft: tried.append(draft) or 100)
    exercise = dtree.exercise(unknowns=1, attributes=1)
    assert len(tried) < 1500
    assert "can still get full marks" in caplog.text and "can still get full marks" in repr(exercise.key)
    assert "full marks" not in repr(exercise)


@pytest.mark.parametrize(
    ("words", "rule", "wrong"),
    [
        ("--method cart --continuous 1", "two groups", None),
        ("--method cart --task regress --max-depth 2", "mean squared error", {"method": "cart"}),
        ("--method cart --prune cost-complexity", "plus 0.06 for each leaf", {"method": "cart"}),
        ("--method cart --max-leaves 3 --unique", "at most 3 leaves", {"method": "cart"}),
        ("--criterion gini", "Gini index", {"method": "handout"}),
        ("--prune reduced-error", "validation examples", {"method": "handout"}),
        ("--cost yes=3 --max-depth 2", "costs: no 1, yes 3", {"method": "handout", "max_depth": 2}),
        ("--method id3 --class-tie greatest", "tie says yes", {"method": "id3", "class_tie": "least"}),
    ],
)
def test_an_option_is_stated_and_matters(words, rule, wrong, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    run(["exercise", *words.split(), "--output", "."])
    sheet, key = (tmp_path / "sheet.txt").read_text(), (tmp_path / "key.txt").read_text()
    assert rule in sheet and "method" not in sheet and "cart" not in sheet

    def verdict(text):
        (tmp_path / "FOLDER").write_text(text)
        capsys.readouterr()
        run(key.partition("Grade with: dtree ")[2].splitlines()[0].split())
        return capsys.readouterr().out.split()[1]

    assert verdict(key.split("\n\n")[1]) == "Right,"
    assert not wrong or verdict(str(dtree.learn("data.csv", **wrong))) == "Wrong,"


def test_a_seed_keeps_its_exercise():
    """Instructors keep seeds from year to year, so a change to this table is a breaking change."""
    table = "soil,sown,flowers loam,early,yes clay,early,no sand,late,yes loam,early,yes clay,late,yes"
    assert dtree.exercise(1, rows=5, attributes=2).csv().split() == table.split()
    assert len({dtree.exercise(seed).csv() for seed in range(10)}) == 10


def test_the_key_names_a_command_that_repeats_it_under_any_hash_seed():
    key = repr(dtree.exercise(7, unknowns=2, continuous=1, tie=True).key)
    words = key.partition("Made by: ")[2].splitlines()[0].split()
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    again = subprocess.run([sys.executable, "-m", *words, "--key"], env=environment, capture_output=True)
    assert again.stdout.decode() == key + "\n"


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"unique": True, "tie": True}, "^unique=True asks .* tie=True .*choose one"),
        ({"depth": 5}, "tests each once"),
        ({"depth": 12, "continuous": 1}, "from 1 to 11 with 12 rows"),
        ({"rows": 10**9}, "^rows must be"),
        ({"seed": "one"}, "^seed must be"),
        ({"unknowns": 40}, "a third of the values"),
        ({"disagree": "handout"}, "with itself"),
        ({"disagree": "zhou"}, "give unknowns$"),
        ({"disagree": "c50"}, "no method 'c50'"),
        ({"depth": 3, "max_depth": 2}, "allow 2 levels"),
        ({"task": "regress"}, 'method="cart"'),
        ({"cost": {"maybe": 2}}, "no class 'maybe'"),
        ({"method": "c45", "tie": True}, "rules for every tie"),
    ],
)
def test_an_impossible_request_is_refused(asked, cause):
    with pytest.raises(dtree.DtreeError, match=cause):
        dtree.exercise(**asked)


def test_a_fruitless_search_ends(monkeypatch):
    monkeypatch.setattr("dtree.teaching.exercises.search.MOST_WORK", 1000)
    with pytest.raises(dtree.DtreeError, match="tables of 4 rows had a tree of depth 3"):
        dtree.exercise(method="c45", rows=4, depth=3)


def test_the_sheet_gives_nothing_away(capsys):
    run(["exercise", "--seed", "41"])
    sheet = capsys.readouterr().out
    assert sheet == repr(dtree.exercise(41)) + "\n"
    assert "41" not in sheet and "Gain" not in sheet


def test_files_are_overwritten_only_by_force(tmp_path):
    words = ["exercise", "--output", str(tmp_path), "--format", "latex"]
    (tmp_path / "key.tex").write_text("mine")
    with pytest.raises(dtree.DtreeError, match="key.tex exists"):
        run(words)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"key.tex": "mine"}
    run([*words, "--force"])
    assert sorted(os.listdir(tmp_path)) == ["data.csv", "key.tex", "sheet.tex"]
    assert (tmp_path / "key.tex").read_text().startswith(r"\documentclass")


@pytest.mark.parametrize(
    "asked", [{}, {"unknowns": 2}, {"method": "id3", "unknowns": 2, "continuous": 1}], ids=str
)
def test_no_test_has_one_branch_and_no_rows_contradict(asked, monkeypatch):
    monkeypatch.setattr("dtree.teaching.exercises.drafts.Draft.loopholes", lambda _draft: [])
    assert not any(has_blemish(dtree.exercise(seed, **asked)) for seed in range(8))


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (DATA / "watermelon-missing.scm", "--method zhou"),
        (DATA / "watermelon-train.scm", f"--prune pre --validation {DATA / 'watermelon-validation.scm'}"),
        (CASES / "integer-codes.csv", "--nominal route"),
        (CASES / "numbered-rows.csv", "--method id3"),
        (CASES / "blanks.csv", "--method cart"),
    ],
)
def test_an_instructors_own_table(file, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    run(["exercise", "--data", str(file), *words.split(), "--output", "."])
    answer = (
        Student((tmp_path / "sheet.txt").read_text("utf-8"), Random(0)).answer()
        if "nominal" not in words
        else None
    )
    key = (tmp_path / "key.txt").read_text("utf-8")
    (tmp_path / "FOLDER").write_text(answer or key.split("\n\n")[1], "utf-8")
    capsys.readouterr()
    run(key.partition("Grade with: dtree ")[2].splitlines()[0].split())
    run(["grade", str(file), "FOLDER", *words.split()])
    assert capsys.readouterr().out.count("FOLDER: Right,") == 2


def test_what_does_not_go_with_a_table_of_ones_own(tmp_path):
    mine = tmp_path / "data.csv"
    mine.write_text("a,c\np,yes\nq,no\n")
    for words, cause in {
        f"--data {mine} --rows 8": "rows is for a table that dtree draws",
        f"--data {mine} --variants 2 --output {tmp_path}": "a table for each student",
        f"--data {mine} --output {tmp_path} --force": "write over the data",
        f"--data {CASES / 'churn.csv'}": "at most 60 rows",
        "--target c": "is for --data",
    }.items():
        with pytest.raises(dtree.DtreeError, match=cause):
            run(["exercise", *words.split()])


def test_a_tables_text_stays_text_in_its_pages(tmp_path):
    rows = [{"<b>": value, "c": label} for value, label in [("<script>", "<i>"), ("=A1", "no")]]
    sheet, data, key = dtree.exercise(data=rows).write(tmp_path, "html")
    for page in sheet.read_text("utf-8"), key.read_text("utf-8"):
        assert page.startswith("<!DOCTYPE html>") and "&lt;script&gt;" in page
        assert not re.search("<(script|b|i)>", page)
    assert "'=A1" in data.read_text()


def test_a_cell_with_a_line_break_stays_in_its_row():
    made = dtree.exercise(data=[{"a\nb": "p\nq", "c": "y\x1b"}, {"a\nb": "r", "c": "n"}])
    assert r"| 1 | p\\nq | y\\x1b |" in made.render("markdown") and "\x1b" not in repr(made)
    assert len(made.csv().splitlines()) == 3


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("2024-01-01,y 2024-01-02,n 2024-01-03,y", "--nominal a"),
        ("p,1.5 q,2.5 r,1.5 r,1.5 r,2.5", "--nominal c --method cart"),
        ("p,0.00001 p,0.00002 q,0.00007", "--method cart"),
    ],
)
def test_the_keys_command_accepts_the_keys_tree(rows, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("mine.csv").write_text("\n".join(["a,c", *rows.split()]))
    run(["exercise", "--data", "mine.csv", *words.split(), "--output", "."])
    key = Path("key.txt").read_text("utf-8")
    Path("FOLDER").write_text(key.split("\n\n")[1])
    run(key.partition("Grade with: dtree ")[2].splitlines()[0].split())
    assert "FOLDER: Right," in capsys.readouterr().out


def test_a_target_that_varies_little_gets_more_places_and_one_that_does_not_is_refused():
    rows = [{"a": "p", "y": 0.001}, {"a": "q", "y": 0.007}]
    assert "write it to 4 decimal places" in repr(dtree.exercise(data=rows, method="cart"))
    with pytest.raises(dtree.DtreeError, match="every row has the same y"):
        dtree.exercise(data=[row | {"y": 0.001} for row in rows], method="cart")


@pytest.mark.parametrize(
    "words, root",
    [("", "Name"), ("--ignore ID", "fur"), ("--keep ID", "ID"), ("--ignore ID --keep Name", "Name")],
)
def test_the_keys_command_keeps_a_first_column_that_the_sheet_tests(
    words, root, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    Path("pets.csv").write_text("ID,Name,fur,c\na,Rex,y,p\nb,Tom,y,q\nc,Kit,n,r\nd,Max,y,p\ne,Bo,n,r\n")
    run(["exercise", "--data", "pets.csv", *words.split(), "--output", "."])
    key = Path("key.txt").read_text("utf-8")
    tree = key.split("\n\n")[1]
    Path("FOLDER").write_text(tree)
    run(key.partition("Grade with: dtree ")[2].splitlines()[0].split())
    assert tree.startswith(f"({root} ") and "FOLDER: Right," in capsys.readouterr().out

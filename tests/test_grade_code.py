import csv
import json
import os
from pathlib import Path
from shutil import which

import pytest
from helpers import ROOT, command

from dtree import DtreeError
from dtree.teaching.code import grading, solution

FIXTURES = ROOT / "tests" / "fixtures" / "solutions"
HY = (ROOT / "reference" / "autograder" / "solution.hy").read_text()
SCHEME = (ROOT / "reference" / "autograder" / "solution.scm").read_text()
PYTHON = (FIXTURES / "with_dicts.py").read_text()
DIALECT = (FIXTURES / "dialect.hy").read_text()
TREE = "missing-learn-dtree"
# What to replace in a right solution, with what, the first procedure that must fail, and what is said of it.
IN_HY = [
    ("(gfor [weight other _] tdata :if (= other label) weight)", "(gfor [_ other _] tdata (= other label))",
     "tally-tdata", "counts the examples"),
    ("(gfor [_ _ values] tdata (get", '(gfor [_ _ values] tdata :if (!= (get values column) "?") (get',
     "split-tdata", "no ? part"),
    ("(/ (total part) whole)", "(/ (len known))", "fix-split", "should weigh 0.25"),
    ("(* weight share)", "share", "fix-split", "its own weight times"),
    ("(+ part (lfor", "(part.__iadd__ (lfor", "fix-split", "changed its arguments"),
    ("    split\n", "    []\n", "fix-split", "as it is"),
    ("(- (* p (log2 p)))", "(* p (log2 p))", "information", "sign is wrong"),
    ("(min unused", "(max unused", TREE, "lowest gain"),
    ("name (fix-split (split-tdata tdata names name))", "name (split-tdata tdata names name)",
     TREE, "treated ? as a value"),
    ("(is-all-missing (get splits best))", "False", TREE, "has the leaf no"),
    ("(max tally :key tally.get)", "(next (iter tally))", TREE, "The leaf says"),
]  # fmt: skip
IN_PYTHON = [
    ("+= weight", "+= 1", "tally-tdata", "counts the examples"),
    ("w * total(part)", "total(part)", "fix-split", "its own weight times"),
    ("import log2", "import log as log2", "information", "natural logarithm"),
    ("total(part) * information", "len(part) * information", "information-required", "Expected 0.8856 bits"),
    ("best = min", "best = max", TREE, "lowest gain"),
    ("def fix_split", "from dtree import fix_split\ndef mine", "fix-split", "define its own"),
]
IN_SCHEME = [
    ("(list (car part) (total (cadr part)))", "(list (car part) (length (cadr part)))",
     "tally-tdata", "counts the examples"),
    ("(* (car example) share)", "share", "fix-split", "its own weight times"),
    ("        split\n", "        '()\n", "fix-split", "as it is"),
    ("(/ (log p) (log 2))", "(log p)", "information", "natural logarithm"),
    ("(first-by < ", "(first-by > ", TREE, "lowest gain"),
    ("(delete best unused)", "(delete bets unused)", TREE, "bets"),
]  # fmt: skip


@pytest.fixture
def grade(tmp_path):
    def reports(suffix, *sources, seconds=20):
        files = [tmp_path / f"{number}{suffix}" for number in range(len(sources))]
        for file, source in zip(files, sources, strict=True):
            file.write_bytes(source.encode())
        return grading.grade_files(list(map(str, files)), seconds)

    return reports


@pytest.fixture(params=["Guile", "MIT Scheme"])
def scheme(request, monkeypatch):
    programs, arguments = solution.SCHEMES[request.param]
    if not any(map(which, programs)):
        pytest.skip(f"{request.param} is not installed")
    monkeypatch.setattr(solution, "SCHEMES", {request.param: (programs, arguments)})


def changed(source, right, wrong):
    assert source.count(right) == 1
    return source.replace(right, wrong)


def windows(source):
    return "\ufeff" + source.replace("\n", "\r\n")


def failed(report):
    return [name for name, score in report.scores.items() if score < 1]


def check_mistakes(grade, suffix, source, planted):
    reports = grade(suffix, *(changed(source, right, wrong) for right, wrong, *_ in planted))
    for report, (*_, procedure, lesson) in zip(reports, planted, strict=True):
        assert failed(report)[0] == procedure and report.score < 1
        assert any(lesson in each.problem for each in report.failures), report.text()


def test_right_hy(grade):
    quoting = windows(HY.replace('"?"', "'?")) + '(print (open "absent.csv")) (exit)'
    reports = grade(
        ".hy", HY, quoting, DIALECT, "(require dtree.scheme [use-handout]) (use-handout)" + DIALECT
    )
    assert [report.problem for report in reports] == [None] * 4
    assert [len(report.notes) for report in reports] == [0, 2, 0, 0]


def test_the_prompts_own_procedures_earn_nothing(grade):
    assert [report.score for report in grade(".hy", "", "(define information information)")] == [0, 0]


def test_handing_the_job_to_dtree_earns_nothing(grade):
    lazy = "import dtree\ndef fix_split(split): return dtree.fix_split(split)\n"
    lazy += "def missing_learn_dtree(t, n): return dtree.learn(t, n, method='handout').to_list()\n"
    assert [report.score for report in grade(".py", lazy)] == [0]


@pytest.mark.usefixtures("scheme")
def test_the_prompts_dialect_in_a_scheme_file(grade):
    assert [report.problem for report in grade(".scm", DIALECT)] == [None]


def test_right_python_with_a_helper_beside_it(grade, tmp_path):
    (tmp_path / "logs.py").write_text("from math import log2")
    noisy = changed(PYTHON, "    tally = Counter()", "    print('[1]')\n    tally = Counter()")
    noisy += "input()\nopen('logs.py', 'w')\ndef f(x: Undefined): pass"
    reports = grade(".py", PYTHON, windows(noisy.replace("from math", "from logs")))
    assert [(report.score, len(report.notes)) for report in reports] == [(1, 0), (1, 1)]
    assert (tmp_path / "logs.py").read_text() == "from math import log2"


@pytest.mark.usefixtures("scheme")
def test_right_scheme(grade, tmp_path):
    (tmp_path / "sums.scm").write_text("(define (sum numbers) (fold-left + 0 numbers))")
    loading = changed(SCHEME, "(define (sum numbers) (apply + numbers))", '(load "sums.scm") (load "absent")')
    dotted = SCHEME.replace("(list (car part) (learn", "(cons (car part) (learn")
    exact = changed(SCHEME, "(* (car example) share)", "(inexact->exact (* (car example) share))")
    noisy = (
        f"#lang racket\n{SCHEME}; naïve\n(define (display . x) 1) (define read 2) (write 'a) (car '()) (exit)"
    )
    assert [report.problem for report in grade(".scm", SCHEME, loading, dotted, exact, windows(noisy))] == [
        None
    ] * 5


def test_mistakes_in_hy(grade):
    check_mistakes(grade, ".hy", HY, IN_HY)


def test_mistakes_in_python(grade):
    check_mistakes(grade, ".py", PYTHON, IN_PYTHON)


@pytest.mark.usefixtures("scheme")
def test_mistakes_in_scheme(grade):
    check_mistakes(grade, ".scm", SCHEME, IN_SCHEME)


def test_an_accident_costs_only_its_own_check(grade):
    accidents = {
        "while True: print('x')": "did not finish",
        "raise SystemExit": "tried to exit",
        "import os; os._exit(0)": "exited",
        "import os; os.abort()": "crashed",
        "bytearray(2**32)": "out of memory",
        "return 'x' * 2**21": "over 1 MiB",
        "return [10**400]": "Expected",
        "x = []; x.append(x); return x": "RecursionError",
    }
    sources = [changed(PYTHON, "        return split\n", f"        {line}\n") for line in accidents]
    for report, said in zip(grade(".py", *sources, seconds=1), accidents.values(), strict=True):
        assert (failed(report), report.scores["fix-split"]) == (["fix-split", TREE], 0.5)
        assert said in report.problem


@pytest.mark.usefixtures("scheme")
def test_accidents_in_scheme(grade):
    loop = SCHEME + "(let loop () (loop)) (define (tally-tdata tdata) '())"
    deep = changed(SCHEME, "(learn (map (lambda (x) (cons 1 x)) tdata) names names)", "(exit 1)")
    looped, exited = grade(".scm", loop, deep, seconds=1)
    assert "did not finish" in looped.notes[0] and failed(looped)[0] == "tally-tdata"
    assert failed(exited) == [TREE]


@pytest.mark.skipif(not os.path.isdir("/proc"), reason="looks for processes in /proc")
def test_no_process_is_left(grade, tmp_path):
    starts = f"""import subprocess
started = [subprocess.Popen(["sleep", "60"], start_new_session=apart).pid for apart in (False, True)]
open({str(tmp_path / "pids")!r}, "w").write(str(started))"""
    assert grade(".py", PYTHON + starts)[0].correct
    for pid in json.loads((tmp_path / "pids").read_text()):
        status = Path(f"/proc/{pid}/status")
        assert not status.exists() or "sleeping" not in status.read_text()


def test_without_a_scheme_nobody_is_marked(grade, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(DtreeError, match="needs Guile or MIT Scheme"):
        grade(".scm", SCHEME)


def test_a_folder_gives_a_gradebook(tmp_path):
    for name, source in {"=a.py": PYTHON, "b.py": "def (", "c.py": "\0", "data.csv": "a,b"}.items():
        (tmp_path / name).write_text(source)
    rows = list(csv.DictReader(command("grade-code", ".", cwd=tmp_path).stdout.splitlines()))
    assert [(row["submission"], row["score"], row["fix-split"]) for row in rows] == [
        ("'=a.py", "1.00", "1.00"),
        ("b.py", "0.00", "0.00"),
        ("c.py", "0.00", "0.00"),
        ("data.csv", "0.00", "0.00"),
    ]
    assert "line 1" in rows[1]["problem"]
    book = json.loads(command("grade-code", "=a.py", "data.csv", "--format", "json", cwd=tmp_path).stdout)
    assert [(row["correct"], row["score"]) for row in book] == [(True, 1), (False, 0)]

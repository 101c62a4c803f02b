import csv
import json
import os
import re
import signal
from pathlib import Path
from shutil import which

import pytest
from helpers import ROOT

from dtree import DtreeError
from dtree.cli.main import run
from dtree.teaching.code import grading, solution
from dtree.teaching.code.assignments import ASSIGNMENTS

FIXTURES = ROOT / "tests" / "fixtures" / "solutions"
HY = (ROOT / "reference" / "autograder" / "solution.hy").read_text()
SCHEME = (ROOT / "reference" / "autograder" / "solution.scm").read_text()
PYTHON = (FIXTURES / "with_dicts.py").read_text()
DIALECT = (FIXTURES / "dialect.hy").read_text()
OTHERS = PYTHON + (FIXTURES / "others.py").read_text()
HANDED_IN = ROOT / "tests" / "fixtures" / "handed-in"
TREE = "missing-learn-dtree"
# What to replace in a right solution, with what, the first procedure that must fail, and what is said of it.
IN_HY = [
    ("(gfor [_ _ values] tdata (get", '(gfor [_ _ values] tdata :if (!= (get values column) "?") (get',
     "split-tdata", "no ? part"),
    ("name (fix-split (split-tdata tdata names name))", "name (split-tdata tdata names name)",
     TREE, "treated ? as a value"),
]  # fmt: skip
IN_PYTHON = [
    ("+= weight", "+= 1", "tally-tdata", "counts the examples"),
    ("w * total(part)", "total(part)", "fix-split", "its own weight times"),
    ("total(part) / whole", "1 / len(known)", "fix-split", "should weigh 0.25"),
    ("        return split\n", "        return {}\n", "fix-split", "as it is"),
    ("return -sum(w", "return sum(w", "information", "sign is wrong"),
    ("import log2", "import log as log2", "information", "natural logarithm"),
    ("total(part) * information", "len(part) * information", "information-required", "Expected 0.8856 bits"),
    ("best = min", "best = max", TREE, "lowest gain"),
    ('if "?" not in split:', "if True:", TREE, "has a ? branch"),
    ("max(tally, key=tally.get)", "next(iter(tally))", TREE, "The leaf says"),
]
IN_SCHEME = [
    ("(list (car part) (total (cadr part)))", "(list (car part) (length (cadr part)))",
     "tally-tdata", "counts the examples"),
    ("(* (car example) share)", "share", "fix-split", "its own weight times"),
    ("        split\n", "        '()\n", "fix-split", "as it is"),
    ("(/ (log p) (log 2))", "(log p)", "information", "natural logarithm"),
    ("(first-by < ", "(first-by > ", TREE, "lowest gain"),
]  # fmt: skip


@pytest.fixture
def grade(tmp_path):
    def reports(suffix, *sources, seconds=20, assignment="handout"):
        files = [tmp_path / f"{number}{suffix}" for number in range(len(sources))]
        for file, source in zip(files, sources, strict=True):
            file.write_bytes(source.encode())
        return grading.grade_files(list(map(str, files)), seconds, ASSIGNMENTS[assignment])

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
        assert lesson in report.render()


def test_right_hy(grade):
    quoting = windows(HY.replace('"?"', "'?")) + '(print (open "absent.csv")) (exit)'
    reports = grade(
        ".hy", HY, quoting, DIALECT, "(require dtree.scheme [use-handout]) (use-handout)" + DIALECT
    )
    assert [report.problem for report in reports] == [None] * 4
    assert [len(report.notes) for report in reports] == [0, 2, 0, 0]


def test_the_prompts_own_procedures_earn_nothing(grade):
    for report in grade(".hy", "", "(define information information)"):
        assert (report.score, report.likely) == (None, None) and "not define its own" in report.problem


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_any_result_is_a_failure_and_not_an_error(name):
    for procedure in ASSIGNMENTS[name].procedures:
        case = list(procedure.checks.values())[:2][-1][0]
        right = json.dumps(procedure.right(*getattr(case, "arguments", case)))
        huge = re.sub(r"\d+\.\d+(e-\d+)?", "1" + "0" * 400, right)
        for text in {huge, re.sub(r'\["<=", .*?\]', '"<=1.2.3"', right), "null"} - {right}:
            with pytest.raises(AssertionError):
                procedure.judge(json.loads(text), case)


def test_handing_the_job_to_dtree_earns_nothing(grade):
    lazy = "import dtree\ndef fix_split(split): return dtree.fix_split(split)\n"
    lazy += "def missing_learn_dtree(t, n): return dtree.learn(t, n, method='handout').to_list()\n"
    assert [(report.score, report.likely) for report in grade(".py", lazy)] == [(None, None)]


@pytest.mark.parametrize("scheme", ["Guile"], indirect=True)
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
        "x = []; x.append(x); return x": "Expected a split",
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
    assert "did not finish" in looped.likely.notes[0] and failed(looped.likely)[0] == "tally-tdata"
    assert exited.score is None and failed(exited.likely) == [TREE]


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


def test_without_sigkill_there_is_one_line(grade, monkeypatch):
    monkeypatch.delattr(signal, "SIGKILL")
    with pytest.raises(DtreeError, match="needs Linux or macOS"):
        grade(".py", PYTHON)


def handed_in(*names):
    return grading.grade_files([str(HANDED_IN / name) for name in names], 20)


@pytest.mark.usefixtures("scheme")
def test_handed_in_scheme():
    names = [
        "right-own-helper-names.scm",
        "right-utf16.scm",
        "right-mit-procedures.scm",
        "right-mit-assert.scm",
    ]
    assert [report.score for report in handed_in(*names)] == [1, 1, 1, 1]


@pytest.mark.usefixtures("scheme")
def test_a_missing_name_is_held(grade):
    [report] = grade(".scm", changed(SCHEME, "(delete best unused)", "(remq* (list best) unused)"))
    assert report.score is None and "remq*" in report.problem


def test_handed_in_python():
    right, counts, *wrong = handed_in(
        "right-tuple-dict-tree.py",
        "misdiagnosed-dict-split.py",
        "wrong-two-classes-full-marks.py",
        "wrong-hardcoded-names-full-marks.py",
    )
    assert right.correct and [report.correct for report in wrong] == [False, False]
    assert "uses counts for weights" in counts.problem and "still has" not in counts.render()


NODE = "{best: {v: missing_learn_dtree(part, names, (*used, best)) for v, part in split.items()}}"
BRANCHES = NODE.removeprefix("{best: ").removesuffix("}")
LEAF = "max(tally, key=tally.get)"


def shaped(node, leaf="LEAF"):
    source = changed(changed(PYTHON, LEAF, leaf.replace("LEAF", LEAF)), NODE, node)
    return source.replace("BRANCHES", BRANCHES) + "from types import SimpleNamespace as Node"


def test_trees_of_any_shape(grade):
    reports = grade(
        ".py",
        shaped("[best, list(BRANCHES.items())]", "[LEAF]"),
        shaped(
            "('node', best, [{'value': v, 'child': t} for v, t in BRANCHES.items()])", "('leaf', LEAF, 2.5)"
        ),
        shaped(f"dict(test=best, default={LEAF}, kids=BRANCHES)", "dict(label=LEAF, tally=tally)"),
        shaped("Node(column=names.index(best), children=BRANCHES)", "Node(label=LEAF, children={})"),
        shaped("type('Classifier', (Node,), {'__call__': print})(test=best, kids=BRANCHES)"),
        shaped("(best, list(BRANCHES), list(BRANCHES.values()))"),
        shaped("f'{best} {list(BRANCHES.items())}'".replace("BRANCHES", "branches(split, names, used, best)"))
        + f"\ndef branches(split, names, used, best): return {BRANCHES}",
    )
    assert [report.score for report in reports] == [1, 1, 1, 1, 1, None, None]


@pytest.mark.usefixtures("scheme")
def test_a_tree_of_records_and_hash_tables(grade):
    records = (
        changed(SCHEME, "(cons best (map", "(node best (map")
        + """
    (define-record-type test (make-test attribute branches) test?
      (attribute test-attribute) (branches test-branches))
    (define (node attribute branches)
      (let ((table (make-equal-hash-table)))
        (for-each (lambda (branch) (hash-table-set! table (car branch) (cadr branch))) branches)
        (make-test attribute table)))"""
    )
    assert [report.problem for report in grade(".scm", records)] == [None]


def test_helpers_may_have_conventions_of_their_own(grade):
    in_place = changed(
        PYTHON,
        "        return split\n",
        "        return split\n    split = {v: split.pop(v) for v in list(split)}\n",
    )
    other_job = PYTHON.replace("information(", "bits(") + "def information(rows): return len(rows)"
    tuples = changed(
        PYTHON, "    tally = tally_tdata(tdata)", "    tally = tally_tdata([() + each for each in tdata])"
    )
    no_idle_tests = changed(
        PYTHON, "not in used]", 'not in used and len({e[2][names.index(name)] for e in tdata} - {"?"}) > 1]'
    )
    reports = grade(".py", in_place, other_job, tuples, no_idle_tests)
    assert [report.score for report in reports] == [1, 1, 1, 1]
    assert "Not marked" in reports[1].render()


LEARNERS = {
    "handout": [
        ("best = min", "best = max", 0.45),
        ("(*used, best)) for v, part in split.items()}}", "used) for v, part in split.items()}}", 0.45),
        ('if "?" not in split:', "if True:", 0.9),
        ('if "?" not in split:', 'if "?" in split: return tdata[0][1]\n        else:', 0.9),
        ("and unused:", "and unused and len(used) < 3:", 0.9),
        ("missing_learn_dtree(part,", "missing_learn_dtree([(1, *e[1:]) for e in part],", 0.9),
    ],
    "gain-ratio": [
        ("name)[0])", "name)[1])", 0.45),
        ("else -1", "else 0", 0.9),
        ('["leaf", *(point[0] for point in points)]', "points[0][1]", 0.45),
        ("*scores(points, names, best), unused", "0.5, unused", 0.45),
    ],
    "notes": [
        ("(low + high) / 2", "low", 0.45),
        (" or name in continuous]", "]", 0.45),
        (" * sum(map(total, known)) / sum(map(total, split.values()))", "", 0.9),
        ("score(choice[1])", "gain(fix_split(choice[1]).values())", 0.9),
    ],
}


@pytest.mark.parametrize("name", LEARNERS)
def test_wrong_learners(grade, name):
    sources = [changed(OTHERS, right, wrong) for right, wrong, _ in LEARNERS[name]]
    right, *reports = grade(".py", OTHERS, *sources, assignment=name)
    assert right.correct
    for report, (*_, most) in zip(reports, LEARNERS[name], strict=True):
        assert report.score <= most, report


def test_a_folder_gives_a_gradebook_and_feedback(tmp_path, monkeypatch, capsys, caplog):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    (tmp_path / "in").mkdir()
    hostile = changed(PYTHON, "        return split\n", "        raise ValueError('<script>')\n")
    files = {"=ann.py": PYTHON, "bo.py": "def (", "cy.rkt": "", "di.ipynb": "{}", "ed.py": hostile}
    for name, source in files.items():
        (tmp_path / "in" / name).write_text(source)
    (tmp_path / "roster.csv").write_text("name\n=Ann\nBo\nCy\nDi\nEd\nFlo\n")
    run("grade-code in --roster roster.csv --feedback pages".split())
    rows = list(csv.DictReader(capsys.readouterr().out.splitlines()))
    assert [(row["student"], row["correct"], row["fix-split"]) for row in rows] == [
        ("'=Ann", "true", "1.00"),
        ("Bo", "", ""),
        ("Cy", "", ""),
        ("Di", "", ""),
        ("Ed", "false", "0.50"),
        ("Flo", "false", ""),
    ]
    assert "line 1" in rows[1]["problem"] and rows[1]["score"] == "" and "3 of 5 files held" in caplog.text
    page = (tmp_path / "pages" / "Ed.html").read_text()
    assert "&lt;script&gt;" in page and "<script>" not in page
    run("grade-code in/=ann.py in/cy.rkt --format json".split())
    book = json.loads(capsys.readouterr().out)
    assert [(row["correct"], row["score"]) for row in book] == [(True, 1), (None, None)]

import ast
import json
import os
import shutil
import subprocess
import sys
import zipfile
from functools import cache
from types import ModuleType

import hy
import pytest
from helpers import ROOT, command
from hy.compiler import hy_compile

from dtree import DtreeError
from dtree.teaching.code.assignments import ASSIGNMENTS
from dtree.teaching.code.grading import grade_files
from dtree.teaching.code.packages import NOTATIONS, student_files

SOLUTIONS = ROOT / "tests" / "fixtures" / "solutions"
RUNNERS = {
    "python": [[sys.executable, "-I", "-S", "tests.py"]],
    "hy": [[sys.executable, "-m", "hy", "tests.py"]],
    "scheme": [["guile", "--no-auto-compile", "tests.scm"], ["mit-scheme", "--quiet", "--load", "tests.scm"]],
}


@cache
def right(suffix):
    """A solution to all three assignments. The Python is the Hy, translated."""
    if suffix == ".py":
        source = ast.unparse(hy_compile(hy.read_many(right(".hy")), ModuleType("student")))
        return source.replace("import hy\n", "") + "\n"
    return (ROOT / f"reference/autograder/solution{suffix}").read_text() + (
        SOLUTIONS / f"others{suffix}"
    ).read_text()


def run(words, folder, **options):
    return subprocess.run(
        words, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, **options
    )


@pytest.mark.parametrize("language", NOTATIONS)
@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_starter_fails_and_a_right_solution_passes(name, language, tmp_path):
    runners = [words for words in RUNNERS[language] if shutil.which(words[0])]
    if not runners:
        pytest.skip("no Scheme is installed")
    notation, assignment = NOTATIONS[language], ASSIGNMENTS[name]
    files = student_files(assignment, notation)
    for file, text in files.items():
        (tmp_path / file).write_text(text)
    assert len(files["README.md"].split()) < 600
    assert "log" not in files[notation.tests] and "dtree." not in files[notation.tests]
    solution = tmp_path / f"solution{notation.suffix}"
    for source, status in [(solution.read_text(), 1), (right(notation.suffix), 0)]:
        solution.write_text(files[f"data{notation.suffix}"] + source)
        for words in runners:
            done = run(words, tmp_path)
            assert done.returncode == status and ("FAILED" if status else "passed") in done.stdout, done
            assert ("skipped" if status else "\n0 failed") in done.stdout
        [marks] = grade_files([str(solution)], 20, assignment)
        assert (marks.score, marks.notes) == (1 - status, [])


def test_public_tables_have_one_right_tree(tmp_path):
    """A program that breaks every tie the other way passes too."""
    other = right(".py")
    for choice in ["min(unused", "max(unused", "max(choices"]:
        other = other.replace(choice, f"{choice}[::-1]")
    (tmp_path / "solution.py").write_text(other.replace("max(tally,", "max(list(tally)[::-1],"))
    for assignment in ASSIGNMENTS.values():
        (tmp_path / "tests.py").write_text(student_files(assignment, NOTATIONS["python"])["tests.py"])
        assert run(RUNNERS["python"][0], tmp_path).returncode == 0


def script(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def test_the_archive_runs_as_gradescope_lays_it_out(tmp_path):
    words = ["assignment", "notes", "--language", "python", "--output", "a", "--weights", "descend=40"]
    command(*words, cwd=tmp_path)
    assert "| 40, optional |" in (tmp_path / "a/student/README.md").read_text()
    root, tools = tmp_path / "autograder", tmp_path / "tools"
    with zipfile.ZipFile(tmp_path / "a/autograder.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        archive.extractall(root / "source")
    # Compiling the same source again would take long, as would installing anything.
    for file in (root / "source").rglob("*.hy"):
        own = ROOT / file.relative_to(root / "source")
        shutil.copystat(own, file)
        if (own.parent / "__pycache__").is_dir() and not (file.parent / "__pycache__").exists():
            shutil.copytree(own.parent / "__pycache__", file.parent / "__pycache__")
    script(tools / "apt-get", "")
    script(tools / "pip", "")
    script(tools / "python", f'exec "{sys.executable}" "$@"')
    script(tools / "python3", f'[ "$2" != venv ] || {{ mkdir "$3" && ln -s "{tools}" "$3/bin"; }}')
    settings = {"PATH": f"{tools}:{os.environ['PATH']}", "AUTOGRADER_ROOT": str(root)}
    assert run(["bash", "source/setup.sh"], root, env=settings).returncode == 0
    (root / "results").mkdir()
    shutil.copytree(tmp_path / "a/student", root / "submission")
    (root / "submission/solution.py").write_text(right(".py") + "descend = fix_split")
    assert run(["bash", "source/run_autograder"], root, env=settings).returncode == 0
    results = json.loads((root / "results/results.json").read_text())
    # It has no candidate-cuts, whose 10 points go to the learner.
    assert results["score"] == 130
    assert [(test["name"], test["score"], test["max_score"]) for test in results["tests"]] == [
        ("rho-gain", 10, 10),
        ("descend", 40, 40),
        ("notes-learn-dtree", 80, 80),
    ]


@pytest.mark.parametrize("weight", ["fix-splat=3", "fix-split", "fix-split=-1", "missing-learn-dtree=0"])
def test_bad_weights_are_refused(weight):
    with pytest.raises(DtreeError):
        ASSIGNMENTS["handout"].with_weights([weight])

"""Every example in the README and the manual, run page by page in a scratch folder."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MARK = "-- next --"


def blocks(page, kind):
    return re.findall(rf"(?ms)^```{kind}\n(.*?)^```", page.read_text(encoding="utf-8"))


def examples(page, kind, prompt):
    """Each command after a `prompt`, with its continuation lines, and the output below it."""
    pattern = rf"(?m)^{re.escape(prompt)} (.*(?:\n\.\.\. .*)*)\n((?:(?!{re.escape(prompt)} ).*\n)*)"
    found = [pair for block in blocks(page, kind) for pair in re.findall(pattern, block)]
    return [(typed.replace("\n... ", "\n"), shown) for typed, shown in found]


def check(pairs, outputs):
    for (typed, shown), output in zip(pairs, outputs, strict=True):
        pattern = "".join(
            r"(?:.*\n)*" if line == "..." else re.escape(line) + r"\n" for line in shown.splitlines()
        )
        assert re.fullmatch(pattern, output), f"{typed}\n{output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path):
    shutil.copytree(ROOT / "reference", tmp_path / "reference")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def run(*line, typed=None):
        options = {"cwd": tmp_path, "env": os.environ | {"PATH": path}, "encoding": "utf-8"}
        done = subprocess.run(line, input=typed, capture_output=True, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    if pairs := examples(page, "console", "$"):
        script = "".join(f"{typed}\necho {MARK}\n" for typed, _ in pairs)
        check(pairs, run("bash", "-e", "-o", "pipefail", "-c", script).split(MARK + "\n")[:-1])
    if pairs := examples(page, "hy", "=>"):
        session = "".join(f'{typed}\n(print "{MARK}")\n' for typed, _ in pairs)
        repl = "import hy; r = hy.REPL(); r.ps1 = r.ps2 = ''; r.run()"
        check(pairs, run(sys.executable, "-c", repl, typed=session).split(MARK + "\n")[:-1])
    if sessions := blocks(page, "pycon"):
        (tmp_path / "examples.txt").write_text("\n".join(sessions), encoding="utf-8")
        assert run(sys.executable, "-m", "doctest", "examples.txt") == ""
    for target in re.findall(r"\]\((?!http)([\w./-]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_ci_runs_the_readmes_test_command():
    [line] = [line for block in blocks(PAGES[0], "sh") for line in block.splitlines() if "pytest" in line]
    assert line in (ROOT / ".ci" / "run").read_text().splitlines()

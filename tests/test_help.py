"""The version, and each command's help with its example."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from helpers import ROOT, book

import dtree
from dtree.cli.main import COMMANDS, run

WORDS = [pytest.param([name], marks=[pytest.mark.compiled] * (name == "compile")) for name in COMMANDS]
EVERY_HELP = pytest.mark.parametrize("words", [[], *WORDS], ids=" ".join)


@pytest.fixture
def text(words, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    with pytest.raises(SystemExit, match="0"):
        run([*words, "--help"])
    return capsys.readouterr().out


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The files that the examples name."""
    folder = tmp_path_factory.mktemp("examples")
    data = book("weather")
    rows = [[*data.names, "play"]]
    for codes, label in zip(data.rows(), data.classes, strict=True):
        cells = [each.known[int(code)] for each, code in zip(data.attributes, codes, strict=True)]
        rows.append([*cells, data.target.known[int(label)]])
    (folder / "weather.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    tree = dtree.learn(folder / "weather.csv", method="id3")
    tree.save(folder / "model.json")
    for name in "answers", "solutions":
        (folder / name).mkdir()
    (folder / "answers" / "01.txt").write_text(repr(tree))
    shutil.copy(ROOT / "reference" / "autograder" / "solution.hy", folder / "solutions")
    return folder


def test_the_version_is_the_packages(capsys):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    run(["--version"])
    assert (capsys.readouterr().out, dtree.__version__) == (f"dtree {version}\n", version)


@EVERY_HELP
def test_help_is_short_lined_and_grouped(words, text):
    assert max(map(len, text.splitlines())) <= 80
    usage, _, ungrouped, *groups = text.split("\n\n")
    assert "\n" not in usage and usage.startswith(" ".join(["usage: dtree", *words]))
    assert re.findall(r"--\w+", ungrouped) == (["--help"] if words else ["--help", "--version"])
    assert all(re.match(r"[\w ]+:\n  \S", group) for group in groups)


@pytest.mark.parametrize("words", [["learn"]])
def test_help_lists_an_options_choices(text):
    assert "--criterion NAME entropy, gini or error (default: " in " ".join(text.split())


@EVERY_HELP
def test_help_ends_with_an_example_that_works(words, text, folder):
    heading, *lines = text.split("\n\n")[-1].splitlines()
    assert heading == "example:" and " ".join(["dtree", *words]) in lines[0]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    line = ["bash", "-e", "-o", "pipefail", "-c", "\n".join(lines)]
    done = subprocess.run(line, cwd=folder, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert done.returncode == 0 and "Error" not in done.stderr, done.stderr
    written = re.search(r"> (\S+)$", lines[-1])
    assert (folder / written[1]).read_text() if written else done.stdout

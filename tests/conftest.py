import os
import sys
from pathlib import Path

import pytest

# Hy is slow to compile, so let this process and those that it starts keep their bytecode.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

import dtree  # noqa: E402, F401  (lets the tests import .hy modules)
from dtree.engine import representations  # noqa: E402


@pytest.fixture(scope="session")
def shared():
    """The folder of public data sets and J48 trees, which is no part of this repository."""
    if not os.environ.get("DTREE_SHARED"):
        pytest.skip("set DTREE_SHARED to the folder of shared data")
    return Path(os.environ["DTREE_SHARED"]).resolve()


@pytest.fixture(autouse=True)
def use(monkeypatch):
    """Tests run on lists, whatever ran before them, unless they call `use("columns")`."""

    def choose(name):
        monkeypatch.setattr(representations, "wants_columns", lambda _kind, _work: name == "columns")

    choose("lists")
    return choose

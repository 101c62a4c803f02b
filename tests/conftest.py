import gc
import inspect
import os
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
# The files that `pytest -m quick` runs.
QUICK = [f"test_{name}.py" for name in "handout textbooks c45 cart auto read_csv saving grade".split()]
# The tests that run only when asked for, as .ci/run does.
SLOW = [
    # These compile auto for numbers.
    "test_lists_and_columns_give_one_tree_and_one_answer[auto, numbers]",
    "test_lists_and_columns_give_one_report[None]",
    "test_scikit_learns_checks[DTreeRegressor-columns]",
    # These compile further kernels, or repeat a test on more threads.
    "test_lists_and_columns_give_one_tree_and_one_answer[cart, filling in]",
    "test_lists_and_columns_give_one_tree_and_one_answer[id3-ratio]",
    "test_all_of_j48s_trees_on_columns[2]",
    "test_all_of_j48s_trees_on_columns[8]",
    # This starts a Dask cluster.
    "test_examples[scikit-learn.md]",
    # These wait for a compiler, for a limit, or for many processes.
    "test_a_damaged_cache_is_compiled_again",
    "test_a_table_full_of_unknowns_meets_the_limit",
    "test_a_loophole_that_cannot_be_closed_is_told",
    "test_the_key_names_a_command_that_repeats_it_under_any_hash_seed",
    # These sweep many public or random tables.
    "test_all_of_j48s_trees_on_lists",
    "test_up_to_eight_leaves_make_a_short_query",
    "test_random_trees_on_a_table_of_every_type[duckdb]",
    "test_each_option",
    "test_random_planted_trees_are_learned_about_as_well_as_by_the_better_rival",
]

# Unoptimised kernels compile in half the time. They get a cache of their own, so that no real job runs them.
if "NUMBA_OPT" not in os.environ:
    cache = Path(os.environ.get("NUMBA_CACHE_DIR", ROOT / ".numba_cache"), "unoptimised")
    os.environ.update(NUMBA_OPT="0", NUMBA_CACHE_DIR=str(cache))

# Both compilers make millions of objects, which Python would search for garbage after every 700.
gc.set_threshold(100_000)

# Hy is slow to compile, so let this process and those that it starts keep their bytecode.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

import dtree  # noqa: E402, F401  (lets the tests import .hy modules)
from dtree.engine import representations  # noqa: E402


def pytest_sessionstart(session):
    """Each worker compiles a share of the Hy, or else each would compile all of it as it collects."""
    if worker := getattr(session.config, "workerinput", None):
        place = int(worker["workerid"].removeprefix("gw"))
        for path in sorted(ROOT.glob("dtree/**/*.hy"))[place :: worker["workercount"]]:
            name = ".".join(path.relative_to(ROOT).with_suffix("").parts)
            SourceFileLoader(name, str(path)).get_code(name)


def pytest_ignore_collect(collection_path, config):
    if config.option.markexpr == "quick" and collection_path.match("test_*.py"):
        return collection_path.name not in QUICK or None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.name in SLOW or item.originalname in SLOW:
            item.add_marker("slow")
        if "use" in inspect.signature(item.function).parameters:
            item.add_marker("compiled")
        if item.get_closest_marker("compiled"):
            # Kernels share much of their compiling, but only within a process.
            item.add_marker(pytest.mark.xdist_group("compiled"))
        elif item.path.name in QUICK and "shared" not in item.fixturenames:
            item.add_marker("quick")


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

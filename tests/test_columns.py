"""Columns give what lists give, on any number of threads."""

import itertools
import os
import signal
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from helpers import CASES, ROOT, case, random_examples
from pytest import approx

import dtree
from dtree.engine import frontier, representations
from dtree.engine.columns.compiler import CHECKS_BOUNDS, kernel
from dtree.engine.representations import wants_columns
from dtree.engine.tables import clear
from dtree.engine.training import Training
from dtree.methods.jobs import dataset
from dtree.model.node import nodes
from dtree.model.outline import j48
from dtree.support import threads

# Each takes seconds to compile. Between them they have nearly every part.
RULES = {
    "handout": {"method": "handout", "min_weight": 1},
    "id3-ratio": {"method": "id3-ratio", "empty_branches": True},
    "c45": {"method": "c45", "min_weight": 1},
    "auto": {"method": "auto"},
    "cart, filling in": {"method": "cart", "missing": "commonest-in-class", "class_tie": "parent"},
    "cart, numbers": {"method": "cart", "task": "regress", "min_weight": 4},
    "auto, numbers": {"method": "auto", "task": "regress"},
}


@pytest.fixture
def eager_threads(monkeypatch):
    """Even small tables are divided among threads, in many pages."""
    monkeypatch.setattr(threads, "WORTH_THREADS", 0)
    monkeypatch.setattr(frontier, "PAGE", 16)


@pytest.mark.usefixtures("eager_threads")
@pytest.mark.parametrize("rules", RULES)
def test_lists_and_columns_give_one_tree_and_one_answer(rules, use):
    for seed in range(60):
        tdata, names, continuous = random_examples(seed, 700 if seed % 4 == 0 else 30)
        options = RULES[rules]
        if "task" in options:
            tdata = [[w, ord(label) + at % 7 / 10, values] for at, (w, label, values) in enumerate(tdata)]
        else:
            options = options | {"prune": ["none", "pessimistic", None][seed % 3]}
        # Taking numbers for names makes nominal attributes of many values.
        data = dataset(tdata, names, continuous if seed % 8 else [])
        if seed % 5 == 0:
            data = replace(data, classes=[*data.classes[:-1], np.nan])
        rows = [values for _, _, values in tdata] + [[99 if n in continuous else "new" for n in names]]
        found = []
        for representation in ["lists", "columns"]:
            use(representation)
            tree = dtree.learn(data, quiet=True, n_jobs=1 + seed % 3, **options)
            figures = [w for node in nodes(tree.root) for w in [*node.tally, node.spread]]
            if not tree.regresses:
                figures += [p for chances in tree.predict_proba(rows) for p in chances.values()]
            found.append(([repr(node.test) for node in nodes(tree.root)], tree.predict(rows), figures))
        assert found[0][0] == found[1][0], seed
        assert found[0][1:] == (approx(found[1][1]), approx(found[1][2])), seed


@pytest.mark.parametrize("n_jobs", [1, 2, 8])
def test_all_of_j48s_trees_on_columns(shared, use, n_jobs, monkeypatch):
    use("columns")
    monkeypatch.setattr(threads, "WORTH_THREADS", 0)
    paths = sorted((shared / "data" / "arff").glob("*.arff"))
    assert len(paths) == 31
    for path in paths:
        data = dtree.read(path, quiet=True)
        for kind, prune in [("pruned", None), ("unpruned", "none")]:
            expected = (shared / "j48" / f"{path.stem}.{kind}.txt").read_text().strip()
            tree = dtree.learn(data, method="c45", prune=prune, n_jobs=n_jobs)
            assert j48(tree).splitlines() == expected.splitlines(), (path.stem, kind)


def test_pruning_a_long_chain_routes_its_cases_again(use):
    # Each run of 40 is a leaf of its own, so the tree is a chain, and pruning keeps all of it.
    times = np.arange(6000.0)
    for representation, size in [("lists", 2000), ("columns", 6000)]:
        use(representation)
        tree = dtree.learn({"time": times[:size], "shift": times[:size] // 40 % 2 == 0}, method="c45")
        assert tree.depth > 40
        assert [max(node.tally) for node in nodes(tree.root) if not node.children] == [40] * (size // 40)


def test_a_damaged_cache_is_compiled_again(tmp_path):
    script = "from dtree.engine.columns.coding import *; import numpy as n; "
    script += "print(few_levels(n.array([3., 1]), n.empty(2, 'u1'), 9))"
    line, settings = [sys.executable, "-c", script], os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    for pattern in ["none", "*.nbc", "*.nbi"]:
        for path in tmp_path.rglob(pattern):
            path.write_bytes(path.read_bytes()[: 100 * (pattern == "*.nbc")])
        assert (
            subprocess.run(line, capture_output=True, text=True, env=settings, cwd=ROOT).stdout == "[1. 3.]\n"
        )
    assert list(tmp_path.rglob("*.nbi"))


def test_an_old_numba_is_left_alone(monkeypatch):
    assert representations.has_columns.__wrapped__()
    monkeypatch.setattr("numba.__version__", "0.59.1")
    assert not representations.has_columns.__wrapped__()


@pytest.fixture
def fresh(monkeypatch):
    """A process that has done no work yet, on the reference machine."""
    monkeypatch.setattr(representations, "wants_columns", wants_columns)
    monkeypatch.setattr(representations, "spent", defaultdict(float))
    monkeypatch.setattr(representations, "moved", set())
    monkeypatch.setattr(representations, "slowness", lambda: 1)
    representations.suggest_columns.cache_clear()


@pytest.mark.compiled
@pytest.mark.usefixtures("fresh")
def test_slow_lists_give_way_to_columns(monkeypatch):
    expected = repr(dtree.learn(case("churn")))
    assert not representations.moved
    # By this clock each batch takes five seconds.
    monkeypatch.setattr(representations, "perf_counter", itertools.count(0, 5).__next__)
    monkeypatch.setattr(representations, "is_compiled", lambda _need: False)
    monkeypatch.setattr(Training, "batch", 50)
    assert repr(dtree.learn(case("churn"))) == expected
    assert representations.moved


def test_a_deep_tree_and_many_rows_in_threads(use):
    use("columns")
    tree = dtree.learn(case("deep"), method="handout")
    numbers = np.arange(240_000) % 1200
    assert tree.depth == 1199
    assert tree.predict(numbers.reshape(-1, 1), n_jobs=2) == ["even", "odd"] * 120_000


def test_a_pass_that_is_not_compiled_runs_after_columns(use):
    options = {"method": "c45", "prune": "reduced-error", "validation": case("churn").take(range(200))}
    expected = dtree.learn(case("churn"), **options).to_list()
    use("columns")
    assert dtree.learn(case("churn"), **options).to_list() == expected


def test_the_limit_on_growth_holds_on_columns(use):
    use("columns")
    cells = np.random.default_rng(0).choice(list("abc???"), (200, 20)).tolist()
    with pytest.raises(dtree.DtreeError, match="limit of 20,200 inner nodes"):
        dtree.learn([[n % 2, row] for n, row in enumerate(cells)], list(range(20)), method="handout")


@pytest.mark.compiled
@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs POSIX timers")
def test_ctrl_c_stops_compiled_growth():
    script = """
import signal, threading, dtree.engine.representations, dtree.support.threads, numpy
dtree.support.threads.WORTH_THREADS = 0
rows = numpy.arange(60_000.0)
data = dtree.read({"x": rows, "y": rows % 2}, quiet=True)
dtree.engine.representations.wants_columns = lambda kind, work: True
dtree.learn(data.take(range(600)), method="handout", n_jobs=2)  # Loads the kernels that it needs.
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.2)
try:
    dtree.learn(data, method="handout", n_jobs=2)
except KeyboardInterrupt:
    print("stopped", threading.active_count())
"""
    line = [sys.executable, "-c", script]
    assert subprocess.run(line, capture_output=True, text=True, timeout=120).stdout == "stopped 1\n"


def test_small_jobs_import_neither_numba_nor_numpy():
    script = f"""
import sys, dtree.engine.representations
dtree.engine.representations.perf_counter = lambda: 0  # On a busy machine no job is small.
dtree.evaluate({str(CASES / 'churn.csv')!r})
print(*sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "dtree.evaluation" in loaded.split() and {"numba", "numpy"}.isdisjoint(loaded.split())


@pytest.mark.usefixtures("fresh")
def test_compiling_waits_until_lists_would_take_longer(monkeypatch, caplog):
    cached, new, other = (representations.Need("", name, (), 15) for name in ["cached", "new", "other"])
    monkeypatch.setattr(representations, "is_compiled", lambda need: need == cached)
    asked = [(cached, 0.1), (cached, 0.6), (cached, 0.01), (cached, 1e-5), (new, 0.6), (new, 14), (other, 16)]
    assert [wants_columns(*job) for job in asked] == [False, True, True, False, False, False, True]
    assert "`dtree compile`" in caplog.text
    representations.spent[new] = 16
    assert wants_columns(new, 0.01)


@pytest.mark.usefixtures("fresh")
def test_a_large_job_without_the_extra_names_it(monkeypatch, caplog):
    monkeypatch.setattr(representations, "has_columns", lambda: False)
    assert not wants_columns(representations.PREDICTION, 100) and "extra `fast`" in caplog.text


def test_a_kernels_name_changes_only_with_what_it_runs():
    def name(text):
        namespace = {}
        exec(text, namespace)
        return kernel(namespace["outer"]).name

    text = "RATE = 2\ndef inner(x):\n  'Words.'\n  return x * RATE\ndef outer(x):\n  return inner(x) + 1\n"
    assert name(text) == name("OTHER = 3\n\n" + text.replace("Words", "Other words") + "def more(): 0")
    assert (
        len({name(text), name(text.replace("= 2", "= 3")), name(text.replace("x * RATE", "x / RATE"))}) == 3
    )


@pytest.mark.skipif(not CHECKS_BOUNDS, reason="set NUMBA_BOUNDSCHECK=1")
def test_an_overrun_is_caught_when_bounds_are_checked():
    with pytest.raises(IndexError):
        kernel(clear)(np.ones(4)[:2], 3)


@pytest.mark.parametrize("method", ["handout", "c45", "auto"])
@pytest.mark.parametrize("levels", [255, 256, 700])
def test_attributes_of_many_values_on_either_side_of_counting(method, levels, use):
    rng = np.random.default_rng(levels)
    numbers, codes = (rng.permutation(1500) % levels for _ in range(2))
    frame = pd.DataFrame({"x": numbers / 8, "code": codes.astype(str), "z": rng.random(1500)})
    frame = frame.mask((rng.random(frame.shape) < 0.02) & frame.apply(pd.Series.duplicated))
    frame["class"] = (numbers > 100) + (codes % 2) * (rng.random(1500) < 0.9)
    expected = repr(dtree.learn(frame, method=method, min_weight=3, prune="none"))
    use("columns")
    assert repr(dtree.learn(frame, method=method, min_weight=3, prune="none")) == expected

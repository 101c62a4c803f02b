"""How each learner is timed. A peer takes a frame and gives its best seconds; a missing one gives None."""

import contextlib
import functools
import io
import os
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd
from weka import Weka, write_arff

import dtree


def best(task, seconds=1.5, most=200):
    """The least time of `task` after one warm-up, or of that one run if it is slow."""
    times = []
    while len(times) <= most and (sum(times[1:]) < seconds if len(times) > 1 else sum(times) < 5):
        start = time.perf_counter()
        task()
        times.append(time.perf_counter() - start)
    return min(times)


def needs(present):
    return lambda peer: functools.wraps(peer)(lambda *given: peer(*given) if present else None)


def split(frame):
    return frame.iloc[:, :-1], frame.iloc[:, -1].cat.codes.to_numpy()


def nominal(frame):
    return [name for name in frame if isinstance(frame[name].dtype, pd.CategoricalDtype)]


def ordinal(x):
    return x.assign(**{n: x[n].cat.codes.replace(-1, np.nan) for n in nominal(x)}).to_numpy(np.float32)


def ours(frame, method, n_jobs=1):
    dtree.learn(frame.head(3000), method=method, quiet=True)
    return best(lambda: dtree.learn(dtree.read(frame, quiet=True), method=method, n_jobs=n_jobs, quiet=True))


def sklearn_tree(leaves=None):
    from sklearn.tree import DecisionTreeClassifier

    return DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=2, max_leaf_nodes=leaves, random_state=0
    )


@needs(find_spec("sklearn"))
def scikit_learn(frame, _threads, leaves=None):
    """The faster of ordinal and one-hot coding, the coding itself not counted."""
    x, y = split(frame)
    codings = [ordinal(x)]
    if 0 < sum(len(x[name].cat.categories) for name in nominal(x)) * len(x) < 2e7:
        codings.append(pd.get_dummies(x).to_numpy(np.float32))
    return min(best(lambda coded=coded: sklearn_tree(leaves).fit(coded, y)) for coded in codings)


@needs(find_spec("lightgbm") and find_spec("sklearn"))
def lightgbm(frame, threads, leaves=None):
    """One tree with so many leaves, by default as many as scikit-learn's, binning included."""
    import lightgbm

    x, y = split(frame)
    x = x.set_axis([f"a{i}" for i in range(x.shape[1])], axis=1)
    leaves = leaves or min(max(2, sklearn_tree().fit(ordinal(x), y).get_n_leaves()), 131072)
    settings = {"num_leaves": leaves, "min_data_in_leaf": 2, "num_threads": threads, "verbose": -1}
    return best(lambda: lightgbm.train(settings, lightgbm.Dataset(x, y), num_boost_round=1))


@needs(find_spec("ydf"))
def ydf(frame, threads):
    import ydf

    x, y = split(frame)
    data = x.assign(**{name: x[name].astype(object).fillna("") for name in nominal(x)}, label=y)
    learner = ydf.CartLearner(label="label", max_depth=-1, min_examples=2, num_threads=threads)
    return best(lambda: learner.train(data, verbose=0))


warm_weka = functools.cache(Weka)


def plain_names(frame):
    """The frame with names and values that no peer's file format minds."""
    renamed = {n: frame[n].cat.rename_categories(lambda v, n=n: f"v{frame[n].cat.categories.get_loc(v)}")
               for n in nominal(frame)}  # fmt: skip
    return frame.assign(**renamed).set_axis([f"a{i}" for i in range(frame.shape[1])], axis=1)


def runs(frame):
    return str(max(1, min(30, 2_000_000 // frame.size)))


@needs(os.environ.get("WEKA_JARS") and shutil.which("java"))
def j48(frame, _threads):
    """In a warm JVM. It needs minutes past 200,000 rows, and is not run there."""
    if frame.size > 5e6:
        return None
    frame = plain_names(frame)
    declared = dict.fromkeys(frame) | {name: list(frame[name].cat.categories) for name in nominal(frame)}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.arff")
        write_arff(path, declared, frame.astype(object).where(frame.notna(), None).to_numpy())
        return min(map(float, warm_weka().ask("time", path, runs(frame)).split()))


@needs(shutil.which("Rscript"))
def c50(frame, _threads):
    """The C call, apart from R's conversion of the data."""
    kinds = "".join("f" if name in nominal(frame) else "n" for name in frame)
    with tempfile.TemporaryDirectory() as folder:
        plain_names(frame).to_csv(path := Path(folder, "table.csv"), index=False)
        command = ["Rscript", Path(__file__).with_name("c50.R"), path, runs(frame), kinds]
        return min(map(float, subprocess.run(command, capture_output=True, check=True).stdout.split()))


def as_objects(frame):
    return frame.astype(dict.fromkeys(nominal(frame), object))


@needs(find_spec("c50py"))
def c50py(frame, _threads):
    from c50py import C5Classifier

    x, y = split(frame)
    places = [x.columns.get_loc(name) for name in nominal(x)]
    cells = as_objects(x).to_numpy(object)
    return best(lambda: C5Classifier(categorical_features=places).fit(cells, y))


@needs(find_spec("c5tree"))
def c5tree(frame, _threads):
    from c5tree import C5Classifier

    x, y = split(frame)
    cells = as_objects(x)
    return best(lambda: C5Classifier().fit(cells, y))


@needs(find_spec("chefboost"))
def chefboost(frame, _threads):
    from chefboost import Chefboost

    cells = as_objects(plain_names(frame))
    settings = {"algorithm": "C4.5", "enableParallelism": False}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        sys.modules.pop("outputs", None), sys.modules.pop("outputs.rules", None)
        sys.path.insert(0, folder)  # It imports the rules that it writes here.
        with contextlib.redirect_stdout(io.StringIO()):
            return best(lambda: Chefboost.fit(cells.copy(), settings, cells.columns[-1], silent=True))


COMPILED = {"scikit-learn": scikit_learn, "J48": j48, "C5.0": c50, "LightGBM": lightgbm, "YDF": ydf}
PYTHON = {"c50py": c50py, "c5tree": c5tree, "chefboost": chefboost}

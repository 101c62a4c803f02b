"""The default method on the wide benchmark, beside the figures recorded for the peers.

DTREE_SHARED=../shared python tests/bench/wide.py [--each] [TABLE...]

Every third table, in order of name, was set aside while `auto` was tuned.
"""

import argparse
import csv
import random
from statistics import geometric_mean, mean

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score
from tables import shared

import dtree
from dtree.engine.representations import predictions

TASKS = ["classify", "regress"]
PARTS = {
    "tuned on": lambda place: place % 3 != 2,
    "set aside": lambda place: place % 3 == 2,
    "all": lambda _: True,
}


def paths(task):
    return {path.name.split(".")[0]: path for path in sorted(shared("data", "wide", task).glob("*.csv.gz"))}


def tables(task, only=()):
    """Only an empty cell is unknown, and columns of text or booleans are nominal."""
    for name, path in paths(task).items():
        if only and name not in only:
            continue
        frame = pd.read_csv(path, keep_default_na=False, na_values=[""])
        if task == "classify":
            frame = frame.astype({frame.columns[-1]: str})
        yield name, dtree.read(frame, quiet=True)


def folds(data, tested, count=5, seed=0):
    """Shuffle the row numbers; the row at position i goes to fold i mod `count`. Held rows are `tested`'s."""
    rows = list(range(len(data)))
    random.Random(seed).shuffle(rows)
    for held in (rows[fold::count] for fold in range(count)):
        yield data.take(sorted(set(rows) - set(held))), tested.take(held)


def scores(rounds, task, **options):
    """The mean of each figure over the folds."""
    found = []
    for training, held in rounds:
        tree = dtree.learn(training, task=task, quiet=True, **options)
        answers = np.asarray(predictions(tree, tree.conform(held), True))
        codes = np.asarray(held.classes)
        actual = codes if held.target.continuous else np.array(held.target.values, object)[codes.astype(int)]
        figures = r_squared(actual, answers) if task == "regress" else odds(actual, answers, tree.classes)
        found.append(figures | {"leaves": tree.leaves})
    return {name: mean(fold[name] for fold in found) for name in found[0]}


def r_squared(actual, answers):
    actual = actual.astype(float)
    return {"r2": 1 - np.mean((actual - answers[:, 0]) ** 2) / actual.var()}


def odds(actual, chances, classes):
    truth = actual[:, None] == np.array(classes, object)
    present = np.flatnonzero(truth.any(0) & ~truth.all(0))
    areas = [roc_auc_score(truth[:, label], chances[:, label]) for label in present]
    return {
        "accuracy": truth[np.arange(len(truth)), chances.argmax(1)].mean(),
        "auc": np.average(areas, weights=truth.sum(0)[present]),
        "brier": ((chances - truth) ** 2).sum(1).mean(),
    }


def show(name, rows):
    means = {key: (geometric_mean if key == "leaves" else mean)(row[key] for row in rows) for key in rows[0]}
    print(f"  {name:28}", "  ".join(f"{key} {figure:.4g}" for key, figure in means.items()), flush=True)


def recorded(file, case=None):
    """The peers' figures, by learner and table."""
    found = {}
    for row in csv.DictReader(shared(file).read_text().splitlines()):
        if row.pop("case", None) == case:
            learner, name = row.pop("learner"), row.pop("data")
            found.setdefault(learner, {})[name] = {key: float(cell) for key, cell in row.items() if cell}
    return found


def report(task, case, found, each):
    """A table's part goes by its place among all of them, whichever were run."""
    run = [(place, name) for place, name in enumerate(paths(task)) if name in found["dtree"]]
    groups = {name: [name] for _, name in run if each}
    groups |= {part: [name for place, name in run if takes(place)] for part, takes in PARTS.items()}
    for part, names in groups.items():
        if names:
            print(f"{task}, {case}, {part} ({len(names)}):")
            for learner, results in found.items():
                if results.keys() >= set(names):
                    show(learner, [results[name] for name in names])


def arguments(description):
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help="run only these")
    parser.add_argument("--each", action="store_true", help="print the figures of each table")
    options = parser.parse_args()
    for name in set(options.tables).difference(*map(paths, TASKS)):
        parser.error(f"there is no table {name}")
    return options


if __name__ == "__main__":
    options = arguments(__doc__)
    for task in TASKS:
        sets = dict(tables(task, options.tables))
        found = {
            run: {name: scores(folds(data, data), task, **limit) for name, data in sets.items()}
            for run, limit in {"dtree": {}, "dtree, 8 leaves": {"max_leaves": 8}}.items()
        }
        report(task, "no gaps added", found | recorded("wide.csv"), options.each)

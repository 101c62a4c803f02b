"""The default method on the wide benchmark, beside the figures recorded for the peers.

DTREE_SHARED=../shared python tests/bench/wide.py [--each]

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

PARTS = {"tuned on": lambda place: place % 3 != 2, "set aside": lambda place: place % 3 == 2}


def tables(task):
    """Only an empty cell is unknown, and columns of text or booleans are nominal."""
    for path in sorted(shared("data", "wide", task).glob("*.csv.gz")):
        frame = pd.read_csv(path, keep_default_na=False, na_values=[""])
        if task == "classify":
            frame = frame.astype({frame.columns[-1]: str})
        yield path.name.split(".")[0], dtree.read(frame, quiet=True)


def folds(data, count=5, seed=0):
    """Shuffle the row numbers; the row at position i goes to fold i mod `count`."""
    rows = list(range(len(data)))
    random.Random(seed).shuffle(rows)
    for held in (rows[fold::count] for fold in range(count)):
        yield data.take(sorted(set(rows) - set(held))), data.take(held)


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


def report(task, each, recorded):
    sets = dict(tables(task))
    runs = {"dtree": {}, "dtree, 8 leaves": {"max_leaves": 8}}
    found = {
        run: {name: scores(folds(data), task, **options) for name, data in sets.items()}
        for run, options in runs.items()
    }
    for row in (row for row in recorded if row["data"] in sets):
        figures = {key: float(cell) for key, cell in list(row.items())[2:] if cell}
        found.setdefault(row["learner"], {})[row["data"]] = figures
    groups = {part: [name for at, name in enumerate(sets) if takes(at)] for part, takes in PARTS.items()}
    for part, names in ({name: [name] for name in sets if each} | groups | {"all": list(sets)}).items():
        print(f"{task}, {part} ({len(names)}):")
        for learner, results in found.items():
            show(learner, [results[name] for name in names])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", action="store_true", help="print the figures of each table")
    each = parser.parse_args().each
    for task in ["classify", "regress"]:
        report(task, each, list(csv.DictReader(shared("wide.csv").read_text().splitlines())))

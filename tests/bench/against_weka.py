"""Compare method c45 with Weka's J48 on seeded random tables: printed trees and probabilities.

WEKA_JARS=folder python tests/bench/against_weka.py [--tables 1000] [--seed 0] [--columns]
"""

import argparse
import json
import logging
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from weka import Weka, write_arff

import dtree
import dtree.engine.representations
import dtree.support.threads
from dtree.model.outline import j48

SETTINGS = [
    ("", {}),
    ("", {}),
    ("-U", {"prune": "none"}),
    ("-C 0.1", {"confidence": 0.1}),
    ("-C 0.4 -M 1", {"confidence": 0.4, "min_weight": 1}),
    ("-M 5", {"min_weight": 5}),
]


def random_table(rng):
    declared = {
        f"a{i}": [f"v{j}" for j in range(rng.choice([2, 2, 3, 4, 7, 15]))] if rng.random() < 0.5 else None
        for i in range(rng.randint(1, 8))
    }
    classes = [f"c{k}" for k in range(rng.randint(2, 5))]
    digits = {name: rng.choice([0, 1, 2, 3, 7]) for name in declared}
    blank, classless, noise = rng.choice([0, 0, 0.05, 0.15, 0.3]), rng.choice([0, 0, 0.05]), rng.random() / 3
    hidden = rng.sample(list(declared), min(len(declared), 3))
    rule = {}

    def row():
        cells = {
            n: rng.choice(v) if v else round(rng.gauss(0, 4), digits[n]) + 0 for n, v in declared.items()
        }
        key = tuple(cells[n] if declared[n] else cells[n] // 4 for n in hidden)
        label = rng.choice(classes) if rng.random() < noise else rule.setdefault(key, rng.choice(classes))
        seen = [None if rng.random() < blank else cell for cell in cells.values()]
        return [*seen, None if rng.random() < classless else label]

    rows = [row() for _ in range(rng.choice([10, 20, 50, 150, 400, 1500]))]
    weights = [rng.choice([0.5, 1, 1, 2, 3.7]) for _ in rows] if rng.random() < 0.15 else None
    return declared | {"class": classes}, rows, weights, [row() for _ in range(60)]


def verdict(weka, seed, folder, threads):
    rng = random.Random(seed)
    declared, rows, weights, probes = random_table(rng)
    flags, options = rng.choice(SETTINGS)
    training, probing = folder / "training.arff", folder / "probes.arff"
    write_arff(training, declared, rows, weights)
    write_arff(probing, declared, probes)
    theirs, chances = weka.ask("tree", training, probing, flags).split("PROBES\n")
    tree = dtree.learn(training, method="c45", n_jobs=threads, **options)
    ours = j48(tree)
    if re.sub(r" \(.*", "", ours) != re.sub(r" \(.*", "", theirs.strip()):
        return "another tree"
    for found, line in zip(tree.predict_proba(probing), chances.splitlines(), strict=True):
        if max(abs(a - b) for a, b in zip(found.values(), json.loads(line), strict=True)) > 1e-9:
            return "other probabilities"
    return "identical" if ours == theirs.strip() else "a leaf's weight is rounded the other way"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--columns", action="store_true", help="use columns, not lists")
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    logging.getLogger("dtree").disabled = True
    dtree.engine.representations.wants_columns = lambda _kind, _work: options.columns
    dtree.support.threads.WORTH_THREADS = 0
    weka, verdicts = Weka(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(options.seed, options.seed + options.tables):
            verdicts[found := verdict(weka, seed, Path(folder), options.threads)] += 1
            if found != "identical":
                print(f"seed {seed}: {found}")
    print(dict(verdicts))
    sys.exit(verdicts["another tree"] + verdicts["other probabilities"] > 0)


if __name__ == "__main__":
    main()

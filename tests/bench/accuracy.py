"""Accuracy and tree size by ten-fold cross-validation, beside the figures recorded for the peers.

DTREE_SHARED=../shared python tests/bench/accuracy.py [--method auto] [--shuffles 0] [--each]
"""

import argparse
import csv
import random
from statistics import mean

from tables import shared

import dtree


def score(data, method, shuffle):
    """Shuffle the row numbers; the row at position i goes to fold i mod 10."""
    rows = list(range(len(data)))
    random.Random(shuffle).shuffle(rows)
    right, leaves = 0, []
    for held in (rows[fold::10] for fold in range(10)):
        tree = dtree.learn(data.take(sorted(set(rows) - set(held))), method=method, quiet=True)
        actual = [data.target.values[int(data.classes[row])] for row in held]
        right += sum(a == b for a, b in zip(tree.predict(data.take(held)), actual, strict=True))
        leaves.append(tree.leaves)
    return right / len(rows), mean(leaves)


def show(name, scores):
    accuracy, leaves = (mean(column) for column in zip(*scores, strict=True))
    print(f"{name:32} {accuracy:7.2%} {leaves:6.1f} leaves")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--method", default="auto")
    parser.add_argument("--shuffles", type=int, nargs="+", default=[0])
    parser.add_argument("--each", action="store_true", help="print a line for each data set")
    options = parser.parse_args()
    recorded = list(csv.DictReader(shared("accuracy.csv").read_text().splitlines()))
    everything = []
    for name in dict.fromkeys(row["data"] for row in recorded):
        data = dtree.read(shared("data", "arff", f"{name}.arff"), quiet=True)
        everything += (scores := [score(data, options.method, shuffle) for shuffle in options.shuffles])
        if options.each:
            show(name, scores)
    show(f"{options.method}, shuffles {options.shuffles}", everything)
    for peer in dict.fromkeys(row["peer"] for row in recorded):
        rows = [row for row in recorded if row["peer"] == peer]
        show(f"{peer}, shuffle 0", [(float(row["accuracy"]), float(row["leaves"])) for row in rows])


if __name__ == "__main__":
    main()

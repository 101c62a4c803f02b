"""The tables that the benchmarks run on, as pandas frames whose last column is the class."""

import os
from pathlib import Path

import numpy as np
import pandas as pd

import dtree


def shared(*parts):
    return Path(os.environ["DTREE_SHARED"]).joinpath(*parts)


def frame_of(data):
    def column(attribute, codes):
        if attribute.continuous:
            return np.asarray(codes, float)
        codes = np.nan_to_num(np.asarray(codes, float), nan=-1).astype(int)
        return pd.Categorical.from_codes(codes, list(attribute.values))

    pairs = zip([*data.attributes, data.target], [*data.columns, data.classes], strict=True)
    return pd.DataFrame({attribute.name: column(attribute, codes) for attribute, codes in pairs})


def arff(name):
    return frame_of(dtree.read(shared("data", "arff", f"{name}.arff"), quiet=True))


def synthetic(rows, numeric=10, nominal=10, classes=3, values=5, unknown=0.05, noise=0.05, seed=0):
    """Classes come from a hidden two-way tree of depth 8; then some labels are redrawn and cells blanked."""
    hidden, rng = np.random.default_rng(seed), np.random.default_rng(seed + 1)
    numbers = rng.normal(size=(numeric, rows)).round(6)
    codes = rng.integers(values, size=(nominal, rows))
    node = np.ones(rows, int)
    for depth in range(8):
        for number in range(2**depth, 2 ** (depth + 1)):
            here, column = np.flatnonzero(node == number), hidden.integers(numeric + nominal)
            if column < numeric:
                side = numbers[column, here] > hidden.normal(scale=0.5)
            else:
                side = (hidden.permutation(values) < values // 2)[codes[column - numeric, here]]
            node[here] = 2 * number + side
    labels = hidden.integers(classes, size=512)[node]
    labels = np.where(rng.random(rows) < noise, rng.integers(classes, size=rows), labels)

    def named(codes, prefix, count):
        return pd.Categorical.from_codes(codes, [f"{prefix}{value}" for value in range(count)])

    def blanked(column, blank):
        return np.where(rng.random(rows) < unknown, blank, column)

    return pd.DataFrame(
        {f"n{i}": blanked(column, np.nan) for i, column in enumerate(numbers)}
        | {f"c{i}": named(blanked(column, -1), "v", values) for i, column in enumerate(codes)}
        | {"class": named(labels, "k", classes)}
    )


def wide(name):
    return frame_of(dtree.read(pd.read_csv(shared("data", "wide", "classify", f"{name}.csv.gz")), quiet=True))


def numbers(rows, seed, regress=False):
    """Ten numbers that float32 holds exactly, with no unknowns; the target is a class, or a noisy number."""
    frame = synthetic(rows, nominal=0, unknown=0, seed=seed)
    frame = frame.assign(**{name: (frame[name] * 2**14).round() / 2**14 for name in frame.columns[:-1]})
    noise = np.random.default_rng(seed).normal(size=rows)
    return frame.assign(**{"class": frame["class"].cat.codes * 2 + frame["n0"] + noise}) if regress else frame


def table(name):
    """A set by name, or a synthetic one by its number of rows."""
    return FRESH[name]() if name in FRESH else synthetic(int(name)) if name.isdigit() else arff(name)


# No speed was tuned on these.
FRESH = {
    "texture": lambda: wide("texture"),
    "lending-club": lambda: wide("lending-club"),
    "48,000 noisy": lambda: synthetic(48_000, 14, 6, classes=2, values=9, unknown=0, noise=0.4, seed=21),
    "120,000 numbers": lambda: synthetic(120_000, 25, 0, classes=4, unknown=0, noise=0.1, seed=22),
    "300,000 mixed": lambda: synthetic(300_000, 6, 9, classes=2, values=12, unknown=0.01, noise=0.2, seed=23),
    "1,000,000 noisy": lambda: synthetic(1_000_000, 8, 4, classes=2, unknown=0.02, noise=0.5, seed=24),
}
AWKWARD = {
    "1,000 columns": lambda: synthetic(5000, numeric=500, nominal=500, seed=2),
    "100 classes": lambda: synthetic(50_000, classes=100, seed=3),
    "10,000 values": lambda: synthetic(100_000, nominal=1, values=10_000, unknown=0, seed=4),
    "50% unknown": lambda: synthetic(50_000, unknown=0.5, seed=5),
    "sorted rows": lambda: synthetic(100_000, seed=6).sort_values(["class", "n0"]),
    "very deep": lambda: pd.DataFrame(
        {"x": np.arange(100_000.0), "class": pd.Categorical((np.arange(100_000) // 100 % 2).astype(str))}
    ),
}

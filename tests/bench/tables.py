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


def table(name):
    """An ARFF set by name, or a synthetic one by its number of rows."""
    return synthetic(int(name)) if name.isdigit() else arff(name)


UNTUNED = {
    "1,000 columns": lambda: synthetic(5000, numeric=500, nominal=500, seed=2),
    "100 classes": lambda: synthetic(50_000, classes=100, seed=3),
    "10,000 values": lambda: synthetic(100_000, nominal=1, values=10_000, seed=4),
    "50% unknown": lambda: synthetic(50_000, unknown=0.5, seed=5),
    "sorted rows": lambda: synthetic(100_000, seed=6).sort_values(["class", "n0"]),
    "very deep": lambda: pd.DataFrame(
        {"x": np.arange(100_000.0), "class": pd.Categorical((np.arange(100_000) // 100 % 2).astype(str))}
    ),
}

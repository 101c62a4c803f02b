"""Models that earlier releases saved, and the answers that those releases gave."""

import csv

import pytest
from helpers import ROOT

OLD_MODELS = sorted((ROOT / "tests" / "fixtures").glob("models-v*/*.json"))


def recorded(path):
    """For each row of the model's query file, the prediction and any probabilities."""
    _, *rows = csv.reader(path.with_suffix(".expected.csv").read_text(encoding="utf-8").splitlines())
    return [
        (
            first if rest else pytest.approx(float(first)),
            *(pytest.approx(float(each), abs=1e-6) for each in rest),
        )
        for first, *rest in rows
    ]

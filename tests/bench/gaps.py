"""The default method on the wide benchmark with cells blanked, beside the figures recorded for the peers.

DTREE_SHARED=../shared python tests/bench/gaps.py [--each] [TABLE...]

later    a quarter of the cells are blanked, in the rows to predict only
random   the same cells, in training too
reason   in both, three in four of the cells that are in their column's top third, or are its commonest value
"""

from dataclasses import replace

import numpy as np
import wide

CASES = ["later", "random", "reason"]


def stands_out(attribute, column):
    known = column[~np.isnan(column)]
    if attribute.continuous:
        return column > np.quantile(known, 2 / 3)
    counts = np.bincount(known.astype(int))
    return column == min(np.flatnonzero(counts == counts.max()), key=attribute.values.__getitem__)


def blanked(data, case):
    columns = np.array(data.columns, float)
    draws = np.random.default_rng(1).random(columns.T.shape).T
    if case == "reason":
        gaps = (draws < 0.75) & np.array(list(map(stands_out, data.attributes, columns)))
    else:
        gaps = draws < 0.25
    return replace(data, columns=list(np.where(gaps, np.nan, columns)))


def rounds(data, case):
    gapped = blanked(data, case)
    return wide.folds(data if case == "later" else gapped, gapped)


if __name__ == "__main__":
    options = wide.arguments(__doc__)
    for task in wide.TASKS:
        sets = dict(wide.tables(task, options.tables))
        for case in CASES:
            found = {"dtree": {name: wide.scores(rounds(data, case), task) for name, data in sets.items()}}
            wide.report(task, case, found | wide.recorded("gaps.csv", case), options.each)

"A tree as a Python module that needs only the standard library."

(import dtree.exports.plan [planned]
        dtree.exports.source [Syntax source]
        dtree.model.model [Model])

(setv TEMPLATE #[python[
"""A decision tree, exported by dtree. Call predict with a dict of a row's cells, by column."""

import math
import re
from decimal import Decimal
from unicodedata import normalize

METHOD = $method
TARGET = $target
CLASSES = $classes

# A row starts at node 1. The node's column gives an answer: a value, a side of
# the cut, or "?" for unknown. "next" sends each answer on, as {node: share of the row}.
# Where there is no way on, "classes" gives the probability of each class.
NODES = {$nodes
}

# The values that each nominal column had in training.
VALUES = {$values
}

# MARKS mean unknown in any column, and GAPS unless training had them as values.
MARKS = $marks
GAPS = $gaps

# The lead in probability that a later class needs over an earlier one.
MARGIN = $margin


def predict(row):
    """The most probable class of `row`."""
    winner, best = CLASSES[0], 0.0
    for label, chance in predict_proba(row).items():
        if chance - best > MARGIN:
            winner, best = label, chance
    return winner


def predict_proba(row):
    """The probability of each class. A column that `row` lacks is unknown."""
    cells = {str(name).strip(): cell for name, cell in row.items()} | dict(row)
    chances = dict.fromkeys(CLASSES, 0.0)
    stack = [(1, 1.0)]
    while stack:
        number, share = stack.pop()
        node = NODES[number]
        onward = "next" in node and node["next"].get(answer(node, cells.get(node["column"])))
        if onward:
            stack += [(child, share * part) for child, part in reversed(onward.items())]
        else:
            for label, chance in node["classes"].items():
                chances[label] += share * chance
    return chances


def answer(node, cell):
    """What `cell` says to `node`; None for a value that training never saw."""
    column = node["column"]
    if cell is None or type(cell).__name__ in ("NAType", "NaTType") or cell != cell:
        return "?"
    if cell in VALUES.get(column, ()):
        return cell
    if likeness(cell) in UNKNOWN:
        return "?"
    gap = "?" if likeness(cell) in GAPS else None
    if column in VALUES:
        return ALIKE[column].get(likeness(cell), gap)
    if gap:
        return gap
    try:
        number = float(cell)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f"{column!r} holds {cell!r}, where a plain number is needed")
    return "<=" if number <= node["cut"] else ">"


def likeness(cell):
    """What 10, 10.0 and " 10" have in common, or True and "true"."""
    text = normalize("NFC", str(cell).strip())
    if re.fullmatch(r"$plain", text):
        return Decimal(text)
    return text.lower() if text.lower() in ("true", "false") else text


UNKNOWN = {likeness(mark) for mark in MARKS}
ALIKE = {column: {likeness(value): value for value in reversed(values)} for column, values in VALUES.items()}
]python])


(defn #^ str written [#^ Model model]
  (source model (planned model) TEMPLATE (Syntax ", " ": " "\n    {},")))

"A tree as a Python module that needs only the standard library."

(import dtree.exports.code.source [Syntax source]
        dtree.model.model [Model])

(setv SYNTAX (Syntax :comma ", " :colon ": " :step "    " :line "\n    {}," :cell "row[{}]" :call "{}({})"
                     :relation "{0} {1} {2}" :operators {} :conjunction "{}" :conjoiner " and "
                     :rule "if {}:\n{}" :leaf "yield Leaf({})")
      PARTS
      {"imports" "from datetime import UTC, date, datetime, time, timedelta\n"
       "number measure" "number(cell if truth is None else truth)"
       "any measure" "number(cell if truth is None else truth) if kind == \"number\" else moment(kind, cell)"
       "head" #[python[
"""A decision tree, exported by dtree. Call predict with a dict of a row's cells, by column."""

import math
import re
from collections import namedtuple
${imports}from decimal import Decimal
from unicodedata import normalize

METHOD = $method
TARGET = $target


def rules(row):
    """An unknown cell passes any comparison, and the leaf ends with the share of the row that then gets there."""
$rules

]python]
       "number" #[python[

Leaf = namedtuple("Leaf", "number prediction if_unknown")


def predict(row):
    """The number predicted for `row`."""
    return sum(share * leaf.prediction for leaf, share in reached(row))

]python]
       "class" #[python[

Leaf = namedtuple("Leaf", "number prediction probabilities if_unknown")
CLASSES = $classes
# What it costs to miss each class, in the order that breaks ties; and how near a tie is.
COSTS = $costs
MARGIN = $margin


def predict(row):
    """The class predicted for `row`."""
    ends = reached(row)
    if len(ends) == 1:
        return ends[0][0].prediction
    chances = predict_proba(row)
    scores = {label: chances[label] * cost for label, cost in COSTS.items()}
    least = max(scores.values()) - MARGIN * sum(scores.values())
    return next(label for label, score in scores.items() if score >= least)


def predict_proba(row):
    """The probability of each class."""
    ends = reached(row)
    return {label: sum(share * leaf.probabilities[at] for leaf, share in ends) for at, label in enumerate(CLASSES)}

]python]
       "reading" #[python[

def leaf_number(row):
    """The number of the rule that answers for `row`, or 0 if it is shared among several."""
    ends = reached(row)
    return ends[0][0].number if len(ends) == 1 else 0


def reached(row):
    """The leaves that `row` gets to, each with its share. A column that it lacks is unknown."""
    loose = {str(name).strip().casefold(): cell for name, cell in row.items() if name not in COLUMNS}
    cells = {name: read(name, row.get(name, loose.get(str(name).casefold()))) for name in COLUMNS}
    ends = [
        (leaf, math.prod(share for name, share in leaf.if_unknown.items() if cells[name] is UNKNOWN))
        for leaf in rules(cells)
    ]
    return [(leaf, share) for leaf, share in ends if share]


class Unknown:
    __eq__ = __le__ = __gt__ = lambda self, other: True


UNKNOWN = Unknown()
# Each tested column's type or values; those whose values have an order; and those of booleans, and their spellings.
COLUMNS = {$columns
}
ORDERED = $levels
BOOLEANS = $booleans
TRUTHS = $truths
# What means unknown: MARKS in any column, and GAPS unless training had them as values.
MARKS = $marks
GAPS = $gaps.split()


def read(column, cell):
    """`cell` as the rules compare it; None for a value that they do not name."""
    kind = COLUMNS[column]
    values = kind if isinstance(kind, list) else []
    if cell is None or type(cell).__name__ in ("NAType", "NaTType") or cell != cell:
        return UNKNOWN
    if cell in values:
        return cell
    key = likeness(cell)
    if key in map(likeness, MARKS):
        return UNKNOWN
    for value in values:
        if likeness(value) == key:
            return value
    if key in GAPS or column in ORDERED:
        return UNKNOWN
    truth = TRUTHS.get(str(cell).strip().lower())
    if kind is values:
        return BOOLEANS.get(column, {}).get(truth)
    try:
        return $measure
    except (TypeError, ValueError):
        raise ValueError(f"{column!r} holds {cell!r}, where a plain {kind} is needed") from None


def likeness(cell):
    """What 10, 10.0 and " 10" have in common, or True and "true"."""
    text = normalize("NFC", str(cell).strip())
    if re.fullmatch(r"$plain", text):
        return Decimal(text)
    return text.lower() if text.lower() in ("true", "false") else text


def number(cell):
    if not math.isfinite(float(cell)):
        raise ValueError
    return float(cell)
]python]
       "times" #[python[


def moment(kind, cell):
    """A date, datetime in UTC, time or duration, from Python's own or from ISO 8601 text."""
    text = str(cell).strip()
    if kind == "time":
        return time.fromisoformat(text).replace(tzinfo=None)
    if kind == "duration":
        return cell if isinstance(cell, timedelta) else duration(text)
    found = datetime.fromisoformat(text)
    found = found.astimezone(UTC).replace(tzinfo=None) if found.tzinfo else found
    return found.date() if kind == "date" else found


def duration(text):
    """From 2 days 04:00:00, or either half of it."""
    parts = re.fullmatch(r"(?:(\d+) days?,? ?)?(?:(\d+):(\d\d):([\d.]+))?", text)
    if not parts:
        raise ValueError
    days, hours, minutes, seconds = map(float, parts.groups("0"))
    return timedelta(days, seconds, minutes=minutes, hours=hours)
]python]})


(defn #^ str written [#^ Model model]
  (source model SYNTAX PARTS))

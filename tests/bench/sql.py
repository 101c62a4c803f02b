"""Time exported SQL against a hand-written CASE, in four databases. It should take at most 1.5 times as long.

    python tests/bench/sql.py [--rows 100000] [DIALECT]...
    DTREE_SHARED=../shared python tests/bench/sql.py --sizes

The tree has eight leaves, and surrogates at every test. The rows are complete, and the hand-written queries
take no care of NULL or of unseen values. Each query fills a temporary table, so no time goes on Python.
PostgreSQL and MariaDB need what tests/sql_servers.py lists. PostgreSQL is timed again without its JIT
compiler, which it turns on by the estimated cost of a query.

--sizes gives the bytes of the eight-leaf query for each table of the wide benchmark.
It should be at most 6,000, or 2,500 when plain.
"""

import argparse
import math
import random
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from databases import TYPES, opened
from trees import fork, made

import dtree
from dtree.data.dataset import Attribute
from dtree.model.node import SHARED, Surrogate, Test, cut_test, leaf

PLANS = ("basic", "plus", "pro", "trial")
KINDS = {"tenure": "double", "fee": "double", "calls": "double", "plan": "text", "member": "boolean"}
ATTRIBUTES = [*map(Attribute, list(KINDS)[:3]), Attribute("plan", PLANS), Attribute("member", (True, False))]
# A test is its column, its cut or the values of its first branch, and its two subtrees.
SHAPE = (
    "tenure",
    50.5,
    ("plan", PLANS[:2], ("fee", 60.2, None, None), ("calls", 55, None, None)),
    ("calls", 70, ("fee", 45.7, None, None), ("member", (True,), None, None)),
)
SURROGATES = tuple(Surrogate(cut_test(place, 30.5, SHARED), (0.5, 2.0)) for place in range(3))


def table(size):
    rng = random.Random(0)
    return [
        {a.name: rng.uniform(0, 100) if a.continuous else rng.choice(a.known) for a in ATTRIBUTES}
        for _ in range(size)
    ]


def grown(shape, rows, rng):
    if not shape:
        risk = rng.random()
        return leaf([(len(rows) + 1) * (1 - risk), (len(rows) + 1) * risk])
    name, first, *below = shape
    place = list(KINDS).index(name)
    known = ATTRIBUTES[place].known
    branches = [int(value not in first) for value in known]
    test = (
        Test(place, 2, math.nan, [*range(len(known))], branches, SHARED, unseen=SHARED)
        if known
        else cut_test(place, first, SHARED)
    )
    test = test._replace(odds=1.5, surrogates=SURROGATES)
    sides = [[], []]
    for row in rows:
        sides[row[name] not in first if known else row[name] > first].append(row)
    return fork(test, *(grown(part, side, rng) for part, side in zip(below, sides, strict=True)))


def conditions(name, first):
    if name == "member":
        return name, f"NOT {name}"
    if name == "plan":
        listed = ", ".join(map(repr, first))
        return f"{name} IN ({listed})", f"{name} NOT IN ({listed})"
    return f"{name} <= {first}", f"{name} > {first}"


def paths(shape):
    if not shape:
        return [[]]
    return [
        [test, *rest]
        for test, part in zip(conditions(*shape[:2]), shape[2:], strict=True)
        for rest in paths(part)
    ]


def flat(results):
    rules = (
        f"WHEN {' AND '.join(path)} THEN {result}" for path, result in zip(paths(SHAPE), results, strict=True)
    )
    return f"CASE {' '.join(rules)} END"


def nested(results, shape=SHAPE):
    if not shape:
        return next(results)
    first, second = nested(results, shape[2]), nested(results, shape[3])
    return f"CASE WHEN {conditions(*shape[:2])[0]} THEN {first} ELSE {second} END"


def by_hand(tree, form, names):
    leaves = [visit for visit in tree.visits() if not visit.node.children]
    results = {
        "prediction": [repr(tree.label(visit)) for visit in leaves],
        "probability": [f"{max(visit.node.tally) / visit.node.weight!r}e0" for visit in leaves],
        "leaf": range(1, len(leaves) + 1),
        "p0": [f"{visit.node.tally[0] / visit.node.weight!r}e0" for visit in leaves],
        "p1": [f"{visit.node.tally[1] / visit.node.weight!r}e0" for visit in leaves],
    }
    return f"SELECT {', '.join(f'{form(iter(results[name]))} AS {name}' for name in names)}, data.* FROM data"


def measured(database, queries):
    """Each query's best time of seven, taken in turns."""
    times, answers = [math.inf] * len(queries), set()
    for turn in range(7):
        for place, query in enumerate(queries):
            database.run("DROP TABLE IF EXISTS scored")
            start = time.perf_counter()
            database.run(f"CREATE TEMPORARY TABLE scored AS {query}")
            times[place] = min(times[place], time.perf_counter() - start)
            if not turn:
                answers.add(
                    tuple(database.run(f"SELECT prediction FROM scored ORDER BY {database.quoted('row')}"))
                )
    assert len(answers) == 1, f"the queries disagree in {database.dialect}"
    return times


def sizes(dialects):
    import wide

    print("| Table |", " | ".join(dialects), "| Plain, at most |")
    print("|---" * (len(dialects) + 2) + "|")
    for task in wide.TASKS:
        for name, data in wide.tables(task):
            tree = dtree.learn(data, task=task, max_leaves=8, quiet=True)
            full, plain = (
                [len(tree.export("sql", dialect=dialect, plain=bare).encode()) for dialect in dialects]
                for bare in (False, True)
            )
            print(f"| {name} |", *(f"{size} |" for size in [*full, max(plain)]), flush=True)


def show(name, times):
    full, plain, *others = times
    cells = [
        f"{own * 1000:.0f} | {own / by_flat:.2f} | {own / by_nested:.2f} |"
        for own, (by_flat, by_nested) in [(full, others[:2]), (plain, others[2:])]
    ]
    print(f"| {name} |", *cells)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("dialects", nargs="*", default=list(TYPES))
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--sizes", action="store_true")
    options = parser.parse_args()
    if options.sizes:
        return sizes(options.dialects)
    rows = table(options.rows)
    tree = made(ATTRIBUTES, ["stayed", "left"], grown(SHAPE, rows, random.Random(1)))
    names = ["prediction", "probability", "leaf", "p0", "p1"]
    peers = [by_hand(tree, form, columns) for columns in (names, names[:1]) for form in (flat, nested)]
    print("The export's time, and its ratio to that of a hand-written CASE with the same columns.\n")
    print("| Database | Export, ms | To flat | To nested | Plain, ms | To flat | To nested |")
    print("|---" * 7 + "|")
    for dialect in options.dialects:
        ours = [tree.export("sql", dialect=dialect, plain=plain) for plain in (False, True)]
        with opened(dialect) as database:
            database.load(KINDS, rows)
            show(dialect, measured(database, ours + peers))
            if dialect == "postgresql":
                database.run("SET jit = off")
                show("postgresql, jit off", measured(database, ours + peers))


if __name__ == "__main__":
    main()

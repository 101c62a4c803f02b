"""Time dtree beside every peer that is installed, and print ratios. Above 1, dtree is faster.

    DTREE_SHARED=../shared python tests/bench/run.py [PART...]

docs/benchmarks.md says what each part measures and how to install the peers.
"""

import argparse
import contextlib
import functools
import itertools
import logging
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

import peers
import tables
from peers import best

import dtree
from dtree.engine import representations

ROOT = Path(__file__).resolve().parents[2]
PANDAS_JOB = """
import pickle, sys, pandas
from sklearn.tree import DecisionTreeClassifier
x = pandas.read_csv(sys.argv[1])
y = x.pop("class").factorize()[0]
for name in x.select_dtypes(exclude="number"):
    x[name] = x[name].factorize()[0]
tree = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2).fit(x, y)
pickle.dump(tree, open(sys.argv[2], "wb"))
"""
# Run from a small process, since a child's peak memory starts from its parent's.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""
COMMANDS = [
    "learn table.csv --save model",
    "predict model table.csv",
    "export model --format svg",
    "export model --format sql",
    "export model --format python",
    "learn table.csv --method c45",
    "learn table.csv --max-leaves 8 --cost balanced",
    "learn table.csv --target n0",
    "learn table.csv --method cart --target n0 --max-depth 6 --prune cost-complexity",
    "predict model table.csv --why",
    "evaluate table.csv",
    "evaluate model --test table.csv",
    "explain table.csv",
    "explain table.csv --method auto",
    "compare table.csv --method c45 --method auto",
]
MEMORY_JOB = """
import sys, dtree, pandas
def status(field):
    return next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith(field))
from dtree.engine import representations
representations.wants_columns = lambda *_: True
frame = pandas.read_pickle(sys.argv[1])
dtree.learn(frame.head(20_000), method="c45")
open("/proc/self/clear_refs", "w").write("5")
before = status("VmRSS")
dtree.learn(frame, method="c45")
print((status("VmHWM") - before) / 1024)
"""


def use(columns):
    """Fix the representation."""
    representations.wants_columns = lambda _need, seconds: columns and seconds > representations.TRIFLE


def row(name, ours, theirs):
    """Print one comparison, and give the ratio to the fastest peer."""
    theirs = {peer: seconds for peer, seconds in theirs.items() if seconds}
    ratio = min(theirs.values(), default=float("nan")) / ours
    times = ", ".join(f"{peer} {seconds * 1000:,.3f}" for peer, seconds in theirs.items())
    print(f"  {name:28} {ratio:6.2f}x   ms: dtree {ours * 1000:,.3f}, {times}", flush=True)
    return ratio


def against(frames, rivals, methods, threads=1):
    ratios = {method: [] for method in methods}
    for name, frame in frames:
        theirs = {peer: timer(frame, threads) for peer, timer in rivals.items()}
        for method in methods:
            ratios[method].append(row(f"{name}, {method}", peers.ours(frame, method, threads), theirs))
    for method, found in ratios.items():
        print(f"  geometric mean, {method}: {geometric_mean(found):.2f}x")


def named(*names):
    return ((name, tables.table(name)) for name in names)


def lists():
    """hy alone, against the Python peers"""
    use(columns=False)
    frame = tables.arff("mushroom")
    names = list(frame.columns[:-1])
    tdata = [(label, values) for *values, label in frame.astype(object).fillna("?").to_numpy().tolist()]
    theirs = {peer: timer(frame, 1) for peer, timer in peers.PYTHON.items()}
    row("mushroom, missing-learn-dtree", best(lambda: dtree.missing_learn_dtree(tdata, names)), theirs)
    against(named("soybean", "mushroom", "letter", "adult"), peers.PYTHON, ["c45"])


def fit():
    """fit from a data frame, one thread"""
    use(columns=True)
    against(named("letter", "adult", "200000", "1000000"), peers.COMPILED, ["c45"])


def fresh():
    """the same, on tables that no speed was tuned on"""
    use(columns=True)
    against(named(*list(tables.FRESH)[:5]), peers.COMPILED, ["c45"])


def auto():
    """auto, against trees of as many leaves, one thread"""
    use(columns=True)
    ratios = []
    for name, frame in named(*list(tables.FRESH)[2:]):
        leaves = max(2, dtree.learn(frame).leaves)
        theirs = {peer: peers.COMPILED[peer](frame, 1, leaves) for peer in ["LightGBM", "scikit-learn"]}
        ratios.append(row(f"{name}, {leaves} leaves", peers.ours(frame, "auto"), theirs))
    print(f"  geometric mean: {geometric_mean(ratios):.2f}x")


def cart():
    """cart, against scikit-learn's same tree, one thread"""
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    use(columns=True)
    for rows, regress in itertools.product([20_000, 200_000, 1_000_000], [False, True]):
        frame = tables.numbers(rows, 31, regress)
        x, y = frame.iloc[:, :-1].to_numpy("float32"), frame["class"] if regress else peers.split(frame)[1]
        rival = (DecisionTreeRegressor if regress else DecisionTreeClassifier)(random_state=0)
        theirs = {"scikit-learn": best(functools.partial(rival.fit, x, y))}
        row(f"{rows:,}, {'a number' if regress else 'classes'}", peers.ours(frame, "cart"), theirs)


def cores():
    """c45 on two threads, against one and against the peers that use two"""
    use(columns=True)
    for name, frame in named("200000", "300,000 mixed"):
        ours = peers.ours(frame, "c45", 2)
        row(f"{name}, one thread", ours, {"dtree": peers.ours(frame, "c45")})
        row(name, ours, {peer: peers.COMPILED[peer](frame, 2) for peer in ["LightGBM", "YDF"]})


def awkward():
    """awkward tables, against scikit-learn"""
    use(columns=True)
    frames = ((name, make()) for name, make in tables.AWKWARD.items())
    against(frames, {"scikit-learn": peers.scikit_learn}, ["c45", "auto"])


def predict():
    """batch prediction, each from its own coded input"""
    use(columns=True)
    for name, frame in named("letter", "adult", "200000"):
        compare_predictions(name, frame)


def compare_predictions(name, frame):
    x, y = peers.split(frame)
    coded, data = peers.ordinal(x), dtree.read(frame)
    rival = peers.sklearn_tree().fit(coded, y)
    for method in ["c45", "auto"]:
        tree = dtree.learn(data, method=method)
        ours = best(lambda tree=tree: representations.predictions(tree, data, False))
        row(f"{name}, {method}", ours, {"scikit-learn": best(lambda: rival.predict(coded))})
    one = x.head(1).to_dict("records")
    theirs = {"scikit-learn": best(lambda: rival.predict(coded[:1]))}
    row(f"{name}, one dict", best(lambda: tree.predict(one)), theirs)


def estimator():
    """a warm estimator, against scikit-learn's tree behind the encoder that it needs"""
    use(columns=True)
    for name, frame in named("vote", "diabetes", "credit-g", "segment", "hypothyroid", "mushroom", "10000"):
        compare_estimators(name, peers.as_objects(frame).infer_objects())


def compare_estimators(name, frame):
    from sklearn.compose import make_column_transformer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OrdinalEncoder

    from dtree.sklearn import DTreeClassifier

    x, y = frame.iloc[:, :-1], frame.iloc[:, -1]
    text = list(x.select_dtypes(exclude="number"))
    encoder = make_column_transformer((OrdinalEncoder(), text), remainder="passthrough")
    ours, rival = (
        DTreeClassifier(),
        make_pipeline(encoder, peers.sklearn_tree()) if text else peers.sklearn_tree(),
    )
    for step, task in {
        "fit": lambda model: model.fit(x, y),
        "predict": lambda model: model.predict(x),
    }.items():
        mine, theirs = (best(lambda model=model, task=task: task(model), 0.5) for model in (ours, rival))
        row(f"{name}, {step}", mine, {"scikit-learn": theirs})


def process(*words, runs=2):
    """The least seconds, and the peak megabytes, of a whole Python process."""
    line = [sys.executable, "-c", MEASURE, sys.executable, *words]
    outputs = [subprocess.run(line, capture_output=True, check=True).stdout for _ in range(runs)]
    return min(tuple(map(float, output.split())) for output in outputs)


def compile_first(*methods):
    """Until its method is compiled, a process keeps to lists for all but the largest jobs."""
    process("-m", "dtree", "compile", *methods, runs=1)


def csv():
    """a 1,000,000-row CSV to a saved model, whole process"""
    compile_first("c45", "auto")
    with tempfile.TemporaryDirectory() as folder:
        tables.synthetic(1_000_000).to_csv(table := Path(folder, "table.csv"), index=False)
        theirs, their_memory = process("-c", PANDAS_JOB, table, Path(folder, "model"), runs=1)
        for method in ["c45", "auto"]:
            ours, memory = process(
                "-m", "dtree", "learn", table, "--method", method, "--save", Path(folder, "m")
            )
            row(method, ours, {"pandas and scikit-learn": theirs})
            print(
                f"  {memory / their_memory:.2f} times the memory ({memory:,.0f} MB, {their_memory:,.0f} MB)"
            )


def scaling():
    """c45 on ten times the rows"""
    use(columns=True)
    found = []
    with tempfile.TemporaryDirectory() as folder:
        for rows in [100_000, 1_000_000]:
            tables.synthetic(rows).to_pickle(path := Path(folder, "table"))
            memory = subprocess.run([sys.executable, "-c", MEMORY_JOB, path], capture_output=True, check=True)
            found.append((peers.ours(tables.synthetic(rows), "c45"), float(memory.stdout)))
    (time_1, memory_1), (time_10, memory_10) = found
    print(f"  {time_10 / time_1:.1f} times the time ({time_1:.2f} s, {time_10:.2f} s)")
    print(f"  {memory_10 / memory_1:.1f} times the memory ({memory_1:.0f} MB, {memory_10:.0f} MB)")


def startup():
    """a warm `dtree explain` of the handout, against `import hy`"""
    ours, _ = process("-m", "dtree", "explain", ROOT / "reference/data/handout.scm", runs=20)
    theirs, _ = process("-c", "import hy", runs=20)
    print(f"  {ours / theirs:.2f} times as long ({ours * 1000:.0f} ms, {theirs * 1000:.0f} ms)")


def commands():
    """each command's whole process, warm, on 200 rows and on 300,000"""
    compile_first("handout", "c45", "cart", "auto")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for rows in [200, 300_000]:
            tables.synthetic(rows, seed=41).to_csv("table.csv", index=False)
            for line in COMMANDS:
                seconds, _ = process("-m", "dtree", *line.split(), runs=2)
                print(f"  {rows:7,} rows {seconds:6.2f} s   dtree {line}", flush=True)


def compiling():
    """`dtree compile` of each method, with an empty cache"""
    with tempfile.TemporaryDirectory() as folder:
        for method in ["handout", "c45", "cart", "auto"]:
            os.environ["NUMBA_CACHE_DIR"] = str(Path(folder, method))
            cold, warm = (process("-m", "dtree", "compile", method, runs=1)[0] for _ in "12")
            print(f"  {method:8} {cold - warm:.1f} s")
        del os.environ["NUMBA_CACHE_DIR"]


ORDER = [startup, csv, commands, lists, fit, fresh, cores, auto, cart, predict, estimator]
ORDER += [scaling, awkward, compiling]
PARTS = {part.__name__: part for part in ORDER}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    logging.getLogger("dtree").disabled = True
    for chosen in parser.parse_args().parts or PARTS:
        print(f"{chosen}: {PARTS[chosen].__doc__}", flush=True)
        PARTS[chosen]()

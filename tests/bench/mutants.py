"""Plant one fault at a time in a copy of the source, and check that the tests catch it.

python tests/bench/mutants.py [WORD...]            only the faults whose description has a WORD
python tests/bench/mutants.py --check [WORD...]    only see that each fault still has its place
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
SECONDS = 300
# What the fault is; the file or folder in dtree/ that has the right text, once; that text, however it is
# spaced; the wrong text; and the test files that must catch it.
FAULTS = r"""
port: split-tdata keeps the parts in order | handout.hy | (reversed (.items parts)) | (.items parts) | handout
port: split-tdata keeps the examples in order | handout.hy | (cut part None None -1) | part | handout
port: fix-split drops an earlier share | handout.hy | [(* weight fraction) label | [fraction label | handout port
port: fix-split shares by examples, not weight | handout.hy | (fractions (part-weights present)) | (fractions (lfor [_ part] present (len part))) | handout port
port: fix-split shares with a part of no weight | handout.hy | missing :if (> fraction 0) | missing | handout port
port: fix-split empties an all-missing split | handout.hy | (is-all-missing split) split | False split | handout
port: tally-tdata counts examples | handout.hy | (get weights label) weight) | (get weights label) 1) | handout
port: information-required weighs parts alike | handout.hy | (* (information weights) fraction) | (/ (information weights) (len split)) | handout
port: pick-majority gives a tie to the tally's first | handout.hy | (if classes (in-order tally classes) tally))] | tally)] | handout
port: attributes are scored unfixed | handout.hy | (information-required (fix-split (split-tdata tdata names attribute))) | (information-required (split-tdata tdata names attribute)) | handout port
port: scores tie only if equal | handout.hy | (abs (- score best)) TIE) | (abs (- score best)) 0) | handout port
port: an IV of 0 scores 0 | assignment.hy | NEVER -1.0 | NEVER 0.0 | textbooks port
port: the assignment chooses by gain | assignment.hy | unused (gain-ratio (split-tdata | unused (information-gain (split-tdata | textbooks
port: a node lists its own attribute as unused | assignment.hy | (information-gain split) rest | (information-gain split) unused | textbooks
port: a value on the notes' cut goes right | notes.hy | (<= value t) | (< value t) | port
port: the notes leave out rho | notes.hy | (* (rho split) | (* 1 | port
port: the notes cut an attribute once | notes.hy | (subtree part unused) | (subtree part (without best unused)) | port
port: an empty branch takes the first class | notes.hy | values-of) majority) | values-of) (get classes 0)) | port
criteria: entropy is in nats | engine/criteria.hy | (x-log-x x epsilon)) | (* 0.693 (x-log-x x epsilon))) | textbooks
criteria: Gini is halved | engine | (- weight (/ squares weight)) | (/ (- weight (/ squares weight)) 2) | textbooks
criteria: errors count only the rarest class | engine | (get (weight-and-errors tally 0 width) 1) | (min (cut tally width)) | cart
criteria: a sum of targets ignores weights | engine | (* weight target) | target | cart
criteria: a mean ignores weights | engine | (* (get weights place) (- (get targets place) origin)) | (- (get targets place) origin) | cart
criteria: the ceiling is too low | engine | (* LOG2-E (- | (* 0.1 (- | cart
splitters: the highest cut wins a tie | engine | (> (- figure best) tie) | (>= (- figure best) (- tie)) | textbooks
splitters: the right side may be light | engine | (> (- known left-weight) least) (or | (or | cart
splitters: a branch is scored without its unknowns | engine | (when (= scored.sharing 0) | (when True | textbooks
splitters: unknowns are no part of the IV | engine | (split-information terms total scored.extra) | (split-information terms total 0.0) | c45 textbooks
splitters: a midpoint may be the higher value | engine | (and (<= low middle) (< middle high)) | (<= low middle high) | cart cases
splitters: an IV of 0 scores 0 | engine | (/ gain split-information) NEVER) | (/ gain split-information) 0.0) | textbooks cases
growth: the depth limit is one late | engine | (>= depth limits.max-depth) | (> depth limits.max-depth) | c45
growth: a cut is used once | engine | (and uses-up (isnan split.cut)) | uses-up | textbooks
growth: scores tie only if equal | engine | (> (- candidate.score best) limits.tie) | (> candidate.score best) | textbooks
c45: a side needs 0.15 of a class | methods/c45.hy | SIDE-SHARE 0.1 | SIDE-SHARE 0.15 | c45
c45: a side needs 0.05 of a class | methods/c45.hy | SIDE-SHARE 0.1 | SIDE-SHARE 0.05 | c45
c45: a side needs up to 26 | methods/c45.hy | MOST-SIDE 25.0 | MOST-SIDE 26.0 | c45
c45: a side needs up to 24 | methods/c45.hy | MOST-SIDE 25.0 | MOST-SIDE 24.0 | c45
c45: many values are 0.33 of the rows | methods/c45.hy | MANY-VALUES 0.3 | MANY-VALUES 0.33 | c45
c45: many values are 0.27 of the rows | methods/c45.hy | MANY-VALUES 0.3 | MANY-VALUES 0.27 | c45
c45: the gain slack is halved | methods/c45.hy | GAIN-SLACK 1e-3 | GAIN-SLACK 5e-4 | c45
c45: the gain slack is doubled | methods/c45.hy | GAIN-SLACK 1e-3 | GAIN-SLACK 2e-3 | c45
c45: the collapse slack is halved | engine | COLLAPSE-SLACK 0.001 | COLLAPSE-SLACK 0.0005 | c45
c45: the collapse slack is doubled | engine | COLLAPSE-SLACK 0.001 | COLLAPSE-SLACK 0.002 | c45
c45: the pruning slack is 0.08 | engine | PRUNE-SLACK 0.1 | PRUNE-SLACK 0.08 | c45
c45: the pruning slack is 0.12 | engine | PRUNE-SLACK 0.1 | PRUNE-SLACK 0.12 | c45
c45: the least gap is halved | methods/c45.hy | LEAST-GAP 1e-5 | LEAST-GAP 5e-6 | c45
c45: the least gap is doubled | methods/c45.hy | LEAST-GAP 1e-5 | LEAST-GAP 2e-5 | c45
c45: the first largest branch wins | engine | (at-least weight most) | (> weight (+ most 1e-6)) | c45
c45: one heavy branch is enough | methods/c45.hy | (if (< heavy 2) | (if (< heavy 1) | c45
c45: cuts have no penalty | methods/c45.hy | (log2 (max 1 found.tried)) | 0.0 | c45
pessimistic: nothing is raised | engine | as-branch) Outcome.RAISE | as-branch) Outcome.KEEP | c45
pessimistic: a leaf need not beat the largest branch | engine | (min as-tree as-branch) | as-tree | c45
pessimistic: no continuity correction | engine | (+ e 0.5) | e | c45
cost-complexity: alpha is not per leaf | engine | (/ saved (max 1 added) root.weight) | (/ saved root.weight) | cart
cost-complexity: a link at alpha stays | engine | (<= (* (- 1 CLOSE) limit) alpha) | (< (* (+ 1 CLOSE) limit) alpha) | cart
cost-complexity: the largest tree wins a tie | engine | alpha (max (gfor subtree | alpha (min (gfor subtree | cart
cost-complexity: folds try the arithmetic mean | engine | (sqrt (* one.alpha other.alpha)) | (/ (+ one.alpha other.alpha) 2) | cart
cost-complexity: held-out errors are not squared | engine | (** (- target answer) 2) | (abs (- target answer)) | cart
budget: one leaf too many | engine | (- grown most) | (- grown most 1) | cart
budget: a useless test stays | engine | (<= (loss node) (+ (get options -1 0) margin)) | (< (loss node) (- (get options -1 0) margin)) | cart auto
evidence: the tests below count for nothing | methods/auto | (max 0.0 (- (get saved child) (get spent child))) | 0.0 | auto
evidence: a tree need not show that it has any | methods/auto | (pays FULL-COSTS USUAL-NOISE) | True | auto
evidence: naming a test is free | methods/auto | (max (bits-of tree node) costs.least-name) | 0.0 | auto
evidence: an outlier counts | methods/auto | (max after (+ (/ (squares-of tree one) ratio) (* (squares-of tree other) ratio))) | after | auto
auto: the search is free | methods/auto | (+ bits (get prices.surcharges attribute) (- prices.credit)) | 0.0 | auto explain_auto surrogates
auto: a test need not gain nearly the most | methods/auto | (* prices.near best) | 0.0 | auto explain_auto surrogates
auto: unknowns always take a side | methods/auto | (> bits (- (get prices.unknown-costs attribute) TIE-BITS)) | True | auto explain_auto surrogates
surrogates: a test stands in for itself | engine | (!= attribute split.attribute) (has-codes | (has-codes | auto explain_auto surrogates
surrogates: each counts as much as the first | engine | (** FADING number) | 1.0 | auto explain_auto surrogates
surrogates: one need save nothing | engine | least (+ LEAST-BITS (log2 domain.attributes)) | least 0.0 | auto explain_auto surrogates
surrogates: the handout's proportions are left out | engine | (log (/ (+ right UNSEEN-WEIGHT) (+ left UNSEEN-WEIGHT))) | 0.0 | auto explain_auto surrogates
smoothing: a leaf may lose its majority | methods/auto | (and (= (get arities node) 0) (> behind 0)) | False | auto
smoothing: noise does not strengthen the pull | methods/auto | (* self.noisy left) | 0.0 | auto
smoothing: a step shrinks by the heavier child | methods/auto | (min (gfor child | (max (gfor child | auto
validation: a draw is accepted | engine | (> rise (* TIE self.total)) | (>= rise 0) | pruning
chi-squared: a degree too many | engine | (- (sum (map any observed)) 1) | (len observed) | pruning
folds: not stratified | data | (.sort rows :key targets.__getitem__) | None | model
evaluation: the confusion table counts groups | evaluation | (int (get answers group)))) (get own group)) | (int (get answers group)))) 1) | evaluate
model: a value on the cut goes right | model | (int (> value threshold)) | (int (>= value threshold)) | model
model: the last class wins a tie at a leaf | model | (get tied 0) | (get tied -1) | c45
model: classes tie only if equal | model | (- (max worth) (tie-margin (sum worth) epsilon)) | (max worth) | c45 model
model: unknowns are shared equally | model | #(each (/ weight total)) | #(each (/ 1 (len node.children))) | model
model: saving loses the marks for unknown | model | (._asdict model.reading) | (._asdict (._replace model.reading :unknown-marks #())) | model saving
spreadsheet: formulas get through | support | [-+=@] | [-+@] | grade_command
grader: only the first of tied tests is right | teaching | (lfor offer node.best offer.test) | (lfor offer (cut node.best 1) offer.test) | grade
sql: a cut's sides are swapped | exports | (enumerate ["<=" ">"]) | (enumerate [">" "<="]) | sql
sql: quotes are not doubled | exports | (.replace text quote (* 2 quote)) | text | sql
sql: a date ends at its first midnight | exports | 23:59:59.999999 | 00:00:00 | sql
sql: an unknown value goes whole down each branch | exports | (double plan.dialect (get weights branch)) | 1 | sql
sql: a later class needs no clear lead | exports | } - {margin} | } + {margin} | sql
sql: a shared row ignores costs | exports | (if model.costs f" * | (if False f" * | sql
sql: SQLite compares text with a number | exports | (is-unreadable column) | None | sql
"""  # noqa: E501


class Fault(NamedTuple):
    name: str
    place: str
    right: str
    wrong: str
    tests: str


def planted(fault, root):
    """For each place where the fault's text stands: the file, and its source with the fault."""
    place = root / "dtree" / fault.place
    pattern = r"\s+".join(map(re.escape, fault.right.split()))
    for path in [place] if place.is_file() else sorted(place.rglob("*.hy")):
        source = path.read_text(encoding="utf-8")
        for found in re.finditer(pattern, source):
            yield path, source[: found.start()] + fault.wrong + source[found.end() :]


def python(root, *words):
    environment = os.environ | {"PYTHONPATH": str(root)}
    environment.pop("DTREE_SHARED", None)  # The project's own tests must be enough.
    line = [sys.executable, *words]
    return subprocess.run(line, cwd=root, env=environment, capture_output=True, text=True, timeout=SECONDS)


def first_failure(root, tests):
    """The first test that fails on lists, or None. Compiling the columns for each fault would be slow."""
    files = [f"tests/test_{name}.py" for name in tests]
    run = python(root, "-m", "pytest", "-qx", "-n0", "--tb=no", "-m", "", "-k", "not columns", *files)
    assert run.returncode in (0, 1), run.stdout + run.stderr
    return re.search(r"(?m)^(?:FAILED|ERROR) tests/(\S+)", run.stdout)[1] if run.returncode else None


def write(path, source):
    """Bytecode goes by a file's size and second, so it can miss a change."""
    path.write_text(source, encoding="utf-8")
    for bytecode in path.parent.glob(f"__pycache__/{path.stem}.*.pyc"):
        bytecode.unlink()


def verdict(fault, root, only_check):
    places = list(planted(fault, root))
    if len(places) != 1:
        return f"FOUND {len(places)} TIMES" if places else "NOT FOUND"
    if only_check:
        return "found"
    [(path, faulty)] = places
    source = path.read_text(encoding="utf-8")
    write(path, faulty)
    try:
        module = ".".join(path.relative_to(root).with_suffix("").parts)
        if python(root, "-c", f"import {module}").returncode:
            return "DOES NOT COMPILE"
        failure = first_failure(root, fault.tests.split())
        return f"caught by {failure}" if failure else "MISSED"
    except subprocess.TimeoutExpired:
        return "TIMED OUT"
    finally:
        write(path, source)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("words", nargs="*", default=[""])
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()
    faults = [Fault(*line.split(" | ")) for line in FAULTS.strip().splitlines()]
    faults = [fault for fault in faults if any(word in fault.name for word in options.words)]
    if not faults:
        parser.error("no fault's description has such a word")
    bad = 0
    with tempfile.TemporaryDirectory() as scratch:
        root = shutil.copytree(ROOT, Path(scratch, "copy"), ignore=shutil.ignore_patterns(".git", ".venv"))
        if not options.check:
            failure = first_failure(root, sorted({name for fault in faults for name in fault.tests.split()}))
            assert not failure, f"{failure} fails with no fault planted"
        for fault in faults:
            found = verdict(fault, root, options.check)
            bad += found.isupper()
            print(f"{fault.name} ... {found}", flush=True)
    print(f"{len(faults) - bad} of {len(faults)} {'found' if options.check else 'caught'}")
    sys.exit(bad > 0)


if __name__ == "__main__":
    main()

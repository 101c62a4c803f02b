"""Plant one fault at a time in a copy of the source, and check that the tests catch it.

python tests/bench/mutants.py [WORD...]    only the faults whose description has a WORD
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# What the fault is, its module, the right text, the wrong text, and the tests to try first.
FAULTS = """
split keeps its order | learner/handout | (reversed (.items parts)) | (.items parts) | handout
shared weight is dropped | learner/handout | [(* weight share) label | [share label | properties
tally counts examples | learner/handout | (+= (get tally label) weight) | (+= (get tally label) 1) | handout
depth limit is one late | learner/handout | (>= depth method.max-depth) | (> depth method.max-depth) | explain
a cut is used once | learner/handout | (or (is-cut test) method.regroups) | method.regroups | textbooks
a value on the cut goes right | model/node | (> value threshold) | (>= value threshold) | model
the last class wins a tie | model/node | (> (- weight best) margin) | (>= weight best) | handout
scores tie only if equal | learner/textbook | (- best TIE) | best | textbooks
rho is left out | learner/textbook | branches (sum cases.tally) | branches (sum whole) | textbooks
an IV of 0 scores 0 | learner/scores | spread) -1.0) | spread) 0.0) | cases
a midpoint may be the higher value | learner/scores | (< middle high) | (<= middle high) | cases
c45 needs one heavy branch | learner/c45 | least)) 2) | least)) 1) | c45
c45 has no penalty | learner/c45 | (/ (log2 found.tried) weight) | 0.0 | c45
c45 has no average filter | learner/c45 | GAIN-SLACK 1e-3 | GAIN-SLACK 1e3 | c45
c45 has no cap on a side | learner/c45 | side 25.0) 25.0 | side 25.0) side | c45
c45 counts many values late | learner/c45 | (* 0.3 rows) | (* 0.9 rows) | c45
pruning never raises | learner/pruning | as-branch) Outcome.RAISE | as-branch) Outcome.KEEP | c45
the first heaviest branch wins | learner/pruning | (at-least (sum part.tally) best) | (> (sum part.tally) best) | c45
the ceiling is too low | learner/cuts | (* LOG2-E (- | (* 0.1 (- | c45
auto ignores its search | learner/auto | SEARCH-COST 1.3 | SEARCH-COST 0.0 | auto
auto reads noise in unknowns | learner/auto | UNKNOWN-COST 2.0 | UNKNOWN-COST -9.0 | auto
merging joins distant leaves | learner/merging | (and (= side place) (= | (and (= | auto
validation accepts a draw | learner/validation | (> rise (* TIE self.total)) | (>= rise 0) | pruning
chi-squared has a degree too many | learner/significance | (- (sum (map any observed)) 1) | (len observed) | pruning
unknowns are shared equally | model/predict | #(each (/ weight total)) | #(each (/ node.test.arity)) | model
a saved model loses its marks | model/store | "unknown_marks" model.unknown-marks | "unknown_marks" [] | model
folds are not stratified | engine/folds | (.sort rows :key targets.__getitem__) | None | model
evaluation ignores weights | engine/evaluation/classes | predicted) weight) | predicted) 1) | evaluate
formulas reach the spreadsheet | spreadsheet | [-+=@] | [-+@] | command
columns drop a shared weight | fast/route | (* (get weights place) (get shares sharer)) | (get shares sharer) | fast
columns mix without shares | fast/predict | (* part (get shares child)) | part | fast
the grader takes only the first tie | classroom/forks | candidate self.spot.best :if | candidate (cut self.spot.best 1) :if | grade
"""  # noqa: E501


def fails(folder, *tests):
    line = [sys.executable, "-m", "pytest", "-q", "-x", *tests]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    environment.pop("DTREE_SHARED", None)  # The project's own tests must be enough.
    return subprocess.run(line, cwd=folder, env=environment, capture_output=True).returncode == 1


def main():
    faults = [line.split(" | ") for line in FAULTS.strip().splitlines()]
    missed = 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(
            shutil.copytree(ROOT, Path(scratch, "copy"), ignore=shutil.ignore_patterns(".git", ".venv"))
        )
        assert not fails(folder), "the tests fail with no fault planted"
        for name, module, right, wrong, first in faults:
            if sys.argv[1:] and not any(word in name for word in sys.argv[1:]):
                continue
            path = folder / "dtree" / f"{module}.hy"
            source = path.read_text(encoding="utf-8")
            assert right in source, f"{name}: the source has changed"
            path.write_text(source.replace(right, wrong, 1), encoding="utf-8")
            caught = fails(folder, "-n0", f"tests/test_{first}.py") or fails(folder)
            path.write_text(source, encoding="utf-8")
            for bytecode in path.parent.glob(f"__pycache__/{path.stem}.*.pyc"):
                bytecode.unlink()
            missed += not caught
            print("caught" if caught else "MISSED", name, flush=True)
    sys.exit(missed > 0)


if __name__ == "__main__":
    main()

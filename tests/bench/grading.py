"""Time `dtree grade` on one submission and on 1,000. The second should take at most 10 times the first.
Then time making and grading a set for 200 students, and grading 200 programs, which should take under a
minute on two cores.

python tests/bench/grading.py
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

CASE = Path(__file__).parent.parent / "fixtures" / "cases" / "grading"
STUDENTS = 200


def seconds(path):
    """The best of three whole runs."""
    command = [sys.executable, "-m", "dtree", "grade", CASE / "exercise.csv", path, "--method", "id3"]
    times = []
    for _ in range(3):
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return min(times)


def class_set(*options):
    def timed(*words):
        start = time.perf_counter()
        done = subprocess.run([sys.executable, "-m", "dtree", *words], check=True, capture_output=True)
        return time.perf_counter() - start, done.stdout

    with tempfile.TemporaryDirectory() as folder:
        made, handed = Path(folder, "set"), Path(folder, "in")
        making, _ = timed("exercise", "--variants", str(STUDENTS), "--output", made, *options)
        handed.mkdir()
        keys = sorted(made.glob("keys/*.txt"))
        # Every other student copies a neighbour's tree.
        for number, key in enumerate(keys):
            Path(handed, key.name).write_text(keys[number - number % 2].read_text().split("\n\n")[1])
        grading, book = timed("grade", made, handed)
    print(f"{STUDENTS} students {options}: made in {making:.1f} s, graded in {grading:.1f} s", end="")
    print(f"; {book.count(b',true,')} right")


def programs():
    """A third in each language, and half of them with a learner that takes the worst attribute."""
    root = Path(__file__).parents[2]
    kinds = [
        ("reference/autograder/solution.scm", "(first-by < ", "(first-by > "),
        ("reference/autograder/solution.hy", "(min unused", "(max unused"),
        ("tests/fixtures/solutions/with_dicts.py", "best = min", "best = max"),
    ]
    with tempfile.TemporaryDirectory() as folder:
        for number, (file, right, wrong) in enumerate(islice(cycle(kinds), STUDENTS)):
            source = (root / file).read_text().replace(right, wrong if number % 2 else right)
            Path(folder, f"{number}{Path(file).suffix}").write_text(source)
        before, start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
        done = subprocess.run(
            [sys.executable, "-m", "dtree", "grade-code", folder], check=True, capture_output=True
        )
    wall, cpu = time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    print(f"{STUDENTS} programs: {wall:.1f} s, {cpu:.1f} s of CPU; {done.stdout.count(b',true,')} right")
    return cpu / 2


def main():
    submissions = json.loads((CASE / "submissions.json").read_text())
    with tempfile.TemporaryDirectory() as folder:
        for number, submission in enumerate(islice(cycle(submissions), 1000)):
            Path(folder, f"{number}.json").write_text(json.dumps(submission["tree"]))
        one, all_of_them = seconds(Path(folder, "0.json")), seconds(folder)
    print(f"1 submission: {one:.2f} s; 1,000: {all_of_them:.2f} s; {all_of_them / one:.1f} times as long")
    class_set()
    class_set("--unknowns", "2", "--unique")
    sys.exit(programs() > 60 or all_of_them > 10 * one)


if __name__ == "__main__":
    main()

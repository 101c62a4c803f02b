"""Time `dtree grade` on one submission and on 1,000. The second should take at most 10 times the first.
Then time making and grading a set for 200 students.

python tests/bench/grading.py
"""

import json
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


def main():
    submissions = json.loads((CASE / "submissions.json").read_text())
    with tempfile.TemporaryDirectory() as folder:
        for number, submission in enumerate(islice(cycle(submissions), 1000)):
            Path(folder, f"{number}.json").write_text(json.dumps(submission["tree"]))
        one, all_of_them = seconds(Path(folder, "0.json")), seconds(folder)
    print(f"1 submission: {one:.2f} s; 1,000: {all_of_them:.2f} s; {all_of_them / one:.1f} times as long")
    class_set()
    class_set("--unknowns", "2", "--unique")
    sys.exit(all_of_them > 10 * one)


if __name__ == "__main__":
    main()

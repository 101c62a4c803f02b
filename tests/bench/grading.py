"""Time `dtree grade` on one submission and on 1,000. The second should take at most 10 times the first.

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


def seconds(path):
    """The best of three whole runs."""
    command = [sys.executable, "-m", "dtree", "grade", CASE / "exercise.csv", path, "--method", "id3"]
    times = []
    for _ in range(3):
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return min(times)


def main():
    submissions = json.loads((CASE / "submissions.json").read_text())
    with tempfile.TemporaryDirectory() as folder:
        for number, submission in enumerate(islice(cycle(submissions), 1000)):
            Path(folder, f"{number}.json").write_text(json.dumps(submission["tree"]))
        one, all_of_them = seconds(Path(folder, "0.json")), seconds(folder)
    print(f"1 submission: {one:.2f} s; 1,000: {all_of_them:.2f} s; {all_of_them / one:.1f} times as long")
    sys.exit(all_of_them > 10 * one)


if __name__ == "__main__":
    main()

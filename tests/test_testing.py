import ast
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from types import ModuleType

import hy
import pytest
from hy.compiler import hy_compile

from dtree.testing import assert_bits, assert_fixed, assert_split, assert_tally, assert_tree, load_solution

AUTOGRADER = Path(__file__).parent.parent / "reference" / "autograder"
SOLUTION = (AUTOGRADER / "solution.hy").read_text()
TDATA = hy.read("((1 yes (red)) (2 no (blue)) (1 no (?)))")
SPLIT = hy.read("((red ((1 yes (red)))) (blue ((2 no (blue)))) (? ((1 no (?)))))")


def test_the_autograder_runs_under_pytest_on_a_python_file(tmp_path):
    source = ast.unparse(hy_compile(hy.read_many(SOLUTION), ModuleType("student")))
    (tmp_path / "student.py").write_text(source.replace("import log2", "import log as log2"))
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        AUTOGRADER,
        "--solution=student.py",
    ]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "2 failed, 11 passed" in output and "bits need log base 2" in output


def test_a_loaded_solution_may_quote(tmp_path):
    (tmp_path / "student.hy").write_text("(defn is-missing [value] (= value '?))")
    assert load_solution(tmp_path / "student.hy").is_missing(hy.read("?"))


def test_order_rounding_and_containers_do_not_matter():
    assert_tally({"no": 3.001, "yes": Fraction(1), "maybe": 0}, TDATA)
    assert_split(dict(reversed(SPLIT)), TDATA, ["color"], "color")
    assert_fixed(
        hy.read("((blue ((0.67 no (?)) (2 no (blue)))) (red ((1 yes (red)) (1/3 no (red)))))"), SPLIT
    )
    assert_bits(0.88, 0.885565)
    assert_tree({"color": {"blue": "no", "red": "yes"}}, TDATA, ["color"])
    with pytest.raises(AssertionError, match="Expected 0.8856 bits, but got 0.8800"):
        assert_bits(0.88, 0.885565, places=3)


@pytest.mark.parametrize(
    "got", [None, 3, "no", [["no"]], [["no", "x"]], [["no", 1], ["no", 2]], float("nan"), {}]
)
def test_a_wrong_shape_is_a_failure_and_not_an_error(got):
    for check, *given in [
        (assert_tally, TDATA),
        (assert_split, TDATA, ["color"], "color"),
        (assert_fixed, SPLIT),
        (assert_bits, 1),
        (assert_tree, TDATA, ["color"]),
    ]:
        with pytest.raises(AssertionError):
            check(got, *given)


def test_pytest_is_not_needed():
    code = (
        "import sys; sys.modules['pytest'] = None; from dtree.testing import assert_bits; assert_bits(1, 1)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

from pathlib import Path

import pytest

from dtree import DtreeError
from dtree.teaching.code.grading import grade_files


def pytest_addoption(parser):
    right = Path(__file__).with_name("solution.hy")
    parser.addoption("--solution", default=right, help="the student's Hy, Python or Scheme file")


@pytest.fixture(scope="session")
def report(request):
    try:
        [found] = grade_files([str(request.config.getoption("--solution"))])
    except DtreeError as error:
        pytest.exit(str(error), returncode=1)
    if found.score is None:
        pytest.exit(found.render(), returncode=1)
    return found

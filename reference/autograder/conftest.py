from pathlib import Path

import pytest

from dtree.testing import load_solution


def pytest_addoption(parser):
    right = Path(__file__).with_name("solution.hy")
    parser.addoption("--solution", default=right, help="the student's Hy or Python file")


@pytest.fixture(scope="session")
def student(request):
    return load_solution(request.config.getoption("--solution"))

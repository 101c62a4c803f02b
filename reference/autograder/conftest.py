from pathlib import Path

import pytest

from dtree.testing import load_solution

REQUIRED = "split_tdata tally_tdata fix_split information information_required missing_learn_dtree".split()


def pytest_addoption(parser):
    right = Path(__file__).with_name("solution.hy")
    parser.addoption("--solution", default=right, help="the student's Hy or Python file")


@pytest.fixture(scope="session")
def student(request):
    path = request.config.getoption("--solution")
    try:
        solution = load_solution(path)
    except Exception as error:
        pytest.exit(f"{path} does not run as a .hy or .py file: {error}", returncode=1)
    for name in REQUIRED:
        if getattr(getattr(solution, name, None), "__module__", "").startswith("dtree"):
            pytest.exit(f"{path} takes {name} from dtree, but must define its own", returncode=1)
    return solution

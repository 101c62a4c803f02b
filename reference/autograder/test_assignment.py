"""The checks of `dtree grade-code`, as a pytest suite.

    pytest reference/autograder --solution=FILE

FILE is a program for the handout's assignment, in Hy, Python or Scheme.
"""

import pytest

from dtree.teaching.code.assignments import ASSIGNMENTS

CHECKS = [(each.name, check) for each in ASSIGNMENTS["handout"].procedures for check in each.checks]


@pytest.mark.parametrize(("procedure", "check"), CHECKS)
def test_check(report, procedure, check):
    if procedure not in report.parts:
        pytest.skip("this helper is not marked")
    [outcome] = [each for each in report.parts[procedure] if each.check == check]
    if not outcome.passed:
        pytest.fail("\n".join([outcome.problem, *report.notes]), pytrace=False)

"""The checks of `dtree grade-code`, as a pytest suite.

    pytest reference/autograder --solution=FILE

FILE, in Hy, Python or Scheme, defines split-tdata, tally-tdata, fix-split, information,
information-required and missing-learn-dtree.
"""

import pytest

from dtree.teaching.code.checks import PROCEDURES

CHECKS = [f"{name}:{check.__name__}" for name, procedure in PROCEDURES.items() for check in procedure.checks]


@pytest.mark.parametrize("place", range(len(CHECKS)), ids=CHECKS)
def test_check(report, place):
    outcome = report.outcomes[place]
    if not outcome.passed:
        pytest.fail("\n".join([outcome.problem, *report.notes]), pytrace=False)

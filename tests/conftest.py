import os
from pathlib import Path

import pytest

import dtree  # noqa: F401  (lets the tests import .hy modules)


@pytest.fixture(scope="session")
def shared():
    """The folder of public data sets and J48 trees, which is no part of this repository."""
    if not os.environ.get("DTREE_SHARED"):
        pytest.skip("set DTREE_SHARED to the folder of shared data")
    return Path(os.environ["DTREE_SHARED"]).resolve()

# Written by .ci/stubs.py from the annotated Hy.
from dtree.data.dataset import Dataset
from dtree.engine.method import Method
from dtree.teaching.grading.choices import Choices, Rules
from typing import NamedTuple

class Mistake(NamedTuple):
    """With no `rules`, they are the method's own."""
    name: str
    data: Dataset
    method: Method
    rules: Rules | None

    def root(self) -> Choices:
        ...

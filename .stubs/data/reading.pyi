# Written by .ci/stubs.py from the annotated Hy.
from typing import NamedTuple

class Reading(NamedTuple):
    """What a training table settled about its cells."""
    unknown_marks: tuple[str, ...]
    decimal_commas: bool
    percents: tuple[str, ...]
    date_order: str | None
    quoting: tuple[str, ...]
    rules: int

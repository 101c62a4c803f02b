# Written by .ci/stubs.py from the annotated Hy.
from collections.abc import Sequence
from typing import NamedTuple

class Domain(NamedTuple):
    rows: int
    classes: int
    sizes: Sequence[int]
    levels: Sequence[Sequence[float]]
    room: list[int]

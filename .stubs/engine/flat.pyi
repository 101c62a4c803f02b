# Written by .ci/stubs.py from the annotated Hy.
from dtree.engine.records import Floats, Ints
from typing import NamedTuple

class Flat(NamedTuple):
    wholes: Ints
    reals: Floats
    summaries: Floats
    members: Ints

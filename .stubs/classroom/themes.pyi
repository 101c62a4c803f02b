# Written by .ci/stubs.py from the annotated Hy.
from typing import NamedTuple

class Theme(NamedTuple):
    story: str
    target: str
    nominal: dict[str, str]
    continuous: dict[str, range]

# Written by .ci/stubs.py from the annotated Hy.
from typing import NamedTuple, TypeAlias
Domain: TypeAlias

class Theme(NamedTuple):
    story: str
    target: str
    measuring_story: str
    measure: str
    nominal: dict[str, str]
    continuous: dict[str, range]

    def domain(self, name: str) -> Domain:
        ...

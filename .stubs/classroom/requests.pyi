# Written by .ci/stubs.py from the annotated Hy.
from typing import NamedTuple

class Request(NamedTuple):
    seed: int
    method: str
    rows: int
    attributes: int
    continuous: int
    unknowns: int
    depth: int | None
    unique: bool
    tie: bool
    disagree: str | None

    def command(self) -> str:
        """The command that makes this exercise again."""

# Written by .ci/stubs.py from the annotated Hy.
from typing import NamedTuple, TypeAlias
Keywords: TypeAlias

class Request(NamedTuple):
    seed: int | None
    method: str
    rows: int
    attributes: int
    continuous: int
    unknowns: int
    depth: int | None
    unique: bool
    tie: bool
    disagree: str | None
    options: Keywords

    @property
    def regresses(self) -> bool:
        ...

    def settings(self) -> Keywords:
        """The options in force. A sheet must settle two things that `learn` and `grade` would leave open."""

    def command(self) -> str:
        """The command that makes this exercise again."""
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

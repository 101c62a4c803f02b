# Written by .ci/stubs.py from the annotated Hy.
from dtree.teaching.branches import Key
from typing import Any, NamedTuple, TypeAlias
Written: TypeAlias = Any

class Answer(NamedTuple):
    """A node of a submission: an attribute with `branches`, a class or a number, or the `points` of a (leaf ...)."""
    word: str
    branches: tuple[tuple[Key, Any], ...]
    points: list[str] | None
    ratio: str | None
    gain: str | None
    unused: list[str] | None
    heaviest: tuple[str, ...]

    def form(self) -> Written:
        """As nested lists again."""

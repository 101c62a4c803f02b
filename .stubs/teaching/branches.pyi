# Written by .ci/stubs.py from the annotated Hy.
from _typeshed import Incomplete
from collections.abc import Iterable
from typing import TypeAlias
Values: TypeAlias

class Key(list[str]):
    """What a branch takes: values, ? or conditions such as <=2.5, all as text.
  A complement also takes every known value but those that are `excluded`."""
    excluded: Incomplete

    def __init__(self, members: Iterable[str], excluded: list[str] | None=None) -> None:
        ...

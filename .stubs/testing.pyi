# Written by .ci/stubs.py from the annotated Hy.
from typing import Any

def assert_bits(got: object, expected: float, places: int=2) -> None:
    """`got` is `expected` bits."""

def assert_tally(got: object, tdata: object, places: int=2) -> None:
    """`got` is the tally of `tdata`, ((class weight) ...). Classes of no weight may be listed or not."""

def assert_split(got: object, tdata: object, names: object, attribute: object, places: int=2) -> None:
    """`got` is `tdata` split on `attribute`, ((value examples) ...)."""

def assert_fixed(got: object, split: object, places: int=2) -> None:
    """`got` is `split` with its ? part shared out. A shared example may keep its ?, or take its part's value."""

def assert_tree(got: object, data: object, names: object=None, *, method: str='handout', continuous: object=(), labelled: bool | None=None, **options: Any) -> None:
    """`got`, as nested lists or dicts, is a tree that `method` allows on `data` under some breaking of ties."""

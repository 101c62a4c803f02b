# Written by .ci/stubs.py from the annotated Hy.
from typing import Any, TypeAlias
Tdata: TypeAlias = list[Any]
Split: TypeAlias = list[Any]

# Written by .ci/stubs.py from the annotated Hy.
from typing import Any, TypeAlias
Atom: TypeAlias = Any
Tdata: TypeAlias
Split: TypeAlias
Tally: TypeAlias
Tree: TypeAlias = Any

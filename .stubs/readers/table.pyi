# Written by .ci/stubs.py from the annotated Hy.
from typing import Any, TypeAlias
Given: TypeAlias = Any
Array: TypeAlias = Any

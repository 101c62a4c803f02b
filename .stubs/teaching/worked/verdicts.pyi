# Written by .ci/stubs.py from the annotated Hy.
from typing import TypeAlias
Verdicts: TypeAlias

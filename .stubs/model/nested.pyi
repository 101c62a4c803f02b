# Written by .ci/stubs.py from the annotated Hy.
from typing import Any, TypeAlias
Form: TypeAlias = Any

def classify(tree: Form, names: Form, values: Form, default: Form=...) -> Form:
    """The class that the nested-list `tree` gives to `values`.
  An unknown value follows every branch, and answers if they agree. Failing that,
  or for a value with no branch, the answer is `default`, or else an error.

      (classify '(size (small cheap) (large expensive)) '(size) '(small))  ; cheap"""

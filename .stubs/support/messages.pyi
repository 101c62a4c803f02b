# Written by .ci/stubs.py from the annotated Hy.
class DtreeError(ValueError):
    """Bad input. The message names the place and the cause."""

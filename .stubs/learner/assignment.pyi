# Written by .ci/stubs.py from the annotated Hy.
from typing import Any

def id3_ratio(points: Any, names: Any, continuous: Any=()) -> Any:
    """Learn from `points`, each (label class values), by gain ratio. The result is
  (leaf label ...), or (node attribute ratio gain (unused-attribute ...) (value subtree) ...).

      (id3-ratio '((a yes (red)) (b no (blue))) '(color))
      ; (node color 1 1 () (red (leaf a)) (blue (leaf b)))"""

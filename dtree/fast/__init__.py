"""The extra `fast`: cases as columns, and the one learner compiled over them by Numba."""

import dtree.fast.substitutes  # noqa: F401  (before the rest of the learner is shared)
from dtree.fast.compiler import share_learner

share_learner()

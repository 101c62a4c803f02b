"""The extra `fast`: cases as columns, and the one learner compiled over them by Numba."""

"""The extra `fast`: cases as columns, and the engine compiled over them by Numba."""

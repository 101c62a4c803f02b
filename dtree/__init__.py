"""A decision-tree learner in Hy that shows its work."""

from importlib import import_module

import hy  # noqa: F401  (lets Python import the .hy modules)

# Each public name is loaded on first use, since Hy compiles what it imports.
_HOMES = {
    "support.messages": "DtreeError",
    "port.procedures": "weight_tdata split_tdata fix_split tally_tdata pick_majority information "
    "information_required information_gain learn_dtree missing_learn_dtree information_value gain_ratio "
    "id3_ratio candidate_cuts best_cut bi_partition rho p_tilde r_tilde rho_gain descend notes_learn_dtree",
    "model.nested": "classify",
    "data.dataset": "Dataset",
    "readers.read": "read",
    "tree": "Tree",
    "api": "learn load",
    "evaluation.evaluate": "evaluate",
    "evaluation.unknowns": "unknowns",
    "teaching.worked.explanation": "explain",
    "teaching.worked.comparison": "compare",
    "teaching.grading.grading": "grade",
    "teaching.exercises.exercises": "exercise",
}
_MODULES = {name: module for module, names in _HOMES.items() for name in names.split()}
__all__ = list(_MODULES)


def __getattr__(name: str) -> object:
    if name == "__version__":
        return import_module("importlib.metadata").version("dtree-hy")
    if name not in _MODULES:
        raise AttributeError(f"module 'dtree' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"dtree.{_MODULES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__

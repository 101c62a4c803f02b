"""The package's modules depend on each other in one direction."""

import dis
import re
from graphlib import TopologicalSorter
from importlib.machinery import SourceFileLoader
from types import CodeType

from helpers import ROOT


def imported(code):
    """The dotted names in every `import` of some code, also inside functions."""
    for step in dis.get_instructions(code):
        if step.opname == "IMPORT_NAME":
            yield (module := step.argval)
        elif step.opname == "IMPORT_FROM":
            yield f"{module}.{step.argval}"
        elif isinstance(step.argval, CodeType):
            yield from imported(step.argval)


def required(path):
    """The modules whose macros a file takes at its top level, which may leave no trace in the bytecode."""
    return re.findall(r"(?m)^(?:\(eval-when-compile\s+)?\(require ([\w.]+)", path.read_text(encoding="utf-8"))


def graph():
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in ROOT.glob("dtree/**/*.hy")
    }
    assert len(paths) > 80
    return {
        name: {*imported(SourceFileLoader(name, str(path)).get_code(name)), *required(path)}
        & (paths.keys() - {name})
        for name, path in paths.items()
    }


def test_there_is_no_circle_and_the_lower_layers_import_no_reader():
    edges = graph()
    assert "dtree.readers.large" in edges["dtree.readers.read"]
    assert len(list(TopologicalSorter(edges).static_order())) == len(edges)
    for name, others in edges.items():
        if name.split(".")[1] in ("data", "model", "support", "exports"):
            assert not [other for other in others if other.startswith("dtree.readers")], name

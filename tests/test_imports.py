"""The package's modules depend on each other in one direction."""

import re
from graphlib import TopologicalSorter

import hy
from helpers import ROOT


def imported(form):
    """The dotted names in every `import` and `require` of a form, also inside functions."""
    if not isinstance(form, hy.models.Sequence):
        return
    head = str(form[0]) if isinstance(form, hy.models.Expression) and form else ""
    if head in ("quote", "quasiquote"):
        return  # A macro's expansion runs in the module of whoever uses it.
    if head in ("import", "require"):
        module = ""
        for part in form[1:]:
            if isinstance(part, hy.models.List):
                yield from (f"{module}.{name}" for name in part)
            else:
                module = hy.repr(part).lstrip("'")
                yield module
    else:
        for part in form:
            yield from imported(part)


def graph():
    paths = {
        re.sub(r"[/\\]", ".", str(path.relative_to(ROOT).with_suffix(""))): path
        for path in (ROOT / "dtree").rglob("*.hy")
    }
    assert len(paths) > 80
    return {
        name: {
            other.replace("-", "_")
            for form in hy.read_many(path.read_text(encoding="utf-8"))
            for other in imported(form)
        }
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

"""Run ruff on all code and mypy on the source, Hy through hy2py.

python .ci/lint.py [PREFIX...]    report only on paths that start with a PREFIX
python .ci/lint.py --keep DIR     leave the translation in DIR
"""

import argparse
import ast
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from types import ModuleType

import hy
from hy.compiler import hy_compile

ROOT = Path(__file__).resolve().parent.parent
# hy2py writes its own layout, its own `import hy`, and lambdas for `fn`.
HY_RULES = ["--isolated", "--select", "F,B,ARG,PLE,C90", "--output-format", "concise"]


class Tidy(ast.NodeTransformer):
    """Undo what makes mypy misread Hy: every form has a value there, and helper functions have no types."""

    def __init__(self):
        self.functions = []

    def visit_FunctionDef(self, function):
        if function.name.startswith("_hy_anon") and function.returns is None:
            function.returns = ast.Name("_Any")
            for parameter in ast.walk(function.args):
                if isinstance(parameter, ast.arg):
                    parameter.annotation = parameter.annotation or ast.Name("_Any")
        self.functions.append(function)
        self.generic_visit(function)
        self.functions.pop()
        before = None
        while before != (before := ast.dump(function)):
            DropUnread(function).visit(function)
        return function

    def visit_Return(self, statement):
        value, declared = statement.value, self.functions[-1].returns
        if value and isinstance(declared, ast.Constant) and declared.value is None:
            return [as_statement(value), ast.Return()]
        return statement


class DropUnread(ast.NodeTransformer):
    """Turn `_hy_anon_1 = f()` into `f()` where nothing reads the variable."""

    def __init__(self, scope):
        names = [node for node in ast.walk(scope) if isinstance(node, ast.Name)]
        self.read = {node.id for node in names if not isinstance(getattr(node, "ctx", None), ast.Store)}

    def visit_Assign(self, statement):
        name = getattr(statement.targets[0], "id", "")
        if not name.startswith("_hy_anon") or name in self.read:
            return statement
        return as_statement(statement.value)


def as_statement(value):
    """`value` for its effects alone."""
    if isinstance(value, ast.IfExp):
        return ast.If(value.test, [as_statement(value.body)], [as_statement(value.orelse)])
    return ast.Pass() if isinstance(value, ast.Constant | ast.Name) else ast.Expr(value)


def translate(source):
    """What hy2py prints for `source`, without the `import hy` that it adds."""
    module = ModuleType(".".join(source.relative_to(ROOT).with_suffix("").parts))
    forms = hy.read_many(source.read_text(encoding="utf-8"), filename=str(source), skip_shebang=True)
    tree = hy_compile(forms, module, import_stdlib=False, filename=str(source))
    uses_hy = any(isinstance(node, ast.Name) and node.id == "hy" for node in ast.walk(tree))
    imports_hy = any(isinstance(node, ast.Import) and node.names[0].name == "hy" for node in tree.body)
    if uses_hy and not imports_hy:
        tree.body.insert(int(ast.get_docstring(tree) is not None), ast.Import([ast.alias("hy")]))
    tree = ast.fix_missing_locations(Tidy().visit(tree))
    if "_Any" in ast.unparse(tree):
        tree.body.insert(1, ast.parse("from typing import Any as _Any").body[0])
    return ast.unparse(tree) + "\n"


def translate_all(folder):
    for source in [*ROOT.glob("dtree/**/*.py"), *ROOT.glob("dtree/**/*.hy"), *ROOT.glob("reference/**/*.hy")]:
        target = folder / source.relative_to(ROOT).with_suffix(".py")
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.suffix == ".hy":
            target.write_text(translate(source), encoding="utf-8")
        else:
            shutil.copy(source, target)


def passes(command, folder, prefixes):
    run = subprocess.run([sys.executable, "-m", *command], cwd=folder, capture_output=True, text=True)
    lines = [line for line in run.stdout.splitlines() if line.startswith(prefixes or "")]
    print(*lines, run.stderr, sep="\n", end="")
    return not lines if prefixes else run.returncode == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="*")
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    sys.path.insert(0, str(ROOT))
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        translate_all(folder)
        checks = [
            (["ruff", "check", "--output-format", "concise", "."], ROOT),
            (["ruff", "check", *HY_RULES, "."], folder),
            (["mypy", "--config-file", ROOT / "pyproject.toml", "dtree"], folder),
        ]
        results = [passes(command, place, tuple(options.prefixes)) for command, place in checks]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()

"""Run ruff on all code and mypy on the source, Hy through hy2py.

    python .ci/lint.py [PREFIX...]    report only on paths that start with a PREFIX
    python .ci/lint.py --stubs        rewrite the type stubs of the public modules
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


def translate(source):
    """What hy2py prints for `source`, without the `import hy` that it adds."""
    module = ModuleType(".".join(source.relative_to(ROOT).with_suffix("").parts))
    forms = hy.read_many(source.read_text(encoding="utf-8"), filename=str(source), skip_shebang=True)
    tree = hy_compile(forms, module, import_stdlib=False, filename=str(source))
    uses_hy = any(isinstance(node, ast.Name) and node.id == "hy" for node in ast.walk(tree))
    imports_hy = any(isinstance(node, ast.Import) and node.names[0].name == "hy" for node in tree.body)
    if uses_hy and not imports_hy:
        tree.body.insert(1, ast.Import([ast.alias("hy")]))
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

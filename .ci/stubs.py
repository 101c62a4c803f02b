"""Write the type stubs of dtree's public modules, and of the modules that their types come from.

They stand in .stubs/, out of a reader's way, and a wheel has them beside the modules.

python .ci/stubs.py            rewrite them
python .ci/stubs.py --check    fail if they are out of date
"""

import ast
import subprocess
import sys
import tempfile
from pathlib import Path

from lint import ROOT, translate_all

sys.path.insert(0, str(ROOT))
from dtree import _MODULES  # noqa: E402

HEADER = "# Written by .ci/stubs.py from the annotated Hy.\n"


def needed(stub, names):
    """The statements of `stub` that `names` need, and the names that those take from other modules."""
    body, kept, names = ast.parse(stub).body, [], set(names)

    def defined(statement):
        target = getattr(statement, "target", None) or getattr(statement, "targets", [None])[0]
        return getattr(statement, "name", None) or getattr(target, "id", None)

    while found := [each for each in body if defined(each) in names and each not in kept]:
        kept += found
        names |= {
            node.id
            for each in found
            for node in ast.walk(each)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
        }
    imports = [each for each in body if isinstance(each, ast.Import | ast.ImportFrom)]
    for each in imports:
        each.names = [ast.alias(alias.name) for alias in each.names if alias.name.split(".")[0] in names]
    imports = [each for each in imports if each.names]
    ours = [each for each in imports if getattr(each, "module", "").startswith("dtree.")]
    text = ast.unparse(ast.Module([*imports, *(each for each in body if each in kept)], []))
    return text, [(each.module.removeprefix("dtree."), alias.name) for each in ours for alias in each.names]


def generate(folder):
    translate_all(folder)
    stubgen = [sys.executable, "-c", "from mypy.stubgen import main; main()"]
    options = ["-q", "--parse-only", "--include-docstrings", "-o", "out", "dtree"]
    subprocess.run([*stubgen, *options], cwd=folder, check=True)

    def source(module):
        return (
            Path(folder, "out", "dtree", *module.split(".")).with_suffix(".pyi").read_text(encoding="utf-8")
        )

    checks = [
        each.name for each in ast.parse(source("testing")).body if "assert_" in getattr(each, "name", "")
    ]
    queue = [(module, name) for name, module in _MODULES.items()]
    queue += [("sklearn", "DTreeClassifier"), ("sklearn", "DTreeRegressor")]
    queue += [("testing", name) for name in checks]
    wanted, stubs = {}, {}
    for module, name in queue:
        if name not in wanted.setdefault(module, set()):
            wanted[module].add(name)
            stubs[module], more = needed(source(module), wanted[module])
            queue += more
    stubs["__init__"] = "\n".join(f"from dtree.{home} import {n} as {n}" for n, home in _MODULES.items())
    stubs["__init__"] += "\n__version__: str"
    return {
        ROOT.joinpath(".stubs", *module.split(".")).with_suffix(".pyi"): text
        for module, text in stubs.items()
    }


def main():
    with tempfile.TemporaryDirectory() as folder:
        fresh = {path: f"{HEADER}{text}\n" for path, text in generate(Path(folder)).items()}
    present = {path: path.read_text(encoding="utf-8") for path in ROOT.glob(".stubs/**/*.pyi")}
    if "--check" in sys.argv:
        sys.exit(None if fresh == present else "The type stubs are out of date: run python .ci/stubs.py")
    for path in present:
        path.unlink()
    for path, text in fresh.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()

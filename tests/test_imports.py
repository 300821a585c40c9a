"""The imports that go through a package's stub keep to the layers, and make no circle."""

import ast
import shutil
import subprocess
import sys
from importlib import import_module

import pytest
from support.corpus import ROOT

SOURCE = ROOT / "src"
STUBS = sorted(SOURCE.rglob("__init__.pyi"))
LINT = """
import importlib.machinery, sys
from importlinter.cli import lint_imports_command
sys.meta_path.insert(0, importlib.machinery.PathFinder)  # Or an editable install hides the copy.
lint_imports_command()
"""


def package_of(stub):
    return ".".join(stub.parent.relative_to(SOURCE).parts)


def homes(stub):
    """The module that each of a stub's names comes from."""
    imports = (n for n in ast.parse(stub.read_text("utf-8")).body if isinstance(n, ast.ImportFrom))
    package = package_of(stub)
    return {a.name: f"{package}.{node.module or a.name}" for node in imports for a in node.names}


def names_taken(source, package, names):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.module == package:
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.Attribute) and node.attr in names:
            owner = ast.unparse(node.value)
            if f".{package}".endswith(f".{owner}"):
                yield node.attr


def lint(folder, extra=None):
    """Runs import-linter on a copy in which a package's files import its lazy names outright.

    A file outside the package needs no such help: the linter sees that it imports the package.
    """
    shutil.copytree(
        SOURCE, folder, ignore=shutil.ignore_patterns("*.so", "*.pyc"), dirs_exist_ok=True
    )
    for name, text in (extra or {}).items():
        (folder / name).write_text(text, "utf-8")
    for stub in STUBS:
        home = homes(stub)
        for path in (folder / stub.parent.relative_to(SOURCE)).rglob("*.py"):
            source = path.read_text("utf-8")
            used = home.keys() & names_taken(source, package_of(stub), home)
            path.write_text(source + "".join(f"import {home[name]}\n" for name in used), "utf-8")
    command = [sys.executable, "-c", LINT, "--no-cache", "--config", ROOT / "pyproject.toml"]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def test_lazy_imports_keep_the_contracts(tmp_path):
    done = lint(tmp_path)
    assert done.returncode == 0, done.stdout


def test_a_lazy_import_that_points_up_is_caught(tmp_path):
    done = lint(tmp_path, {"cluesmith/budget.py": "import cluesmith\ncluesmith.solve\n"})
    assert "cluesmith.budget is not allowed to import cluesmith.solving" in done.stdout


@pytest.mark.parametrize("stub", STUBS, ids=package_of)
def test_every_lazy_name_loads(stub):
    if stub.parent.name == "workers":
        pytest.importorskip("distributed")
    package = import_module(package_of(stub))
    assert package.__all__ == sorted(homes(stub))
    assert all(getattr(package, name) is not None for name in package.__all__)

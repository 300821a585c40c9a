"""The reference keeps up with the code."""

import inspect
import re
import runpy
import tomllib

import pytest
from support.corpus import ROOT

import cluesmith
from cluesmith import drawing, testing

FUNCTIONS = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in (cluesmith, drawing, testing)
    for name in module.__all__
    if inspect.isfunction(getattr(module, name))
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_parameter_is_documented(name):
    section = inspect.getdoc(FUNCTIONS[name]).partition("\nArgs:\n")[2].split("\n\n")[0]
    documented = re.findall(r"^    \**(\w+): \S", section, re.M)
    assert sorted(documented) == sorted(inspect.signature(FUNCTIONS[name]).parameters)


def test_the_generated_pages_are_current():
    pages = runpy.run_path(str(ROOT / "docs" / "reference" / "regenerate.py"))["pages"]()
    stale = [path.name for path, text in pages.items() if path.read_text("utf-8") != text]
    assert stale == [], "run `make reference`"


def test_the_architecture_lists_the_layers_that_are_enforced():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    contracts = settings["tool"]["importlinter"]["contracts"]
    [layers] = [each["layers"] for each in contracts if each["name"] == "Imports point down"]
    enforced = [name for layer in layers for name in layer.split(" | ")]

    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    table = page.split("| In `src/cluesmith` |")[1].split("\n\n")[0]
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", table, re.M))
    assert re.findall(r"`(\w+)`", first_cells) == enforced
    assert {path.stem for path in (ROOT / "src" / "cluesmith").glob("[!_]*")} - {"py"} == {
        *enforced
    }

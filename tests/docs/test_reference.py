"""The reference keeps up with the code."""

import re
import tomllib

from support.corpus import ROOT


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

"""Print each requirement of pyproject.toml pinned to its lower bound, as constraints for pip."""

import re
import tomllib
from pathlib import Path

settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
project = settings["project"]
for requirement in [
    *settings["build-system"]["requires"],
    *project["dependencies"],
    *project["optional-dependencies"]["cluster"],
]:
    bound = re.match(r"([\w.-]+)(?:\[.*\])?>=([\w.]+)", requirement)
    if bound is None:
        raise SystemExit(f"{requirement} has no lower bound")
    print(f"{bound[1]}=={bound[2]}")

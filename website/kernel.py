"""The kernel as a WebAssembly side module that Pyodide can import."""

import re
import shutil
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from website.toolchain import (
    PYODIDE,
    PYTHON,
    ROOT,
    cached,
    compilers,
    emscripten,
    finished,
    from_npm,
    from_pip,
    run,
)

COMPILE = (
    "-std=c++20 -O3 -DNDEBUG -DNB_COMPACT_ASSERTIONS -fPIC -fvisibility=hidden -fno-strict-aliasing"
    " -fwasm-exceptions -sSUPPORT_LONGJMP=wasm"
)
# At -O2 the link fails in Binaryen.
LINK = "-O1 -fwasm-exceptions -sSIDE_MODULE=2 -sWASM_BIGINT -sEXPORTED_FUNCTIONS=_PyInit__kernel"


def built(nanobind_requirement: str) -> Path:
    sources = [path.read_bytes() for path in sorted((ROOT / "kernel").rglob("*.?pp"))]
    compiler, tools = emscripten()
    folder, is_there = cached("kernel", PYODIDE, compiler, COMPILE, LINK, *sources)
    if not is_there:
        nanobind = from_pip("nanobind", [nanobind_requirement]) / "nanobind"
        includes = [ROOT / "kernel", _headers(folder)]
        includes += [nanobind / "include", nanobind / "ext/robin_map/include"]
        flags = [*COMPILE.split(), *(f"-I{each}" for each in includes)]
        for source in (ROOT / "kernel/bindings.cpp", nanobind / "src/nb_combined.cpp"):
            run(compiler, *flags, "-c", source, cwd=folder, tools=tools)
        objects = sorted(folder.glob("*.o"))
        run(compiler, *LINK.split(), *objects, "-o", "_kernel.so", cwd=folder, tools=tools)
    return finished(folder) / "_kernel.so"


def _headers(folder: Path) -> Path:
    """Python's headers, with a `pyconfig.h` that says how Pyodide was configured."""
    headers = shutil.copytree(compilers() / "include" / f"python{PYTHON}", folder / "include")
    recorded: dict[str, Any] = {}
    with ZipFile(from_npm(PYODIDE) / "python_stdlib.zip") as library:
        exec(library.read("_sysconfigdata__emscripten_wasm32-emscripten.py"), recorded)
    settings = recorded["build_time_vars"]
    names = re.findall(r"^\W*(?:define|undef) (\w+)", (headers / "pyconfig.h").read_text(), re.M)
    defined = (name for name in dict.fromkeys(names) if settings.get(name))
    lines = ["#define _GNU_SOURCE 1", *(f"#define {name} {settings[name]}" for name in defined)]
    (headers / "pyconfig.h").write_text("\n".join(["#pragma once", *lines, ""]))
    return headers

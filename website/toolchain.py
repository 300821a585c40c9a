"""The tools that the site is built with, and the packages that it is built from."""

import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("CLUESMITH_SITE_CACHE", ROOT / "build" / "site-cache"))

# These go together. Pyodide was built with Emscripten 5.0.3, which conda-forge lacks. The older one
# serves, and the tests hold the site's replies to the native ones.
PYODIDE, PYTHON, PLATFORM = "pyodide@314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
EMSCRIPTEN, PYODIDES_EMSCRIPTEN = "4.0.9", "5.0.3"
HIGHS = "highs@1.15.4"


def run(*command: object, cwd: Path | None = None, tools: Path | None = None) -> str:
    """What a command prints. If it fails, the build ends with that."""
    path = os.pathsep.join([*([str(tools / "bin")] if tools else []), os.environ["PATH"]])
    words = list(map(str, command))
    done = subprocess.run(
        words, cwd=cwd, env=os.environ | {"PATH": path}, capture_output=True, text=True, check=False
    )
    if done.returncode:
        sys.exit(f"{' '.join(words)}\n{done.stdout}{done.stderr}")
    return done.stdout


def needed(names: Sequence[str], purpose: str) -> str:
    """The first of these programs that is installed."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or sys.exit(f"The site needs {' or '.join(names)} on the PATH, {purpose}.")


def cached(name: str, *inputs: str | bytes) -> tuple[Path, bool]:
    """A folder for what is made of these inputs, and whether `finished` has been called on it."""
    digest = sha256(repr(inputs).encode()).hexdigest()[:10]
    folder = CACHE / f"{name}-{digest}"
    if folder.with_suffix(".done").exists():
        return folder, True
    shutil.rmtree(folder, ignore_errors=True)
    CACHE.mkdir(parents=True, exist_ok=True)
    print(f"Making {name}...", file=sys.stderr)
    return folder, False


def finished(folder: Path) -> Path:
    folder.with_suffix(".done").touch()
    return folder


@cache
def compilers() -> Path:
    """An environment with Emscripten, and with the Python whose headers and bytecode we need."""
    folder, is_there = cached("compilers", EMSCRIPTEN, PYTHON)
    if not is_there:
        conda = needed(["micromamba", "mamba", "conda"], "to install Emscripten from conda-forge")
        packages = f"emscripten={EMSCRIPTEN}", f"python={PYTHON}"
        run(
            conda,
            "create",
            "-qy",
            "-p",
            folder,
            "--override-channels",
            "-c",
            "conda-forge",
            *packages,
        )
    return finished(folder)


def python(module: str, *arguments: object) -> None:
    """Run a module in the version of Python that Pyodide has."""
    run(compilers() / "bin" / "python", "-m", module, *arguments)


def emscripten() -> tuple[str, Path | None]:
    """The C++ compiler, and the environment to run it in. Pyodide's own is preferred."""
    if (own := shutil.which("em++")) and PYODIDES_EMSCRIPTEN in run(own, "--version"):
        return own, None
    return str(compilers() / "bin" / "em++"), compilers()


def from_npm(package: str) -> Path:
    folder, is_there = cached(package.partition("@")[0], package)
    if not is_there:
        folder.mkdir()
        packed = run(needed(["npm"], "to fetch Pyodide"), "pack", "--silent", package, cwd=folder)
        with tarfile.open(folder / packed.strip()) as archive:
            archive.extractall(folder, filter="data")
    return finished(folder) / "package"


def from_pip(name: str, requirements: Sequence[str]) -> Path:
    """These packages and all that they need, as built for the browser."""
    folder, is_there = cached(name, PLATFORM, *requirements)
    if not is_there:
        target = ["--target", folder, "--platform", PLATFORM]
        options = ["--quiet", "--no-compile", "--only-binary", ":all:"]
        python("pip", "install", *options, *target, *requirements)
    return finished(folder)

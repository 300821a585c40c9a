"""The examples in the README and the docs do what they show."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.corpus import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)


def blocks(page, language):
    return [code for tag, code in FENCE.findall(page.read_text("utf-8")) if tag == language]


def pages_with(*languages):
    found = [page for page in PAGES if any(blocks(page, language) for language in languages)]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


def sessions(block):
    """Each command of a console block, with the lines that it is shown to print."""
    for session in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.M)[1:]:
        command, *shown = session.rstrip("\n").split("\n")
        yield command, shown


def status_of(command):
    """A command must succeed, unless a comment after it says otherwise, as in `# exits 1`."""
    stated = re.search(r"# exits (\d+)$", command)
    return int(stated[1]) if stated else 0


def appear_in(shown, printed):
    """Whether the lines were printed, one after another but where `...` skips some."""
    runs = re.split(r"^\s*\.\.\.$", "\n".join(line.rstrip() for line in shown), flags=re.M)
    pattern = ".*?".join(re.escape(run.strip("\n")) for run in runs)
    return re.search(pattern, "\n".join(line.rstrip() for line in printed.split("\n")), re.S)


@pages_with("console", "python")
def test_the_examples_run(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "COLUMNS": "100", "PYTHONUTF8": "1"}
    where = {"cwd": tmp_path, "env": environment, "encoding": "utf-8"}
    both = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}

    for block in blocks(page, "console"):
        for command, shown in sessions(block):
            done = subprocess.run(command, shell=True, stdin=subprocess.DEVNULL, **both, **where)
            assert appear_in(shown, done.stdout), f"$ {command}\n{done.stdout}"
            assert done.returncode == status_of(command), f"$ {command}\n{done.stdout}"
    (tmp_path / "page.py").write_text("\n".join(blocks(page, "python")), "utf-8")
    done = subprocess.run([sys.executable, "page.py"], **both, **where)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = FENCE.sub("", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in readme] == []


def test_the_tutorial_quotes_the_real_examples():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("examples/*/*.py"))
    excerpts = blocks(ROOT / "docs" / "add-a-genre.md", "py")
    assert excerpts
    assert [excerpt for excerpt in excerpts if excerpt not in source] == []

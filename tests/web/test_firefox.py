"""A smoke test in Firefox. Playwright cannot drive the system's own, so Puppeteer does."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support.boards import kojun
from support.corpus import ROOT

import cluesmith
from cluesmith.publish.walkthrough import walkthrough

MODULES = ROOT / "build" / "npm" / "node_modules"


def test_play_and_the_walkthrough_work_in_firefox(address, tmp_path):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (firefox and (MODULES / "puppeteer-core").exists()):
        lack = "it needs firefox-esr, and the packages of `make npm`"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(lack)
    puzzle = json.dumps(kojun("AAA", "1..").to_record())
    page = tmp_path / "solve.html"
    page.write_text(walkthrough(cluesmith.explain(kojun("A/A/A"))), encoding="utf-8")
    script = Path(__file__).with_name("firefox.cjs")
    done = subprocess.run(
        ["node", script, firefox, address, puzzle, page.as_uri()],
        env=os.environ | {"NODE_PATH": str(MODULES)},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {"errors": [], "play": "Solved", "stop": "End", "digits": 3}

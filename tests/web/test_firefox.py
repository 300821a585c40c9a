"""The workbench and the static site in Firefox.

Playwright cannot drive the system's own, so Puppeteer does.
"""

import json
import os
import shutil
import subprocess
from functools import partial
from pathlib import Path

import pytest
from support.boards import kojun
from support.corpus import ROOT, exhaustive
from support.host import hosting
from support.visits import (
    ROW,
    SETTLED,
    STORE,
    play_offline,
    read,
    solve_with_a_hint,
    take_an_update,
)

import cluesmith
from cluesmith.publish.walkthrough import walkthrough

MODULES = ROOT / "build" / "npm" / "node_modules"
# Where a click can land: in the dialog that is open, or with none open, anywhere.
IN_REACH = "(//dialog[@open] | //body[not(.//dialog[@open])]/*[not(self::dialog)])"
IS_USABLE = '[not(ancestor-or-self::*[@hidden] or @aria-disabled="true")]'


class Page:
    """Its methods are the steps in firefox.cjs."""

    def __init__(self, driver):
        self._driver = driver

    def __getattr__(self, step):
        return partial(self._take, step)

    def _take(self, *step):
        print(json.dumps(step), file=self._driver.stdin, flush=True)
        outcome = json.loads(self._driver.stdout.readline())
        assert "fault" not in outcome, (step, outcome)
        return outcome.get("value")


class Visitor:
    """As much of Chromium's `Visitor` as these tests need."""

    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.evaluate(SETTLED)

    def go(self, tab):
        self.page.click(f'nav [href="#{tab.lower()}"]')
        self.page.wait_for_function(f"() => !document.querySelector('#{tab.lower()}').hidden")
        self.settle()

    def click(self, name):
        self.page.click(f'xpath/{IN_REACH}//button[.="{name}"]{IS_USABLE}')

    def press(self, *names):
        for name in names:
            self.click(name)
            self.settle()

    def type_at(self, keys):
        for spot, key in keys.items():
            self.page.click(f'.bench:not([hidden]) [data-spot="{spot}"]')
            self.page.key(str(key))
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (firefox and (MODULES / "puppeteer-core").exists()):
        lack = "it needs firefox-esr, and the packages of `make npm`"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(lack)
    script, downloads = Path(__file__).with_name("firefox.cjs"), tmp_path_factory.mktemp("saved")
    with subprocess.Popen(
        ["node", script, firefox, downloads],
        env=os.environ | {"NODE_PATH": str(MODULES)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as driver:
        yield Page(driver)
        driver.communicate()


@pytest.fixture
def visit(page):
    """Opens the page with a puzzle in Play. The test fails on an error in the page."""

    def visit(puzzle, *, at):
        page.goto(f"{at}/static/icon.svg")
        page.evaluate(STORE, {"cluesmith.in-play": json.dumps(puzzle.to_record())})
        page.goto(f"{at}/#play")
        user = Visitor(page)
        user.settle()
        return user

    yield visit
    page.goto("about:blank")
    assert page.errors() == []


def test_play_and_the_walkthrough_work_in_firefox(visit, address, tmp_path):
    user = visit(ROW, at=address)
    user.type_at({"r1c2": 2})
    user.reload()
    solve_with_a_hint(user)

    file, page = tmp_path / "solve.html", user.page
    file.write_text(walkthrough(cluesmith.explain(kojun("A/A/A"))), encoding="utf-8")
    page.goto(file.as_uri())
    page.wait_for_function("() => document.querySelector('[aria-current]')")
    page.key("End")
    assert page.evaluate("() => document.querySelector('[aria-current] b').textContent") == "End"
    assert page.evaluate("() => document.querySelectorAll('#layers text[data-name]').length") == 3


@exhaustive
def test_play_watch_set_and_export_on_the_site(visit):
    with hosting() as host:
        user = visit(cluesmith.bank("stitches", "tally")[0], at=host.address)
        user.press("Hint")
        read(user, "Hint 1 of 3")

        user.go("Watch")
        user.press("Last")
        read(user, "Solved")
        assert host.has_sent("highs")

        user.go("Set")
        user.press("New board…", "Snail")
        for side in ("rows", "cols"):
            user.page.fill(f"dialog[open] [name={side}]", "6")
        user.press("Start blank", "Repair", "Export…", "json", "Save text")
        [puzzle] = cluesmith.parse(user.page.saved("snail.jsonl"))
        assert cluesmith.solve(puzzle).status == "unique"
        user.press("PDF")
        assert user.page.saved("snail.pdf").startswith("%PDF")


@exhaustive
def test_after_one_visit_the_site_works_offline(visit):
    play_offline(visit)


@exhaustive
def test_an_update_arrives_whole_or_not_at_all_and_keeps_the_work(visit, tmp_path):
    take_an_update(visit, tmp_path)

"""A real `cluesmith play`, and a real browser on it."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from support.terminal import foreground, press_ctrl_c

from cluesmith import Puzzle

COMMAND = [sys.executable, "-m", "cluesmith", "play", "--no-browser"]


@contextmanager
def _running(*arguments):
    command = [*COMMAND, "--port=0", *map(str, arguments)]
    with foreground(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            [process.address] = re.findall(r"http://127\.0\.0\.1:\d+", process.stderr.readline())
            yield process
        finally:
            press_ctrl_c(process)
            process.last_words = process.stderr.read()


@pytest.fixture
def command():
    return COMMAND


@pytest.fixture
def running():
    """Starts a workbench of the test's own."""
    return _running


@pytest.fixture(scope="session")
def address():
    with _running("--timeout=120") as process:
        yield process.address
    assert process.last_words == ""


class Visitor:
    """Someone at the page. Whatever is looked up by name is in the tab on show."""

    def __init__(self, page):
        self.page = page
        self.keys = page.keyboard
        self.tab = page.locator(".bench:visible")
        self.note = self.tab.locator(".note")

    def settle(self):
        self.page.wait_for_function(
            "() => document.querySelector('.bench:not([hidden])')"
            " && document.querySelector('#busy').hidden"
        )

    def go(self, tab):
        self.page.get_by_role("link", name=tab).click()
        self.page.locator(f"#{tab.lower()}").wait_for()
        self.settle()

    def button(self, name):
        within = self.page.locator("dialog[open]")
        within = within if within.count() else self.page
        return within.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()
            self.settle()

    def paste(self, puzzle):
        text = json.dumps(puzzle.to_record()) if isinstance(puzzle, Puzzle) else puzzle
        if not self.page.locator("#library").is_visible():
            self.press("Open…")
        self.press("Paste")
        self.page.get_by_label("The puzzle", exact=True).fill(text)
        self.press("Read it")

    def spot(self, name):
        return self.tab.locator(f'[data-spot="{name}"]')

    def drag(self, *cells):
        self.spot(cells[0]).hover()
        self.page.mouse.down()
        for cell in cells[1:]:
            self.spot(cell).hover()
        self.page.mouse.up()
        self.settle()

    def written(self, name):
        """The pieces of text that the board shows at a place."""
        return self.tab.locator(f'text[data-name="{name}"]')

    def lit(self, role):
        """The places that play this part on the board."""
        self.settle()
        found = self.tab.locator(f'[data-role~="{role}"]')
        return set(found.evaluate_all("all => all.map(each => each.dataset.name)"))


@pytest.fixture
def visit(browser, address):
    """Opens the page afresh. The test fails on a console error, or a request to elsewhere."""
    contexts, faults = [], []

    def visit(at=address, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("request", lambda asked: at in asked.url or faults.append(asked.url))
        page.goto(at)
        visitor = Visitor(page)
        visitor.settle()
        return visitor

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def user(visit):
    return visit()

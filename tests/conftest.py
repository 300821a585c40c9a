"""What all tests share: a working Ctrl-C, and the system's Chromium."""

import gc
import os
import shutil
import signal

import pytest

# The headless shell goes first: it has no windows or toolbars to spend time on.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]

# As the command does. At Python's default, collecting takes a quarter of the corpus tests' time.
gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def ctrl_c_is_heard():
    """After `make test &` SIGINT is ignored, and each process that a test starts inherits that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


# Not for the whole session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    """Without Chromium the test is skipped, but in CI it fails."""
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)

"""Steps on the workbench's page that are the same whichever browser the `user` has."""

import shutil

from filelock import FileLock

from support.boards import kojun
from support.host import SITE, hosting
from website.__main__ import STATIC, build

ROW = kojun("AAA", "1..")
STORE = """(items) => {
  sessionStorage.clear();
  localStorage.clear();
  Object.assign(localStorage, items);
}"""
# Twice running, since one request may lead to another.
SETTLED = """async () => {
  for (let calm = 0; calm < 2; await new Promise((wake) => setTimeout(wake, calm ? 0 : 10))) {
    const busy = document.querySelector('.bench:not([hidden])') && document.querySelector('#busy');
    calm = busy?.hidden ? calm + 1 : 0;
  }
}"""
_NOTE = "document.querySelector('.bench:not([hidden]) .note')"
_IS_NEW = "() => document.documentElement.hasAttribute('data-new')"
_UPDATE_ARRIVES = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  while (registration.installing) await new Promise((wake) => setTimeout(wake, 50));
  return Boolean(registration.waiting);
}"""


def read(user, words):
    user.page.wait_for_function(f"() => {_NOTE}?.textContent.includes({words!r})")


def solve_with_a_hint(user):
    user.press("Hint", "Which rule?", "Show the move", "Write it in")
    read(user, "Solved")


def begin_and_let_the_site_be_kept(user):
    user.type_at({"r1c2": 2})
    user.page.wait_for_function("() => navigator.serviceWorker.controller !== null")


def play_offline(visit):
    with hosting() as host:
        user = visit(ROW, at=host.address)
        begin_and_let_the_site_be_kept(user)
    user.reload()
    solve_with_a_hint(user)


def take_an_update(visit, folder):
    """First a file of it is missing from the host. Then it arrives, and is taken offline."""
    site, static = (shutil.copytree(each, folder / each.name) for each in (SITE, STATIC))
    index = static / "index.html"
    index.write_text(index.read_text("utf-8").replace("<html", "<html data-new"), "utf-8")
    with hosting(site) as host:
        user = visit(ROW, at=host.address)
        begin_and_let_the_site_be_kept(user)
        host.withheld, host.asked = ["/play.js"], []
        with FileLock(SITE.with_suffix(".lock")):  # Builds share the toolchain's cache.
            build(site, static)

        assert not user.page.evaluate(_UPDATE_ARRIVES)
        assert any(path.endswith("/play.js") for path in host.asked)
        user.reload()
        assert not user.page.evaluate("() => document.querySelector('#update').textContent")
        assert not user.page.evaluate(_IS_NEW)

        host.withheld = []
        # A reload makes the browser look too, and the first look may join that one as it fails.
        assert user.page.evaluate(_UPDATE_ARRIVES) or user.page.evaluate(_UPDATE_ARRIVES)
        assert not host.has_sent("pyodide")
    user.click("Update")
    user.page.wait_for_function(_IS_NEW)
    user.settle()
    solve_with_a_hint(user)

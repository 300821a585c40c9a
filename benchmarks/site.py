"""The static site in Chromium, beside `cluesmith play` in the same browser."""

import gzip
import json
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Thread
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from benchmarks.harness import ROOT, ROUNDS, Section, Timing, ms
from benchmarks.hints import positions, workbench
from cluesmith import bank

if TYPE_CHECKING:
    from playwright.sync_api import Page
    from psutil import Process  # type: ignore[import-untyped]

SITE = ROOT / "build" / "site"
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
STRIDE = 4

METHOD = f"""
Headless Chromium, with the host on the same machine. It needs `make site .venv/for-test`.

- The download is all that the host sends on a first visit, gzipped, until there is a hint and the
  site is kept for use offline.
- The first hint is on a small Kojun, in a newly started browser with a warm cache. It is the
  processor time of all the browser's processes, and the server's, from the opening of the link.
- Hints and moves are on every {STRIDE}th board of the bank, blank and half solved; the move writes
  the hint in. Each is wall-clock time from the click to the end of the frame that shows it, and
  frames are 17 ms apart.
- Memory is the highest proportional set size after any board. The page's is that of the renderer
  processes, which hold its workers, and of the server. The browser's adds the rest of Chromium.
- The long request is Watch on a Stitches of grade `tally`. The site then starts a second engine,
  so that the board stays free, and loads NumPy and HiGHS.
"""

HELPERS = """
  const until = (holds) => new Promise((resolve) => {
    const watcher = new MutationObserver(() => holds() && resolve(watcher.disconnect()));
    if (holds()) resolve();
    else watcher.observe(document, { subtree: true, childList: true, attributes: true });
  });
  const find = (selector) => document.querySelector(selector);
  const painted = () => new Promise((wake) => requestAnimationFrame(() => setTimeout(wake)));
  async function settle() {
    do {
      await until(() => find("#play:not([hidden])") && find("#busy").hidden);
      await painted();
    } while (!find("#busy").hidden);
  }
  async function secondsOf(button, isShown) {
    const start = performance.now();
    button.click();
    await until(isShown);
    await painted();
    return (performance.now() - start) / 1000;
  }
  const [onward, sheet] = ["#play .note .onward", "#play .sheet svg svg"];
  const hint = () => secondsOf(find('#play [data-do="hint"]'), () => find(onward));
"""
FIRST_HINT = f"""async () => {{ {HELPERS}
  await until(() => find(sheet));
  await hint();
}}"""
HINT_AND_MOVE = f"""async (link) => {{ {HELPERS}
  location.hash = link;
  await until(() => location.hash === "#play");
  await settle();
  const hinting = await hint();
  for (await settle(); find(onward).textContent !== "Write it in"; await settle()) {{
    find(onward).click();
  }}
  const before = find(sheet);
  const moving = await secondsOf(find(onward), () => find(sheet) !== before);
  await settle();
  return [hinting, moving];
}}"""


@dataclass
class Visit:
    """What one start of the browser measured. Times are in seconds, and memory in bytes."""

    first_hint: float
    hints: list[float] = field(default_factory=list)
    moves: list[float] = field(default_factory=list)
    page_memory: int = 0
    whole_memory: int = 0
    memory_after_long_request: int = 0


@contextmanager
def hosted(sent: list[bytes]) -> Iterator[str]:
    """The site's address. The body of each response is added to `sent`."""

    class Handler(SimpleHTTPRequestHandler):
        def copyfile(self, source: Any, target: Any) -> None:
            sent.append(body := source.read())
            target.write(body)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(SITE))) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/"
        finally:
            host.shutdown()


@contextmanager
def served() -> Iterator[str]:
    with workbench() as connection:
        yield f"http://{connection.host}:{connection.port}/"


@contextmanager
def chromium(profile: str) -> Iterator["Page"]:
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(
            profile, executable_path=path, args=["--disable-gpu"]
        ) as browser,
    ):
        yield browser.pages[0]


def over_processes(measure: Callable[["Process"], float], *, of_page: bool = False) -> float:
    """The sum over the browser and the server, but not Playwright's driver."""
    import psutil

    total = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            command = " ".join(process.cmdline())
            is_browser = "chrom" in process.name()
            is_page = not is_browser or "--type=renderer" in command
            if "run-driver" not in command and (is_page or not of_page):
                total += measure(process)
    return total


def processor_seconds() -> float:
    return over_processes(lambda process: sum(process.cpu_times()[:4]))


def memory(*, of_page: bool) -> int:
    return int(over_processes(lambda process: process.memory_full_info().pss, of_page=of_page))


def link_to(puzzle: dict[str, Any]) -> str:
    return f"#open={quote(json.dumps(puzzle), safe='')}"


def visit(profile: str, hosting: AbstractContextManager[str], links: Sequence[str]) -> Visit:
    with chromium(profile) as page:
        start = processor_seconds()
        with hosting as address:
            page.goto(address + links[0])
            page.evaluate(FIRST_HINT)
            seen = Visit(first_hint=processor_seconds() - start)
            for link in links[1:]:
                hint, move = page.evaluate(HINT_AND_MOVE, link)
                seen.hints.append(hint)
                seen.moves.append(move)
                seen.page_memory = max(seen.page_memory, memory(of_page=True))
                seen.whole_memory = max(seen.whole_memory, memory(of_page=False))
            page.evaluate(HINT_AND_MOVE, link_to(bank("stitches", "tally")[0].to_record()))
            page.click('nav [href="#watch"]')
            page.wait_for_selector("#watch .list li", timeout=120_000)
            seen.memory_after_long_request = memory(of_page=True)
            page.evaluate("localStorage.clear()")  # Or the next visit would resume these games.
    return seen


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.{0 if size >= 1e8 else 1}f} MB"


def column(visits: Sequence[Visit]) -> list[str]:
    cells = [str(Timing([each.first_hint for each in visits]))]
    for laps in ([each.moves for each in visits], [each.hints for each in visits]):
        best = list(map(min, *laps))
        cells += [ms(median(best)), ms(quantiles(best, n=20)[-1])]
    sizes = [(v.page_memory, v.memory_after_long_request, v.whole_memory) for v in visits]
    return [*cells, *map(megabytes, map(max, *sizes))]


def section() -> Section:
    if not SITE.exists():
        sys.exit("the table `site` needs `make site`")
    first, *boards = (each.to_record() for each in [bank("kojun")[1], *bank()[::STRIDE]])
    links = [link_to(first), *(link_to(each) for board in boards for each in positions(board))]
    sent: list[bytes] = []
    with TemporaryDirectory() as ours, TemporaryDirectory() as theirs, hosted(sent) as site:
        with chromium(ours) as page:
            page.goto(site + links[0])
            page.evaluate(FIRST_HINT)
            page.evaluate("navigator.serviceWorker.ready.then(() => localStorage.clear())")
        download = sum(len(gzip.compress(body, 6)) for body in sent)
        rounds = [
            (visit(ours, nullcontext(site), links), visit(theirs, served(), links))
            for _ in range(ROUNDS)
        ]
    on_site, on_server = map(column, zip(*rounds, strict=True))
    targets = {
        "Download": "12 MB",
        "First hint": "4,000 ms",
        "Move, median": "50 ms",
        "Move, 95th percentile": "",
        "Hint, median": "100 ms",
        "Hint, 95th percentile": "",
        "The page's memory": "350 MB",
        "The page's memory, after a long request": "350 MB",
        "The browser's memory": "",
    }
    columns = targets, targets.values(), [megabytes(download), *on_site], ["", *on_server]
    head = ["Measure", "Target", "The site", "`cluesmith play`"]
    return Section("The static site", METHOD, [head, *zip(*columns, strict=True)])

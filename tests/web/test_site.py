"""The static site that `make site` has built, on a plain host, in Chromium."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.corpus import exhaustive
from support.host import FOLDER, SITE, hosting
from support.scans import begun, black_png, choose, drawn, encoded, in_play, is_same, reach
from support.visits import ROW, play_offline, solve_with_a_hint, take_an_update

import cluesmith

pytestmark = exhaustive


@pytest.fixture
def host():
    with hosting() as host:
        yield host


def saved(user, name):
    with user.page.expect_download() as download:
        user.press(name)
    return download.value.path().read_bytes()


def test_play_watch_set_and_export_on_a_phone(visit, host):
    user = visit(ROW, at=host.address, phone=True)
    user.type_at({"r1c2": 2})
    solve_with_a_hint(user)
    assert not any(map(host.has_sent, ["highs", "numpy", "pysat", "typst", "chardet", "scanning"]))

    user.paste(cluesmith.bank("stitches", "tally")[0])
    user.go("Watch")
    user.press("Last")
    expect(user.note).to_contain_text("Solved")
    assert host.has_sent("highs")

    user.go("Set")
    user.start_blank("Snail", 6)
    user.press("Repair")
    assert cluesmith.solve(user.exported()).status == "unique"
    user.press("Export…")
    assert saved(user, "PDF").startswith(b"%PDF")
    assert saved(user, "PNG").startswith(b"\x89PNG")


def test_a_lesson_and_its_practice_on_a_phone(visit, host):
    user = visit(ROW, "learn/sudoku/x-wing", at=host.address, phone=True)
    user.press("Where?", "Show me")
    expect(user.note).to_contain_text(cluesmith.learn("sudoku", "X-Wing").step.text)
    user.press("Practise it", "Show me")
    expect(user.note).to_contain_text("Here is one")
    assert user.lit("effect")


def test_a_picture_is_read_by_the_first_engine_and_no_request_carries_it(visit, host):
    puzzle, sent = begun("sudoku"), []
    user = visit(ROW, "scan", at=host.address, phone=True)
    expect(user.tab.locator(".privacy")).to_contain_text("never leaves this device")
    host.asked.clear()
    user.page.context.on("request", record := lambda request: sent.append(request))
    choose(user, b"\0\0\0\x18ftypheic" + bytes(40), "1.heic", "image/heic")
    expect(user.note.first).to_contain_text("save it as a JPEG")
    choose(user, encoded(drawn(puzzle)))
    reach(user, "check")
    expect(user.note.last).to_contain_text("One answer")
    assert len(user.page.workers) == 1
    assert is_same(in_play(user), puzzle)
    user.page.context.remove_listener("request", record)

    assert host.has_sent("scanning")
    files = {f"{host.address}/{path.relative_to(SITE)}" for path in SITE.rglob("*")}
    asked = {(r.method, r.url) for r in sent if not r.url.startswith("blob:")}
    asked |= {("GET", host.address + path.removeprefix(FOLDER)) for path in host.asked}
    assert asked <= {("GET", file) for file in (*files, f"{host.address}/")}


def test_after_one_visit_it_works_offline(visit):
    play_offline(visit)


def test_every_part_can_be_kept_for_use_offline(visit, host):
    user = visit(ROW, at=host.address)
    user.press("Open…")
    user.page.locator("#keep-offline").click()
    expect(user.page.locator("#keep-offline")).to_have_text("Everything works offline")
    host.go_offline()
    user.reload()
    user.go("Scan")
    choose(user, black_png(60, 60))
    reach(user, "corners")  # Only the reader can say that there is no board.
    user.go("Set")
    user.press("New board…", "Copy the puzzle in Play", "Export…")
    assert saved(user, "PDF").startswith(b"%PDF")


def test_an_update_arrives_whole_or_not_at_all_and_keeps_the_work(visit, tmp_path):
    take_an_update(visit, tmp_path)


def test_long_work_leaves_the_board_free_and_can_be_cancelled(visit, host):
    user = visit(ROW, at=host.address)
    user.press("Open…", "Generate", "Snail")  # One so large takes many seconds.
    user.size(60, 60)
    with user.page.expect_worker() as second:
        user.button("Make a puzzle").click()
    with second.value.expect_event("close"):
        user.press("Cancel")
        expect(user.button("Make a puzzle")).to_be_focused()
        expect(user.page.locator("#library .note")).to_be_empty()
        user.press("Close")
        user.type_at({"r1c2": 2})
        solve_with_a_hint(user)


@pytest.mark.parametrize("version", [1, 2])
def test_what_each_release_stored_opens_as_it_does_under_the_server(visit, host, address, version):
    stored = json.loads(Path(__file__).with_name(f"storage_version_{version}.json").read_text())

    def seen(at):
        user, texts = visit(at=at, stored=stored), []
        for tab in ("Play", "Watch", "Set", "Fish"):
            user.go(tab)
            # The verdict waits for a pause in the edits, and meanwhile the page is not busy.
            expect(user.note).not_to_contain_text("Judging…")
            texts.append(user.tab.text_content())
        return [*texts, *sorted(user.page.evaluate("Object.keys(localStorage)"))]

    assert seen(host.address) == seen(address)

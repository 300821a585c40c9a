"""What the user does while the server is slow, or away."""

import time
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect
from support.boards import blank_snail, kojun, snail

LONG_WORK = {"Repair": "repair", "Minimise": "minimize", "Export…": "export"}


@contextmanager
def held_back(user, verb):
    """Requests for this verb get no reply, unless the test continues them."""
    routes = []
    user.page.route(f"**/api/{verb}", lambda route: routes.append(route))
    try:
        yield routes
    finally:
        user.page.unroute_all(behavior="ignoreErrors")


def begin(user, label):
    with user.page.expect_request(f"**/api/{LONG_WORK[label]}"):
        user.button(label).click()
    expect(user.button("Cancel")).to_be_visible()


def cancelling(user, label):
    return user.page.expect_event("requestfailed", lambda asked: LONG_WORK[label] in asked.url)


@contextmanager
def server_away(user):
    """The page is closed before the server is back, and then opened again."""
    address = user.page.url
    user.page.context.set_offline(True)
    try:
        yield
        expect(user.page.locator("#away")).to_be_visible()
        user.page.goto("about:blank")
    finally:
        user.page.context.set_offline(False)
    user.page.goto(address)
    user.settle()


@pytest.mark.parametrize("label", LONG_WORK)
def test_a_clue_typed_during_long_work_cancels_it_and_is_drawn_and_saved(visit, label):
    user = visit(kojun("A"), "set")
    user.paste(snail("1./.." if label == "Minimise" else "../..", digits=1))
    with held_back(user, LONG_WORK[label]):
        begin(user, label)
        with cancelling(user, label):
            user.type_at({"r2c2": 1})
        expect(user.written("r2c2")).to_have_text(["1"])
        expect(user.button("Cancel")).to_have_count(0)
    user.reload()
    expect(user.written("r2c2")).to_have_text(["1"])


@pytest.mark.parametrize("way", ["Cancel", "Escape", "Undo", "another draft", "another tab"])
def test_the_other_ways_to_cancel_a_repair(visit, way):
    user = visit(kojun("A"), "set")
    user.paste(blank_snail(4, digits=1))
    user.type_at({"r1c1": 1})
    with held_back(user, "repair"):
        begin(user, "Repair")
        with cancelling(user, "Repair"):
            if way == "Escape":
                user.keys.press(way)
            elif way == "another draft":
                user.button("New board…").click()
                user.size(5, 5)
                user.press("Start blank")
            elif way == "another tab":
                visit(tab="set", beside=user).type_at({"r1c2": 2})
            else:
                user.press(way)
        expect(user.button("Repair")).to_be_enabled()


def test_a_title_typed_during_a_repair_is_kept_with_the_repair(visit):
    user = visit(kojun("A"), "set")
    user.paste(blank_snail(2, digits=1))
    with held_back(user, "repair") as routes:
        begin(user, "Repair")
        user.tab.get_by_label("Title").fill("Meanwhile")
        routes[0].continue_()
        expect(user.note).to_contain_text("Added")
    expect(user.tab.locator("h1")).to_have_text("Meanwhile")


def test_edits_and_undo_that_had_no_reply_are_made_in_order_after_a_reload(visit):
    user = visit(kojun("A"), "set")
    user.paste(kojun("AAA"))
    with held_back(user, "edit"):
        for cell, key in {"r1c1": "1", "r1c2": "2", "r1c3": "3"}.items():
            user.spot(cell).click()
            user.keys.press(key)
        user.keys.press("Control+z")
        address = user.page.url
        user.page.goto("about:blank")
    user.page.goto(address)
    expect(user.tab.locator(".sheet text[data-name]")).to_have_text(["1", "2"])
    user.press("Redo")
    expect(user.written("r1c3")).to_have_text(["3"])


@pytest.mark.parametrize("tab", ["play", "set"])
def test_the_key_that_finds_the_server_away_is_saved(visit, tab):
    user = visit(board := kojun("AAA"), tab)
    user.paste(board)
    user.spot("r1c2").click()
    with server_away(user):
        user.keys.press("2")
    expect(user.written("r1c2")).to_have_text(["2"])


def test_so_is_a_stroke_a_strike_and_each_input_in_fish(visit):
    user = visit(board := kojun("AAA/AAA"), "set")
    user.paste(board)
    user.press("New region")
    with server_away(user):
        user.spot("r1c1").click()
    assert user.exported().regions[0][0] != user.exported().regions[0][1]

    user.go("Watch")
    user.press("Strike by hand")
    user.spot("r1c1").click()
    with server_away(user):
        user.keys.press("1")
    expect(user.tab.locator(".list")).to_contain_text("You rule out that r1c1 is 1.")

    user.go("Fish")
    with server_away(user):
        user.tab.get_by_label("The fish, in notation").fill(r"r3\c6")
        user.keys.press("Enter")
    with server_away(user):
        user.button("r5").click()
    expect(user.tab.locator(".heading p")).to_have_text(r"r35\c6")


def test_an_edit_that_a_stopping_server_refuses_is_asked_again(visit):
    user = visit(kojun("A"), "set")
    user.paste(kojun("AAA"))
    user.spot("r1c2").click()
    with ExitStack() as outage, held_back(user, "edit") as routes:
        # The key goes first: once any request has failed, the page takes no input.
        user.keys.press("2")
        deadline = time.monotonic() + 30
        while not routes:
            assert time.monotonic() < deadline, "the edit was never asked for"
            user.page.wait_for_timeout(10)
        outage.enter_context(server_away(user))
        routes[0].fulfill(status=503, json={"error": "the work was called off"})
    expect(user.written("r1c2")).to_have_text(["2"])

"""A player stars, shades and draws a loop, in plug-ins that bring no JavaScript."""

import pytest
from playwright.sync_api import expect

from cluesmith.engine import find_genre


def board(genre, **fields):
    pytest.importorskip(genre, reason=f"install examples/{genre}")
    return find_genre(genre).puzzle(**fields)


def click(user, *names, button="left"):
    for name in names:
        user.spot(name).click(button=button)
        user.settle()


def test_star_battle(visit):
    regions = [[1, 1, 2, 2], [3, 3, 2, 2], [3, 3, 3, 4], [3, 3, 4, 4]]
    user = visit(board("starbattle", regions=regions))
    expect(user.tab).to_contain_text("Star Battle")
    click(user, "r1c1", button="right")
    click(user, "r1c2", "r2c4", "r3c1", "r4c3")
    expect(user.note).to_contain_text("Solved")


def test_hitori(visit):
    user = visit(board("hitori", numbers=[[1, 1, 1], [1, 2, 3], [2, 3, 3]]))
    click(user, "r1c2", button="right")
    expect(user.tab.locator('.sheet circle[data-name="r1c2"]')).to_be_visible()
    click(user, "r1c1", "r1c3", "r3c3")
    expect(user.note).to_contain_text("Solved")


def test_slitherlink(visit):
    user = visit(board("slitherlink", numbers=[[3, 3], [1, 1]]))
    click(user, "r1c1-r1c2", button="right")
    click(user, "r0c1-r1c1", "r0c2-r1c2", "r1c0-r1c1", "r2c2-r3c2")
    user.press("Check")
    assert "r2c2-r3c2" in user.lit("mistake")
    click(user, "r2c2-r3c2", "r1c2-r1c3", "r1c1-r2c1", "r1c2-r2c2")
    expect(user.note).to_contain_text("Solved")

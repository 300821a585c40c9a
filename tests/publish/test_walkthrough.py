import json
import re
import zlib
from base64 import b64decode
from html import escape

import pytest
from support.boards import blank_snail, snail

import cluesmith
from cluesmith.drawing import Cross, Label, svg
from cluesmith.publish import film
from cluesmith.publish.walkthrough import walkthrough


@pytest.fixture(scope="module")
def told():
    """A solve with a proof of several links."""
    title = "</title><script>alert($x)</script>"
    solves = (cluesmith.explain(b.replace(title=title)) for b in cluesmith.bank("snail", "probe"))
    return next(told for told in solves if any(list(step.links())[1:] for step in told.shown))


def frames(page):
    """Each stop's number, with the pieces on show there."""
    film = json.loads(zlib.decompress(b64decode(re.search('id="film".*?>(.*?)<', page)[1])))
    showing = set()
    for lead, (changes, _) in zip(re.findall("<b>(.*?)</b>", page), film["frames"], strict=True):
        showing = showing.symmetric_difference(changes)
        yield lead, {tuple(film["pieces"][piece]) for piece in showing}


def pieces(drawing):
    return {(depth, piece) for depth, layer in enumerate(svg.layers(drawing)) for piece in layer}


def numbered(steps, prefix=""):
    for number, step in enumerate((step for step in steps if not step.trivial), 1):
        yield f"{prefix}{number}", step
        yield from numbered(step.proof, f"{prefix}{number}.")


@pytest.fixture
def whole_drawings(monkeypatch):
    """The steps that are drawn whole, with even a small board treated as a large one."""
    drawn, drawing = [], cluesmith.Step.drawing
    monkeypatch.setattr(film, "SMALL", 0)
    monkeypatch.setattr(cluesmith.Step, "drawing", lambda step: drawn.append(step) or drawing(step))
    return drawn


@pytest.mark.parametrize(
    ("genre", "grade"),
    [("snail", "probe"), ("kojun", "region"), ("stitches", "probe"), ("sudoku", "chain")],
)
def test_every_step_and_link_has_its_own_picture_though_few_are_drawn(genre, grade, whole_drawings):
    told = cluesmith.explain(cluesmith.bank(genre, grade)[0])
    shown = dict(frames(walkthrough(told)))
    # The step that fills a Kojun's regions of one cell is drawn whole, and so is the one after it.
    assert len(whole_drawings) <= 4 + (told.steps[0].technique_id == "one-cell")
    for lead, step in numbered(told.steps):
        exact = pieces(step.drawing())
        # A Stitches drops its crosses once every gap is decided; the film keeps them to the end.
        spare = shown[lead] - exact
        assert exact <= shown[lead]
        assert not spare or (genre == "stitches" and not step.drawing().all(Cross))
    assert shown["Start"] == pieces(told.puzzle.drawing(annotated=True))
    assert shown["End"] == pieces(told.puzzle.drawing(answer=told.answer, annotated=True))


def test_a_genre_whose_places_depend_on_each_other_is_drawn_whole(
    told, whole_drawings, monkeypatch
):
    kind, shapes = type(told.puzzle), type(told.puzzle).shapes

    def with_a_tally(board, shown):
        yield from shapes(board, shown)
        yield Label(board.grid.cells[0], str(sum(map(len, shown.values()))))

    monkeypatch.setattr(kind, "shapes", with_a_tally)
    shown = dict(frames(walkthrough(told)))
    assert all(shown[lead] == pieces(step.drawing()) for lead, step in numbered(told.steps))


def test_a_step_has_its_technique_and_its_chain():
    [board] = cluesmith.generate("sudoku", grade="chain", seed=1)
    told = cluesmith.explain(board)
    step = next(step for step in told.steps if step.chain)
    page = walkthrough(told)
    assert f"<i>{step.technique}</i>" in page and escape(step.chain) in page
    arrows = [
        markup for _, on_show in frames(page) for _, markup in on_show if "data-link" in markup
    ]
    assert arrows


def test_trivial_steps_are_there_only_on_request(told):
    assert f"Solved in {len(told.shown)} steps." in walkthrough(told)
    assert f"Solved in {len(told.steps)} steps." in walkthrough(told, unfold=True)


def test_drawing_stops_when_its_time_is_up(told):
    with pytest.raises(cluesmith.OutOfTime, match="while the walkthrough was drawn"):
        walkthrough(told, timeout=0)


def test_a_step_costs_a_small_part_of_a_picture():
    [board] = cluesmith.generate("kojun", size=10, grade="order", seed=1)
    told = cluesmith.explain(board)
    assert len(walkthrough(told)) / len(told.shown) < len(told.steps[0].drawing().svg()) / 50


@pytest.mark.parametrize(
    ("board", "options", "ending"),
    [
        (blank_snail(5), {}, "more than one answer"),
        (snail("11.../...../...../...../....."), {}, "The board has no answer."),
        (snail("...../.3.../...../1..../.....").place("r2c2", 1), {}, "No answer fits the marks."),
        (snail("...../.3.../...../1..../....."), {"up_to": "line"}, "do not finish"),
        (blank_snail(30), {"timeout": 0}, "time ran out"),
    ],
)
def test_the_end_says_why_the_solve_stopped(board, options, ending):
    assert ending in walkthrough(cluesmith.explain(board, **options)).split("<b>End</b>")[1]


@pytest.mark.parametrize("jobs", ["-j1", "-j2"])
def test_the_command_writes_a_page_for_each_puzzle(examples, command, tmp_path, jobs):
    assert command(examples, "explain", "--html", "{id}.html", jobs) == (0, "")
    assert "<h1>A first Stitches</h1>" in (tmp_path / "3.html").read_text(encoding="utf-8")
    assert len(list(tmp_path.glob("*.html"))) == 3


def test_the_command_overwrites_neither_its_input_nor_its_own_pages(examples, command, tmp_path):
    status, messages = command(examples, "explain", "--html", "a.html")
    assert status == 2 and "put {id} in the name" in messages
    status, messages = command(examples[:1], "explain", "--html", "in.jsonl")
    assert status == 2 and "this is an input" in messages
    assert [path.read_text()[0] for path in tmp_path.iterdir()] == ["{"]


@pytest.fixture
def page(browser, told, tmp_path):
    """The walkthrough, on a phone in dark mode. It must load nothing else and log nothing."""
    path = tmp_path / "solve.html"
    path.write_text(walkthrough(told), encoding="utf-8")
    page = browser.new_page(viewport={"width": 340, "height": 640}, color_scheme="dark")
    events = []
    for event in ("console", "pageerror", "dialog", "request"):
        page.on(event, lambda happened: events.append(getattr(happened, "url", happened)))
    page.goto(path.as_uri())
    page.wait_for_selector("[aria-current]")
    yield page
    page.close()
    assert events == [path.as_uri()]


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return page.inner_text("[aria-current] b")


def test_the_keys_step_over_a_fold_until_it_is_opened(page, told):
    board = page.inner_html("#layers")
    assert press(page, "ArrowLeft") == "Start"
    first = ["1", "2", "3", "4"]
    assert [press(page, "ArrowRight") for _ in first] == first
    assert press(page, "End", "ArrowRight") == "End"
    assert press(page, "Home") == "Start"
    assert page.inner_html("#layers") == board

    number, probe = next(
        (n, step) for n, step in enumerate(told.shown, 1) if list(step.links())[1:]
    )
    links = len(list(probe.links()))
    page.click(f"main b:text-is('{number}')")
    assert press(page, "u") == f"{number}.1"
    assert page.locator(f"#layers [data-name={probe.assume[0]}][data-role~=assumed]").count() == 1
    assert press(page, *["ArrowRight"] * (links - 1)) == f"{number}.{links}"
    assert "supposed" in page.inner_text("#key")
    assert press(page, "u") == str(number)
    assert "." not in press(page, "ArrowRight")


def test_it_fits_a_phone_turns_dark_and_keeps_its_title_as_text(page, told):
    page.click("#last")
    for part in ("#sheet > svg", "#next", "[aria-current]"):
        box = page.locator(part).bounding_box()
        assert box["x"] + box["width"] <= 340 and box["y"] + box["height"] <= 640
    page.check("#zoom")
    assert page.locator("#sheet > svg").bounding_box()["width"] > 1.3 * 340
    paper = page.evaluate("getComputedStyle(document.querySelector('.fill-paper')).fill")
    assert paper == page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert paper != "rgb(255, 255, 255)"
    assert page.title() == page.inner_text("h1") == told.puzzle.title

"""A board with rules that we lack opens and converts, but is never taken for a plain one."""

import json
import pickle

import pytest
from formats.specimens import KOJUN, LINE, ROWS, SOLO, SOLVED_ROWS, SUDOKU, URL
from support.command import run

import cluesmith
from cluesmith import InputError, parse, write
from cluesmith.web import verbs
from cluesmith.web.requests import Session

BOXES = [[r // 3 * 3 + c // 3 for c in range(9)] for r in range(9)]
CAGES = [{"sum": 10, "cells": ["r1c3", "r2c3"]}]
KILLER = SUDOKU.replace(answer=SOLVED_ROWS, extra={"cages": CAGES})
GRID, OTHER = "\n".join(ROWS), LINE[::-1]


@pytest.mark.parametrize(
    ("fields", "variant"),
    [
        ({"diagonal": True}, "diagonal"),
        ({"cages": CAGES}, "cages"),
        ({"killerCages": CAGES}, "killerCages"),
        ({"killercages": CAGES}, "killercages"),
        ({"anti_knight": 1}, "anti_knight"),
        ({"Anti-King": "yes"}, "Anti-King"),
        ({"thermos": [[0, 1, 2]]}, "thermos"),
        ({"arrows": [[[0, 0], [0, 1]]]}, "arrows"),
        ({"kropki_dots": ["r1c1-r1c2"]}, "kropki_dots"),
        ({"options": {"diagonal": True}}, "options"),
        ({"settings": {"seed": 1, "knight": True}}, "knight"),
        ({"constraints": {"sums": [3]}}, "constraints"),
        ({"type": "killer"}, "killer"),
        *(({key: [[3]]}, key) for key in ("sandwichsum", "littlekillersum", "renbanline")),
        *(({key: True}, key) for key in ("sudokuX", "isX", "diag", "x")),
        ({"shapes": [{"type": "thermo", "cells": [1, 2]}]}, "thermo"),
        ({"description": "Killer Sudoku, with sums in the corners"}, "description"),
        ({"x": 3, "y": 4, "clicks": [{"x": 10, "y": 20}]}, None),
        ({"steps": [{"name": "Naked Quadruple"}, {"rule": "hidden single"}]}, None),
        ({"game": {"cages": CAGES}}, "cages"),
        ({"author_name": "Arrow", "userName": "killer"}, None),
        ({"tags": ["daily", "thermo"]}, "tags"),
        ({"variant": "v:"}, "v:"),
        ({"variant": "X"}, "X"),
        ({"variant": True}, "variant"),
        ({"regions": [[r] * 9 for r in range(9)]}, "regions"),
        ({"regions": "".join(str(n) * 9 for n in range(9))}, "regions"),
        ({"boxes": [[r] * 9 for r in range(9)]}, "boxes"),
        ({"visual_elements": '[{"type": "lines"}]'}, "visual_elements"),
        ({"rules": "Normal sudoku rules apply. Digits rise along the grey line."}, "rules"),
        ({"title": "Killer Sudoku 12"}, "killer sudoku"),
        *(({"cages": empty}, None) for empty in (False, None, "", [], {}, 0, "[]", "false", [[]])),
        ({"constraints": {"diagonal": False, "cages": []}}, None),
        ({"regions": BOXES}, None),
        ({"regions": "".join("ABCDEFGHI"[n] for row in BOXES for n in row)}, None),
        ({"regions": 9, "region": "Wales", "boxes": "3x3"}, None),
        ({"variant": "classic", "type": "daily"}, None),
        ({"rules": "Normal 9x9 Sudoku rules apply.", "visual_elements": "[]"}, None),
        ({"rules": "Fill each row, column and 3x3 box with the digits 1-9."}, None),
        ({"narrow": True, "sparrow": 1, "ranking": 3, "birdcage": 1}, None),
        ({"symmetry": "diagonal", "diagonal_symmetry": True}, None),
        ({"note": "a killer", "name": "A killer of a puzzle"}, None),
        ({"title": "A killer of a puzzle", "author": "G. Knight"}, None),
        ({"title": "Killer"}, None),
        ({"title": "Killer #12"}, "killer"),
        ({"title": "Anti-Knight"}, "anti knight"),
        ({"title": "Windoku"}, "windoku"),
        ({"type": "X"}, "X"),
        ({"type": "asterisk"}, "asterisk"),
        ({"variant_id": "killer"}, "killer"),
        *(({key: [{"cells": ["R1C1", "R1C2"]}]}, key) for key in ("ratio", "difference")),
        *(({key: [[0, 1]]}, key) for key in ("clone_cells", "arrow_paths", "consecutive_pairs")),
        ({"comment": "Anti-knight rules apply"}, "comment"),
        ({"notes": "Digits may not repeat on the main diagonals"}, "notes"),
        (
            {"rules": "https://a.test/rules/killer-sudoku.html"},
            "https://a.test/rules/killer-sudoku.html",
        ),
        ({"ratio": 0.37, "difference": 2, "name": "x"}, None),
        ({"techniques": {"naked quadruple": 1}, "solver_rules": ["singles", "pairs"]}, None),
        ({"variant_id": 3, "clone_url": "https://a.test/b.git", "consecutive_days": 4}, None),
        ({"hyper_params": {"rate": 0.1}, "comment": "No diagonal constraint"}, None),
        ({"rules": "https://a.test/rules/sudoku.html"}, None),
        ({"rules": "Each row, column and bold-outlined box must contain 1 to 9."}, None),
    ],
)
def test_which_fields_make_a_variant(fields, variant):
    [puzzle] = parse(json.dumps(SUDOKU.to_record() | fields))
    assert puzzle.variant == variant
    assert puzzle.fingerprint() == SUDOKU.fingerprint()


@pytest.mark.parametrize(
    "heading",
    [
        *("Killer Sudoku", "# Sudoku X", "X-Sudoku no. 4", "KILLER", "Diagonal, no. 4"),
        *("Killer (hard) - The Times", "The Times | Killer 12", "Sudoku X 12", "Sudoku Diagonale"),
        *("Even Sudoku", "Center Dot Sudoku", "Asterisk Sudoku no. 2", "Chess Sudoku"),
        *("Killer Su Doku", "Consecutive Pairs Sudoku"),
        *(
            "Sudoku (anti-knight)",
            "// Windoku",
            "#DKiller Sudoku",
            "Both diagonals must contain 1 to 9",
        ),
    ],
)
@pytest.mark.parametrize(
    "board", [LINE, GRID, *(write(SUDOKU, to) for to in ("json", "text", "url"))]
)
def test_a_heading_holds_for_every_board_under_it(heading, board):
    puzzles = parse(f"{heading}\n{board}\n\n{board}\n")
    assert len(puzzles) == 2 and all(puzzle.variant for puzzle in puzzles)


@pytest.mark.parametrize(
    "title",
    [
        *("A killer of a puzzle", "Sudoku X-Wing practice", "10 x Sudoku", "Narrow escape"),
        *("# symmetry: diagonal", "Sudoku, diagonal symmetry", "By Ann Knight", "Sudoku 9 x 9"),
        *("This one must be a killer", "Contains a naked quadruple", "Sudoku x 10"),
        *("An odd Sudoku", "Even Sudoku experts fail here"),
    ],
)
def test_a_title_stays_a_title(title):
    assert parse(f"{title}\n{GRID}") == [SUDOKU]


def test_a_heading_reaches_down_to_a_plain_one_and_a_remark_only_its_own_line():
    text = f"{GRID}\n# Killer Sudoku\n{OTHER}\nPuzzle 2\n{LINE}\nClassic Sudoku\n{LINE}\n"
    text += f"{LINE} # Sudoku X\n{LINE}\n"
    assert [bool(p.variant) for p in parse(text)] == [False, True, True, False, True, False]


@pytest.mark.parametrize("format", ["json", "text", "url", "pzprv3", "line"])
def test_a_comment_between_two_boards_is_the_second_s_heading(format):
    board = write(SUDOKU, format)
    assert [p.variant for p in parse(f"{board}\n# Sudoku X\n{board}")] == [None, "sudoku x"]


JIGSAW = "\n".join(str(n) * 9 for n in range(1, 10))
LISTED = "grid = [\n" + ",\n".join(str([n or 0 for n in row]) for row in SUDOKU.givens) + "\n]"


@pytest.mark.parametrize(
    ("rule", "variant"),
    [
        ("cages = [(10, [(0, 0), (0, 1)])]", "cages"),
        ('cages = [\n  {"sum": 10, "cells": [0, 1]},\n]', "cages"),
        ("Cages:\n10: r1c1 r1c2\n7: r2c1 r2c2\n", "cages"),
        (f"regions = {[[r] * 9 for r in range(9)]}", "regions"),
        (f"Regions:\n{JIGSAW}\n", "regions"),
        ("regions: " + JIGSAW.replace("\n", ""), "regions"),
        ("diagonal = True", "diagonal"),
        *((rule, None) for rule in (f"regions = {BOXES}", "diagonal = False", "cages = []")),
    ],
)
@pytest.mark.parametrize("board", [LINE, GRID, LISTED])
def test_rules_below_a_bare_sudoku_are_its_own(board, rule, variant):
    [puzzle] = parse(f"{board}\n{rule}\n")
    assert (puzzle.givens, puzzle.variant) == (SUDOKU.givens, variant)


@pytest.mark.parametrize("layout", ["{0}\n{1}\n{2}\n{3}\n", "{1}\n{0}\n{3}\n{2}\n"])
def test_each_board_keeps_its_own_cages(layout):
    puzzles = parse(layout.format(LINE, "cages = [[3, 1]]", OTHER, "cages = [[4, 2]]"))
    assert [puzzle.extra["cages"] for puzzle in puzzles] == ["[[3, 1]]", "[[4, 2]]"]


@pytest.mark.parametrize(
    "text",
    [
        f"{GRID}\n\nKiller Sudoku\n",
        f"```\n{GRID}\n```\nThis is a Sudoku X, by the way.",
        f"genre: sudoku\n# Killer Sudoku\ngivens:\n{GRID}",
        f"genre: sudoku  # Killer Sudoku\ngivens:\n{GRID}",
    ],
)
def test_a_variant_may_be_named_within_or_below_its_board(text):
    [puzzle] = parse(text)
    assert puzzle.variant


@pytest.mark.parametrize("format", ["json", "text", "url", "pzprv3"])
def test_a_name_below_a_board_that_has_gone_ahead_is_an_error(format):
    with pytest.raises(InputError, match="names a variant"):
        parse(f"{write(SUDOKU, format)}# Killer Sudoku\n")


def test_chat_between_fences_is_a_heading_but_a_last_question_is_none():
    text = f"```\n{GRID}\n```\nNow a Killer Sudoku:\n```\n{OTHER}\n```\n"
    assert [puzzle.variant for puzzle in parse(text)] == [None, "killer sudoku"]
    assert parse(f"```\n{GRID}\n```\nWould you like a Killer Sudoku next?") == [SUDOKU]


VERBS = "solve count answers check grade explain hint moves diagnose minimize draw"


@pytest.mark.parametrize(
    "call",
    [
        *(getattr(cluesmith, verb) for verb in VERBS.split()),
        lambda puzzle: cluesmith.find_fish(puzzle, 1),
        lambda puzzle: next(cluesmith.generate(from_=puzzle)),
        lambda puzzle: cluesmith.study("ablation", iter([puzzle])),
        lambda puzzle: cluesmith.book([SUDOKU, puzzle], "never.pdf"),
        *(lambda p, to=to: write(p, to) for to in ("line", "pencilmarks", "penpa")),
    ],
)
def test_no_function_takes_a_variant(call):
    with pytest.raises(InputError, match=r"variant \('cages'\).*--lenient"):
        call(KILLER)


@pytest.mark.parametrize(
    "command",
    [
        *VERBS.split(),
        *("solve --jobs 2", "fish find", "study ablation", "book -o never.pdf", "generate --from"),
        *("play --no-browser", "convert --to line", "convert --to penpa"),
    ],
)
def test_no_command_takes_a_variant(command, tmp_path):
    (path := tmp_path / "a.json").write_text(write(KILLER))
    done = run([*command.split(), str(path)])
    assert done.exit == 2 and "a.json, line 1: this board is a variant ('cages')" in done.err


def test_a_lenient_reading_takes_it_with_a_warning_and_loses_nothing():
    with pytest.warns(UserWarning, match="line 1: this board is a variant") as caught:
        [puzzle] = parse(write(KILLER), lenient=True)
    assert caught[0].filename == __file__
    assert cluesmith.check(pickle.loads(pickle.dumps(puzzle))).valid
    for format in ("json", "text"):
        [again] = parse(write(puzzle, format))
        assert again == KILLER and not again.lenient
    done = run(["check", write(KILLER), "--lenient"])
    assert done.exit == 0 and "taken under the plain rules" in done.err
    assert run(["check", write(KILLER)]).exit == 2


@pytest.mark.parametrize("format", ["url", "pzprv3"])
def test_a_link_keeps_the_flag_and_says_that_the_rules_are_lost(format):
    with pytest.warns(UserWarning, match="drops its rules"):
        assert parse(write(KILLER, format))[0].variant == "v:"


def test_a_variant_s_id_is_taken_only_leniently_and_stays_a_variant():
    with pytest.warns(UserWarning):
        [puzzle] = parse(SOLO.replace("3x3", "3x3x"), lenient=True)
    assert (puzzle.givens, puzzle.variant) == (SUDOKU.givens, "diagonals")


def test_a_doubt_is_refused_or_with_lenient_told():
    with pytest.raises(InputError, match=r"cut short.*--lenient"):
        cluesmith.read(URL[:-1])
    with pytest.warns(UserWarning, match="cut short"):
        assert cluesmith.read(URL[:-1], lenient=True) == [KOJUN]
    assert run(["convert", URL[:-1], "--to", "json"]).exit == 2
    done = run(["convert", URL[:-1], "--to", "json", "--lenient"])
    assert (done.exit, parse(done.out)) == (0, [KOJUN]) and "cut short" in done.err


def ask(verb, lenient=False, **request):
    return json.loads(verbs.answer(Session(20, lenient), verb, json.dumps(request).encode())[1])


@pytest.mark.parametrize("verb", ["hint", "explain", "verdict", "forced", "fish-position"])
def test_the_page_reasons_about_a_variant_only_if_it_was_served_leniently(verb):
    assert "variant" in ask(verb, puzzle=KILLER.to_record())["error"]
    assert "variant" not in ask(verb, True, puzzle=KILLER.to_record()).get("error", "")


def test_the_page_reads_as_strictly_as_the_command():
    assert "cut short" in ask("parse", text=URL[:-1])["error"]
    assert "cut short" in ask("parse", True, text=URL[:-1])["faults"][0]
    assert "variant" in ask("parse", text=write(KILLER))["error"]
    assert "variant" in ask("find-fish", position=write(KILLER))["error"]
    assert "variant" in ask("picture", puzzle=KILLER.to_record(), kind="svg")["error"]
    assert ask("parse", text=write(KILLER), unfinished=True)["puzzles"] == [KILLER.to_record()]


def test_a_stored_game_of_a_variant_opens_but_is_never_called_solved():
    marks = {str(cell): [str(n)] for cell, n in SUDOKU.grid.each(SOLVED_ROWS)}
    game = KILLER.replace(marks=marks).to_record()
    assert ask("layout", puzzle=game)["marks"] and ask("edit", draft=game)["svg"]
    assert ask("draw", puzzle=game)["solved"] is False
    assert ask("cards", puzzles=[game])["cards"][0]["solved"] is False
    assert "variant" in ask("rules", puzzle=game)["text"]
    assert "variant" in ask("caution", puzzle=game)["text"]
    assert set(ask("export", puzzle=game)["texts"]) == {"json", "text", "url", "pzprv3"}

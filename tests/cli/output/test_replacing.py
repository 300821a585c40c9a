"""What each command that writes a file does to one that is there already."""

import subprocess
import sys
from pathlib import Path

import pytest
from support.boards import kojun
from support.command import run

import cluesmith
from cluesmith.cli.output.batch_file import BatchFile

BOARD = kojun("AB/AB/AC/CC", "../../../2.")
OTHER = kojun("A/A", "./.")
GENERATE = "generate kojun --size 4 --seed 1 -n 2 -j 1 -o out.jsonl"
STUDY = "study ablation - -j 1 -o ."
# Each command, a file that it writes, and whether it may run twice without --force.
WRITERS = [
    ("convert - --to text -o out.txt", "out.txt", False),
    ("explain - --html out.html", "out.html", True),
    ("draw - -o out.svg", "out.svg", True),
    ("draw - -o {id}.png", "1.png", True),
    ("draw - -o out.pdf", "out.pdf", True),
    ("book - -j 1 -o out.pdf", "out.pdf", True),
    ("book - -j 1 -o out.typ", "out.typ", False),
    (STUDY, "ablation.csv", False),
    (GENERATE, "out.jsonl", False),
]
each_writer = pytest.mark.parametrize(("command", "name"), [each[:2] for each in WRITERS])


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def everything():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(("command", "name", "again"), WRITERS)
def test_a_file_of_boards_is_replaced_only_by_force(command, name, again):
    Path(name).write_text(boards := cluesmith.write(OTHER))
    refused = run(command, BOARD)
    assert refused.exit == 2 and f"{name}: this file exists" in refused.err
    assert everything() == {name: boards.encode()}
    assert run(f"{command} --force", BOARD).exit == 0 and Path(name).read_text("latin-1") != boards
    assert run(command, BOARD).exit == (0 if again else 2)
    assert not [path for path in everything() if path.endswith((".part", ".lock"))]


@each_writer
def test_a_batch_that_is_being_generated_is_left_alone(command, name):
    batch = BatchFile(name, resume=False, force=False)
    batch.add(OTHER)
    refused = run(f"{command} --force", BOARD)
    batch.close(finished=True)
    assert refused.exit == 2 and "another run is writing this file" in refused.err
    assert everything() == {name: cluesmith.write(OTHER).encode()}


@pytest.mark.parametrize(("command", "name"), [each[:2] for each in WRITERS[:-1]])
def test_an_input_is_not_replaced_by_force(command, name):
    Path(name).write_text(boards := cluesmith.write(BOARD))
    refused = run(f"{command.replace(' - ', f' {name} ')} --force")
    assert refused.exit == 2 and "this is an input" in refused.err
    assert everything() == {name: boards.encode()}


@pytest.mark.parametrize(
    "command",
    [
        "convert - --to text -o out.txt",
        "explain - --html {id}.html",
        "explain - -j 2 --html {id}.html",
        "draw - -o {id}.svg",
        "draw - -o out.pdf",
        "book - -j 1 -o out.typ",
        STUDY,
    ],
)
def test_a_run_with_one_bad_board_replaces_nothing(command):
    assert run(command, OTHER).exit == 0
    before = everything()
    failed = run(f"{command} --force", BOARD, '{"genre": "kojun"}')
    assert failed.exit == 2 and everything() == before
    assert "did not replace" in failed.err or "nothing was written" in failed.err


def test_a_batch_that_stops_short_replaces_nothing_and_can_be_resumed(monkeypatch):
    def first_only(*args, **options):
        yield next(generate(*args, **options))
        raise cluesmith.OutOfTime

    generate = cluesmith.generate
    Path("out.jsonl").write_text("mine")
    with monkeypatch.context() as patch:
        patch.setattr(cluesmith, "generate", first_only)
        stopped = run(f"{GENERATE} --force")
    [draft] = everything().keys() - {"out.jsonl"}
    assert stopped.exit == 3 and f"{draft} --resume" in stopped.err
    assert Path("out.jsonl").read_text() == "mine"
    assert run(f"{GENERATE.replace('out.jsonl', draft)} --resume").exit == 0
    assert Path(draft).read_text() == run(GENERATE.replace("out.jsonl", "-")).out


def test_a_file_that_appears_before_the_first_board_is_kept():
    batch = BatchFile("out.jsonl", resume=False, force=False)
    Path("out.jsonl").write_text("mine")
    with pytest.raises(cluesmith.InputError, match="this file exists"):
        batch.add(BOARD)
    batch.close(finished=False)
    assert everything() == {"out.jsonl": b"mine"}


def test_each_source_has_pictures_of_its_own():
    import typst

    names = ["my book", "my_book", 'my"book', "my\\book", "my%005Cbook"]
    for name in names:
        cluesmith.book([BOARD], f"{name}.typ")
        Path("copy.typ").write_bytes(Path(f"{name}.typ").read_bytes())  # Typst opens no backslash.
        assert typst.compile("copy.typ").startswith(b"%PDF")
    assert len(list(Path().glob("*-pictures"))) == len(names)


def test_a_stranger_among_the_pictures_stops_the_whole_book():
    Path("out-pictures").mkdir()
    Path("out-pictures/answer-1.svg").write_text("notes")
    assert run("book - -j 1 -o out.typ", BOARD).exit == 2
    assert everything() == {"out-pictures/answer-1.svg": b"notes"}


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("a.png", lambda **force: cluesmith.draw(BOARD, "a.png", **force)),
        ("a.typ", lambda **force: cluesmith.book([BOARD], "a.typ", **force)),
        ("ablation.svg", lambda **force: cluesmith.study("ablation", [BOARD]).save(".", **force)),
    ],
)
def test_force_in_python(name, save):
    Path(name).write_text("mine")
    with pytest.raises(cluesmith.InputError, match="force=True"):
        save()
    assert everything() == {name: b"mine"}
    save(force=True)
    assert everything()[name] != b"mine"


LIMITED = """
import resource
from cluesmith.cli import main
resource.setrlimit(resource.RLIMIT_FSIZE, (60, 60))
main()
"""


@pytest.mark.parametrize(
    ("command", "name"),
    [
        *(each[:2] for each in WRITERS if "typ" not in each[0]),
        ("book - -j 1 -o out.typ", "out-pictures"),
        ("bank", "standard output"),
        ("solve --help", "standard output"),
    ],
)
def test_a_file_that_grows_too_large_is_named(command, name):
    with Path("printed").open("w") as printed:
        done = subprocess.run(
            [sys.executable, "-Bu", "-c", LIMITED, *command.split()],
            input=cluesmith.write(BOARD.replace(title="A title" * 9)),
            stdout=printed,
            stderr=subprocess.PIPE,
            text=True,
        )
    last = done.stderr.splitlines()[-1]
    assert done.returncode == 2 and name in last and last.endswith("File too large")

"""A book to print: rules, puzzles from easy to expert, and their answers.

`design` holds what was asked for, `boards` grades the puzzles, `chapters` lays them out, and
`source` turns that into Typst, which is saved or typeset.
"""

from collections.abc import Iterable, Mapping, Sequence

from cluesmith.arguments import Seconds, checked
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.errors import Error, InputError, NotUnique, OutOfTime
from cluesmith.files import Outputs, PathLike
from cluesmith.publish.booklet import source
from cluesmith.publish.booklet.boards import Graded, name_of, regrade
from cluesmith.publish.booklet.chapters import manuscript
from cluesmith.publish.booklet.design import Design
from cluesmith.publish.booklet.words import DEFAULT_TITLE

MOST_BOARDS = 10_000  # A book is typeset whole, at about 0.25 MB a board.


@checked
def book(
    puzzles: Iterable[Puzzle],
    path: PathLike,
    *,
    title: str = DEFAULT_TITLE,
    per_page: int = 4,
    paper: str = "a4",
    gutter: str | None = None,
    order: str = "label",
    ink: str = "colour",
    large_print: bool = False,
    words: PathLike | Mapping[str, object] | None = None,
    front: PathLike | None = None,
    encoding: str | None = None,
    use_marks: bool = False,
    timeout: Seconds | None = None,
    jobs: int = 1,
    force: bool = False,
) -> None:
    """Write a booklet, or the inside of a paperback.

    Every board is graded afresh. If any is not unique, `NotUnique` names them all and nothing is
    written.

    Args:
        puzzles: At most 10,000 boards, of any genres.
        path: A .pdf file, or a .typ file for the Typst source, with its pictures beside it.
        title: For the title page and the head of each page. The default is a word that `words` can
            replace.
        per_page: 1, 2, 4 or 6 boards. A page holds fewer where they need the room.
        paper: "a4", "letter", "a5", or a width and a height, as in "6x9in" or "148x210mm".
        gutter: A length such as "0.25in", added to the inside margin. With one, even "0", the
            margins are mirrored and each section starts on a right-hand page.
        order: Sections by "label", by "genre" and then label, or the order "given".
        ink: "colour", or "black" for no colour anywhere in the file.
        large_print: Set all type, the boards' too, in at least 16 points.
        words: Replacements for the printed words: a TOML file like `words_template()`, or its
            tables as a mapping.
        front: A file of plain text for the back of the title page.
        encoding: That of the files `words` and `front`, if it is none of the usual ones.
        use_marks: Print the solver's marks, and grade from them.
        timeout: The seconds allowed for grading each board.
        jobs: The processes to grade on. The file is the same for any number.
        force: Replace a file that has something in it. Without this, only a PDF replaces a PDF.
    """
    design = Design(
        path,
        title=title,
        per_page=per_page,
        paper=paper,
        gutter=gutter,
        order=order,
        ink=ink,
        large_print=large_print,
        words=words,
        front=front,
        encoding=encoding,
    )
    outputs = Outputs(force=force, inputs=design.files)
    check_output(design, outputs)
    puzzles = list(puzzles)
    check_count(len(puzzles))
    results = list(regrade(puzzles, use_marks, timeout, jobs))
    faults = {n: result for n, result in enumerate(results, 1) if isinstance(result, Error)}
    if faults:
        told = "; ".join(f"{name_of(puzzles[n - 1], n)}: {fault}" for n, fault in faults.items())
        just_slow = all(isinstance(fault, OutOfTime) for fault in faults.values())
        raise (OutOfTime if just_slow else NotUnique)(f"no booklet was written. {told}")
    write([result for result in results if isinstance(result, Graded)], design, outputs)


def check_count(boards: int) -> None:
    if boards > MOST_BOARDS:
        raise InputError(f"a book holds at most {MOST_BOARDS:,} boards; split it into volumes")


def check_output(design: Design, outputs: Outputs) -> None:
    outputs.check(design.path, design.kind)
    if design.kind is None:
        source.check_pictures(design.path)


def write(boards: Sequence[Graded], design: Design, outputs: Outputs) -> None:
    """Write the book of these boards, as its name asks."""
    if not boards:
        raise InputError("a booklet needs at least one puzzle")
    save = source.save_pdf if design.kind == "pdf" else source.save_typ
    with outputs:
        save(manuscript(boards, design), design.path, outputs)

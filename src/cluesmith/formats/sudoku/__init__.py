"""The formats that Sudoku programs and forums use, which hold no other genre."""

from cluesmith.formats.registry import Readable, Writable, register

# Solo's PARAMS:GRID or PARAMS#SEED. Bare, it must be long, or "9:30am" would be one.
SOLO_ID = (
    r"(?:solo\.html#|(?<![^\s\"])(?=\dx\d\w*+[:#]\w++[\s\",]*+$|\w++:[\w,]{20}))"
    r"(?P<size>\d{1,2}+(?:x\d{1,2}+)?+)(?P<flags>[a-z][a-z\d]{0,12}+)?+"
    r"(?P<mark>[:#]|%3A|%23)(?P<grid>\w*+)"
)

_CELL = r"[\d.xX*_-]"
_RUN = rf"(?<!{_CELL})(?=[-*_xX]*+[\d.]){_CELL}"
_BAR = r'[\s|!:"\u2500-\u257f]'
_LINES = (
    rf"{_RUN}{{81}}({_CELL}{{648}})?(?!{_CELL})",
    r"^\s*+:[\w-]*+:[\w ]*+:[\d.+]{9}",
    SOLO_ID,
    r"[?&]bd=\w",
)
_ROWS = (
    rf"{_RUN}{{60}}|\dE\+[78]\d",  # A damaged line.
    rf'^{_BAR}*+(?![-*_\s]*+$)({_CELL}[\s|!"\u2500-\u257f]*+){{9}}[,;\s]*+$',
    rf'^(?=.*?[\d.])([\s"]*+{_CELL}*+[ "]*+[,;\t|]){{8}}|^([ "]*+{_CELL}?"?\t){{8}}',  # A sheet's.
    rf"^\s*+({_CELL}\s++){{80}}",
    r"^[\s|!:.]*+([^\s\d|]{0,3}+\d[^\s|]*+[\s|!:]*+){9}[\s.]*+$",  # Pencil marks.
)

register(
    Readable(
        "opensudoku",
        f"{__name__}.opensudoku",
        opening=r"<(!doctype\s++)?opensudoku2?\b|^\s*+<game\s[^>]*?data=",
        has_long_lines=True,
    ),
    Readable(
        "grids",
        f"{__name__}.grids",
        opening="|".join(_LINES),
        weak_opening="|".join(_ROWS),
        only_genre="sudoku",
    ),
    Writable("line", f"{__name__}.one_line"),
    Writable("pencilmarks", f"{__name__}.pencilmarks"),
)

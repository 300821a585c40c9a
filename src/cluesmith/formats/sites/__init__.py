"""Other people's formats that hold several genres. Each genre's `codecs` say how it fits them."""

from cluesmith.formats.registry import Readable, Writable, register

# What opens a format also parts its puzzles, so its reader uses these too.
JANKO_BEGIN = r"^[\s\[]*+begin[\s\],;]*+$"
PZPRV3_FIRST = r'^[\s"]*+(v:[^/]*+/)?pzprv3'
SIZE_LINE = r'^[\s"]*+(?:([0-9]{1,4})[\s,;"]++([0-9]{1,4})|([2-9]|[1-9][0-9]))[\s,;"]*+$'
FILE_IN_LINK = r"(?:v(?::|%3A)[\w-]*+(?:/|%2F))?pzprv3"

_QUERY = rf"\?([\w-]++=[^&\s]*+&)*+([\w-]++/(v:|\w*+/?\d)|{FILE_IN_LINK})"

register(
    Readable(
        "janko", f"{__name__}.janko", opening=f"{JANKO_BEGIN}|application/x-janko", is_in_pages=True
    ),
    Readable(
        "levels",
        f"{__name__}.levels",
        opening=r"^\s*+(<\?xml[^>]*+>\s*+)?<(puzzle|levels?|!doctype\s++puzzle)\b",
    ),
    Readable("pzprv3", f"{__name__}.pzprv3", opening=PZPRV3_FIRST),
    # A link among words may be a credit.
    Readable(
        "url", f"{__name__}.puzzlink", opening=rf"^\s*+\S*?{_QUERY}\S*+\s*+$", weak_opening=_QUERY
    ),
    Readable(
        "task",
        f"{__name__}.task",
        opening=r"""(^|task\s*+[=:])[\s'"]*+\d*+[_.,/][\d_.,/]*+;(\d++,){3}""",
        is_in_pages=True,
    ),
    Readable("puzzlekit", f"{__name__}.puzzlekit", weak_opening=SIZE_LINE),
    Writable("puzzlekit", f"{__name__}.puzzlekit"),
    Writable("url", f"{__name__}.puzzlink"),
    Writable("pzprv3", f"{__name__}.pzprv3"),
)

"""Other people's formats that hold several genres. Each genre's `codecs` say how it fits them."""

from cluesmith.formats.registry import Readable, Writable, register

_QUERY = r"\?([\w-]++=[^&\s]*+&)*+([\w-]++/(v:|\w*+/?\d)|(v(:|%3A)[\w-]*+(/|%2F))?pzprv3)"

register(
    Readable(
        "janko",
        f"{__name__}.janko",
        opening=r"^[\s\[]*+begin[\s\],;]*+$|application/x-janko",
        is_in_pages=True,
    ),
    Readable(
        "levels",
        f"{__name__}.levels",
        opening=r"^\s*+(<\?xml[^>]*+>\s*+)?<(puzzle|levels?|!doctype\s++puzzle)\b",
    ),
    Readable("pzprv3", f"{__name__}.pzprv3", opening=r'^[\s"]*+(v:[^/]*+/)?pzprv3'),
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
    Readable(
        "puzzlekit",
        f"{__name__}.puzzlekit",
        weak_opening=r'^[\s"]*+([0-9]{1,4}[\s,;"]++[0-9]{1,4}|[2-9]|[1-9][0-9])[\s,;"]*+$',
    ),
    Writable("puzzlekit", f"{__name__}.puzzlekit"),
    Writable("url", f"{__name__}.puzzlink"),
    Writable("pzprv3", f"{__name__}.pzprv3"),
)

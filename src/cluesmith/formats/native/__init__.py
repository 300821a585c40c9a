"""Our own formats: JSON Lines and text."""

from cluesmith.formats.native.text_blocks import GENRE_LINE, GRID_LINE
from cluesmith.formats.registry import Readable, Writable, register

JSON_OPENING = r"""^[\s\x1e]*+(\[\s*+\]?\s*+$|(\[\s*+)?\{\s*+(["'“}]|\w++\s*+:|$))"""

register(
    Readable("json", f"{__name__}.json_lines", opening=JSON_OPENING, has_long_lines=True),
    Readable("text", f"{__name__}.text", opening=f"^{GENRE_LINE.pattern}|{GRID_LINE.pattern}"),
    Writable("json", f"{__name__}.json_lines"),
    Writable("text", f"{__name__}.text"),
)

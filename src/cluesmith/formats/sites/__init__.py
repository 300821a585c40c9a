"""The formats of other people's sites and programs that hold several genres."""

from cluesmith.formats.registry import Writable, register

register(
    Writable("puzzlekit", f"{__name__}.puzzlekit"),
    Writable("url", f"{__name__}.puzzlink"),
    Writable("pzprv3", f"{__name__}.pzprv3"),
)

"""Our own formats: JSON Lines and text."""

from cluesmith.formats.registry import Writable, register

register(Writable("json", f"{__name__}.json_lines"), Writable("text", f"{__name__}.text"))

"""Links that open a board for solving in Penpa+ (github.com/swaroopg92/penpa-edit, 3.2.3)."""

from cluesmith.formats.registry import Writable, register

register(Writable("penpa", "cluesmith.formats.penpa.link", is_read_back=False))

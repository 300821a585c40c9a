"""A law that a count can leave out."""

from msgspec import Struct

from cluesmith.engine.rules.rungs import Rule


class Law(Struct, frozen=True):
    """One law of a genre, stated so that it takes no other for granted.

    Args:
        name: What the checker calls it, in `Broken.law`.
        rules: The rules that say this law and nothing that follows from another.
        instead: The rules that stand in when it is left out. Where it settles some places that are
            no part of an answer, these must, or an answer would be counted more than once.
    """

    name: str
    rules: tuple[Rule, ...]
    instead: tuple[Rule, ...] = ()

"""Small pieces of English."""

import re
from collections.abc import Iterable


def listed(items: Iterable[object], joint: str = "and") -> str:
    """A list in words: "a", "a and b", "a, b and c"."""
    *head, last = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(head)} {joint} {last}" if head else last


def either(items: Iterable[object]) -> str:
    """A choice in words: "a, b or c"."""
    return listed(items, "or")


def counted(number: int, noun: str) -> str:
    """A number of things: "1 hole", "2 stitches"."""
    plural = noun + ("es" if noun.endswith(("ch", "s", "x")) else "s")
    return f"{number} {noun if number == 1 else plural}"


def are(items: Iterable[object], one: str, many: str | None = None) -> str:
    """What some things are: "a is a hole", "a and b are holes"."""
    items = list(items)
    many = many or re.sub(r"\ba (\w+)$", r"\1s", one)
    return f"{listed(items)} is {one}" if len(items) == 1 else f"{listed(items)} are {many}"


def sentence(text: str) -> str:
    """The text with a capital, unless it starts with a name such as r1c1."""
    return text if text[1:2].isdigit() else text[:1].upper() + text[1:]


def continued(text: str) -> str:
    """A sentence without its capital, unless it starts with a name such as A-B."""
    return text[0].lower() + text[1:] if re.match(r"[A-Z][a-z]|A ", text) else text

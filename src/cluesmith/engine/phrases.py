"""Small pieces of English."""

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
    if len(items) == 1:
        return f"{listed(items)} is {one}"
    before, article, noun = f" {one}".rpartition(" a ")
    plural = f"{before} {noun}s".strip() if article and noun.isalpha() else one
    return f"{listed(items)} are {many or plural}"


def sentence(text: object) -> str:
    """The text with a capital, unless it starts with a name such as r1c1."""
    text = str(text)
    return text if text[1:2].isdigit() else text[:1].upper() + text[1:]

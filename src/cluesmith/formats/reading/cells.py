"""From a line to its cells, however a person or a spreadsheet set them apart."""

import csv
import re
import unicodedata

from cluesmith.errors import InputError

# What word processors make of a typed hyphen or dot.
_TYPED = str.maketrans("–—−‐‑·", "-----.")
_QUOTED = re.compile(r'"[^"]*"')


def plain(text: str) -> str:
    """Board text without typography: "…" is three dots again, and a full-width digit a digit."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_TYPED)


def separator_in(text: str) -> str | None:
    """The character that separates a spreadsheet's fields in this line, if any does."""
    bare = _QUOTED.sub("", text).strip(" ")
    inner = bare.strip()
    return next((mark for mark in "\t;," if mark in inner), "\t" if "\t" in bare else None)


def fields(text: str, separator: str | None = None) -> list[str]:
    """The fields of a line of CSV, the empty ones too. Any other line is one field."""
    separator = separator or separator_in(text) or "\t"
    if '"' not in text:
        return [field.strip() for field in text.split(separator)]
    try:
        [row] = csv.reader([text], delimiter=separator, skipinitialspace=True)
    except csv.Error as error:
        raise InputError(f"this line cannot be read as CSV: {error}") from None
    return [field.strip() for field in row]


def words(text: str) -> list[str]:
    """The words of a line, between spaces or separators of any sort."""
    return re.findall(r'[^\s,;"]+', plain(text))


def trimmed(row: list[str], keep: int = 0) -> list[str]:
    """A row without the empty fields at its end, but for the first `keep` fields."""
    end = len(row)
    while end > keep and not row[end - 1]:
        end -= 1
    return row[:end]


def cells(text: str) -> list[str]:
    """The cells of a row that is spaced or separated. An empty field is the cell ""."""
    row = fields(plain(text))
    if any(" " in field for field in row):
        return words(text)
    return row

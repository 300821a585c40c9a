"""The encoding of text that is not ASCII."""

import chardet

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def guessed(sample: bytes) -> str:
    return chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"] or "utf-8"

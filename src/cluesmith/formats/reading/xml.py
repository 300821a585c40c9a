"""The elements of an XML file, each as soon as it closes. Entities are refused."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from xml.parsers import expat

from cluesmith.errors import InputError
from cluesmith.formats.reading.lines import LARGEST_RECORD, TextLine, too_large

_NUMBER_OR_DATE = re.compile(r"[\d\s.:/TZ+-]{0,30}")


@dataclass
class Element:
    line: int
    attributes: Mapping[str, str]  # By their names in lower case.
    text: dict[int, str] = field(default_factory=dict)  # By the number of its line.


def elements(lines: Iterable[TextLine], tag: str) -> Iterator[Element | TextLine]:
    """The elements with this tag, at any depth. All other text and values come as skipped lines."""
    parser, size, line = None, 0, None
    for line in lines:
        if parser is None:
            if not line.text.lstrip().startswith("<"):
                yield line
                continue
            parser, line = _Parser(tag, line.number), line._replace(text=line.text.lstrip())
        size += len(line.text) + 1
        if size > LARGEST_RECORD:
            raise too_large(line.number, "this XML file")
        yield from parser.feed(line)
    if parser and line:
        yield from parser.feed(line._replace(text=""), is_last=True)


class _Parser:
    def __init__(self, tag: str, first_line: int) -> None:
        self.tag, self.first_line = tag, first_line
        self.element: Element | None = None
        self.found: list[Element | TextLine] = []
        self.expat = expat.ParserCreate("utf-8")
        self.expat.StartElementHandler = self._start
        self.expat.EndElementHandler = self._end
        self.expat.CharacterDataHandler = self._text
        self.expat.StartDoctypeDeclHandler = self._refuse_definitions

    def feed(self, line: TextLine, is_last: bool = False) -> Iterator[Element | TextLine]:
        fault = None
        try:
            self.expat.Parse(line.text if is_last or line.is_cut else line.text + "\n", is_last)
        except expat.ExpatError as error:
            fault = line.fault(f"this is not valid XML: {expat.ErrorString(error.code)}")
        found, self.found = self.found, []
        yield from found
        if fault:
            raise fault

    @property
    def _line(self) -> int:
        return self.first_line + self.expat.CurrentLineNumber - 1

    def _start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag.lower() == self.tag:
            self._end(tag)
            self.element = Element(self._line, {key.lower(): v for key, v in attributes.items()})
        else:
            for value in attributes.values():
                self._skip(value)

    def _end(self, tag: str) -> None:
        if tag.lower() == self.tag and self.element:
            self.found.append(self.element)
            self.element = None

    def _text(self, text: str) -> None:
        if self.element:
            self.element.text[self._line] = self.element.text.get(self._line, "") + text
        else:
            self._skip(text)

    def _skip(self, text: str) -> None:
        if not _NUMBER_OR_DATE.fullmatch(text):
            self.found.append(TextLine(self._line, text, text))

    def _refuse_definitions(self, name: str, system: object, public: object, inline: bool) -> None:
        if inline or system:
            raise InputError("XML that defines entities or a DTD is not read").at(line=self._line)

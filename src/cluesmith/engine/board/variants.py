"""How a record's fields, or a heading, show that a board has rules beyond its genre's.

No such rule is known to us, so it is enough to notice one.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from types import NoneType
from typing import Any, cast

from cluesmith.grid import Table

# Words that name a variant even when they stand alone. The first are not even everyday words.
_COINED = r"windoku|kropki|renban|xv|thermo|anti ?(?:knight|king|diagonal)s?|non ?consecutive"
_NAMES = (
    rf"{_COINED}|(?:little ?)?killers?|diagonal[es]?|jigsaws?|hyper|irregular|squiggly|palindromes?"
    r"|thermo(?:meter)?s?|arrows?|sandwich(?:es)?|consecutive(?: ?pairs)?|(?:german ?)?whispers?"
    r"|disjoint(?: ?groups?)?|greater ?than|odd ?even|even ?odd|extra ?regions?|toroidal|argyle"
    r"|variants?"
)
# Those that do so in a field's name, or next to the genre's.
_PARTS = (
    rf"{_NAMES}|(?:killer)?cages?|knights?(?:move)?|kings? ?move|quadruples?|inequalit(?:y|ies)"
    r"|(?:between|regionsum|entropic)lines?|(?:white|black|kropki) ?dots?|clones?"
)
# Those that do so only in a whole name: "Odd Sudoku", but not "An odd Sudoku".
_MODIFIERS = (
    r"even|odd|cent(?:er|re) ?dot|asterisk|chess|girandola|offset|colou?r|parity|fortress|queens?"
)
_FIELDS = (
    rf"\b(?:{_PARTS})(?:sums?|lines?|cells?|clues?)?\b"
    r"|^(?:(?:is |sudoku )?x|diags?|kings?|odds?|evens?|dots|windows|skyscrapers?|visual elements)$"
)
# Programs use these words too, as in `clone_url`, so they count only before a part of a puzzle.
_PROGRAM_FIELDS = (
    r"(?:variant|clone|hyper|consecutive|arrow) (?!cell|line|sum|clue|pair|dot|bar|mark|region|box"
    r"|window|group|area|shape|path|circle|digit|rule|constraint|sudoku|enabled|flag|\d)\w+"
)
_LIST_FIELDS = r"(?:ratio|difference|minimum|maximum)s?"  # Rules, if they list cells.
_TEXT_FIELDS = r"(?:description|comments?|notes?|subtitle|heading|caption|instructions?|game)"
_HARMLESS_FIELDS = (
    r"(?:author|user|player|setter|creator|first|last|nick) name|.*symmetr.*"
    r"|(?:solver|solving|deduction|inference) rules?|(?:naked|hidden) quadruples?|techniques"
)
_PROSE_FIELDS = r"(?:\w+ )?(?:rules?|rule ?set|constraints?|variants?|variation)"
_KIND_FIELDS = r"(?:\w+ )?(?:type|kind|mode|style|category|tags?|flags?|options|features|name)"
_REGION_FIELDS = r"(?:\w+ )?(?:regions?|box(?:es)?|areas?|blocks?|layout)(?: (?:map|ids?))?"
_NO_VALUE = r"[\W_]*+(?:(?:false|no|n|f|off|null|none|nil|nan|n/?a|0++(?:\.0++)?)[\W_]*+)?"
_PLAIN = r"classic|standard|normal|plain|regular|ordinary|usual|vanilla|traditional|default|basic"
# All that it takes to state the rules of a Latin square with boxes.
_PLAIN_RULES = (
    rf"{_PLAIN}|\d+|rules?|appl(?:y|ies)|holds?|fill|place|put|enter|grid|puzzle|empty"
    r"|(?:digit|number|cell|row|col|column|block|region|subgrid|square|contain|appear|repeat)s?"
    r"|box(?:es)?|once|exactly|only|each|every|all|an?|the|and|or|in|into|to|from|of|with|so|such"
    r"|that|must|no|not|without|repetition|through|bold(?:ly)?|outlined|bordered|thick|heavy"
    r"|four|six|eight|nine|twelve|sixteen"
    r"|one|is|are|has|have|may|can|cannot|should|any|same|twice|more|than|within|see|sub|grids"
)
_NUMBERING = (
    r"\d+|x|no|nr|number|puzzles?|daily|weekly|very|easy|medium|hard|expert|level|and|page"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|type|mode|with"
)
# Phrases that use a variant's word for something else.
_HARMLESS = (
    r"(?:\w+ )?symmetr\w+(?: (?:is )?(?:anti ?)?diagonal)?|(?:naked|hidden) quadruples?"
    r"|\bno (?:diagonal|variant|killer) (?:rule|constraint)s?"
)
_RULE = (
    r"\b(?:rules?|constraints?|sums?|repeats?)\b"
    r"|^(?=.*\b(?:must|cannot|may not|contains?)\b).*\b(?:digit|number|cell|differ|unique|1 .*9)"
)
_URL = r"https?://\S+"
_KINDS = ("kind", "name")  # The roles of fields whose value may name a variant.
_LISTS, _SCALARS = frozenset({list, tuple}), frozenset({int, float, bool, str, NoneType})
_LOOKED_AT = 2000  # The characters of a text that tell what it is about.


def variant_in(fields: Mapping[str, object], own: str, boxes: Table[int] | None) -> str | None:
    """The first of a board's unknown fields to make it a variant, or the variant that it names.

    `own` has the names of the genre and of its fields, whose words make no variant of it. `boxes`
    are the regions that the genre gives this board, if there are such.
    """
    for key, value in fields.items():
        role = _role(str(key), own)
        if role == "harmless" or (key == "settings" and _is_generator_record(value)):
            continue
        if key == "x" and "y" in fields:  # A coordinate.
            continue
        if role == "other" or (role == "text" and not isinstance(value, str)):
            for record in _records_in(value, own) if _may_hold_records(value) else ():
                if inner := variant_in(record, own, boxes):
                    return inner
        elif _has_value(value) and _changes_rules(role, value, own, boxes):
            is_name = isinstance(value, str) and len(value) < 40 and role in ("prose", *_KINDS)
            return str(value if is_name else key)
    return None


@lru_cache(maxsize=256)
def variant_named(text: str, genre: str, *, is_title: bool = False) -> str | None:
    """The variant that a heading announces: "Killer Sudoku" does, "A killer of a puzzle" not.

    A heading may also state a rule, or be one everyday word such as "Killer". A title may not.
    """
    text = re.sub(r" x ?\d+\b", "", text[:_LOOKED_AT])  # "Sudoku x 10" is ten of them.
    words, genre = re.sub(_HARMLESS, "", _words(text)), _words(genre)
    named = rf"{_PARTS}|(?<!\d )x(?! (?:wing|chain|cycle|\d+ {genre}))|samurai|miracle"
    found = re.search(rf"\b(?:(?:{named}|skyscrapers?) ?{genre}|{genre} ?(?:{named}))s?\b", words)
    if not found and not is_title and re.search(_RULE, words):
        found = re.search(rf"\b(?:{_PARTS})\b", words)
    if not found and (not is_title or " " in words or re.fullmatch(_COINED, words)):
        phrases = [words] if "symmetr" in text.lower() else re.split(r" [-–—] |[(|]", text)
        found = next(filter(None, (_whole_name(_words(each), genre) for each in phrases)), None)
    return found[0] if found and found[0] not in genre else None


def _whole_name(words: str, genre: str) -> re.Match[str] | None:
    """The variant in words that only name and number a puzzle: "killer 12", "daily odd sudoku"."""
    names = rf"{_NAMES}|(?:{_MODIFIERS}) {genre}|{genre} (?:{_MODIFIERS})"
    is_name = re.fullmatch(rf"(?: ?\b(?:{names}|{_NUMBERING}|{genre})\b)++", words)
    return re.search(rf"\b(?:{names})\b", words) if is_name else None


def is_about_rules(key: str) -> bool:
    """Whether a field with this name would hold a variant's rules, such as its regions."""
    return _role(key, "") in ("rule", "list", "prose", "regions", "labels")


def is_plain_heading(text: str, genre: str) -> bool:
    """Whether a heading announces plain boards, as "Classic Sudoku" does."""
    words, rest = _words(text), rf"{_NUMBERING}|{_words(genre)}|rules"
    is_name = re.fullmatch(rf"(?: ?\b(?:{_PLAIN}|{rest})\b)++", words)
    return bool(is_name and re.search(_PLAIN, words))


def _words(text: str) -> str:
    """In lower case, with one space between words: `antiKnight_2` is "anti knight 2"."""
    spaced = re.sub(
        r"(?<=[a-z])(?=[A-Z])|\B(?=[A-Z][a-z])|(?<=[^\W\d])(?=\d)", " ", text[:_LOOKED_AT]
    )
    return " ".join(re.findall(r"[^\W_]+", spaced)).lower().replace("su doku", "sudoku")


@lru_cache(maxsize=1024)  # Each puzzle of a batch has the same keys.
def _role(key: str, own: str) -> str:
    words = _words(key)
    if re.fullmatch(_HARMLESS_FIELDS, words):
        return "harmless"
    if re.fullmatch(_TEXT_FIELDS, words):
        return "text"
    if words == "regions":
        return "regions"
    if re.fullmatch(_LIST_FIELDS, words):
        return "list"
    if re.fullmatch(rf"(?!{_PARTS})(?:\w+ )?name|{_PROGRAM_FIELDS}", words):
        return "name"
    for role, pattern in (("prose", _PROSE_FIELDS), ("kind", _KIND_FIELDS)):
        if re.fullmatch(pattern, words) and not re.match(rf"(?!variant)(?:{_PARTS}) ", words):
            return role
    found = re.search(_FIELDS, words)
    if found and f" {found[0].rstrip('s')}" not in f" {_words(own)}":
        return "rule"
    return "labels" if re.fullmatch(_REGION_FIELDS, words) else "other"


def _changes_rules(role: str, value: object, own: str, boxes: Table[int] | None) -> bool:
    genre = own.partition(" ")[0]
    if role in _KINDS:
        if isinstance(value, Mapping):
            return bool(variant_in(value, own, boxes))
        noun = genre if role == "kind" else ""  # The type "X" is that of an X Sudoku.
        return any(variant_named(f"{each} {noun}", genre) for each in _leaves(value))
    if role == "text":
        return bool(variant_named(str(value), genre))
    if role == "list":
        return bool(re.search(r"[\[{]|r\dc\d", str(value), re.I))
    if role == "prose":
        text = " ".join(map(str, _leaves(value)))
        if re.search(rf"\b(?:{_PARTS}|sudoku ?x)\b", _words(" ".join(re.findall(_URL, text)))):
            return True
        words = _words(re.sub(_URL, "rules", text))
        if isinstance(value, Mapping):
            words = _words(" ".join(str(key) for key in value if _has_value(value[key])))
        plain = rf"(?: ?\b(?:{_PLAIN_RULES}|{_words(genre)})\b)++"
        return not re.fullmatch(plain, re.sub(r"\d ?x \d", "0", words))
    if role in ("regions", "labels"):
        labels = re.findall(r"\w+", " ".join(map(str, _leaves(value))))
        usual = [label for row in boxes or () for label in row]
        if len(labels) != len(usual):
            labels = list("".join(labels))
        if len(labels) != len(usual):
            return role == "regions" and len(labels) > 3  # Not their number, nor "3x3".
        return list(map(labels.index, labels)) != list(map(usual.index, usual))
    return True


def _records_in(value: object, own: str) -> Iterator[Mapping[str, object]]:
    """A list's items may be a solver's steps, each with a "rule", so only their kinds count."""
    if isinstance(value, Mapping):
        yield value
        return
    for item in _leaves(value):
        if isinstance(item, Mapping):
            yield {key: item[key] for key in item if _role(str(key), own) in _KINDS}


def _may_hold_records(value: object) -> bool:
    """False for plain values and tables of them, with no Python run for each item."""
    if type(value) not in _LISTS:
        return type(value) not in _SCALARS
    items = cast(Sequence[Any], value)
    is_table = _LISTS.issuperset(map(type, items))
    return not _SCALARS.issuperset(map(type, chain.from_iterable(items) if is_table else items))


def _is_generator_record(settings: object) -> bool:
    """Whether `generate` wrote it, with dials that a genre may name as it likes."""
    return isinstance(settings, Mapping) and "generator" in settings


def _has_value(value: object) -> bool:
    if isinstance(value, Mapping):
        return any(map(_has_value, value.values()))
    if isinstance(value, list | tuple):  # In a list, 0 may be a cell.
        return any(type(each) is int or _has_value(each) for each in value)
    return not re.fullmatch(_NO_VALUE, str(value), re.I)


def _leaves(value: object) -> Iterator[object]:
    if isinstance(value, Sequence) and not isinstance(value, str):
        for each in value:
            yield from _leaves(each)
    else:
        yield value

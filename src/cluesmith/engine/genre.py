"""A genre: everything that the rest of cluesmith knows about one kind of puzzle."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from os import PathLike
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, TypeVar, cast

from importlib_metadata import EntryPoint, entry_points

from cluesmith.budget import Budget
from cluesmith.engine.board.certificate import Certificate
from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.board.records import record_of
from cluesmith.engine.board.values import Candidates
from cluesmith.engine.codecs import Codec
from cluesmith.engine.printed import PrintedWords
from cluesmith.engine.rules.law import Law
from cluesmith.engine.rules.rungs import SEARCH, Rule, Rung
from cluesmith.engine.wording import Technique
from cluesmith.errors import GenreFault, InputError, not_one_of
from cluesmith.grid import Cell, Place
from cluesmith.names import find, look_up, normalised

if TYPE_CHECKING:
    from random import Random

    from cluesmith.engine.sampler import Sampler

ENTRY_POINT = "cluesmith.genres"

C = TypeVar("C", bound=Codec)


@dataclass(frozen=True)
class Broken:
    """A law that an answer breaks, and where."""

    law: str
    cells: tuple[str, ...]
    text: str

    @classmethod
    def at(cls, law: str, cells: Iterable[Cell], text: str) -> "Broken":
        return cls(law, tuple(map(str, cells)), text)

    def to_record(self) -> dict[str, Any]:
        return record_of(self, "law", "cells", "text")


def _written_values(board: Puzzle) -> Candidates:
    """In each place that must be decided, the values that have a face of their own."""
    unknowns = board.unknowns()
    own = {
        values: tuple(value for value in values if board.face_of(value) == board.name_of(value))
        for values in set(unknowns.values())
    }
    return {place: own[unknowns[place]] for place in board.deciding()}


def _in_any_mirror(board: Puzzle, random: "Random") -> Puzzle:
    return board.mirrored(random.choice(board.mirrors))


class _SamplerField:
    """Takes a sampler, or a way to load one, and gives the sampler."""

    def __set__(
        self, genre: "Genre", sampler: "Sampler | Callable[[], Sampler] | str | None"
    ) -> None:
        vars(genre)["sampler"] = sampler

    def __get__(self, genre: "Genre | None", owner: type) -> "Sampler | None":
        if genre is None:
            return None  # This is how a dataclass asks for the default.
        held = vars(genre)
        if isinstance(held["sampler"], str):
            held["sampler"] = resolve_name(held["sampler"])
        elif callable(held["sampler"]):
            held["sampler"] = held["sampler"]()
        return cast("Sampler | None", held["sampler"])


@dataclass(frozen=True, kw_only=True, eq=False)
class Genre:
    """One kind of puzzle: its boards, its laws, and the ladder on which people solve it.

    Attributes:
        puzzle: The class of its boards.
        rules: How to play, for a player.
        ladder: Its rungs, the easiest first.
        laws: The rules that together say exactly what an answer is. A search runs on these.
        check: `check(board, answer)` yields each law that is broken. It shares nothing with the
            ladder, and every answer is held against it.
        plain: `plain(board, budget)` yields every answer, by brute force.
        sampler: How its boards are generated. A function that returns it, or a name such as
            "package.module:SAMPLER", loads it only when it is needed.
        wall: A quick proof that a layout has no answer, where there is one.
        rival: A quick proof that an answer is not the only one, where there is one.
        aids: Rules that follow from the laws, and make a search faster.
        separate_laws: The laws one at a time, for `count --without`, where `laws` merge them or
            take each other for granted.
        off_ladder: Rungs that are kept for study.
        entries: `entries(board)` gives the values that a player writes in each place to fill the
            board. All others are notes.
        entry_count: `entry_count(board)` is how many entries every answer has, givens included,
            if some places get none. By it a board is known to be full without its notes.
        progress: A rule whose `Exactly` counts share no unknown and together decide the board.
            Explanations then prefer the steps that leave those counts the fewest ways to be met,
            once the medium rules have run. By default they prefer those that decide the most.
        peers: `peers(board, cell)` gives the cells that cannot hold the same digit as this one.
        if_unique: Rungs that hold only if the board has one answer, each with the rung that it
            comes after.
        has_fish: Whether `find_fish` and the workbench's Fish tab take its boards.
        in_pictures: Whether `scan` tries it on a picture whose genre is not named.
        display_name: As people write it: "Star Battle". By default, its name with capitals.
        aliases: Its other names.
        words: Rules and captions for books and links, where `rules` alone will not do.
        codecs: How it stands in other people's formats. This too may be a name.
        lessons: A folder with its lessons in `*.toml`, and their examples in `positions.jsonl`.
        shuffle: `shuffle(board, random)` is the same position under a random symmetry of the
            laws, to vary a practice position. By default it is one of the board's mirrors.
    """

    puzzle: type[Puzzle]
    rules: str
    ladder: tuple[Rung, ...]
    laws: tuple[Rule, ...]
    check: Callable[[Any, Any], Iterable[Broken]]
    plain: Callable[[Any, Budget], Iterator[Answer]]
    sampler: _SamplerField = _SamplerField()
    wall: Callable[[Any], Certificate | None] = lambda board: None
    rival: Callable[[Any, Any], Certificate | None] = lambda board, answer: None
    aids: tuple[Rule, ...] = ()
    separate_laws: tuple[Law, ...] = ()
    off_ladder: tuple[Rung, ...] = ()
    entries: Callable[[Any], Candidates] = _written_values
    entry_count: Callable[[Any], int] | None = None
    peers: Callable[[Any, Any], Iterable[Place]] = lambda board, cell: ()
    if_unique: Mapping[Rung, Rung] = field(default_factory=dict)
    has_fish: bool = False
    in_pictures: bool = False
    display_name: str = ""
    aliases: tuple[str, ...] = ()
    words: PrintedWords | None = None
    codecs: Sequence[Codec] | str = ()
    progress: Rule | None = None
    lessons: str | PathLike[str] | None = None
    shuffle: Callable[[Any, "Random"], Puzzle] = _in_any_mirror

    def __post_init__(self) -> None:
        if not self.display_name:
            object.__setattr__(self, "display_name", re.sub("[-_]", " ", self.name).title())
        # A search propagates constraints. It would pass over any other kind of rung.
        for part, rungs in (("laws", self.laws), ("aids", self.aids)):
            for rung in rungs:
                if not isinstance(rung, Rule):
                    name = getattr(rung, "name", rung)
                    cause = f"{name} is not a @rule, so a search cannot enforce it"
                    raise InputError(f"{cause}; put it on the ladder alone", field=part)

    def verified(self, puzzle: Puzzle, answer: Answer) -> Answer:
        """An answer that the laws allow, once the checker has accepted it too."""
        for broken in self.check(puzzle, answer):
            raise GenreFault(
                f"the genre {self.name} is at fault: its laws allow an answer that its checker "
                f"rejects ({broken.text})"
            )
        return answer

    def without(self, names: Collection[str]) -> "Genre":
        """The genre less some laws. It serves only to count, and not by the plain engine."""
        laws = self.separate_laws or [Law(rule.name, (rule,)) for rule in self.laws]
        known = [law.name for law in laws]
        for name in names:
            if name not in known:
                raise not_one_of(name, f"{self.name} law", known)
        rules: list[Rule] = []
        for law in laws:
            rules += law.instead if law.name in names else law.rules

        def check(board: Any, answer: Any) -> Iterable[Broken]:
            # Only `separate_laws` promise that the checker knows the laws by the same names.
            broken = self.check(board, answer) if self.separate_laws else ()
            return (each for each in broken if each.law not in names)

        # The aids go too, since they may follow from a law that is left out.
        return replace(self, ladder=(), laws=tuple(rules), aids=(), check=check)

    @property
    def name(self) -> str:
        return self.puzzle.genre

    @property
    def printed(self) -> PrintedWords:
        """Its `words`, or else its `rules` as they stand."""
        return self.words or PrintedWords({"rules": self.rules})

    def codec(self, kind: type[C]) -> C | None:
        """Its codec of this kind, such as `codecs.Link`, if it has one."""
        return next((codec for codec in self._codecs if isinstance(codec, kind)), None)

    @cached_property
    def _codecs(self) -> Sequence[Codec]:
        return resolve_name(self.codecs) if isinstance(self.codecs, str) else self.codecs

    def rung(self, name: str) -> Rung:
        """The rung of this name, in any letter case, `search` included."""
        rungs = (*self.ladder, SEARCH, *self.off_ladder, *self.if_unique)
        return look_up(name, f"{self.name} rung", {rung.name: rung for rung in rungs})

    @cached_property
    def techniques(self) -> Mapping[Technique, Rung]:
        """Each technique, the easiest first, with the lowest rung that uses it."""
        found: dict[Technique, Rung] = {}
        for rung in self.rungs(assume_unique=True):
            for technique in rung.techniques or [rung.technique("")]:
                found.setdefault(technique, rung)
        return found

    def named(self, name: str) -> Rung | Technique:
        """The rung or else the technique of this name, however it is spelt."""
        if found := find(name, self._by_name):
            return found
        others = {other: each for each in self.techniques for other in (each.id, *each.aliases)}
        if found := find(name, others):
            return found
        raise not_one_of(name, f"{self.name} rung or technique", self._by_name)

    @cached_property
    def _by_name(self) -> Mapping[str, Rung | Technique]:
        rungs = (*self.rungs(assume_unique=True), *self.off_ladder)
        known: dict[str, Rung | Technique] = {rung.name: rung for rung in rungs}
        for technique in self.techniques:
            known.setdefault(technique.name, technique)
        return known

    def rung_of(self, named: Rung | Technique) -> Rung:
        """The rung itself, or the lowest that uses the technique."""
        return named if isinstance(named, Rung) else self.techniques[named]

    def refuse_if_unique(self, name: str) -> None:
        """Refuse the rung or technique of this name if it needs the board to be assumed unique."""
        if self.rung_of(named := self.named(name)) in self.if_unique:
            what = f"the rung {name}" if isinstance(named, Rung) else named.name
            cause = f"{what} holds only if the board is assumed to be unique"
            raise InputError(cause, tip="give --assume-unique")

    def rungs(
        self, up_to: str | None = None, without: Iterable[str] = (), *, assume_unique: bool = False
    ) -> tuple[Rung, ...]:
        """The ladder, ending with `search`, cut off after `up_to` and less the rungs left out.

        Either may name a technique. A rung stays for as long as any of its techniques does.
        """
        rungs = (*self.ladder, SEARCH)
        for rung, below in self.if_unique.items() if assume_unique else ():
            at = rungs.index(below) + 1
            rungs = (*rungs[:at], rung, *rungs[at:])
        if up_to is not None:
            if not assume_unique:
                self.refuse_if_unique(up_to)
            if (top := self.rung_of(self.named(up_to))) not in rungs:
                raise not_one_of(up_to, f"{self.name} rung", (rung.name for rung in rungs))
            rungs = rungs[: rungs.index(top) + 1]
        if not (left_out := set(map(self.named, without))):
            return rungs
        kept = (rung for rung in rungs if rung not in left_out)
        return tuple(rung for rung in kept if not left_out.issuperset(rung.techniques or [rung]))

    def techniques_left_out(self, up_to: str | None, without: Iterable[str]) -> set[Technique]:
        """Those that are named in `without`, or come after the one that `up_to` names."""
        left_out = {each for each in map(self.named, without) if isinstance(each, Technique)}
        if up_to is not None and isinstance(last := self.named(up_to), Technique):
            in_order = list(self.techniques)
            left_out.update(in_order[in_order.index(last) + 1 :])
        return left_out


_loaded: dict[str, Genre] = {}


@cache
def _installed() -> Mapping[str, EntryPoint]:
    return {point.name: point for point in sorted(entry_points(group=ENTRY_POINT), key=_is_ours)}


def _is_ours(point: EntryPoint | None) -> bool:
    return point is not None and point.module.startswith("cluesmith.")


def _names() -> list[str]:
    return sorted({*_installed(), *_loaded})


def register(genre: Genre) -> Genre:
    """Make a genre known to this process only, as in a notebook. Packages use the entry point."""
    _loaded[genre.name] = genre
    return genre


def each_genre(likely: str = "") -> Iterator[Genre]:
    """Every genre, loaded only when it is reached, and first any that `likely` names.

    Ours come before the others, so that installing a plug-in does not change how a text is read.
    """
    order = sorted(_names(), key=lambda n: (not _is_ours(_installed().get(n)), n not in likely))
    return map(find_genre, order)


def genres() -> tuple[Genre, ...]:
    """Every genre that is installed, by name."""
    return tuple(map(find_genre, _names()))


def find_genre(name: object) -> Genre:
    """The genre with this name or alias, in any letter case."""
    if name is None:
        raise InputError("the genre is not named")
    if isinstance(name, str):
        if name not in _loaded and name in _installed():
            _loaded[name] = _installed()[name].load()
        if name in _loaded:
            return _loaded[name]
        for genre in genres():
            if normalised(name) in map(normalised, (genre.name, *genre.aliases)):
                return genre
    raise not_one_of(name, "genre", (genre.name for genre in genres()))


def genre_of(puzzle: Puzzle) -> Genre:
    return _loaded.get(puzzle.genre) or find_genre(puzzle.genre)

"""A genre: everything that the rest of cluesmith knows about one kind of puzzle."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar, cast

from cluesmith.engine.board.certificate import Certificate
from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.board.values import Candidates
from cluesmith.engine.budget import Budget
from cluesmith.engine.rules.law import Law
from cluesmith.engine.rules.rungs import SEARCH, Rule, Rung
from cluesmith.engine.words import PrintedWords
from cluesmith.errors import GenreFault, InputError, not_one_of
from cluesmith.frozen import frozen
from cluesmith.grid import Cell, Place

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from cluesmith.engine.codecs import Codec
    from cluesmith.engine.sampler import Sampler

ENTRY_POINT = "cluesmith.genres"

C = TypeVar("C", bound="Codec")
# These have entry points like any other, but finding those takes a tenth of a command's start-up.
_BUILT_IN = ("kojun", "snail", "stitches", "sudoku")


@frozen
class Broken:
    """A law that an answer breaks, and where."""

    law: str
    cells: tuple[str, ...]
    text: str

    @classmethod
    def at(cls, law: str, cells: Iterable[Cell], text: str) -> "Broken":
        return cls(law, tuple(map(str, cells)), text)


def _written_values(board: Puzzle) -> Candidates:
    """In each place that must be decided, the values that have a face of their own."""
    unknowns = board.unknowns()
    own = {
        values: tuple(value for value in values if board.face_of(value) == board.name_of(value))
        for values in set(unknowns.values())
    }
    return {place: own[unknowns[place]] for place in board.deciding()}


def _imported(name: str) -> Any:
    """What a name such as "package.module:CODECS" stands for."""
    module, _, attribute = name.partition(":")
    return getattr(import_module(module), attribute)


class _SamplerField:
    """Takes a sampler, its name or None, and gives the sampler or None."""

    def __set__(self, genre: "Genre", sampler: "Sampler | str | None") -> None:
        vars(genre)["sampler"] = sampler

    def __get__(self, genre: "Genre | None", owner: type) -> "Sampler | None":
        if genre is None:
            return None  # This is how a dataclass asks for the default.
        held = vars(genre)
        if isinstance(held["sampler"], str):
            held["sampler"] = _imported(held["sampler"])
        return cast("Sampler | None", held["sampler"])


@dataclass(frozen=True, kw_only=True, eq=False)
class Genre:
    """One kind of puzzle: its boards, its laws, and the ladder on which people solve it."""

    puzzle: type[Puzzle]
    rules: str  # For a player.
    ladder: tuple[Rung, ...]  # Cheapest first.
    # The rules that together say exactly what an answer is. Search runs on these.
    laws: tuple[Rule, ...]
    # The checker and the plain engine are written from the laws and share nothing with the ladder.
    check: Callable[[Any, Any], Iterable[Broken]]
    plain: Callable[[Any, Budget], Iterator[Answer]]
    # A name such as "package.module:SAMPLER" is imported only when the sampler is needed.
    sampler: _SamplerField = _SamplerField()
    # Quick proofs, where there are any: that a layout has no answer; that an answer has a rival.
    wall: Callable[[Any], Certificate | None] = lambda board: None
    rival: Callable[[Any, Any], Certificate | None] = lambda board, answer: None
    aids: tuple[Rule, ...] = ()  # Rules that follow from the laws and pay their way in a search.
    # The laws one at a time, for `count --without`, where `laws` merge them or lean on each other.
    separate_laws: tuple[Law, ...] = ()
    off_ladder: tuple[Rung, ...] = ()  # Rungs kept for study.
    # The values that a player writes in each place to fill the board. All others are notes.
    entries: Callable[[Any], Candidates] = _written_values
    # The cells that a cell sees: those that cannot hold the same digit.
    peers: Callable[[Any, Any], Iterable[Place]] = lambda board, cell: ()
    # Rungs that hold only if the board has one answer, each with the rung that it comes after.
    if_unique: Mapping[Rung, Rung] = field(default_factory=dict)
    display_name: str = ""  # As people write it: "Star Battle". By default, its name, capitalised.
    aliases: tuple[str, ...] = ()
    words: PrintedWords | None = None  # For books and links, where `rules` alone will not do.
    one_layout: bool = False  # Whether all its boards have the same unknowns and constraints.
    # If only some have: what those share. Such boards may differ in nothing but their givens.
    layout_of: Callable[[Any], object] | None = None
    # How it stands in other people's formats. A name such as "package.module:CODECS" is imported
    # only when a text needs it.
    codecs: "Sequence[Codec] | str" = ()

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
        return replace(self, ladder=(), laws=tuple(rules), aids=(), check=check, one_layout=False)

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
    def _codecs(self) -> Sequence["Codec"]:
        return _imported(self.codecs) if isinstance(self.codecs, str) else self.codecs

    def rung(self, name: str) -> Rung:
        """The rung of this name, in any letter case, `search` included."""
        return self._named(name, (*self.ladder, SEARCH, *self.off_ladder, *self.if_unique))

    def _named(self, name: str, rungs: Iterable[Rung]) -> Rung:
        known = {rung.name: rung for rung in rungs}
        if name in known:
            return known[name]
        for rung in known.values():
            if rung.name.lower() == str(name).lower():
                return rung
        raise not_one_of(name, f"{self.name} rung", known)

    def refuse_if_unique(self, name: str) -> None:
        """Refuse the rung of this name if it needs the board to be assumed unique."""
        if any(rung.name.lower() == str(name).lower() for rung in self.if_unique):
            raise InputError(f"the rung {name} holds only if the board is assumed to be unique")

    def rungs(
        self, up_to: str | None = None, without: Iterable[str] = (), *, assume_unique: bool = False
    ) -> tuple[Rung, ...]:
        """The ladder, ending with `search`, cut off after `up_to` and less the rungs left out."""
        rungs = (*self.ladder, SEARCH)
        for rung, below in self.if_unique.items() if assume_unique else ():
            at = rungs.index(below) + 1
            rungs = (*rungs[:at], rung, *rungs[at:])
        if up_to is not None:
            if not assume_unique:
                self.refuse_if_unique(up_to)
            rungs = rungs[: rungs.index(self._named(up_to, rungs)) + 1]
        left_out = [self.rung(name) for name in without]
        return tuple(rung for rung in rungs if rung not in left_out)


_loaded: dict[str, Genre] = {}


@cache
def _installed() -> Mapping[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=ENTRY_POINT)}


def register(genre: Genre) -> Genre:
    """Make a genre known to this process only, as in a notebook. Packages use the entry point."""
    _loaded[genre.name] = genre
    return genre


def each_genre(likely: str = "", needless: Collection[str] = ()) -> Iterator[Genre]:
    """Every genre, loaded only when it is reached: ours, and first any that `likely` names.

    Ours that are `needless` are left out, unless they are at hand: `register` may have changed one.
    """
    ours = [name for name in _BUILT_IN if name in _loaded or name not in needless]
    yield from map(find_genre, sorted(ours, key=lambda name: name not in likely))
    yield from map(find_genre, sorted({*_installed(), *_loaded} - {*_BUILT_IN}))


def genres() -> tuple[Genre, ...]:
    """Every genre that is installed, by name."""
    return tuple(find_genre(name) for name in sorted({*_BUILT_IN, *_installed(), *_loaded}))


def find_genre(name: object) -> Genre:
    """The genre with this name or alias, in any letter case."""
    if name is None:
        raise InputError("the genre is not named")
    if isinstance(name, str):
        if name not in _loaded and name in _BUILT_IN:
            _loaded[name] = import_module(f"cluesmith.builtin.{name}").GENRE
        elif name not in _loaded and name in _installed():
            _loaded[name] = _installed()[name].load()
        if name in _loaded:
            return _loaded[name]
        for genre in genres():
            if _squeezed(name) in map(_squeezed, (genre.name, *genre.aliases)):
                return genre
    raise not_one_of(name, "genre", (genre.name for genre in genres()))


def genre_of(puzzle: Puzzle) -> Genre:
    return find_genre(puzzle.genre)


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()

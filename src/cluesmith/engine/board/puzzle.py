"""A board with its clues, as a user holds it."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain
from types import NoneType
from typing import Any, ClassVar, Self, TypeAlias

from cluesmith.drawing import Drawing, Pencil, Shape, Shown
from cluesmith.engine.board.coerce import as_lists, as_python, grid_around
from cluesmith.engine.board.fields import DigitGrid, GapList
from cluesmith.engine.board.kind import Kind
from cluesmith.engine.board.mirror import ALL_MIRRORS, Mirror, least_repr
from cluesmith.engine.board.values import Candidates, Values
from cluesmith.engine.board.variants import variant_in, variant_named
from cluesmith.engine.flat import BLANK, Digits, flattened
from cluesmith.errors import InputError, quoted
from cluesmith.grid import Grid, Place, Table, cell_names, cells_in

FORMAT = 1  # The version of the records that we write.

# Rows of numbers, or the names of gaps: whatever the genre's `answer_kind` reads.
Answer: TypeAlias = tuple[Any, ...]
Marks: TypeAlias = Mapping[str, tuple[str, ...]]

TEXTS = ("title", "author", "source", "grade")  # The fields of every puzzle that hold free text.
_BESIDE_THE_BOARD = frozenset({"id", *TEXTS, "extra"})  # Changing them leaves the rest well formed.

_freeze = object.__setattr__


@dataclass(frozen=True, kw_only=True)
class Puzzle(ABC):
    """A genre subclasses this, declares its fields by kind, and says what its unknowns are.

    The defaults suit a genre that writes one digit in each cell. A puzzle is checked when it is
    made, so one that exists is well formed.
    """

    genre: ClassVar[str]
    answer_kind: ClassVar[Kind[Any]] = DigitGrid()
    mirrors: ClassVar[Sequence[Mirror]] = ALL_MIRRORS  # Those that keep the laws.
    # Keys of the text format that list places, and the value that each marks them with.
    mark_lists: ClassVar[Mapping[str, str]] = {}

    id: str | int | None = None
    title: str | None = None
    author: str | None = None
    source: str | None = None
    grade: str | None = None
    answer: Answer | None = None
    marks: Marks = field(default_factory=dict, hash=False)
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)
    # Whether a `variant` is to be taken under the plain rules. No file keeps this.
    lenient: bool = field(default=False, repr=False, compare=False)
    grid: Grid = field(init=False, repr=False, compare=False)

    # What a genre says.

    @abstractmethod
    def unknowns(self) -> Candidates:
        """Every cell, gap or corner to be decided, with its values before any clue is read."""

    def given(self) -> Candidates:
        """The values that the clues in cells allow. Such a clue has the name of its cell."""
        return self._given_digits.copy()

    @property
    def usual_regions(self) -> Table[int] | None:
        """The regions that the genre gives this board. A record with others is a variant."""
        return None

    def validate(self) -> None:  # noqa: B027 (optional)
        """Raise `InputError` if fields that are each well formed do not fit together."""

    @abstractmethod
    def shapes(self, shown: Shown) -> Iterable[Shape]:
        """The board, its clues, and these values of the solver's."""

    def name_of(self, value: int) -> str:
        """What a value is called."""
        return str(value)

    def face_of(self, value: int) -> str:
        """What a player writes for a value. Values that differ only on paper share a face."""
        return self.name_of(value)

    def describe(self, place: Place, value: int) -> str:
        """The words that finish the sentence "r1c1 is ..."."""
        return self.name_of(value)

    def narrowed(self, place: Place, before: Values, after: Values) -> object | None:
        """A clause for a place's loss of candidates, where `describe` would not tell it.

        Only a genre whose values share a face needs this.
        """
        return None

    def answer_from(self, values: Mapping[Any, int]) -> Answer:
        """The answer in which each unknown has this value.

        By default it is rows of values or, if the `answer_kind` is a `GapList`, the gaps with a 1.
        """
        if isinstance(self.answer_kind, GapList):
            return tuple(str(edge) for edge in self.grid.edges if values.get(edge))
        return self.grid.table(values)

    def values_in(self, answer: Answer) -> Mapping[Place, int]:
        """The value that an answer gives each unknown: the reverse of `answer_from`."""
        if isinstance(self.answer_kind, GapList):
            return dict.fromkeys(self.unknowns(), 0) | {self.grid.place(name): 1 for name in answer}
        return {cell: n for cell, n in self.grid.each(answer) if n is not None}

    def clues_for(self, answer: Answer) -> dict[str, Any]:
        """Every clue that a board with this answer could show, by name."""
        return dict(zip(cell_names(self.grid), chain.from_iterable(answer), strict=True))

    def deciding(self) -> Iterable[Place]:
        """The places that must each show one face for the board to be finished.

        By default all the unknowns. Leave out those that follow from the rest, as the holes of a
        Stitches follow from its stitches, and an explanation ends without deciding them.
        """
        return self.unknowns()

    # What follows from it.

    def __post_init__(self) -> None:
        self._read_own_fields()
        self.validate()
        self._check_givens()
        self._read_texts()
        name = "answer"
        try:
            if self.answer is not None:
                _freeze(self, name, self.answer_kind.read(self.answer, self.grid))
            name = "marks"
            _freeze(self, name, self._read_marks(self.marks))
        except InputError as error:
            error.field = error.field or name
            raise

    def _read_own_fields(self) -> None:
        kinds = self.kinds().items()
        for name, kind in kinds:
            if kind.is_grid and (shaped := getattr(self, name)) is not None:
                break
        else:
            first = next(name for name, kind in kinds if kind.is_grid)
            raise InputError("this field is missing", field=first)
        try:
            _freeze(self, "grid", grid := grid_around(shaped))
            for name, kind in kinds:
                _freeze(self, name, kind.read(raw := getattr(self, name), grid))
                if type(raw) is Digits and self.givens_fields() == (name,):
                    _freeze(self, "flat_givens", bytes(raw.flat))
        except InputError as error:
            error.field = error.field or name
            raise

    def _read_texts(self) -> None:
        for name in ("id", *TEXTS):
            if (value := getattr(self, name)) is not None and type(value) is not str:
                if name != "id" or type(value := as_python(value)) not in (str, int, NoneType):
                    raise InputError(f"expected text, not {quoted(value)}", field=name)
                _freeze(self, name, value)

    def __getstate__(self) -> dict[str, Any]:
        """What is derived from the fields is left out of pickles and copies."""
        return {name: getattr(self, name) for name in _names_of_fields(type(self))}

    @cached_property
    def variant(self) -> str | None:
        """What shows that the board has rules beyond its genre's, such as "cages"; else None."""
        return self._find_variant()

    def _find_variant(self) -> str | None:
        if self.extra:
            own = " ".join([self.genre, *self.kinds()])
            if found := variant_in(self.extra, own, self.usual_regions):
                return found
        return variant_named(self.title, self.genre, is_title=True) if self.title else None

    def require_plain_rules(self) -> Self:
        """The puzzle itself. Raises `InputError` if it is a variant that is not `lenient`."""
        # Not `self.variant`, which a genre may have taken as the name of a field.
        if (self.extra or self.title) and not self.lenient and (variant := self._find_variant()):
            cause = f"this board is a variant ({quoted(variant)}), whose rules we lack"
            raise InputError(cause, tip="--lenient takes it under the plain rules")
        return self

    @cached_property
    def _given_digits(self) -> dict[Place, Values]:
        grids = (getattr(self, name) for name in self.givens_fields())
        return {c: (n,) for rows in grids for c, n in self.grid.each(rows) if n is not None}

    @cached_property
    def flat_givens(self) -> bytes:
        """The digits that are given in cells, as `engine.flat` keeps them."""
        for name in self.givens_fields():
            return flattened(getattr(self, name))
        return bytes([BLANK]) * len(self.grid.cells)

    def _check_givens(self) -> None:
        unknowns = self.unknowns() if (given := self.given()) else {}
        for place, allowed in given.items():
            if (value := allowed[0]) not in (values := unknowns[place]):
                digits = f"{self.name_of(values[0])} to {self.name_of(values[-1])}"
                fault = f"{place} is given as {quoted(value)}, but the digits there are {digits}"
                raise InputError(fault, field="givens", row=cells_in([place])[0].row)

    @classmethod
    @cache
    def kinds(cls) -> Mapping[str, Kind[Any]]:
        """The genre's own fields."""
        return {f.name: f.metadata["kind"] for f in dataclasses.fields(cls) if "kind" in f.metadata}

    @classmethod
    @cache
    def givens_fields(cls) -> tuple[str, ...]:
        """Those of its fields that hold digits given in cells."""
        return tuple(name for name, kind in cls.kinds().items() if type(kind) is DigitGrid)

    @classmethod
    @cache
    def occasional_fields(cls) -> tuple[str, ...]:
        """Those of its fields that boards of some sizes may lack."""
        return tuple(n for n, kind in cls.kinds().items() if type(kind).is_for is not Kind.is_for)

    @classmethod
    def fields_lacked(cls, grid: Grid) -> frozenset[str]:
        """Those of its fields that boards on a grid lack.

        Args:
            grid: The grid.
        """
        return frozenset(n for n in cls.occasional_fields() if not cls.kinds()[n].is_for(grid))

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        """The puzzle that a JSON object holds.

        Args:
            record: The object, as `to_record` gives it. Fields that we do not know go into `extra`.
        """
        version = record.get("format", FORMAT)
        if type(version) is not int or not 1 <= version <= FORMAT:
            fault = f"this cluesmith reads format {FORMAT}, not format {quoted(version)}"
            raise InputError(fault, field="format")
        known = {"id", *TEXTS, "answer", "marks", *cls.kinds()}
        if not record.keys().isdisjoint(cls.occasional_fields()):
            rows = (record.get(name) for name, kind in cls.kinds().items() if kind.is_grid)
            with suppress(InputError):  # The grid's fault is told below.
                known -= cls.fields_lacked(grid_around(next(rows)))
        extra = {k: v for k, v in record.items() if k not in known and k not in ("genre", "format")}
        fields = {k: v for k, v in record.items() if k in known and v is not None}
        return cls(**fields, extra=extra)

    def to_record(self) -> dict[str, Any]:
        """The puzzle as a JSON object."""
        record = {"format": FORMAT, "genre": self.genre, "id": self.id}
        record |= {name: getattr(self, name) for name in TEXTS}
        record |= {n: kind.write(getattr(self, n), self.grid) for n, kind in self.kinds().items()}
        record["answer"] = as_lists(self.answer)
        record["marks"] = {name: list(values) for name, values in self.marks.items()} or None
        record = {name: value for name, value in record.items() if value is not None}
        return record | {name: v for name, v in self.extra.items() if name not in record}

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed. It is checked again.

        Args:
            **changes: The new value of each field, as in `title="Monday"`.
        """
        checks_more = type(self).__post_init__ is not Puzzle.__post_init__
        if checks_more or not _BESIDE_THE_BOARD.issuperset(changes):
            kept = {name: getattr(self, name) for name in _names_of_fields(type(self), init=True)}
            return type(self)(**kept | changes)
        other = object.__new__(type(self))
        for name, value in (self.__getstate__() | {"marks": dict(self.marks)} | changes).items():
            _freeze(other, name, value)
        other.validate()
        other._read_texts()
        return other

    def clues(self) -> dict[str, Any]:
        """The clues, by name: r3c4, row3, col4."""
        fields = (kind.clues(getattr(self, name), self.grid) for name, kind in self.kinds().items())
        return dict(chain.from_iterable(fields))

    def with_clues(self, clues: Mapping[str, Any], **changes: Any) -> Self:
        """The same layout with these clues and no others.

        Args:
            clues: The value of each clue, by name, as `clues()` gives them.
            **changes: Other fields to change, as for `replace`.
        """
        kinds = self.kinds().items()
        fields = {n: kind.with_clues(getattr(self, n), self.grid, clues) for n, kind in kinds}
        return self.replace(**fields, **changes)

    def without(self, clues: Collection[str], **changes: Any) -> Self:
        """A copy without these clues.

        Args:
            clues: Their names, such as `["r3c4", "row3"]`.
            **changes: Other fields to change, as for `replace`.
        """
        clues = {clues} if isinstance(clues, str) else clues  # r1c1 is not in r1c12.
        return self.with_clues({n: v for n, v in self.clues().items() if n not in clues}, **changes)

    def images(self) -> Iterator[Self]:
        """The board and its clues in each mirror that keeps its laws."""
        return (type(self)(**fields) for fields in self._mirrored(self.mirrors))

    def mirrored(self, mirror: Mirror) -> Self:
        """The board, its clues and its marks in a mirror.

        Args:
            mirror: One of its `mirrors`.
        """
        [fields] = self._mirrored([mirror])
        moved = (mirror.place(self.grid.place(name), self.grid) for name in self.marks)
        return type(self)(
            **fields, marks=dict(zip(map(str, moved), self.marks.values(), strict=True))
        )

    def fingerprint(self) -> str:
        """A name that hashes the board and its clues. Mirror images have the same."""
        from hashlib import sha256  # noqa: PLC0415 (OpenSSL would add 2% to every start-up)

        plainest = least_repr(list(self._mirrored(self.mirrors)))
        return f"{self.genre}-{sha256(plainest.encode()).hexdigest()[:12]}"

    def _mirrored(self, mirrors: Iterable[Mirror]) -> Iterator[dict[str, Any]]:
        kinds, partner = self.kinds(), _trading_fields(type(self))
        for mirror in mirrors:
            fields = {}
            for name in kinds:
                source = partner.get(name, name) if mirror.transposed else name
                moved = kinds[source].mirrored(getattr(self, source), self.grid, mirror)
                if moved is not None:
                    fields[name] = moved
            yield fields

    @cached_property
    def alphabet(self) -> Mapping[str, Values]:
        """Each name or face that a mark may use on this board, with the values that it allows."""
        values = sorted(set().union(*self.unknowns().values()))
        faces = {self.face_of(value) for value in values}
        alphabet = {face: tuple(v for v in values if self.face_of(v) == face) for face in faces}
        return dict(sorted(alphabet.items(), key=lambda item: item[1])) | {
            self.name_of(value): (value,) for value in values
        }

    def marked(self) -> dict[Place, Values]:
        """The values that the solver's marks still allow, in the places that have marks."""
        return {
            self.grid.place(name): tuple(v for word in words for v in self.alphabet[word])
            for name, words in self.marks.items()
        }

    def place(self, name: str, value: str | int) -> Self:
        """A copy in whose marks this cell or gap holds this value.

        Args:
            name: A cell such as `r3c4`, or a gap such as `r3c4-r3c5`.
            value: A digit, or a value's name, such as `yes` or `no`.
        """
        [(name, words)] = self._read_marks({name: [value]}).items()
        # The marks stay in the order of their writing, so that a hint can stay near the last.
        others = {other: held for other, held in self.marks.items() if other != name}
        return self.replace(marks={**others, name: words})

    def strike(self, name: str, value: str | int) -> Self:
        """A copy in whose marks this cell or gap has lost this value.

        Args:
            name: A cell such as `r3c4`, or a gap such as `r3c4-r3c5`.
            value: A digit, or a value's name, such as `yes` or `no`.
        """
        [(name, [word])] = self._read_marks({name: [value]}).items()
        place = self.grid.place(name)
        allowed = self.marked().get(place, self.unknowns()[place])
        left = [self.name_of(value) for value in allowed if value not in self.alphabet[word]]
        return self.replace(marks={**self.marks, name: left})

    def _read_marks(self, raw: object) -> Marks:
        if type(raw) is not dict and not isinstance(raw, Mapping):
            raise InputError(f'expected an object such as {{"r1c1": ["3"]}}, not {quoted(raw)}')
        if not raw:
            return {}
        unknowns, marks = self.unknowns(), {}
        for name, values in raw.items():
            place = self.grid.place(name)
            if place not in unknowns:
                raise InputError(f"there is nothing to decide at {place}")
            if str(place) in marks:
                raise InputError(f"{place} is marked twice")
            if not isinstance(values, list | tuple):
                raise InputError(f"{place} needs a list of values, not {quoted(values)}")
            words = [quoted(value) if type(value) is int else value for value in as_python(values)]
            for word in words:
                if not isinstance(word, str) or word not in self.alphabet:
                    known = " ".join(self.alphabet)
                    raise InputError(
                        f"{place} is marked {quoted(word)}, but the values are {known}"
                    )
            marks[str(place)] = tuple(dict.fromkeys(words))
        return marks

    def drawing(
        self,
        shown: Mapping[str, Sequence[str]] | None = None,
        *,
        answer: Answer | None = None,
        annotated: bool = False,
        overlay: Iterable[Shape] = (),
    ) -> Drawing:
        """A picture of the board: with an answer, with these candidates, or else with its marks.

        Args:
            shown: The names of the values to show, by cell or gap. `{}` gives the bare board.
            answer: An answer to show in their place.
            annotated: Whether to add coordinates, and the labels that explanations refer to.
            overlay: More shapes to draw on top, such as `Highlight`s.
        """
        if answer is not None:
            values = self.values_in(answer).items()
            shapes = self.shapes({place: (self.face_of(value),) for place, value in values})
        else:
            named = self.faces(self.marks) if shown is None else shown
            draw = self._shapes_of_marks if shown is None else self.shapes
            shapes = draw({self.grid.place(n): tuple(v) for n, v in named.items()})
        slotted = (
            Pencil(s.cell, s.values, self._slots.get(s.cell, ())) if isinstance(s, Pencil) else s
            for s in shapes
        )
        title, author = self.title or "", self.author or ""
        return Drawing(self.grid, (*slotted, *overlay), annotated, title, author)

    def faces(self, marks: Marks) -> Marks:
        """These candidates as a player writes them: each face once."""
        if not (face := self._shared_faces):
            return marks
        return {
            n: tuple(dict.fromkeys(face.get(w, w) for w in words)) for n, words in marks.items()
        }

    @cached_property
    def _shared_faces(self) -> Mapping[str, str]:
        faces = {word: self.face_of(values[0]) for word, values in self.alphabet.items()}
        return {word: face for word, face in faces.items() if word != face}

    def _shapes_of_marks(self, marks: Shown) -> Iterable[Shape]:
        """The board with every one of a solver's marks.

        A genre may leave the crosses off a board that is full. So a full one also gets the shapes
        that it has without its first mark, and those that it has without its last.
        """
        places = sorted(set(self.deciding()) - self.given().keys(), key=str) if marks else []
        if not places or any(place not in marks for place in places):
            return self.shapes(marks)
        shapes, bare = dict.fromkeys(self.shapes(marks)), set(self.shapes({}))
        for left_out in (places[0], places[-1]):
            unfinished = {place: words for place, words in marks.items() if place != left_out}
            shapes |= dict.fromkeys(s for s in self.shapes(unfinished) if s not in bare)
        return shapes

    @cached_property
    def _slots(self) -> Mapping[Place, tuple[str, ...]]:
        return {p: tuple(map(self.name_of, values)) for p, values in self.unknowns().items()}

    def _repr_svg_(self) -> str:
        return self.drawing().svg()


@cache
def _names_of_fields(kind: type[Puzzle], *, init: bool = False) -> list[str]:
    """All of them, or with `init` those that are arguments."""
    return [each.name for each in dataclasses.fields(kind) if each.init or not init]


@cache
def _trading_fields(kind: type[Puzzle]) -> Mapping[str, str]:
    """Those that change places when rows are traded for columns."""
    kinds = kind.kinds()
    return {a: b for a in kinds for b in kinds if kinds[a].trades_with(kinds[b])}

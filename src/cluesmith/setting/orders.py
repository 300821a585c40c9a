"""A request for boards, broken into orders: one genre, one size and one grade each."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from cluesmith.engine.genre import Genre, find_genre
from cluesmith.engine.rules.rungs import LABELS, Rung
from cluesmith.engine.sampler import Sampler
from cluesmith.errors import InputError, Unmet, not_one_of, quoted
from cluesmith.grid import grid_of

Size: TypeAlias = int | str | tuple[int, int]


@dataclass(frozen=True)
class Order:
    genre: str
    size: tuple[int, int]
    grade: str | None  # A rung, a label, or None for whatever comes.
    dials: Mapping[str, Any]

    def __str__(self) -> str:
        grade = f" of grade {self.grade}" if self.grade else ""
        return f"{self.genre} {grid_of(*self.size)}{grade}"

    def to_record(self) -> dict[str, Any]:
        return {"size": list(self.size), "grade": self.grade, **self.dials}

    @property
    def sampler(self) -> Sampler:
        return _sampler(find_genre(self.genre))

    def grades(self) -> Sequence[Rung]:
        """The grades that would do, cheapest first."""
        offered = self.sampler.grades
        wanted = [rung for rung in offered if self.grade in (None, rung.name, rung.label)]
        if not wanted:
            names = ", ".join(rung.name for rung in offered)
            raise Unmet(f"the generator does not offer that grade; it offers {names}")
        # What the very first rung finishes is mostly given, so it comes only when asked for.
        return [r for r in wanted if r is not find_genre(self.genre).ladder[0]] or wanted


def orders_for(
    genres: str | Iterable[str],
    sizes: Size | Iterable[Size] | None,
    grades: str | Iterable[str] | None,
    dials: Mapping[str, object],
) -> list[Order]:
    """Every mix of these, in the order in which they take turns.

    A grade or a dial goes to the genres that have it, and must suit at least one.
    """
    chosen = list(dict.fromkeys(map(find_genre, _items(genres))))
    if not chosen:
        raise InputError("name a genre")
    is_pair = isinstance(sizes, tuple) and len(sizes) == 2 and all(type(n) is int for n in sizes)
    shapes = list(dict.fromkeys(map(_size, [sizes] if is_pair else _items(sizes))))
    asked = list(dict.fromkeys(str(grade).lower() for grade in _items(grades)))
    known = {genre: [*(rung.name for rung in genre.rungs()), *LABELS] for genre in chosen}
    _must_suit_one(asked, "grade", known.values())
    _must_suit_one(dials, "dial", ([d.name for d in _sampler(genre).dials] for genre in chosen))
    orders = []
    for genre in chosen:
        sampler = _sampler(genre)
        own: list[str | None] = [grade for grade in asked if grade in known[genre]]
        if asked and not own:
            raise not_one_of(asked[0], f"{genre.name} grade", known[genre])
        values = {dial.name: dial.read(dials.get(dial.name)) for dial in sampler.dials}
        orders += [
            Order(genre.name, size, grade, values)
            for size in shapes or [sampler.size]
            for grade in own or [None]
        ]
    return _taking_turns(orders)


def _sampler(genre: Genre) -> Sampler:
    if genre.sampler is None:
        raise InputError(f"{genre.name} has no generator")
    return genre.sampler


def _items(value: Any) -> list[Any]:
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return list(value) if isinstance(value, Iterable) else [] if value is None else [value]


def _size(size: Any) -> tuple[int, int]:
    text = "x".join(map(quoted, size)) if isinstance(size, tuple | list) else size
    match = re.fullmatch(r"(\d{1,9})(?:\s*[x×X]\s*(\d{1,9}))?", str(text).strip(), re.A)
    if not match:
        raise InputError(f"a size is rows by columns, as in 8x10, not {quoted(size)}")
    return grid_of(int(match[1]), int(match[2] or match[1])).size


def _must_suit_one(names: Iterable[str], kind: str, lists: Iterable[Sequence[str]]) -> None:
    known = dict.fromkeys(name for each in lists for name in each)
    for name in names:
        if name not in known:
            raise not_one_of(name, kind, known or ["none"])


def _taking_turns(orders: list[Order]) -> list[Order]:
    """Ordered so that however few are taken, each genre, size and grade has about its share."""
    served: Counter[object] = Counter()
    turns = []
    while orders:
        order = min(orders, key=lambda o: served[o.genre] + served[o.size] + served[o.grade])
        orders.remove(order)
        served.update([order.genre, order.size, order.grade])
        turns.append(order)
    return turns

"""The kinds of dial that only studies have, and the reading of a user's settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cluesmith.engine.dials import Dial, Span
from cluesmith.errors import InputError, not_one_of, quoted
from cluesmith.grid import Grid, grid_of
from cluesmith.names import normalised


@dataclass(frozen=True)
class Size(Dial):
    """Rows by columns, written 8x10, or 8 for a square."""

    least: int
    most: int
    square: bool = False

    @property
    def takes(self) -> str:
        shape = "a side" if self.square else "a side or ROWSxCOLUMNS,"
        return f"{shape} from {self.least} to {self.most}"

    def read(self, raw: object) -> Any:
        return super().read("x".join(map(quoted, raw)) if isinstance(raw, tuple | list) else raw)

    def _convert(self, text: str) -> str | None:
        sides = [side.strip() for side in text.replace("×", "x").split("x")]
        allowed = set(map(str, range(self.least, self.most + 1)))
        if len(sides) > 2 or not allowed.issuperset(sides):
            return None
        if self.square and sides[0] != sides[-1]:
            return None
        return f"{sides[0]}x{sides[-1]}"


def grid_named(size: str) -> Grid:
    """The grid of a `Size` dial's value."""
    return grid_of(*map(int, size.split("x")))


@dataclass(frozen=True)
class Setting:
    """A dial of a study. With `several` it takes a list, and each value gets its rows."""

    dial: Dial
    several: bool = False

    def __str__(self) -> str:
        more = ", or a comma list" if self.several else ""
        usual = f"; {self.dial.default} by default" if self.dial.default else ""
        return f"{self.dial.help} Takes {self.dial.takes}{more}{usual}."

    def read(self, raw: object) -> Any:
        """Check a value from Python or from the command line. None is the default."""
        if raw is None:
            raw = self.dial.default
        if not self.several:
            return self.dial.read(raw)
        values: list[Any] = []
        for value in map(self.dial.read, self._items(raw)):
            if value not in values:
                values.append(value)
        if not values:
            raise InputError(f"expected {self.dial.takes}, not nothing", field=self.dial.name)
        return values

    def is_changed(self, chosen: Mapping[str, Any]) -> bool:
        return bool(chosen[self.dial.name] != self.read(None))

    def spelt(self, chosen: Mapping[str, Any]) -> str:
        """Its value among those chosen, as `--set` takes it."""
        values = chosen[self.dial.name] if self.several else [chosen[self.dial.name]]
        if isinstance(self.dial, Span):
            values = [f"{least}-{most}" for least, most in values]
        return f"{self.dial.name}={','.join(map(str, values))}"

    def _items(self, raw: object) -> Sequence[object]:
        if isinstance(raw, str):
            return raw.split(",")
        # As in `generate`, the tuple (8, 10) is one size and the list [8, 10] is two.
        if isinstance(raw, tuple) and len(raw) == 2 and isinstance(self.dial, Size | Span):
            return [raw] if all(isinstance(each, int) for each in raw) else raw
        return raw if isinstance(raw, list | tuple | range) else [raw]


def read_settings(
    study: str, settings: Sequence[Setting], given: Mapping[str, object]
) -> dict[str, Any]:
    """The value of each of a study's settings: the one given, or else its default."""
    named = {_stem(setting.dial.name): setting for setting in settings}
    raw: dict[Setting, object] = {}
    for key, value in given.items():
        if not settings:
            raise InputError(f"the study {study} has no settings, so no {quoted(key)}")
        if _stem(key) not in named:
            raise not_one_of(key, f"{study} setting", [each.dial.name for each in settings])
        if named[_stem(key)] in raw:
            raise InputError(f"{quoted(key)} is set twice")
        raw[named[_stem(key)]] = value
    return {setting.dial.name: setting.read(raw.get(setting)) for setting in settings}


def _stem(key: str) -> str:
    """So that `size` serves for `sizes`."""
    return normalised(key).removesuffix("s")

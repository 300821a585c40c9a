"""What a genre is written in. The names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from cluesmith.engine.board.certificate import Certificate
from cluesmith.engine.board.coerce import Tokens, number_in, read_numbers
from cluesmith.engine.board.editors import Brush, Editor, Keypad, clue_keypad
from cluesmith.engine.board.fields import DigitGrid, GapList, Margins, Number, RegionGrid, Signs
from cluesmith.engine.board.kind import Kind, declare
from cluesmith.engine.board.mirror import Mirror
from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.board.regions import Region, regions_of
from cluesmith.engine.board.values import Candidates, Literal, Values
from cluesmith.engine.budget import Budget
from cluesmith.engine.genre import Broken, Genre, find_genre, register
from cluesmith.engine.phrases import are, counted, either, listed, sentence
from cluesmith.engine.rules.chain_words import ChainWords, chain
from cluesmith.engine.rules.chains import StrongLink, Touch
from cluesmith.engine.rules.constraints import (
    AllExactly,
    AllRelated,
    Automaton,
    BandSums,
    BaseAndCover,
    Constraint,
    Constraints,
    Exactly,
    Family,
    Matching,
    Pairs,
    Related,
    Support,
    Transitions,
    WeightedSum,
)
from cluesmith.engine.rules.counts import AtLeast, AtMost, CountWords
from cluesmith.engine.rules.houses import DigitIn, OnceEach, naked_single
from cluesmith.engine.rules.law import Law
from cluesmith.engine.rules.rungs import SEARCH, Rung, probe, rule, split, technique
from cluesmith.engine.rules.wording import (
    About,
    Deduction,
    Finding,
    Note,
    Routine,
    effects,
    literals_in,
)
from cluesmith.engine.solver.plain import depth_first
from cluesmith.engine.solver.position import Position
from cluesmith.engine.words import PrintedWords
from cluesmith.errors import InputError, Unmet, quoted
from cluesmith.grid import Cell, Corner, Gap, Grid, Line, Place, Table, grid_of

if TYPE_CHECKING:
    from cluesmith.engine import arithmetic, codecs, dials
    from cluesmith.engine.board.numbers import NumberGrid
    from cluesmith.engine.rules.connectivity import Connected, ConnectedWords, Loop
    from cluesmith.engine.sampler import Attempt, Sampler
else:
    # Few runs need these, and start-up counts, so each is imported on first use.
    _MODULES = ("arithmetic", "codecs", "dials")
    _HOMES = {
        "NumberGrid": "board.numbers",
        **dict.fromkeys(["Connected", "ConnectedWords", "Loop"], "rules.connectivity"),
        **dict.fromkeys(["Attempt", "Sampler"], "sampler"),
    }

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return import_module(f"{__name__}.{name}")
        if name in _HOMES:
            return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "SEARCH",
    "About",
    "AllExactly",
    "AllRelated",
    "Answer",
    "AtLeast",
    "AtMost",
    "Attempt",
    "Automaton",
    "BandSums",
    "BaseAndCover",
    "Broken",
    "Brush",
    "Budget",
    "Candidates",
    "Cell",
    "Certificate",
    "ChainWords",
    "Connected",
    "ConnectedWords",
    "Constraint",
    "Constraints",
    "Corner",
    "CountWords",
    "Deduction",
    "DigitGrid",
    "DigitIn",
    "Editor",
    "Exactly",
    "Family",
    "Finding",
    "Gap",
    "GapList",
    "Genre",
    "Grid",
    "InputError",
    "Keypad",
    "Kind",
    "Law",
    "Line",
    "Literal",
    "Loop",
    "Margins",
    "Matching",
    "Mirror",
    "Note",
    "Number",
    "NumberGrid",
    "OnceEach",
    "Pairs",
    "Place",
    "Position",
    "PrintedWords",
    "Puzzle",
    "Region",
    "RegionGrid",
    "Related",
    "Routine",
    "Rung",
    "Sampler",
    "Signs",
    "StrongLink",
    "Support",
    "Table",
    "Tokens",
    "Touch",
    "Transitions",
    "Unmet",
    "Values",
    "WeightedSum",
    "are",
    "arithmetic",
    "chain",
    "clue_keypad",
    "codecs",
    "counted",
    "declare",
    "depth_first",
    "dials",
    "effects",
    "either",
    "find_genre",
    "grid_of",
    "listed",
    "literals_in",
    "naked_single",
    "number_in",
    "probe",
    "quoted",
    "read_numbers",
    "regions_of",
    "register",
    "rule",
    "sentence",
    "split",
    "technique",
]

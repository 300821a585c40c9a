"""What a genre is written in. The names in `__all__` are public."""

from cluesmith.engine.budget import Budget
from cluesmith.engine.constraints import (
    Automaton,
    BaseAndCover,
    Constraint,
    Exactly,
    Matching,
    Pairs,
    Related,
    Support,
    Transitions,
    WeightedSum,
)
from cluesmith.engine.fields import DigitGrid, GapList, Kind, Margins, Number, RegionGrid, declare
from cluesmith.engine.genre import Broken, Genre, find_genre, register
from cluesmith.engine.houses import once_each
from cluesmith.engine.phrases import are, counted, either, listed
from cluesmith.engine.plain import depth_first
from cluesmith.engine.position import Position
from cluesmith.engine.puzzle import Answer, Puzzle
from cluesmith.engine.regions import Region, regions_of
from cluesmith.engine.rungs import Rung, probe, rule, technique
from cluesmith.engine.values import Candidates
from cluesmith.engine.wording import About, Deduction, Finding, Note, Routine
from cluesmith.errors import InputError
from cluesmith.grid import Cell, Gap, Grid, Line, Place, Table

__all__ = [
    "About",
    "Answer",
    "Automaton",
    "BaseAndCover",
    "Broken",
    "Budget",
    "Candidates",
    "Cell",
    "Constraint",
    "Deduction",
    "DigitGrid",
    "Exactly",
    "Finding",
    "Gap",
    "GapList",
    "Genre",
    "Grid",
    "InputError",
    "Kind",
    "Line",
    "Margins",
    "Matching",
    "Note",
    "Number",
    "Pairs",
    "Place",
    "Position",
    "Puzzle",
    "Region",
    "RegionGrid",
    "Related",
    "Routine",
    "Rung",
    "Support",
    "Table",
    "Transitions",
    "WeightedSum",
    "are",
    "counted",
    "declare",
    "depth_first",
    "either",
    "find_genre",
    "listed",
    "once_each",
    "probe",
    "regions_of",
    "register",
    "rule",
    "technique",
]

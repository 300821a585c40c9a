"""What a genre is written in. The names in `__all__` are public."""

from cluesmith.engine import dials
from cluesmith.engine.budget import Budget
from cluesmith.engine.certificate import Certificate
from cluesmith.engine.constraints import (
    AllRelated,
    Automaton,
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
from cluesmith.engine.editors import Brush, Editor, Keypad, clue_keypad
from cluesmith.engine.fields import DigitGrid, GapList, Margins, Number, RegionGrid, Signs
from cluesmith.engine.genre import Broken, Genre, find_genre, register
from cluesmith.engine.houses import OnceEach
from cluesmith.engine.kind import Kind, declare
from cluesmith.engine.mirror import Mirror
from cluesmith.engine.phrases import are, counted, either, listed
from cluesmith.engine.plain import depth_first
from cluesmith.engine.position import Position
from cluesmith.engine.puzzle import Answer, Puzzle
from cluesmith.engine.raw import Tokens
from cluesmith.engine.regions import Region, regions_of
from cluesmith.engine.rungs import SEARCH, Rung, probe, rule, technique
from cluesmith.engine.sampler import Attempt, Sampler
from cluesmith.engine.values import Candidates, Literal, Values
from cluesmith.engine.wording import About, Deduction, Finding, Note, Routine, effects
from cluesmith.errors import InputError, Unmet
from cluesmith.grid import Cell, Gap, Grid, Line, Place, Table

__all__ = [
    "SEARCH",
    "About",
    "AllRelated",
    "Answer",
    "Attempt",
    "Automaton",
    "BaseAndCover",
    "Broken",
    "Brush",
    "Budget",
    "Candidates",
    "Cell",
    "Certificate",
    "Constraint",
    "Constraints",
    "Deduction",
    "DigitGrid",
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
    "Line",
    "Literal",
    "Margins",
    "Matching",
    "Mirror",
    "Note",
    "Number",
    "OnceEach",
    "Pairs",
    "Place",
    "Position",
    "Puzzle",
    "Region",
    "RegionGrid",
    "Related",
    "Routine",
    "Rung",
    "Sampler",
    "Signs",
    "Support",
    "Table",
    "Tokens",
    "Transitions",
    "Unmet",
    "Values",
    "WeightedSum",
    "are",
    "clue_keypad",
    "counted",
    "declare",
    "depth_first",
    "dials",
    "effects",
    "either",
    "find_genre",
    "listed",
    "probe",
    "regions_of",
    "register",
    "rule",
    "technique",
]

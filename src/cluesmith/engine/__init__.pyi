from . import arithmetic as arithmetic, codecs as codecs, dials as dials, flat as flat
from .attempt import Attempt as Attempt
from .board.certificate import Certificate as Certificate
from .board.coerce import Tokens as Tokens, number_in as number_in, read_numbers as read_numbers
from .board.editors import Brush as Brush, Editor as Editor, Keypad as Keypad
from .board.fields import DigitGrid as DigitGrid, GapList as GapList, Margins as Margins
from .board.fields import Number as Number, RegionGrid as RegionGrid, Signs as Signs
from .board.kind import Kind as Kind, Ruling as Ruling
from .board.kind import clue_keypad as clue_keypad, declare as declare
from .board.mirror import Mirror as Mirror
from .board.numbers import NumberGrid as NumberGrid
from .board.puzzle import Answer as Answer, Puzzle as Puzzle
from .board.regions import Region as Region, regions_of as regions_of
from .board.values import Candidates as Candidates, Literal as Literal, Values as Values
from .board.values import literals_in as literals_in
from .genre import Broken as Broken, Genre as Genre, find_genre as find_genre, register as register
from .phrases import are as are, counted as counted, either as either, listed as listed
from .phrases import sentence as sentence
from .printed import PrintedWords as PrintedWords
from .rules.chain_words import ChainWords as ChainWords, chain as chain
from .rules.chains import StrongLink as StrongLink, Touch as Touch
from .rules.connectivity import Connected as Connected, ConnectedWords as ConnectedWords
from .rules.connectivity import Loop as Loop
from .rules.constraint import About as About, Constraint as Constraint, Constraints as Constraints
from .rules.constraint import Deduction as Deduction, Family as Family, Note as Note
from .rules.constraint import Routine as Routine
from .rules.constraints import AllExactly as AllExactly, AllRelated as AllRelated
from .rules.constraints import Automaton as Automaton, BandSums as BandSums
from .rules.constraints import BaseAndCover as BaseAndCover, Exactly as Exactly
from .rules.constraints import Matching as Matching, Pairs as Pairs, Related as Related
from .rules.constraints import Support as Support, Transitions as Transitions
from .rules.constraints import WeightedSum as WeightedSum
from .rules.counts import AtLeast as AtLeast, AtMost as AtMost, CountWords as CountWords
from .rules.finding import Finding as Finding
from .rules.houses import DigitIn as DigitIn, OnceEach as OnceEach, naked_single as naked_single
from .rules.law import Law as Law
from .rules.rungs import SEARCH as SEARCH, Rung as Rung, probe as probe, rule as rule
from .rules.rungs import split as split, technique as technique
from .sampler import Sampler as Sampler
from .solver.plain import depth_first as depth_first
from .solver.position import Position as Position
from .subsets import hitting_set as hitting_set, irreducible as irreducible
from .wording import effects as effects
from .basics import Budget as Budget, Cell as Cell, Corner as Corner, Gap as Gap, Grid as Grid
from .basics import InputError as InputError, Line as Line, Place as Place, Table as Table
from .basics import Unmet as Unmet, grid_of as grid_of, quoted as quoted

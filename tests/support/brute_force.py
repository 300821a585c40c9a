"""What each kind of constraint means and what it promises to deduce, by listing every case.

Candidates are a dict from a place to its values. None in their place is a contradiction.
"""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product

from cluesmith.engine import (
    AtLeast,
    AtMost,
    Automaton,
    BandSums,
    BaseAndCover,
    Connected,
    Exactly,
    Loop,
    Matching,
    Related,
    Support,
    WeightedSum,
)
from cluesmith.engine.arithmetic import PairedSums


def holds(constraint, filling):
    def true(literal):
        return filling[literal[0]] == literal[1]

    def picked(groups):
        chosen = [[n for literal, n in members if true(literal)] for _, members in groups]
        right = all(len(some) == total for some, (total, _) in zip(chosen, groups, strict=True))
        return right, [n for some in chosen for n in some]

    match constraint:
        case Exactly(total, literals):
            return sum(map(true, literals)) == total
        case AtMost(total, literals):
            return sum(map(true, literals)) <= total
        case AtLeast(total, literals):
            return sum(map(true, literals)) >= total
        case Connected(literals, neighbours):
            area = {literal[0] for literal in literals if true(literal)}
            joined = [two for two in neighbours if area.issuperset(two)]
            return len(_pieces([*joined, *((place,) for place in area)])) <= 1
        case Loop(edges):
            drawn = [ends for literal, *ends in edges if true(literal)]
            degrees = Counter(point for ends in drawn for point in ends)
            return set(degrees.values()) == {2} and len(_pieces(drawn)) == 1
        case Related(first, second, pairs):
            return (filling[first], filling[second]) in pairs.allowed
        case Matching(claimants, seats):
            right, taken = picked(claimants)
            marked = all(true(seats[seat]) for seat in taken if seats[seat])
            return right and marked and len(set(taken)) == len(taken)
        case WeightedSum(total, groups):
            right, weights = picked(groups)
            return right and sum(weights) == total
        case BandSums(totals, groups):
            right, ends = picked([(n, [(x, both) for x, *both in edges]) for n, edges in groups])
            in_bin = Counter(end for both in ends for end in both)
            return right and all(total in (None, in_bin[at]) for at, total in enumerate(totals))
        case PairedSums(totals, seats, groups):
            right, lists = picked(groups)
            made = Counter(at for counts in lists for at in counts)
            seated = all(true(seat) <= made[at] <= 1 for at, seat in enumerate(seats, len(totals)))
            return right and seated and all(n in (None, made[at]) for at, n in enumerate(totals))
        case Support(_, parts):
            return all(holds(part, filling) for part in parts)
        case Automaton(sequence, tables, accepting):
            states = {0}
            for place, table in zip(sequence, tables, strict=True):
                states = {to for at, v, to in table.arrows if at in states and v == filling[place]}
            return not states.isdisjoint(accepting)
        case BaseAndCover(bases, covers):
            return all(holds(count, filling) for count in (*bases, *covers))


def _pieces(groups):
    """The sets that are left once all groups that share a member are merged."""
    pieces = []
    for group in groups:
        met = [piece for piece in pieces if not piece.isdisjoint(group)]
        pieces = [piece for piece in pieces if piece not in met] + [set(group).union(*met)]
    return pieces


def fillings(left, constraints):
    every = (dict(zip(left, values, strict=True)) for values in product(*left.values()))
    return [filling for filling in every if all(holds(c, filling) for c in constraints)]


def without(left, literals):
    gone = set(literals)
    after = {p: tuple(v for v in values if (p, v) not in gone) for p, values in left.items()}
    return after if all(after.values()) else None


def fixed_point(left, constraints):
    """Where the promises of these constraints lead."""
    while True:
        before = left
        for constraint in constraints:
            false = _PROMISES[type(constraint)](constraint, left)
            if false is None or (left := without(left, false)) is None:
                return None
        if left == before:
            return left


def probed(left, constraints):
    """The fixed point at which no candidate, once assumed, leads to a contradiction."""
    while left and (left := fixed_point(left, constraints)):
        literals = ((place, value) for place, values in left.items() for value in values)
        failed = [(p, v) for p, v in literals if not fixed_point(left | {p: (v,)}, constraints)]
        if not failed:
            return left
        left = without(left, failed)
    return None


# Each promise gives the literals that it shows to be false, or None.


def _rivals(literal, left):
    place, value = literal
    return [(place, other) for other in left[place] if other != value]


def _unsupported(places, fixed, constraints, left):
    found = fillings({place: left[place] for place in (*places, *fixed)}, constraints)
    return [(p, v) for p in places for v in left[p] if all(each[p] != v for each in found)]


def _every_case(constraint, left):
    return _unsupported(constraint.places(), (), [constraint], left)


def _count(count, left):
    if len(count.places()) == len(count.literals) > 0:
        return _every_case(count, left)
    possible = [(place, value) for place, value in count.literals if value in left[place]]
    undecided = [(place, value) for place, value in possible if len(left[place]) > 1]
    certain = len(possible) - len(undecided)
    least = 0 if isinstance(count, AtMost) else count.total
    most = len(count.literals) if isinstance(count, AtLeast) else count.total
    if certain > most or len(possible) < least:
        return None
    if certain == most:
        return undecided
    needs_all = len(possible) == least
    return [rival for literal in undecided for rival in _rivals(literal, left) if needs_all]


def _loop(loop, left):
    possible = [edge for edge in loop.edges if edge[0][1] in left[edge[0][0]]]
    certain = [edge for edge in possible if len(left[edge[0][0]]) == 1]
    undecided = [edge for edge in possible if edge not in certain]
    false = []
    for point in {point for _, *ends in possible for point in ends}:
        literals = [literal for literal, *ends in possible if point in ends]
        drawn = {literal for literal, *ends in certain if point in ends}
        ways = [set(two) for size in (0, 2) for two in combinations(literals, size)]
        if not (ways := [way for way in ways if drawn <= way]):
            return None
        false += [literal for literal in literals if literal not in set.union(*ways)]
        false += [rival for literal in set.intersection(*ways) for rival in _rivals(literal, left)]

    def pieces(edges):
        return _pieces(ends for _, *ends in edges)

    def closes_early(edges):
        """Whether they hold a loop, and more: a forest has fewer edges than this."""
        has_loop = len(edges) > sum(len(piece) - 1 for piece in pieces(edges))
        return has_loop and len(pieces(edges)) > 1

    reached = [piece for piece in pieces(possible) if any(edge[1] in piece for edge in certain)]
    if not possible or len(reached) > 1 or closes_early(certain):
        return None
    false += [edge[0] for edge in undecided if closes_early([*certain, edge])]
    return false + [edge[0] for edge in undecided if reached and edge[1] not in reached[0]]


def _picks(groups, left):
    """Each way for every group to pick its total, as one list of the members picked."""

    def ways(total, members):
        possible = [((p, v), n) for (p, v), n in members if v in left[p]]
        certain = {((p, v), n) for (p, v), n in possible if len(left[p]) == 1}
        return [some for some in combinations(possible, total) if certain <= set(some)]

    return [sum(choice, ()) for choice in product(*(ways(*group) for group in groups))]


def _matching(matching, left):
    seatings = [Counter(seat for _, seat in pick) for pick in _picks(matching.claimants, left)]
    seatings = [set(seats) for seats in seatings if set(seats.values()) <= {1}]
    if not seatings:
        return None
    taken = filter(None, (matching.seats[seat] for seat in set.intersection(*seatings)))
    return [rival for literal in taken for rival in _rivals(literal, left)]


def _weighted_sum(constraint, left):
    picks = [dict(pick) for pick in _picks(constraint.groups, left)]

    def within_bounds(some):
        sums = [sum(pick.values()) for pick in some]
        return bool(sums) and min(sums) <= constraint.total <= max(sums)

    false = []
    for literal, _ in (member for _, members in constraint.groups for member in members):
        if not within_bounds([pick for pick in picks if literal in pick]):
            false.append(literal)
        if not within_bounds([pick for pick in picks if literal not in pick]):
            false += _rivals(literal, left)
    return false if within_bounds(picks) else None


def _band_sums(sums, left):
    bins = range(len(sums.totals))
    hidden = {at for at in bins if sums.totals[at] is None}
    spare = 2 * sum(picks for picks, _ in sums.groups) - sum(filter(None, sums.totals))
    runs = [set(bins[first : last + 1]) for first, last in combinations_with_replacement(bins, 2)]
    groups = [(picks, [(x, tuple(both)) for x, *both in edges]) for picks, edges in sums.groups]
    picks = [dict(pick) for pick in _picks(groups, left)]
    false = []
    for band in [hidden, *(run for run in runs if run.isdisjoint(hidden) or run >= hidden)]:
        total = sum(sums.totals[at] for at in band - hidden) + (spare if band & hidden else 0)
        fit = [p for p in picks if sum(at in band for both in p.values() for at in both) == total]
        if not fit:
            return None
        for literal, _ in (edge for _, edges in groups for edge in edges):
            if not any(literal in pick for pick in fit):
                false.append(literal)
            if all(literal in pick for pick in fit):
                false += _rivals(literal, left)
    return false


def _paired_sums(sums, left):
    totals = {at: (total, total) for at, total in enumerate(sums.totals) if total is not None}
    seats = enumerate(sums.seats, len(sums.totals))
    bounds = totals | {at: (int(left[place] == (value,)), 1) for at, (place, value) in seats}
    groups = [(picks, [(x, tuple(counts)) for x, counts in items]) for picks, items in sums.groups]
    picks = [dict(pick) for pick in _picks(groups, left)]
    made = [Counter(at for counts in pick.values() for at in counts) for pick in picks]
    pairs = ({a: 1, b: n} for a in totals for b in bounds if a != b for n in (-2, -1, 1, 2))
    false = []
    for factors in [{}, *({at: 1} for at in bounds), *pairs]:
        low, high = (
            sum(end(n * bound for bound in bounds[at]) for at, n in factors.items())
            for end in (min, max)
        )
        values = [sum(n * each[at] for at, n in factors.items()) for each in made]

        def fits(some, low=low, high=high):
            return bool(some) and min(some) <= high and max(some) >= low

        if not fits(values):
            return None
        for literal, _ in (item for _, items in groups for item in items):
            if not fits([n for n, pick in zip(values, picks, strict=True) if literal in pick]):
                false.append(literal)
            if not fits([n for n, pick in zip(values, picks, strict=True) if literal not in pick]):
                false += _rivals(literal, left)
    return false


def _support(support, left):
    pinned = [p for p in left if p not in support.unknowns and len(left[p]) == 1]
    known = {*support.unknowns, *pinned}
    parts = [part for part in support.parts if known.issuperset(part.places())]
    return _unsupported(support.unknowns, pinned, parts, left)


def _fish(search, left):
    false = []
    for outside, caught in _every_fish(search):
        if not any(value in left[place] for place, value in outside):
            if caught is None:
                return None
            false += caught
    return false


@cache
def _every_fish(search):
    """For each fish, the literals that must be gone for it to hold, and those that it removes."""
    choose_bases = combinations_with_replacement if search.fins else combinations
    found = []
    for bases in (some for size in search.sizes for some in choose_bases(search.bases, size)):
        weight = sum(count.total for count in bases)
        others = [count for count in search.covers if count not in bases]
        for size in range(weight + search.fins + 1):
            for covers in combinations_with_replacement(others, size):
                fins = sum(count.total for count in covers) - weight
                if fins <= search.fins:
                    excess = Counter(literal for count in covers for literal in count.literals)
                    excess.subtract(literal for count in bases for literal in count.literals)
                    caught = [literal for literal, n in excess.items() if n > fins]
                    found.append((list(-excess), caught if fins >= 0 else None))
    return found


_PROMISES = {
    Exactly: _count,
    AtMost: _count,
    AtLeast: _count,
    Connected: _every_case,
    Loop: _loop,
    Related: _every_case,
    Matching: _matching,
    WeightedSum: _weighted_sum,
    BandSums: _band_sums,
    PairedSums: _paired_sums,
    Support: _support,
    Automaton: _every_case,
    BaseAndCover: _fish,
}

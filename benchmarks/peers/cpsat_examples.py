"""CP-SAT on one worker, for the example genres: each record's status and processor seconds."""

import json
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from time import process_time
from typing import Any

from cpsat import Cell, Record, TwoAnswers, by_cell, edges
from ortools.sat.python import cp_model

Variables = dict[Any, cp_model.IntVar]
# Given the keys whose variables are true, it adds any cuts that they call for, and says if it did.
Cutter = Callable[[set[Any]], bool]


def pieces(members: set[Any], neighbours: Callable[[Any], Iterable[Any]]) -> list[set[Any]]:
    left, found = set(members), []
    while left:
        front = [left.pop()]
        for member in front:
            reached = left.intersection(neighbours(member))
            left -= reached
            front += reached
        found.append(set(front))
    return sorted(found, key=len)


def solver() -> cp_model.CpSolver:
    made = cp_model.CpSolver()
    made.parameters.num_workers = 1
    return made


def up_to_two(model: cp_model.CpModel, variables: Variables, cut: Cutter) -> int:
    """Solve again after each round of cuts, and once more with the first answer forbidden."""
    found, search = 0, solver()
    while found < 2 and search.solve(model) != cp_model.INFEASIBLE:
        true = {key for key, variable in variables.items() if search.value(variable)}
        if not cut(true):
            found += 1
            model.add_bool_or(~v if key in true else v for key, v in variables.items())
    return found


def starbattle(record: Record) -> int:
    model, label = cp_model.CpModel(), by_cell(record["regions"])
    star, houses = {cell: model.new_bool_var("") for cell in label}, defaultdict(list)
    for (r, c), name in label.items():
        for house in (("row", r), ("column", c), ("region", name)):
            houses[house].append(star[r, c])
        if (r + 1, c + 1) in star:
            model.add_at_most_one(star[r + down, c + right] for down in (0, 1) for right in (0, 1))
    for stars in houses.values():
        model.add(cp_model.LinearExpr.sum(stars) == record["stars"])
    search, answers = solver(), TwoAnswers()
    search.parameters.enumerate_all_solutions = True
    search.solve(model, answers)
    return answers.count


def hitori(record: Record) -> int:
    model, number = cp_model.CpModel(), by_cell(record["numbers"])
    white = {cell: model.new_bool_var("") for cell in number}
    beside, repeats = defaultdict(list), defaultdict(list)
    for a, b in edges(number):
        model.add_bool_or(white[a], white[b])
        beside[a].append(b)
        beside[b].append(a)
    for (r, c), n in number.items():
        repeats["row", r, n].append(white[r, c])
        repeats["column", c, n].append(white[r, c])
        model.add_bool_or(white[other] for other in beside[r, c])  # No cell is walled in.
    for rivals in repeats.values():
        model.add_at_most_one(rivals)

    def cut(true: set[Cell]) -> bool:
        *cut_off, _ = pieces(true, beside.__getitem__)
        for piece in cut_off:
            model.add_bool_or(white[c] for c in {c for cell in piece for c in beside[cell]} - piece)
        return bool(cut_off)

    return up_to_two(model, white, cut)


def _lines(record: Record) -> tuple[cp_model.CpModel, Variables]:
    """A variable for each edge between two corners, and the numbers."""
    model, number = cp_model.CpModel(), by_cell(record["numbers"])
    corners = {(r + down, c + right): 0 for r, c in number for down in (0, 1) for right in (0, 1)}
    line = {edge: model.new_bool_var("") for edge in edges(corners)}
    for (r, c), n in number.items():
        if n is not None:
            nw, ne, sw, se = (r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)
            model.add(line[nw, ne] + line[nw, sw] + line[ne, se] + line[sw, se] == n)
    return model, line


def slitherlink_by_circuit(record: Record) -> int:
    model, line = _lines(record)
    node = {corner: at for at, corner in enumerate({corner for edge in line for corner in edge})}
    arcs = [(at, at, model.new_bool_var("")) for at in node.values()]
    for (a, b), drawn in line.items():
        there, back = model.new_bool_var(""), model.new_bool_var("")
        model.add(there + back == drawn)
        arcs += [(node[a], node[b], there), (node[b], node[a], back)]
    model.add_circuit(arcs)
    return up_to_two(model, line, lambda true: False)


def slitherlink_by_cuts(record: Record) -> int:
    model, line = _lines(record)
    meeting = defaultdict(list)
    for edge in line:
        for corner in edge:
            meeting[corner].append(edge)
    for some in meeting.values():
        model.add(sum(line[edge] for edge in some) == 2 * model.new_bool_var(""))
    model.add_bool_or(line.values())

    def cut(true: set[Any]) -> bool:
        loops = pieces(true, lambda edge: meeting[edge[0]] + meeting[edge[1]])
        for loop in loops if len(loops) > 1 else ():
            others = [~drawn for edge, drawn in line.items() if edge not in loop]
            model.add_bool_and(others).only_enforce_if([line[edge] for edge in loop])
        return len(loops) > 1

    return up_to_two(model, line, cut)


MODELS = {
    "starbattle": [starbattle],
    "hitori": [hitori],
    "slitherlink": [slitherlink_by_circuit, slitherlink_by_cuts],
}


def measured(count: Callable[[Record], int], record: Record) -> tuple[str, float]:
    start = process_time()
    return ("none", "unique", "multiple")[count(record)], process_time() - start


def main() -> None:
    """Where a genre has two models, each board gets the time of the faster."""
    records, results = json.load(sys.stdin), []
    MODELS[records[0]["genre"]][0](records[0])
    for record in records:
        tries = [measured(count, record) for count in MODELS[record["genre"]]]
        results.append(min(tries, key=lambda each: each[1]))
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()

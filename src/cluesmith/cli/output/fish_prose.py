"""Fish as text for a person."""

from collections.abc import Iterator, Mapping, Sequence

from cluesmith.builtin.sudoku.fish.finder import Elimination
from cluesmith.builtin.sudoku.fish.fish import Fish, Rewrite
from cluesmith.builtin.sudoku.fish.verdict import FishVerdict
from cluesmith.cli.output.prose import paragraphs, side_by_side, wrapped
from cluesmith.engine.phrases import are, counted, listed


def shown(fish: "Fish", verdict: "FishVerdict[Fish] | None") -> str:
    sides = f"{counted(fish.size, 'base')}, {counted(len(fish.covers), 'cover')}"
    heading = f"{fish}: {fish.name}, with {sides} and {counted(fish.fin_sectors, 'fin sector')}."
    if verdict is None:
        return paragraphs(heading, _titled(fish.views()))
    views = fish.views() | {f"the {verdict.diagram.digit}s": verdict.view()}
    key = "# is an obstacle, - an elimination, ? a potential one, and * another base candidate."
    return paragraphs(heading, _titled(views), key, "\n".join(_judged(verdict)))


def _titled(views: Mapping[str, str]) -> str:
    blocks = (f"{title}\n{view}" for title, view in views.items())
    return side_by_side(*blocks, gap=3, default_columns=100)


def _judged(verdict: "FishVerdict[Fish]") -> Iterator[str]:
    digit = verdict.diagram.digit
    if verdict.solved_bases:
        solved = are(verdict.solved_bases, "solved")
        yield wrapped(f"Not valid: {solved} in this diagram, and may not serve as a base.")
    elif verdict.contradiction:
        yield "Valid, with fewer covers than bases: this position has no answer."
    elif verdict.valid:
        removed = f"{digit} from {listed(verdict.eliminations)}"
        yield wrapped(f"Valid. It eliminates {removed if verdict.eliminations else 'nothing'}.")
    else:
        yield wrapped(f"An almost fish: {are(verdict.obstacles, 'an obstacle', 'obstacles')}.")
        if verdict.potential:
            yield wrapped(f"Potential eliminations: {listed(verdict.potential)}.")
        if remote := verdict.remote_fins:
            yield wrapped(f"For {listed(remote)} it is a Kraken: there is a remote fin.")
        completions = verdict.completions
        for way in completions:
            removed = listed(way.eliminations)
            yield wrapped(f"With --cover {way.covers} it is {way.fish}, and eliminates {removed}.")
        if verdict.potential and not completions:
            yield "No small set of covers completes it and still eliminates anything."


def moves(made: Sequence["Rewrite"]) -> str:
    width = max((len(str(move)) for move in made), default=0)
    lines = (f"{n}. {move!s:{width}}  {move.fish}" for n, move in enumerate(made, 1))
    return "\n".join(lines) or "No move makes it simpler."


def found(eliminations: Sequence["Elimination"]) -> str:
    if not eliminations:
        return "every candidate is in some template, so no fish eliminates anything."
    width = max(len(str(each.fish or "")) for each in eliminations)
    lines = [f"{counted(len(eliminations), 'template elimination')}."]
    for each in eliminations:
        lead = f"  {each.cell} is not {each.digit}: "
        if each.fish:
            lines.append(f"{lead}{each.fish!s:{width}}  {each.fish.name}")
        else:
            weights = ", ".join(f"{cell}={w}" for cell, w in (each.weights or {}).items())
            proof = f"no fish shows it, since these weights sum to 1 in each sector: {weights}."
            lines.append(wrapped(proof, lead))
    return "\n".join(lines)

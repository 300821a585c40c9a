"""The command that lists the genres."""

import cluesmith
from cluesmith.cli import options as opt
from cluesmith.cli.console import say, say_json
from cluesmith.cli.prose import paragraphs, wrapped


def genres(as_json: opt.AsJson = False) -> None:
    """List the genres, with their rules, rungs and dials.

    \b
    Example:
      cluesmith genres
    """
    for genre in cluesmith.genres():
        if as_json:
            rungs = [rung.name for rung in genre.ladder]
            labels = {rung.name: rung.label for rung in genre.rungs()}
            say_json(
                {
                    "genre": genre.name,
                    "rules": genre.rules,
                    "rungs": rungs,
                    "labels": labels,
                    "dials": [],
                }
            )
            continue
        ladder = (wrapped(rung.rule, f"  {rung.name:<9} {rung.label:<7} ") for rung in genre.ladder)
        say(paragraphs(genre.name, wrapped(genre.rules, "  "), "\n".join(ladder)) + "\n")

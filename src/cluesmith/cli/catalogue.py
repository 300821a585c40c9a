"""The command that lists the genres."""

from typing import Any

import cluesmith
from cluesmith.cli import options as opt
from cluesmith.cli.console import say, say_json
from cluesmith.cli.prose import paragraphs, wrapped
from cluesmith.engine.genre import Genre


def genres(as_json: opt.AsJson = False) -> None:
    """List the genres, with their rules, rungs and dials.

    \b
    Example:
      cluesmith genres
    """
    for genre in cluesmith.genres():
        say_json(_record(genre)) if as_json else say(_described(genre) + "\n")


def _record(genre: Genre) -> dict[str, Any]:
    sampler = genre.sampler
    return {
        "genre": genre.name,
        "rules": genre.rules,
        "rungs": [rung.name for rung in genre.ladder],
        "labels": {rung.name: rung.label for rung in genre.rungs()},
        "generates": [rung.name for rung in sampler.grades] if sampler else [],
        "dials": {
            dial.name: {"help": dial.help, "takes": dial.takes, "default": dial.default}
            for dial in (sampler.dials if sampler else ())
        },
    }


def _described(genre: Genre) -> str:
    ladder = (wrapped(rung.rule, f"  {rung.name:<9} {rung.label:<7} ") for rung in genre.ladder)
    dials = genre.sampler.dials if genre.sampler else ()
    options = (wrapped(str(dial), f"  --{dial.name.replace('_', '-'):<15} ") for dial in dials)
    return paragraphs(genre.name, wrapped(genre.rules, "  "), "\n".join(ladder), "\n".join(options))

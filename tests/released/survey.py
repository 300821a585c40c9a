"""The public interface of the installed cluesmith, as a set of one-line facts.

To record a new release, run this in its environment and keep the output beside the others:

    PYTHONPATH=tests python -m released.survey README.md docs/*.md > interface.txt

Then delete the members that the pages name only by chance.
"""

import dataclasses
import inspect
import json
import re
import sys
from pathlib import Path

from support.command import run
from typer.main import get_command

import cluesmith
from cluesmith import drawing, engine, testing
from cluesmith.cli.app import app

FILES = Path(__file__).with_name("1.0.0")

# Callers are handed these and never make one, so their constructors are not public.
HANDED_OUT = {"Attempt", "Count", "Deduction", "Diagnosis", "Explanation", "Grade", "Hint"}
HANDED_OUT |= {"Position", "Rung", "Solution", "Step", "Study", "Verdict"}

# JSON objects whose keys are data, such as the names of cells or rungs.
KEYED_BY_DATA = {"candidates", "dials", "labels", "marks", "settings", "start", "uses", "weights"}

UNIQUE = '{"genre": "kojun", "regions": [[1, 1]], "givens": [[1, null]]}'
AMBIGUOUS = '{"genre": "kojun", "regions": [[1, 1]]}'
IMPOSSIBLE = '{"genre": "kojun", "regions": [[1, 1]], "givens": [[1, 1]]}'
NO_FILLING = '{"genre": "kojun", "regions": [[1, 2]]}'
WRONG = '{"genre": "kojun", "regions": [[1, 1]], "answer": [[1, 1]]}'
INPUTS = {
    "unique": UNIQUE,
    "ambiguous": AMBIGUOUS,
    "impossible": IMPOSSIBLE,
    "no filling": NO_FILLING,
    "wrong answer": WRONG,
    "malformed": '{"genre": "kojun"}',
    "empty": "",
}
ON_EACH_INPUT = ["solve", "count", "check", "grade", "explain", "hint", "diagnose", "minimize"]
OTHER_RUNS = [
    *(f"{verb} boards.jsonl" for verb in ["solve", "grade", "explain", "hint", "fish find"]),
    "solve boards.jsonl --timeout 0",
    "explain boards.jsonl --up-to no-such-rung",
    "solve --no-such-option",
    "diagnose draft.txt",
    "generate kojun --size 4 --seed 1 -j 1",
    "generate snail --size 4 -j 1",
    "bank",
    "genres",
    "study",
    "study kojun-swaps --samples 2 -j 1",
    "fish find fives.txt --digit 5",
    "fish show r19/c68 --grid fives.txt --digit 5",
    "fish add r348c8/c56b39 r3/b2",
    "fish move r12/c12 --both r3",
    "fish simplify r3348c8/c567b239",
]


def public_objects():
    for module in (cluesmith, engine, drawing, testing):
        for name in module.__all__:
            yield f"{module.__name__}.{name}", getattr(module, name)
    for name in ("Whole", "Span", "Share", "Choice", "Switch"):
        yield f"cluesmith.engine.dials.{name}", getattr(engine.dials, name)


def fields_of(cls):
    if dataclasses.is_dataclass(cls):
        return {field.name for field in dataclasses.fields(cls)}
    return set(getattr(cls, "_fields", ())) | set(getattr(cls, "__struct_fields__", ()))


def members_of(cls):
    """What a class of ours declares or inherits from ours."""
    names = fields_of(cls)
    for base in cls.__mro__:
        if base.__module__.startswith("cluesmith"):
            names |= {*vars(base), *inspect.get_annotations(base)}
            if issubclass(base, Exception):
                names |= set(vars(base("cause")))
    return {name for name in names if not name.startswith("_") or name == "__add__"}


def callables(is_public=lambda member: True):
    """Each function, constructor and method, by its dotted name."""
    for path, found in public_objects():
        if inspect.isfunction(found):
            yield path, found
        elif inspect.isclass(found) and found.__module__.startswith("cluesmith"):
            if found.__name__ not in HANDED_OUT and (
                fields_of(found) or inspect.isfunction(found.__init__)
            ):
                yield path, found
            for member in filter(is_public, members_of(found)):
                method = getattr(found, member, None)
                if inspect.isfunction(method) or inspect.ismethod(method):
                    yield f"{path}.{member}", method


def python_facts(is_public=lambda member: True):
    for path, found in public_objects():
        yield f"name {path}"
        if inspect.isclass(found) and found.__module__.startswith("cluesmith"):
            yield from (f"name {path}.{name}" for name in members_of(found) if is_public(name))
            if issubclass(found, Exception):
                yield from (f"error {path} is a {base.__name__}" for base in found.__mro__[1:-2])
    for path, function in callables(is_public):
        for at, parameter in enumerate(inspect.signature(function).parameters.values()):
            yield from parameter_facts(path, at, parameter)


def parameter_facts(path, at, parameter):
    name, kind, default = parameter.name, parameter.kind, parameter.default
    if name == "self":
        return
    if kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
        yield f"parameter {path} takes {kind.description} arguments"
        return
    if kind != parameter.KEYWORD_ONLY:
        yield f"parameter {path} {name} at {at}"
    if kind != parameter.POSITIONAL_ONLY:
        yield f"parameter {path} {name} by name"
    if default is not parameter.empty:
        yield f"parameter {path} {name} is optional"
    if isinstance(default, int | float | str):
        yield f"parameter {path} {name} defaults to {default!r}"


def command_facts(command=None, path="cluesmith"):
    command = command or get_command(app)
    context = command.context_class(command)
    yield f"command {path}"
    for parameter in command.get_params(context):
        if parameter.param_type_name == "option":
            kind = "flag" if parameter.is_flag else "option"
            for name in parameter.opts:
                yield f"{kind} {path} {name}"
                if parameter.multiple:
                    yield f"{kind} {path} {name} may be repeated"
        else:
            yield f"argument {path} {parameter.nargs}"
    if hasattr(command, "list_commands"):
        for name in command.list_commands(context):
            yield from command_facts(command.get_command(context, name), f"{path} {name}")


def run_facts():
    """The exit statuses and the JSON fields of real runs."""
    runs = [(f"{verb} - < {name}", INPUTS[name]) for verb in ON_EACH_INPUT for name in INPUTS]
    for line, text in [*runs, *((line, "") for line in OTHER_RUNS)]:
        words = line.partition(" < ")[0].split()
        words = [str(FILES / word) if (FILES / word).is_file() else word for word in words]
        ran = run([*words, "--json"], text)
        yield f"exit {ran.exit} from {line}"
        command = " ".join(words[:2] if words[0] == "fish" else words[:1])
        for record in ran.records:
            yield from (f"json {command} {field}" for field in fields_in(record))


def fields_in(value, path=""):
    """The path to each field of a JSON value, and its type where it is not null."""
    if isinstance(value, list):
        for item in value:
            yield from fields_in(item, path)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            if item is not None:
                yield f"{path}.{key}: {type(item).__name__}"
            # The steps of a proof are steps, and a study's rows have columns of their own.
            if key not in KEYED_BY_DATA and key not in ("proof", "lead_up", "rows"):
                yield from fields_in(item, f"{path}.{key}")


def genre_facts():
    for record in run("genres --json").records:
        if record["genre"] in ("kojun", "snail", "stitches", "sudoku"):
            yield from (f"rung {record['genre']} {rung}" for rung in record["rungs"])
    yield from (f"study {record['study']}" for record in run("study --json").records)


def record(pages):
    """The facts. A member counts as public if the code in one of these pages names it."""
    text = "\n".join(Path(page).read_text("utf-8") for page in pages)
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.S))
    words = {"__add__", *re.findall(r"\w+", code + (FILES / "futoshiki.py").read_text("utf-8"))}
    facts = {*python_facts(words.__contains__), *command_facts(), *run_facts(), *genre_facts()}
    for path, function in callables(words.__contains__):
        facts.add(f"call {path} {json.dumps(required_by(function))}")
    return sorted(facts)


def required_by(function):
    return [
        parameter.name
        for parameter in inspect.signature(function).parameters.values()
        if parameter.default is parameter.empty
        and parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    ]


if __name__ == "__main__":
    print(*record(sys.argv[1:]), sep="\n")

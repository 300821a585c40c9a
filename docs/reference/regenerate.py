"""Write the pages beside this file from the docstrings of the public names: `make reference`."""

import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from textwrap import dedent

import griffe

FOLDER = Path(__file__).resolve().parent
PAGES = {
    "cluesmith": ["cluesmith"],
    "engine": [
        "cluesmith.engine",
        "cluesmith.engine.arithmetic",
        "cluesmith.engine.codecs",
        "cluesmith.engine.dials",
        "cluesmith.engine.flat",
        "cluesmith.engine.wording",
    ],
    "drawing": ["cluesmith.drawing"],
    "samplers": ["cluesmith.samplers"],
    "testing": ["cluesmith.testing"],
}
NOTICE = "<!-- `make reference` writes this page from the docstrings. -->"
WIDTH = 100
# Members that only the engine calls. To show one would be to promise that it keeps working.
INTERNAL = {
    "Position": {
        *("__init__", "know", "ready", "number", "player", "lookahead"),
        *("findings", "try_technique", "settle"),
    },
    "Puzzle": {"givens_fields"},
    "Constraint": {"without", "switch"},
}


def pages() -> dict[Path, str]:
    """The text of each page."""
    loader = griffe.GriffeLoader(
        search_paths=[FOLDER.parents[1] / "src"],
        allow_inspection=False,
        extensions=griffe.Extensions(),  # Its default adds an `__init__` that repeats the fields.
    )
    loader.load("cluesmith")
    found = {}
    for page, names in PAGES.items():
        modules = [loader.modules_collection[name] for name in names]
        parts = (part for module in modules for part in module_parts(module, module is modules[0]))
        found[FOLDER / f"{page}.md"] = "\n\n".join([NOTICE, *filter(None, parts)]) + "\n"
    return found


def module_parts(module: griffe.Module, is_first: bool) -> Iterator[str]:
    yield f"{'#' if is_first else '##'} `{module.path}`"
    yield from prose(module)
    # From the running module, since a lazy one computes its `__all__`.
    names = sorted(import_module(module.path).__all__, key=lambda name: (name.lower(), name))
    for name in names:
        member = module[name].final_target if module[name].is_alias else module[name]
        if member.is_module:
            continue
        yield f"{'##' if is_first else '###'} `{name}`"
        yield f"```py\n{declaration(member)}\n```"
        yield from prose(member)
        if member.is_class:
            yield from methods(member)


def declaration(member: griffe.Object) -> str:
    if member.is_function:
        line = f"def {signature(member)}"
        return line if len(line) <= WIDTH else f"def {signature(member, one_a_line=True)}"
    if not member.is_class:
        return member.source
    keywords = (f"{name}={value}" for name, value in member.keywords.items())
    bases = ", ".join([*map(str, member.bases), *keywords])
    lines = [f"@{decorator.value}" for decorator in member.decorators]
    lines.append(f"class {member.name}({bases})" if bases else f"class {member.name}")
    for each in public_members(member):
        if each.name == "__init__":
            lines.append(f"    def {signature(each)}")
        elif is_field(each):
            lines += [f"    {line}" for line in dedent(each.source).splitlines()]
    return "\n".join(lines)


def public_members(class_: griffe.Class) -> Iterator[griffe.Object]:
    for name, each in class_.members.items():
        is_private = name.startswith("_") and name != "__init__"
        if not (is_private or each.is_alias or name in INTERNAL.get(class_.name, ())):
            yield each


def is_field(member: griffe.Object) -> bool:
    return member.is_attribute and "property" not in member.labels and "self." not in member.source


def signature(function: griffe.Function, one_a_line: bool = False) -> str:
    kinds, parts = griffe.ParameterKind, []
    for each in function.parameters:
        if each.name in ("self", "cls"):
            continue
        if each.kind is kinds.keyword_only and not any(part[0] == "*" for part in parts):
            parts.append("*")
        stars = {kinds.var_positional: "*", kinds.var_keyword: "**"}.get(each.kind, "")
        annotation = f": {each.annotation}" if each.annotation else ""
        default = f" = {each.default}" if each.default is not None and not stars else ""
        parts.append(f"{stars}{each.name}{annotation}{default}")
    inside = "".join(f"\n    {part}," for part in parts) + "\n" if one_a_line else ", ".join(parts)
    return f"{function.name}({inside}) -> {function.returns}"


def methods(class_: griffe.Class) -> Iterator[str]:
    """A list item for each method and property that has a docstring. The others are internal."""
    for each in public_members(class_):
        if each.docstring:
            head = signature(each) if each.is_function else f"{each.name}: {each.annotation}"
            text = "\n\n".join(prose(each))
            yield re.sub(r"\n(?=.)", "\n  ", f"- `{head}`\n\n{text}")


def prose(member: griffe.Object) -> Iterator[str]:
    """A docstring as Markdown, with its `Args:`, `Attributes:` and the like as lists."""
    if not member.docstring:
        return
    for section in member.docstring.parse("google", warnings=False):
        if section.kind is griffe.DocstringSectionKind.text:
            yield section.value
        elif section.kind is griffe.DocstringSectionKind.admonition:
            yield f"{section.title}:\n\n{section.value.description}"
        else:
            yield f"{section.kind.value.capitalize()}:"
            yield "\n".join(map(item, section.value))


def item(element: griffe.DocstringElement) -> str:
    name = getattr(element, "name", "") or element.annotation
    return f"- `{name}`: {' '.join(element.description.split())}"


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")

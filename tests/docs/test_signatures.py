"""The tutorial shows each public name that it mentions with its true signature."""

import re
from inspect import Parameter, isclass, isfunction, signature

from support.corpus import ROOT

from cluesmith import drawing, engine, testing

PAGE = (ROOT / "docs" / "add-a-genre.md").read_text("utf-8")
PROSE = re.sub(r"^```.*?^```$", "", PAGE, flags=re.M | re.S)
PUBLIC = {
    name: value
    for module in (engine.dials, engine.codecs, testing, drawing, engine)
    for name in getattr(module, "__all__", vars(module))
    if isclass(value := getattr(module, name)) or isfunction(value)
}
SHOWN = [(name, text) for name, text in re.findall(r"`(\w+)\((.*?)\)`", PROSE) if name in PUBLIC]


def test_each_name_has_a_signature():
    in_code = re.findall(r"\b(?:engine|drawing|testing|codecs)\.(\w+)", PAGE)
    mentioned = {*in_code, *re.findall(r"`(\w+)`", PROSE)} & PUBLIC.keys()
    assert len(mentioned) > 20
    assert mentioned - dict(SHOWN).keys() == set()


def test_each_signature_is_true():
    for name, text in SHOWN:
        real = signature(PUBLIC[name]).parameters
        shown = re.findall(r"(?:^|, )\*?(\w+)", text)
        required = {n for n, each in real.items() if each.default is Parameter.empty}
        assert shown == [n for n in real if n in shown], name
        assert required <= set(shown), name
        assert text.endswith("...") or shown == list(real) or not text, name

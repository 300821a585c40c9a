"""A name is found however it is spelt, wherever it is asked for."""

import pytest

import cluesmith
from cluesmith.engine.dials import Symmetry
from cluesmith.publish.booklet.paper import Page
from cluesmith.studies.catalogue import design_of

LOOK_UPS = [
    (lambda name: cluesmith.bank("kojun", name), "hard", " HARD "),
    (lambda name: list(cluesmith.generate("kojun", size=4, grade=name, seed=1)), "easy", "Easy."),
    (design_of, "kojun-swaps", "Kojun Swaps"),
    (lambda name: design_of("kojun-swaps").read({name: "2-4"}), "region_sizes", "Region Size"),
    (Symmetry().read, "quarter-turn", "QuarterTurn"),
    (lambda name: Page.of(name, None), "a5", "A 5"),
]


@pytest.mark.parametrize(("look_up", "name", "typed"), LOOK_UPS)
def test_case_spaces_and_punctuation_do_not_count(look_up, name, typed):
    assert look_up(typed) == look_up(name)
    with pytest.raises(cluesmith.InputError, match="nonsense"):
        look_up("nonsense")

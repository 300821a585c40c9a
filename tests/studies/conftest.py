import pytest

from cluesmith.studies.kojun import studies as kojun
from cluesmith.studies.snail import studies as snail
from cluesmith.studies.stitches import studies as stitches


@pytest.fixture
def smaller(monkeypatch):
    """The exhaustive parts stop early. The studies themselves go all the way."""
    monkeypatch.setattr(stitches, "SMALL_SIDES", range(2, 5))
    monkeypatch.setattr(kojun, "RECTANGLES", [s for s in kojun.RECTANGLES if s != (2, 5)])
    monkeypatch.setattr(snail, "SIDES", range(3, 8))
    monkeypatch.setattr(snail, "LARGEST_COUNTED", 6)
    monkeypatch.setattr(snail, "MOST_NODES", 20_000)


@pytest.fixture
def only_8x8(monkeypatch):
    monkeypatch.setattr(stitches, "SIDES", (8,))

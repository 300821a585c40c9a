import pytest

from cluesmith.studies.snail import studies as snail
from cluesmith.studies.stitches import studies as stitches


@pytest.fixture
def smaller(monkeypatch):
    """The exhaustive parts stop early. The studies themselves go all the way."""
    monkeypatch.setattr(stitches, "SMALL_SIDES", range(2, 5))
    monkeypatch.setattr(snail, "LARGEST_COUNTED", 6)
    monkeypatch.setattr(snail, "MOST_NODES", 20_000)

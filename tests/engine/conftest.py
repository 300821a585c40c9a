import pytest
from support.toy import TOY

from cluesmith.engine import genre


@pytest.fixture(autouse=True)
def toy_genre(monkeypatch):
    """Known for one test at a time, so that no list of the genres shows it."""
    monkeypatch.setitem(genre._loaded, TOY.name, TOY)

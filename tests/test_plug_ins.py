"""The quick look for plug-ins misses none that `importlib.metadata` would find."""

import sys
import zipfile
from importlib import metadata

import pytest

from cluesmith.plug_ins import installed

DECLARED = "[cluesmith.genres]\nripple = ripple:GENRE\n"


@pytest.fixture
def found_on(monkeypatch):
    def found(*path):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "path", list(map(str, path)))
            return list(installed.__wrapped__())

    return found


def declare(folder, text=DECLARED):
    folder.mkdir(parents=True)
    (folder / "entry_points.txt").write_text(text)
    (folder / "METADATA").write_text("Name: ripple\n")
    return folder


@pytest.mark.parametrize(
    "name",
    [
        "ripple-1.0.dist-info",
        "cluesmith_ripple-1.0.dist-info",
        "cluesmith-ripple-1.0.dist-info",
        "cluesmith-ripple.egg-info",
        "ripple-1.0.egg/EGG-INFO",
    ],
)
def test_a_plug_in_in_a_folder(name, tmp_path, found_on):
    assert found_on(tmp_path / "absent", declare(tmp_path / name).parent) == ["ripple"]


def test_a_plug_in_in_a_zip_file(tmp_path, found_on):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("ripple-1.0.dist-info/entry_points.txt", DECLARED)
        archive.writestr("ripple-1.0.dist-info/METADATA", "Name: ripple\n")
    assert found_on(tmp_path / "all.zip") == ["ripple"]


def test_a_plug_in_that_only_an_import_hook_knows(tmp_path, found_on, monkeypatch):
    class Hook:
        def find_spec(self, *arguments):
            return None

        def find_distributions(self, context):
            return [metadata.PathDistribution(declare(tmp_path / "ripple-1.0.dist-info"))]

    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path, Hook()])
    assert found_on() == ["ripple"]


def test_with_no_plug_in_the_metadata_is_not_asked(tmp_path, found_on, monkeypatch):
    declare(tmp_path / "cluesmith-1.1.0.dist-info")
    declare(tmp_path / "other-1.0.dist-info", "[console_scripts]\nother = other:main\n")
    monkeypatch.delattr(metadata, "entry_points")
    assert found_on(tmp_path) == []

import pytest

from engine.lesson import files
from gui.export.formats import export
from gui.export.options import Options


@pytest.fixture
def lesson():
    """Two scenes, of one round and of two."""
    whole = files.load(files.find("twenty-thresholds"))
    scene = whole.scenes[0]
    first = scene.revised(
        title="First", notes="Ask the audience.\nThen wait.", points=scene.points[:1]
    )
    return whole.revised(scenes=(first, scene.revised(title="Second", points=scene.points[:2])))


@pytest.fixture
def exported(qapp, tmp_path):
    """Writes a small file, and returns its path. The sentence for the user is kept as `said`."""

    def write(lesson, suffix, **choices):
        path = tmp_path / f"out{suffix}"
        write.said = export(
            lesson, path, Options(**{"size": (320, 180), "replaces": "anything", **choices})
        )
        return path

    return write

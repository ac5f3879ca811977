"""A place for a recording, and a sound server."""

import pytest

from tests import sound_server


@pytest.fixture
def path(tmp_path):
    return tmp_path / "talk.vsrec"


@pytest.fixture
def server():
    if not sound_server.is_installed():
        pytest.skip("PulseAudio is not installed")
    with sound_server.sound_server() as started:
        yield started

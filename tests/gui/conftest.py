import threading

import pytest

from gui.state import loader, scene_cache
from gui.views.shows import show_of


class Gate:
    """Holds up the work on scenes with some titles, and notes each scene that is begun."""

    def __init__(self):
        self.closed_to = set()
        self.begun = []

    def show_of(self, scene, progress, brief=False):
        self.begun.append(scene.title)
        while scene.title in self.closed_to:
            progress(0)
            threading.Event().wait(0.002)
        return show_of(scene, progress, brief)


@pytest.fixture
def gate(monkeypatch):
    made = Gate()
    for module in loader, scene_cache:
        monkeypatch.setattr(module, "show_of", made.show_of)
    yield made
    made.closed_to.clear()

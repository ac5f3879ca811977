"""The level of a microphone, and what is wrong with it."""

from engine.recording.microphone import Microphone
from gui.panels.widgets.dialogs import ProgressBar

REFRESH_MS = 100


def warning(microphone: Microphone) -> str:
    if microphone.is_missing:
        return "No microphone: only the picture is recorded"
    return "The microphone is silent" if microphone.is_silent else ""


class Meter(ProgressBar):
    def __init__(self) -> None:
        super().__init__("Level of the microphone")
        self.setMaximum(30)
        self.setFixedHeight(12)

    def follow(self, microphone: Microphone) -> None:
        self.display(microphone.level)

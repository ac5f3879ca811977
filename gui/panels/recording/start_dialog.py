"""The dialog before a recording: the microphone, its level, and the file."""

import os
from datetime import date
from itertools import count
from pathlib import Path

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QFormLayout, QWidget

from engine.lesson.files import RECORDING_SUFFIX
from engine.recording import microphone
from engine.recording.microphone import Microphone
from gui.panels.recording.meter import REFRESH_MS, Meter, warning
from gui.panels.widgets.buttons import push_button
from gui.panels.widgets.dialogs import Dialog, choose_new_file, fit_to_screen
from gui.panels.widgets.fields import Choice
from gui.panels.widgets.layouts import GAP, hbox, vbox
from gui.panels.widgets.notes import FittedNote, Note

_KEYS = "F9 stops the recording, and Shift+F9 pauses it. Your notes are never recorded."
_AGAIN = "The new take replaces only “{}”, and ends when you leave that scene."


def usual_microphone() -> Microphone:
    """Opens the one that was chosen last."""
    return Microphone(str(QSettings().value("microphone", "")))


def unused_path(suggestion: Path) -> Path:
    stem = f"{suggestion.stem}-{date.today()}"
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    paths = (suggestion.with_name(name + RECORDING_SUFFIX) for name in names)
    return next(path for path in paths if not os.path.lexists(path))


class StartDialog(Dialog):
    """Once it is accepted, closing its `microphone` is up to the caller.

    `again` is the title of a scene that is to be recorded again.
    """

    def __init__(self, path: Path, parent: QWidget, again: str = "") -> None:
        super().__init__("Record", parent, go="Record")
        # Whether the lecturer has agreed to lose a file of that name.
        self.path, self.replaces = path, False
        self.microphone = usual_microphone()
        names = {name: name for name in microphone.names()}
        self.choice = Choice({"": "The system’s microphone"} | names, self.microphone.name)
        self.choice.committed.connect(self._change_microphone)
        self.meter, self.status, self._file = Meter(), Note(role="section"), FittedNote(str(path))
        self.effect = FittedNote(_AGAIN.format(again) if again else "")
        self.effect.setVisible(bool(again))
        self.choose = push_button("&Choose…", self._choose_file)
        self.choose.setEnabled(not again)
        form = QFormLayout()
        form.addRow("&Microphone", self.choice)
        form.addRow("Level", vbox(GAP, self.meter, GAP))
        form.addRow("File", hbox((self._file, 1), self.choose))
        notes = self.effect, self.status, Note(_KEYS)
        vbox(form, *notes, GAP, self.buttons, on=self, margins=(14, 14, 14, 12))
        self._timer = QTimer(self, interval=REFRESH_MS)
        self._timer.timeout.connect(self._follow_microphone)
        self._timer.start()
        self._follow_microphone()
        fit_to_screen(self, 600, 260)

    def done(self, result: int) -> None:
        self._timer.stop()
        if not result:
            self.microphone.close()
        super().done(result)

    def _follow_microphone(self) -> None:
        self.meter.follow(self.microphone)
        self.status.setText(f"{warning(self.microphone) or 'Speak, and the level should move'}.")

    def _change_microphone(self) -> None:
        QSettings().setValue("microphone", self.choice.value())
        self.microphone.close()
        self.microphone = usual_microphone()

    def _choose_file(self) -> None:
        if path := choose_new_file(self, "Record to", self.path, "Recording", [RECORDING_SUFFIX]):
            self.path, self.replaces = path, path.exists()
            self._file.setText(str(path))
            self.effect.setText("Record replaces this file. Cancel leaves it as it is.")
            self.effect.setVisible(self.replaces)

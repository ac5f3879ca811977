"""The random user's work with files: exports, worksheets, recordings, PDFs and pictures."""

import shutil
import time

from PIL import Image
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLineEdit

from gui.export.options import SIZES
from gui.state.jobs import Jobs
from tests.gui import driving
from tests.gui.driving import spin, until
from tests.gui.picture_samples import as_file
from tests.pdf_samples import pdf

# Seconds after which the user cancels an export. Until then it goes on beside the other actions.
_PATIENCE = 10
_SMALLEST = min(SIZES, key=lambda name: SIZES[name][0] * SIZES[name][1])
_SVG = (
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 6"><circle cx="4" cy="3" r="2"/></svg>'
)


def _is_idle(parent):
    return not any(jobs.busy for jobs in parent.findChildren(Jobs))


class FileUse:
    def __init__(self, user, folder):
        self._user, self._window, self._random = user, user.window, user.random
        self._folder, self._exports = folder, folder / "exports"
        self._began, self._notices = None, []
        self._window.session.noticed.connect(lambda text, _: self._notices.append(text))

    def weights(self):
        return {
            self.export: 0.4,
            self.write_worksheets: 0.03,
            self.review_the_recording: 0.15,
            self.drop_a_pdf: 0.15,
            self.drop_a_picture: 0.15,
        }

    def _empty_folder(self):
        shutil.rmtree(self._exports, ignore_errors=True)
        self._exports.mkdir()
        return self._exports

    def _export_from(self, dialog):
        """Accepts the dialog, and names a file in the one that follows."""
        folder = self._empty_folder()

        def name_the_file():
            chooser = QApplication.activeModalWidget()
            chooser.findChild(QLineEdit, "fileNameEdit").setText(str(folder / "out"))
            chooser.accept()
            self._began = time.monotonic()

        dialog.size_choice.display(_SMALLEST)
        QTimer.singleShot(0, name_the_file)
        dialog.go.click()

    def export(self):
        def finish(dialog):
            self._user.use("Format", dialog.format)
            if self._user.waits_for(lambda: _is_idle(dialog)) and dialog.go.isEnabled():
                self._user.record.note("export", dialog.suffix)
                self._export_from(dialog)

        if self._began is None:
            self._user.in_dialog(self._user.action_named("Export…").trigger, finish)

    def follow_the_export(self):
        """An export ends with its files, or else with the reason and with nothing left behind."""
        exporting, notices, self._notices = self._window.exporting, self._notices, []
        assert not [text for text in notices if "unexpectedly" in text]
        if self._began is None:
            return
        if not exporting.running:
            self._began, outcome = None, " ".join(notices)
            written = [path for path in self._exports.rglob("*") if path.is_file()]
            assert all(path.stat().st_size for path in written)
            assert bool(written) == ("Wrote " in outcome), (written, outcome)
            ending = "written" if written else "cancelled" if "cancelled" in outcome else "refused"
            self._user.record.note("export's end", ending)
        elif time.monotonic() > self._began + _PATIENCE:
            exporting.cancel_button.click()

    def write_worksheets(self):
        def finish(dialog):
            dialog.count.setValue(2)
            if self._user.waits_for(lambda: _is_idle(dialog)) and dialog.go.isEnabled():
                dialog.write(folder := self._empty_folder(), dialog.request())
                assert any(folder.iterdir())
                self._user.record.note("export", "worksheets")

        if self._began is None:
            self._user.in_dialog(self._user.action_named("Worksheets…").trigger, finish)

    def review_the_recording(self):
        def finish(dialog):
            for _ in range(3):
                driving.click(dialog.position, self._user.somewhere_on(dialog.position))
                self._random.choice([dialog.start_here, dialog.end_here, dialog.undo]).click()
                self._user.waits_for(lambda: _is_idle(dialog))
            if self._began is None and self._random.random() < 0.5:
                self._user.record.note("export", "recording")
                self._export_from(dialog)

        if (path := self._folder / "talk.vsrec").exists():
            self._user.in_dialog(lambda: self._window.file_commands.open(path), finish)

    def _drop(self, name, content):
        self._user.record.log(name)
        (path := self._folder / name).write_bytes(content)
        self._window.view.setFocus()
        self._window.file_commands.open_dropped(path)

    def drop_a_pdf(self):
        self._drop("slides.pdf", pdf(*self._random.sample(["One: a", "Two: b", "Three"], 2)))
        until(QApplication.activeModalWidget)
        dialog = QApplication.activeModalWidget()
        buttons = [dialog.picture, *[dialog.insert] * self._user.has_room]
        self._random.choice([*buttons, *[dialog.replace] * dialog.replace.isVisible()]).click()
        self._user.come_back(self._window)
        until(lambda: _is_idle(self._window.session))

    def drop_a_picture(self):
        size = self._random.choice([(1, 1), (300, 2), (64, 48)])
        pictures = {"a.svg": _SVG, "a.png": as_file(Image.new("RGB", size, "teal"), "png")}
        self._drop(*self._random.choice([*pictures.items(), ("a.jpg", b"no picture")]))
        spin()
        until(lambda: _is_idle(self._window.session))

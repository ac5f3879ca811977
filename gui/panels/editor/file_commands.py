"""New, open, import and save, with the questions that keep work from being lost."""

import json
import re
import shutil
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

import resources
from engine import edits
from engine.edits import copying
from engine.edits.bandits import type_rewards
from engine.lesson import files
from engine.model import LessonError
from engine.words import counted
from gui.panels.widgets.dialogs import (
    Answers,
    Button,
    ask,
    choose_file,
    choose_new_file,
    message_box,
)
from gui.panels.widgets.text_fields import settle_typing
from gui.state import last_place, picture_files, scene_list_edits
from gui.state.live_ink import UNKEPT
from gui.state.preferences import Preferences
from gui.state.recovery import Recovery
from gui.state.session import Session

_SUFFIXES = files.SUFFIX, ".json"
_FILTER = f"Lessons (*{' *'.join(_SUFFIXES)});;All files (*)"
_TABLE_FILTER = f"Tables (*{' *'.join(files.TABLE_SUFFIXES)} *.json);;All files (*)"
_PDF_FILTER = "PDF files (*.pdf);;All files (*)"
_MOST_RECENT = 10
_LESSON_KEY = re.compile(r'"scenes"\s*:|"format"\s*:\s*\d')


def _answers(save: str = "", discard: str = "", cancel: str = "") -> Answers:
    return {Button.Save: save, Button.Discard: discard, Button.Cancel: cancel}


def _is_table(path: Path) -> bool:
    """Goes by the suffix, except that a .json file may be a table or a lesson."""
    if path.suffix.lower() != ".json":
        return path.suffix.lower() in files.TABLE_SUFFIXES
    try:
        with path.open("rb") as file:
            start = file.read(2**16)
    except OSError:
        return False  # opening it as a lesson reports the cause
    return not _LESSON_KEY.search(start.decode(json.detect_encoding(start), "replace"))


def is_other_file(path: Path) -> bool:
    """Whether it is a table, a PDF, a picture or a recording, which the window takes in."""
    suffixes = *picture_files.SUFFIXES, files.RECORDING_SUFFIX
    return path.suffix.lower() in suffixes or _is_table(path)


class FileCommands(QObject):
    recording_chosen = Signal(Path)

    def __init__(self, session: Session, preferences: Preferences, window: QWidget) -> None:
        super().__init__(window)
        self._preferences = preferences
        self._session, self._document, self._window = session, session.document, window
        self._ink_offer: QMessageBox | None = None

    def recent(self) -> list[Path]:
        names: list[str] = QSettings().value("recent", [], type=list)  # type: ignore[assignment]
        return [Path(name) for name in names]

    def remember(self) -> None:
        if path := self._document.path:
            paths = [path, *(other for other in self.recent() if other != path)]
            QSettings().setValue("recent", [str(path) for path in paths[:_MOST_RECENT]])

    def suggestion(self, suffix: str) -> Path:
        """A path for a new file, in the folder of this lesson or else of the last one."""
        known = [path for path in [self._document.path, *self.recent()] if path]
        lesson = self._document.current.lesson
        name = lesson.title or lesson.scenes[0].title or self._document.name
        title = "".join(c if c.isalnum() else " " for c in name.lower())
        stem = self._document.path.stem if self._document.path else "-".join(title.split())[:60]
        return (known[0].parent if known else Path.home()) / f"{stem or 'lesson'}{suffix}"

    def offer_to_keep_ink(self) -> None:
        """Asks after a talk with ink. Esc puts the answer off, and loses nothing."""
        if not (count := len(self._session.live_ink.unkept)):
            return
        question = f"You wrote on {counted(count, 'scene')}. Keep the ink in the lesson?"
        if any(ink.boards for ink in self._session.live_ink.unkept):
            question += "\nEach board becomes a slide after its scene."
        answers = _answers("&Keep", "&Discard", "&Later")
        self._ink_offer = message_box(self._window, question, answers)
        self._ink_offer.finished.connect(self._settle_ink)
        self._ink_offer.open()

    def _settle_ink(self, answer: int) -> None:
        if self._ink_offer:
            self._ink_offer.deleteLater()
        self._ink_offer = None
        if answer == Button.Save:
            scene_list_edits.keep_ink(self._session)
        elif answer == Button.Discard:
            self._session.live_ink.clear()
        else:
            self._session.noticed.emit(UNKEPT, False)

    def may_discard(self) -> bool:
        """Asks about the ink and the what-ifs that were not kept, and about unsaved changes."""
        settle_typing()
        if self._ink_offer:
            self._ink_offer.reject()
        if self._session.live_ink.unkept:
            question = f"Keep the ink of your talk in “{self._document.name}”?"
            answer = ask(self._window, question, _answers("&Keep", "&Discard"))
            is_kept = answer == Button.Save and scene_list_edits.keep_ink(self._session)
            if not (is_kept or answer == Button.Discard):
                return False
        if count := len(self._session.live_changes.unkept):
            question = (
                f"While presenting “{self._document.name}”, you made {counted(count, 'what-if')} "
                "that the lesson does not hold.\nAdd each as a scene, and save the lesson?"
            )
            answer = ask(self._window, question, _answers("&Add and save", "&Discard"))
            if answer == Button.Save:
                return scene_list_edits.add_live_changes(self._session) and self.save()
            if answer != Button.Discard:
                return False
        if not self._document.modified:
            return True
        question = f"Save the changes to “{self._document.name}”?"
        answer = ask(self._window, question, _answers())
        return self.save() if answer == Button.Save else answer == Button.Discard

    def new(self) -> None:
        if self.may_discard():
            self._document.replace(edits.blank_lesson())

    def choose_and_open(self) -> None:
        if path := self._choose("Open a lesson", _FILTER):
            self.open(path)

    def choose_and_import(self) -> None:
        if path := self._choose("Import a table", _TABLE_FILTER):
            self._import(path)

    def choose_and_insert_slides(self) -> None:
        if path := self._choose("Insert slides from a PDF", _PDF_FILTER):
            self._ask_about_pdf(path)

    def choose_and_replace_slides(self) -> None:
        from gui.panels.editor import pdf_commands

        if path := self._choose("Replace slides from a PDF", _PDF_FILTER):
            pdf_commands.replace(self._session, path)

    def _ask_about_pdf(self, path: Path) -> None:
        from gui.panels.editor.pdf_commands import PdfDialog

        PdfDialog(self._session, path, self._window).open()

    def paste_table(self) -> None:
        """Copied scenes are pasted as scenes, so that Ctrl+V works without the scene list too."""
        scene = self._session.scene
        if copying.holds_scenes(text := QApplication.clipboard().text()):
            scene_list_edits.paste(self._session)
        elif text.strip() and scene.view == "bandit" and not scene.shows_plane:
            self._session.edit("paste the rewards", lambda old: type_rewards(old, text))
        elif text.strip():
            self._import(text)
        else:
            self._session.noticed.emit("Copy the cells in a spreadsheet first, then paste.", True)

    def offer_recovery(self, recovery: Recovery) -> None:
        for leftover in recovery.leftovers():
            text = (
                f"Changes to “{leftover.name}” were not saved when the app stopped.\n"
                f"Recover them, as of {leftover.time:%Y-%m-%d %H:%M}?"
            )
            answers = {Button.Open: "&Recover", Button.Discard: "&Discard", Button.Cancel: "&Later"}
            answer = ask(self._window, text, answers)
            if answer == Button.Discard:
                leftover.discard()
                continue
            if answer == Button.Open:
                recovery.restore(leftover)
            return

    def offer_broken_recording(self, path: Path) -> None:
        text = (
            f"The recording “{path.name}” was broken off when the app stopped. "
            f"All but its last second is kept, in {path.parent}.\n"
            "Open it now? Play → “Open a recording” does so at any time."
        )
        if ask(self._window, text, {Button.Open: "&Open", Button.Cancel: "&Later"}) == Button.Open:
            self.recording_chosen.emit(path)

    @staticmethod
    def accepts(path: Path) -> bool:
        return path.suffix.lower() in _SUFFIXES or is_other_file(path)

    def open_dropped(self, path: Path) -> None:
        if self.accepts(path):
            self.open(path)
        else:
            ask(
                self._window,
                f"“{path.name}” is not a lesson, a table, a PDF or a picture.\n\n"
                f"Drop a {files.SUFFIX} file, a table such as a .csv, or slides as a .pdf.",
            )

    def open(self, path: Path) -> None:
        """Takes in a PDF, a picture or a table, and opens any other file as a lesson."""
        if path.suffix.lower() == ".pdf":
            self._ask_about_pdf(path)
        elif path.suffix.lower() in picture_files.SUFFIXES:
            picture_files.put_file(self._session, path)
        elif path.suffix.lower() == files.RECORDING_SUFFIX:
            self.recording_chosen.emit(path)
        elif _is_table(path):
            self._import(path)
        elif self.may_discard():
            places = last_place.read()  # before the opening notes a new one
            try:
                self._document.open(path)
            except LessonError as error:
                ask(self._window, f"Could not open {error}")
            else:
                self.remember()
                last_place.return_to(self._session, self._document.path, places)

    def _choose(self, title: str, kinds: str) -> Path | None:
        return choose_file(self._window, title, self.suggestion("").parent, kinds)

    def _import(self, source: Path | str) -> None:
        from gui.panels.importing.dialog import ImportDialog  # the readers would slow every start

        settle_typing()
        self._session.playback.pause()
        scenes = self._session.scene, *self._session.lesson.scenes
        names = [scene.names for scene in scenes] if isinstance(source, str) else []
        dialog = ImportDialog(source, self._window, self._preferences.theme, names)
        accepted = dialog.exec()
        if accepted and dialog.joins:
            scene_list_edits.insert(self._session, dialog.lesson.scenes)
        elif accepted and self.may_discard():
            self._document.replace(dialog.lesson)
            self._document.history.resetClean()
        dialog.deleteLater()

    def save(self) -> bool:
        settle_typing()
        if (path := self._document.path) is None:
            return self.save_as()
        if self._document.changed_on_disk:
            question = f"“{path.name}” was changed elsewhere since it was opened or saved here."
            answer = ask(self._window, question, _answers("Save &as…", "&Replace it"))
            if answer != Button.Discard:
                return answer == Button.Save and self.save_as()
        return self._save_to(path)

    def save_as(self) -> bool:
        settle_typing()
        suggestion = self.suggestion(files.SUFFIX)
        path = choose_new_file(self._window, "Save the lesson", suggestion, "Lessons", _SUFFIXES)
        return path is not None and self._save_to(path)

    def save_sample_table(self) -> None:
        """Gives the reader a copy of the tutorial's spreadsheet, which lies inside the app."""
        suggestion = self.suggestion("").with_name(resources.SAMPLE_TABLE.name)
        path = choose_new_file(
            self._window, "Save the sample table", suggestion, "Tables", [".csv"]
        )
        if path is None:
            return
        try:
            shutil.copyfile(resources.SAMPLE_TABLE, path)
        except OSError as error:
            ask(self._window, f"Could not save {path}: {error.strerror or error}")
        else:
            self._session.noticed.emit(f"Saved {path}", False)

    def _save_to(self, path: Path) -> bool:
        try:
            self._document.save(path)
        except LessonError as error:
            ask(self._window, f"{error}\n\nYour work is still open. Try Save As.")
            return False
        self.remember()
        self._session.noticed.emit(f"Saved {path}", False)
        return True

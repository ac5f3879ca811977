"""Autosaves unsaved work, and finds it again after a crash.

Each window owns one folder, and holds its lock. A folder whose lock is free was left behind.
"""

import os
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from PySide6.QtCore import QLockFile, QObject, QTimer

from engine.lesson import files
from engine.lesson.atomic import replacing
from engine.lesson.files import packed
from engine.lesson.schema import Lesson, Scene
from engine.model import Count, LessonError
from gui.show.steps import Anchor
from gui.state.live_changes import SET_ASIDE, LiveChange
from gui.state.live_ink import UNKEPT, SceneInk, Written
from gui.state.session import Session

_DELAY_MS = 1000
# A huge lesson is copied less often, so that copying takes only this share of the time.
_TIME_SHARE = 0.05
# Each has the index of the scene that it started from, the changed scene, and the playhead.
_WhatIfs = list[tuple[Count, Scene, Anchor]]
# The ink that was not kept, by the index of its scene.
_Ink = dict[Count, Written]
_adapter = cache(TypeAdapter)


def _write_json(path: Path, shape: Any, value: object) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(_adapter(shape).dump_json(value, exclude_unset=True))


def _read_json(path: Path, shape: Any) -> Any:
    """An empty value of that shape, if there is no such file."""
    try:
        return _adapter(shape).validate_json(path.read_bytes()) if path.exists() else shape()
    except ValidationError:
        raise LessonError(f"{path.name} beside it is damaged") from None


class _Work(NamedTuple):
    lesson: Lesson | None
    changes: list[LiveChange]
    ink: _Ink


class _Folder:
    def __init__(self, path: Path) -> None:
        self.path, self.copy = path, path / f"unsaved{files.SUFFIX}"
        # Holds the path of the lesson's own file, or nothing.
        self.origin = path / "origin"
        self.what_ifs = path / "what-ifs.json"
        self.ink = path / "ink.json"
        self.lock = QLockFile(f"{path}.lock")

    def write(self, lesson: Lesson, origin: Path | None) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.lock.isLocked() and not self.lock.tryLock(0):
            raise OSError(0, f"{self.path.parent} cannot be written")
        self.path.mkdir(exist_ok=True)
        if not self.copy.exists():  # The origin changes only by saving, which removes the copy.
            self.origin.write_bytes(os.fsencode(origin or ""))
        with replacing(self.copy) as scratch:
            scratch.write_bytes(packed(lesson).model_dump_json(exclude_unset=True).encode())

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
        self.lock.unlock()


class Autosave:
    """The unsaved work of a window that is gone."""

    def __init__(self, folder: _Folder) -> None:
        self.discard = folder.remove
        self.lesson = files.parse(folder.copy.read_bytes())
        scenes = self.lesson.scenes
        self.live_changes = [
            LiveChange(scenes[min(place, len(scenes) - 1)], place, scene, anchor)
            for place, scene, anchor in _read_json(folder.what_ifs, _WhatIfs)
        ]
        self.ink: _Ink = _read_json(folder.ink, _Ink)
        self.time = datetime.fromtimestamp(folder.copy.stat().st_mtime)
        self.origin: Path | None = None
        with suppress(OSError):  # The work is worth recovering without its file's name.
            origin = os.fsdecode(folder.origin.read_bytes())
            self.origin = Path(origin) if origin else None

    @property
    def name(self) -> str:
        return self.origin.name if self.origin else self.lesson.title or "Untitled"

    @property
    def is_superseded(self) -> bool:
        """Whether the lesson's own file was saved again after this copy was made."""
        with suppress(OSError):
            return self.origin is not None and self.origin.stat().st_mtime > self.time.timestamp()
        return False


class Recovery(QObject):
    def __init__(self, session: Session, home: Path) -> None:
        super().__init__(session)
        self._session, self._document, self._home = session, session.document, home
        self._folder = _Folder(home / uuid.uuid4().hex)
        self._autosaved = _Work(None, [], {})
        self._has_failed = False
        self._timer = QTimer(self, interval=_DELAY_MS, singleShot=True)
        self._timer.timeout.connect(self._autosave)
        self._document.changed.connect(self._schedule)
        self._document.file_changed.connect(self._follow_file)
        session.live_changes.changed.connect(self._schedule)
        session.live_ink.changed.connect(self._schedule)

    def leftovers(self) -> Iterator[Autosave]:
        """The autosaves of windows that are gone, newest first. Each is locked while offered."""
        return (found for found in self._abandoned() if isinstance(found, Autosave))

    def report_unreadable(self) -> None:
        """Tells of autosaves that cannot be read. They stay, as a newer release may read them."""
        if faults := [found for found in self._abandoned() if isinstance(found, LessonError)]:
            text = f"Unsaved work could not be recovered. Mend or delete {faults[0]}"
            more = f" ({len(faults) - 1} more beside it)" if len(faults) > 1 else ""
            self._session.noticed.emit(text + more, True)

    def _abandoned(self) -> Iterator[Autosave | LessonError]:
        changed = {}
        for path in self._home.glob("*/"):
            with suppress(OSError):  # its window may be closing
                changed[path] = path.stat().st_mtime
        for path in sorted(changed, key=changed.__getitem__, reverse=True):
            folder = _Folder(path)
            if not folder.lock.tryLock(0):
                continue
            try:
                autosave = Autosave(folder)
            except FileNotFoundError:
                folder.remove()
            except OSError as error:
                yield LessonError(f"{folder.copy}: {error.strerror}")
            except LessonError as error:
                yield LessonError(f"{folder.copy}: {error}")
            else:
                yield autosave
            finally:
                folder.lock.unlock()

    def restore(self, autosave: Autosave) -> None:
        self._document.replace(autosave.lesson)
        if autosave.origin and not autosave.is_superseded:
            self._document.set_file(autosave.origin)
        self._document.history.resetClean()
        if autosave.live_changes:
            self._session.live_changes.set_aside(*autosave.live_changes)
            self._session.noticed.emit(SET_ASIDE, False)
        for place, scene in enumerate(autosave.lesson.scenes):
            if written := autosave.ink.get(place):
                self._session.live_ink.write(SceneInk(scene, place, written), written)
                self._session.noticed.emit(UNKEPT, False)
        self._autosave()
        if not self._has_failed:
            autosave.discard()

    def close(self) -> None:
        """Removes this window's autosave, once the work is saved or discarded."""
        self._timer.stop()
        self._folder.remove()
        self._autosaved = _Work(None, [], {})

    def _schedule(self) -> None:
        if not self._timer.isActive():  # so that steady editing cannot put it off
            self._timer.start()

    def _follow_file(self) -> None:
        if self._document.modified:
            self._schedule()
        else:
            self.close()
            self._autosave()  # Saving the lesson does not save its what-ifs.

    def _autosave(self) -> None:
        lesson, changes = self._session.lesson, self._session.live_changes.unkept
        ink = {each.place: each.written for each in self._session.live_ink.unkept}
        if not (self._document.modified or changes or ink):
            self.close()
            return
        saved, start = self._autosaved, time.monotonic()
        if lesson is saved.lesson and (changes, ink) == (saved.changes, saved.ink):
            return
        try:
            if lesson is not saved.lesson:
                self._folder.write(lesson, self._document.path)
            if changes or saved.changes:
                rows = [(each.place_in(lesson), each.scene, each.anchor) for each in changes]
                _write_json(self._folder.what_ifs, _WhatIfs, rows)
            if ink != saved.ink:
                _write_json(self._folder.ink, _Ink, ink)
        except OSError as error:
            if not self._has_failed:
                text = f"Autosave failed: {error.strerror}. Save your work yourself."
                self._session.noticed.emit(text, True)
            self._has_failed = True
        else:
            self._autosaved, self._has_failed = _Work(lesson, changes, ink), False
        milliseconds = 1000 * (time.monotonic() - start)
        self._timer.setInterval(max(_DELAY_MS, round(milliseconds / _TIME_SHARE)))

"""A note on disk of the recording that is running, so that it is found again after a crash."""

import os
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile


class RecordingNote:
    """Each window has its own, and holds its lock. A note whose lock is free was left behind."""

    def __init__(self, home: Path) -> None:
        self._file = home / f"{uuid.uuid4().hex}.path"
        self._lock = QLockFile(f"{self._file}.lock")

    def follow(self, recording: Path | None) -> None:
        with suppress(OSError):  # The talk is recorded all the same.
            if recording:
                self._file.parent.mkdir(parents=True, exist_ok=True)
                self._lock.tryLock(0)
                self._file.write_bytes(os.fsencode(recording.absolute()))
            else:
                self._file.unlink()
                self._lock.unlock()

    def broken_off(self) -> Iterator[Path]:
        """The recordings of windows that are gone. Each is given only once."""
        for note in list(self._file.parent.glob("*.path")):
            if (lock := QLockFile(f"{note}.lock")).tryLock(0):
                with suppress(OSError):
                    recording = Path(os.fsdecode(note.read_bytes()))
                    note.unlink()
                    if recording.is_file():
                        yield recording
                lock.unlock()

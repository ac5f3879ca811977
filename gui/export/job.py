"""What every writer is handed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from engine.progress import Progress
from gui.export.reel import Reel
from gui.frames.frame import Frame
from gui.stage.stage import Stage
from gui.theme import THEMES, Theme


@dataclass
class Job:
    reel: Reel
    path: Path
    size: tuple[int, int]
    fps: int
    progress: Progress
    # From a file's final name to where it is written. All move into place once all are whole.
    draft: Callable[[Path], Path]
    # Sentences for the user.
    remarks: list[str] = field(default_factory=list)

    @property
    def theme(self) -> Theme:
        return THEMES[self.reel.options.theme]

    @cached_property
    def _stage(self) -> Stage:
        return Stage(self.theme)

    def picture(self, frame: Frame) -> QImage:
        return self._stage.picture(frame, *self.size)

    def png(self, frame: Frame) -> bytes:
        """In memory, because Qt would not say why a file could not be written."""
        buffer = QBuffer()
        self.picture(frame).save(buffer, "PNG")  # type: ignore[call-overload]
        return bytes(buffer.data().data())

    def stretch(self, start: float, end: float) -> Progress:
        """The progress of one stretch of the job."""
        return lambda share: self.progress(start + share * (end - start))

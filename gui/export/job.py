"""One export's settings and painter, as handed to the writer of its format."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from engine.progress import Progress
from gui.export.destination import refuse_existing
from gui.export.options import Options
from gui.export.sequence import FrameSequence
from gui.frames.frame import Frame
from gui.proofreading import scenes
from gui.proofreading.lessons import Findings
from gui.proofreading.painted import on_stage
from gui.stage.stage import Stage
from gui.theme import Theme, themed


def as_bytes(image: QImage, kind: str = "PNG", quality: int = -1) -> bytes:
    """Encodes in memory, because Qt would not say why a file could not be written."""
    image.save(buffer := QBuffer(), kind, quality)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def subtitles_path(video: Path) -> Path:
    return video.with_suffix(".vtt")


@dataclass
class Rendering:
    """What the export of a lesson and that of a recording share."""

    options: Options
    path: Path
    size: tuple[int, int]
    fps: int
    progress: Progress
    # Gives the path to write in place of a final one. All are renamed when the export is done.
    scratch_file: Callable[[Path], Path]
    # Sentences for the user.
    remarks: list[str] = field(default_factory=list)

    @property
    def file(self) -> Path:
        """What to write in place of `path`."""
        return self.scratch_file(self.path)

    @property
    def theme(self) -> Theme:
        return themed(self.options.theme, self.options.text_size)

    @cached_property
    def _stage(self) -> Stage:
        return Stage(self.theme)

    def refuse_to_replace(self, paths: Iterable[Path], is_ours: Callable[[Path], bool]) -> None:
        """Refuses to replace files beside the named one. `is_ours` knows an earlier export's."""
        match self.options.replaces:
            case "nothing":
                refuse_existing(paths)
            case "renderings":
                refuse_existing(path for path in paths if not (path.is_file() and is_ours(path)))

    def picture(self, frame: Frame) -> QImage:
        return self._stage.picture(frame, *self.size)

    def png(self, frame: Frame) -> bytes:
        return as_bytes(self.picture(frame))


@dataclass
class Job(Rendering):
    sequence: FrameSequence = field(kw_only=True)

    def text_warnings(self) -> list[str]:
        """Sentences on the first problem with the lecturer's text, and on missing letters."""
        findings = Findings()
        shapes = {"{}x{}".format(*self.size): self.sequence.layout}
        for scene in self.sequence.by_scene():
            number, show, _ = scene.shots[0]
            steps = [shot.step_index for shot in scene.shots]
            painted = on_stage(show, steps, shapes, self.theme)
            for problem in chain(scenes.in_typing(show), scenes.in_picture(show.scene), painted):
                self.progress(1)
                if problem:
                    findings.add(number, problem)
        shared = [problem.message for _, problem in findings.listed if problem.is_shared]
        own = [f"Scene {number}: {p.message}" for number, p in findings.listed if not p.is_shared]
        if len(own) > 1:
            own[1:] = [f"“Check the lesson”, or vslab check, lists {len(own) - 1} more."]
        return own + shared[:1]

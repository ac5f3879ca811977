"""The formats, and the one way in which any of them is written."""

from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from engine.lesson.atomic import replacing
from engine.lesson.model import LessonError
from engine.lesson.schema import Lesson
from engine.progress import Progress, unwatched
from gui.export.job import Job
from gui.export.options import SIZES, Options
from gui.export.reel import Reel
from gui.theme import THEMES


class Format(NamedTuple):
    name: str
    # As module:function, so that only the chosen writer's libraries are loaded.
    writer: str
    size: str = "1080p"
    fps: int = 30
    # The options that only this format takes.
    extras: tuple[str, ...] = ()


FORMATS = {
    ".mp4": Format("MP4 video", "video:write", extras=("subtitles",)),
    ".gif": Format("GIF animation", "gif:write", "540p", 20),
    ".png": Format("PNG picture", "png:write", fps=10, extras=("sequence",)),
    ".svg": Format("SVG figure", "vector:write_svg", "720p"),
    ".pdf": Format("PDF pages", "vector:write_pdf"),
    ".pptx": Format("PowerPoint slides", "slides:write", extras=("videos",)),
    ".csv": Format("CSV table", "tables:write", extras=("table",)),
}


def export(lesson: Lesson, path: Path, options: Options, progress: Progress = unwatched) -> str:
    """Write the file, or nothing at all. Returns a sentence for the user."""
    chosen = _format_of(path, options)
    module, function = chosen.writer.split(":")
    write = getattr(import_module(f"gui.export.{module}"), function)
    reel = Reel.of(lesson, options, lambda share: progress(0))
    try:
        if path.is_dir():
            raise LessonError(f"Could not write {path}: it is a folder")
        with ExitStack() as drafts:
            size, fps = options.size or SIZES[chosen.size], options.fps or chosen.fps
            job = Job(
                reel,
                path,
                size,
                fps,
                progress,
                lambda final: drafts.enter_context(replacing(final)),
            )
            write(job)
            progress(1)
    except OSError as error:
        raise LessonError(f"Could not write {path}: {error.strerror}") from None
    return " ".join([f"Wrote {job.path}.", *job.remarks])


def _format_of(path: Path, options: Options) -> Format:
    chosen = FORMATS.get(path.suffix.lower())
    if chosen is None:
        raise LessonError(f"{path}: the name must end in one of {', '.join(FORMATS)}")
    if options.theme not in THEMES:
        raise LessonError(f"unknown theme “{options.theme}”; use one of {', '.join(THEMES)}")
    for suffix, other in FORMATS.items():
        for extra in other.extras:
            if getattr(options, extra) and extra not in chosen.extras:
                raise LessonError(f"--{extra} goes only with a {suffix} file")
    return chosen

"""The table of export formats, and `export`, which writes any of them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from engine.lesson.schema import Lesson
from engine.model import LessonError
from engine.progress import Progress, no_progress, split_progress
from engine.words import counted, duration
from gui.export.destination import refuse_existing, writing
from gui.export.job import Job, subtitles_path
from gui.export.options import PAPERS, SIZES, Options
from gui.export.sequence import Derive, FrameSequence
from gui.theme import TEXT_SIZES, THEMES
from gui.views.shows import show_of


class Extra(NamedTuple):
    """An option that only some formats take, and its control in the dialog."""

    option: str
    label: str
    # The values to choose from, with their names. Without any, it is a tick.
    choices: Mapping[str | None, str] = {}
    # What changes in the format's row while the option is on.
    changes: Mapping[str, Any] = {}
    # The option that cannot be on with it.
    excludes: str = ""


class Format(NamedTuple):
    """A row of the table, which tells the command line and the dialog all about a format."""

    name: str
    # As module:function, so that only the chosen writer's libraries are loaded.
    writer: str
    size: str = "1080p"
    fps: int = 30
    extras: tuple[Extra, ...] = ()
    # The dialog's line on how long the result is. `length_of` fills it in.
    length: str = "{steps}"
    # Whether it plays, so that the speed matters.
    moves: bool = False
    is_one_picture: bool = False
    # The common options that have no effect on it.
    ignores: tuple[str, ...] = ()
    # For printed pages, the module:function that lays them out. The dialog previews those.
    pages: str = ""
    # Whether it paints the steps. One that does not needs no experiments, and has no text to check.
    has_frames: bool = True
    # Whether the dialog offers the whole lesson first, and not one scene.
    is_document: bool = False

    def length_of(self, sequence: FrameSequence) -> str:
        ticks = sequence.length(self.fps)
        return self.length.format(
            **{
                f"{noun}s": counted(len(sequence.shots), noun) for noun in ("step", "page", "slide")
            },
            pictures=counted(ticks, "picture"),
            scenes=counted(len(sequence.by_scene()), "slide"),
            time=duration(ticks / self.fps),
        )


_SUBTITLES = Extra("subtitles", "Captions also as a subtitle file")
_SEQUENCE = Extra(
    "sequence",
    "A numbered sequence",
    changes={"length": "{pictures}, {time}", "moves": True, "is_one_picture": False},
)
_PAPER = Extra("paper", "Pap&er", {name: name for name in PAPERS})
_HANDOUT = Extra(
    "handout",
    "A handout, for printing",
    changes={
        "writer": "handout:write",
        "pages": "handout:laying_out",
        "extras": (_PAPER,),
        "ignores": ("size", "theme", "plane_only"),
    },
)
_ANIMATED = Extra(
    "animated", "Each step plays on its click", changes={"moves": True}, excludes="videos"
)
_VIDEOS = Extra(
    "videos",
    "A video for each scene",
    changes={"length": "{scenes}, {time} of video", "moves": True},
    excludes="animated",
)
_NOTES = Extra("notes", "With the speaker’s notes")
_TABLE = Extra(
    "table",
    "T&able",
    {None: "Rounds or experiments", "points": "Points", "charts": "The charts’ numbers"},
)

FORMATS = {
    ".mp4": Format(
        "MP4 video", "video:write", extras=(_SUBTITLES,), length="{time}, {steps}", moves=True
    ),
    ".gif": Format("GIF animation", "gif:write", "540p", 20, length="{time}, {steps}", moves=True),
    ".png": Format("PNG picture", "png:write", fps=10, extras=(_SEQUENCE,), is_one_picture=True),
    ".svg": Format("SVG figure", "vector:write_svg", "720p", is_one_picture=True),
    ".pdf": Format(
        "PDF pages or handout",
        "vector:write_pdf",
        extras=(_HANDOUT,),
        length="{pages}",
        is_document=True,
    ),
    ".pptx": Format(
        "PowerPoint slides",
        "slides:write",
        extras=(_ANIMATED, _VIDEOS, _NOTES),
        length="{slides}",
        is_document=True,
    ),
    ".html": Format("Web page", "web.page:write", extras=(_NOTES,), is_document=True),
    ".csv": Format(
        "CSV table",
        "tables:write",
        extras=(_TABLE,),
        length="One table",
        ignores=("step", "size", "theme", "captions", "ink", "plane_only", "all_rounds"),
        has_frames=False,
    ),
}


def format_with(suffix: str, is_on: Callable[[str], object]) -> Format:
    """A format's row, as the options that are on change it."""
    chosen = FORMATS[suffix]
    for extra in FORMATS[suffix].extras:
        if is_on(extra.option):
            extras = *chosen.extras, *extra.changes.get("extras", ())
            chosen = chosen._replace(**{**extra.changes, "extras": extras})
    return chosen


def every_extra() -> Iterator[tuple[Extra, str]]:
    """Each extra, with what it goes with on the command line."""
    for suffix, kind in FORMATS.items():
        for extra in kind.extras:
            yield extra, f"a {suffix} file"
            yield from ((own, f"--{extra.option}") for own in extra.changes.get("extras", ()))


def loaded(name: str) -> Any:
    """The function that a row names as module:function."""
    module, function = name.split(":")
    return getattr(import_module(f"gui.export.{module}"), function)


def sequence_for(
    lesson: Lesson, suffix: str, options: Options, progress: Progress, derive: Derive | None = None
) -> FrameSequence:
    """The steps to export. Only what the format shows is worked out."""
    is_whole = options.scene is None and options.step is None and options.rounds is None
    if is_whole and format_with(suffix, partial(getattr, options)).is_one_picture:
        options = replace(options, scene=len(lesson.scenes))
    if not FORMATS[suffix].has_frames:
        if options.step is not None:
            raise LessonError("a table has no steps; choose rounds or a scene")
        derive = partial(show_of, brief=True)
    return FrameSequence.of(lesson, options, progress, derive)


def export(
    lesson: Lesson,
    path: Path,
    options: Options,
    progress: Progress = no_progress,
    source: Path | None = None,
) -> str:
    """Write the file, or nothing at all, but never the lesson's `source`. Returns a sentence."""
    chosen = format_of(path, options)
    write = loaded(chosen.writer)
    suffix, size = path.suffix.lower(), options.size or SIZES[chosen.size]
    is_one_step = chosen.is_one_picture or options.step is not None
    working_out, painting = split_progress(progress, (9, 1) if is_one_step else (1, 4))
    with writing(path, source) as scratch_file:
        # Asked for now, so that a file that cannot be written fails before the long work.
        if not options.sequence:
            scratch_file(path)
        if options.subtitles:
            scratch_file(subtitles_path(path))
        # A table of that name may well be the one that the lesson was imported from.
        spared = [] if chosen.has_frames or options.replaces == "anything" else [path]
        refuse_existing(spared)
        sequence = sequence_for(lesson, suffix, options, working_out)
        fps = options.fps or chosen.fps
        job = Job(options, path, size, fps, painting, scratch_file, sequence=sequence)
        write(job)
        if chosen.is_one_picture and options.step is None:
            shown = sequence.shots[-1]
            job.remarks.append(
                f"It shows step {shown.step_index + 1} of scene {shown.scene_number}."
            )
        if chosen.has_frames:
            job.remarks += job.text_warnings()
        progress(1)
        refuse_existing(spared)  # It may have appeared in the meantime.
    return " ".join([f"Wrote {job.path}.", *job.remarks])


def format_of(path: Path, options: Options) -> Format:
    if path.suffix.lower() not in FORMATS:
        raise LessonError(f"{path}: the name must end in one of {', '.join(FORMATS)}")
    if options.theme not in THEMES:
        raise LessonError(f"unknown theme “{options.theme}”; use one of {', '.join(THEMES)}")
    if options.text_size not in TEXT_SIZES:
        sizes = ", ".join(TEXT_SIZES)
        raise LessonError(f"unknown text size “{options.text_size}”; use one of {sizes}")
    chosen = format_with(path.suffix.lower(), partial(getattr, options))
    taken = {extra.option for extra in chosen.extras}
    for extra, _ in every_extra():
        if getattr(options, extra.option) and extra.option not in taken:
            partners = " or ".join(partner for each, partner in every_extra() if each == extra)
            raise LessonError(f"--{extra.option} goes only with {partners}")
        if getattr(options, extra.option) and extra.excludes and getattr(options, extra.excludes):
            raise LessonError(f"choose either --{extra.option} or --{extra.excludes}")
    return chosen

"""PPTX: a slide for each step, still or animated, or a slide with a video for each scene.

A slide holds one video at most. LibreOffice shows and starts every video of a slide at once,
whatever the slide's sequence says.
"""

import math
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, repeat
from pathlib import Path

from PySide6.QtGui import QImage, QPainterPath

from engine.language import say, speaking
from engine.progress import Progress, piece_of, split_progress
from engine.words import printable
from gui.export import video
from gui.export.deck.deck import Deck, Film, Words, new_deck
from gui.export.deck.shapes import Drawing, Heading
from gui.export.job import Job, as_bytes
from gui.export.sequence import FrameSequence, Shot
from gui.frames import markup
from gui.frames.frame import Frame
from gui.frames.geometry import Rect
from gui.frames.ink import ink_of, without_ink
from gui.frames.parts import Title
from gui.stage.pages import Look, fitted
from gui.stage.paint_ink import paths
from gui.stage.stage import fitted as fitted_stage

# A clip starts under a title that ends within this share of the slide's height.
_TITLE_STRIP = 0.2


def write(job: Job) -> None:
    if job.options.videos or job.options.animated:
        video.adapt_to_h264(job)
    with (
        tempfile.TemporaryDirectory(prefix="vslab-") as folder,
        new_deck(job.file, job.sequence.title, job.size) as deck,
    ):
        (_add_scenes if job.options.videos else _add_steps)(job, deck, Path(folder, "clip.mp4"))


def _add_steps(job: Job, deck: Deck, clip: Path) -> None:
    sequence, count = job.sequence, len(job.sequence.shots)
    for number, (shot, frame) in enumerate(sequence.stills(job.progress)):
        heading, motion = _heading(job, frame), None
        if sequence.options.animated and sequence.ticks(shot, job.fps)[0]:
            # LibreOffice draws nothing over a video, so a title must be above it or in it.
            heading = heading if heading and heading.area.bottom < _TITLE_STRIP else None
            progress = piece_of(job.progress, number, count)
            motion = _motion(job, shot, heading, clip, progress)
        picture = job.png(without_ink(_without_title(frame) if heading else frame))
        deck.add_step(_words(sequence, [shot]), picture, heading, motion, _ink(job, frame))


def _ink(job: Job, frame: Frame) -> list[Drawing]:
    """A shape for each colour and width, from back to front."""
    fit, drawings = fitted_stage(frame.viewport, *job.size), dict[tuple[int, float], Drawing]()
    parts = ink_of(frame)
    with speaking(frame.language):
        for pen, path in (each for part in parts for each in paths(part, job.theme, None, False)):
            empty = Drawing(pen.color(), pen.widthF() * fit.m11(), QPainterPath())
            drawn = drawings.setdefault((pen.color().rgba(), pen.widthF()), empty)
            drawn.path.addPath(fit.map(path))
    return list(drawings.values())


def _without_title(frame: Frame) -> Frame:
    return replace(frame, layers=tuple(x for x in frame.layers if not isinstance(x.part, Title)))


def _motion(job: Job, shot: Shot, heading: Heading | None, path: Path, progress: Progress) -> Film:
    """The clip of the way into a step, below its heading."""
    (width, height), shares = job.size, job.sequence.motion(shot, job.fps)
    top = 2 * math.ceil(heading.area.bottom * height / 2) if heading else 0

    def picture(share: float) -> QImage:
        progress(share)
        frame = job.sequence.frame(shot, share)
        whole = job.picture(_without_title(frame) if heading else frame)
        return whole.copy(0, top, width, height - top)

    first = picture(shares[0])
    pictures = zip(chain([first], map(picture, shares[1:])), repeat(1))
    video.encode_pictures(pictures, (width, height - top), job.fps, path, shot.title)
    return Film(path, as_bytes(first), round(1000 * len(shares) / job.fps), top / height)


def _add_scenes(job: Job, deck: Deck, movie: Path) -> None:
    scenes = job.sequence.by_scene()
    lengths = [scene.length(job.fps) for scene in scenes]
    shares = split_progress(job.progress, lengths)
    for scene, ticks, progress in zip(scenes, lengths, shares, strict=True):
        video.encode(job, scene, movie, progress)
        poster = job.png(scene.frame(scene.shots[0]))
        film = Film(movie, poster, round(1000 * ticks / job.fps))
        deck.add_scene(_words(scene, scene.shots), film)


def _words(sequence: FrameSequence, shots: Sequence[Shot]) -> Words:
    notes = _notes(shots) if sequence.options.notes else ""
    return Words(shots[0].title, sequence.description(shots[0]), notes)


def _heading(job: Job, frame: Frame) -> Heading | None:
    """None for a title that stays painted, as it has italics or formulas, or is cut off."""
    if len(titles := frame.parts(Title)) != 1:
        return None
    (title,) = titles
    document = markup.read_line(title.text, title.macros)
    if not document.lines or any(span.typed or span.italic for span in document.spans()):
        return None
    size, area = round(title.size * job.theme.text_scale), title.area
    look = Look(size, True, leading=1.14, least_on_one_line=round(0.73 * title.size))
    page = fitted(document, area.width, area.height, look, frame.language)
    if page.height > area.height + 1:
        return None
    (width, height), fit = job.size, fitted_stage(frame.viewport, *job.size)
    across, down = fit.m11() / width, fit.m22() / height
    left, top = area.left * across + fit.dx() / width, area.top * down + fit.dy() / height
    place = Rect(left, top, area.width * across, area.height * down)
    colour = job.theme[title.ink]
    return Heading(place, page.size * down, colour, title.align == "centre", title.drop)


def _notes(shots: Sequence[Shot]) -> str:
    lines = []
    for shot in shots:
        answer = shot.show.answer(shot.step_index)
        lines.append(shot.caption)
        if answer:
            with speaking(shot.show.scene.language):
                lines.append(say("Answer: {answer}", answer=answer))
    lines += ["", *shots[0].show.scene.notes.splitlines()]
    return "\n".join(map(printable, lines)).strip()

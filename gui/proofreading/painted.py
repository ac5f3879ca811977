"""The problems that show only when a scene is painted: cut text and missing letters."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetrics, QImage, QPainter

from engine.axes import Names
from engine.language import ENGLISH, speaking
from engine.words import listing
from gui.frames import parts, plane_parts, prose
from gui.frames.frame import Frame
from gui.frames.layout import WIDESCREEN, Layout
from gui.proofreading.problem import Problem, Subject
from gui.proofreading.texts import typed_texts
from gui.show.cue_places import find
from gui.show.show import Show
from gui.stage.canvas import Canvas, Written
from gui.stage.painters import paint_part
from gui.theme import LIGHT, Theme, stage_font

PROJECTORS = {"16:9": WIDESCREEN, "4:3": Layout.filling(4, 3)}
# Those that an export offers by name.
EVERY_SHAPE = PROJECTORS | {
    "16:10": Layout.filling(16, 10),
    "1:1": Layout.filling(1, 1),
    "9:16": Layout.filling(9, 16),
}
# Of a long run, so many evenly spread steps are painted, beside those that a text is tied to.
_MOST_STEPS = 24
_LONGEST_QUOTE = 40
# The parts that can hold a lecturer's words. The others are slow to paint.
_WORDED: dict[type, Subject] = {
    parts.Title: "title",
    parts.Text: "scene",
    plane_parts.Remark: "annotation",
    parts.Photo: "picture",
    parts.Prose: "text",
    parts.Caption: "caption",
    plane_parts.Axes: "scene",
    parts.Legend: "scene",
    parts.Figures: "scene",
    parts.Meters: "scene",
    parts.VoteBar: "scene",
    parts.Omission: "picture",
}
_NAMES = {
    "scene": "“{}”",
    "title": "The title",
    "text": "The text",
    "picture": "The picture’s caption",
    "caption": "The caption “{}”",
    "annotation": "The note “{}”",
}


class _Loss(NamedTuple):
    subject: Subject
    # The start and the end of a sentence about it.
    cause: str
    outcome: str


def _steps_to_check(show: Show, among: Sequence[int]) -> list[int]:
    """A few of the steps: some evenly spread, and those at which a text of the lecturer's comes."""
    if len(among) <= _MOST_STEPS:
        return list(among)
    spread = {among[i * (len(among) - 1) // (_MOST_STEPS - 1)] for i in range(_MOST_STEPS)}
    tied = {find(show, typed.cue) for typed in typed_texts(show.scene) if typed.cue}
    if show.scene.questions:
        # A question stands between two whole phases, and the next step may hold its answer.
        asked = {index for index in among if show.steps[index].anchor.phase % 1}
        tied |= asked | {index + 1 for index in asked}
    return sorted(spread | {index for index in tied if index is not None and index in among})


def _written(part: parts.Part, frame: Frame, theme: Theme) -> list[Written]:
    image = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(image) as painter, speaking(frame.language):
        paint_part(part, canvas := Canvas(painter, theme, patience=0))
    return canvas.written


def _loss(part: parts.Part, lost: str) -> _Loss:
    subject = _WORDED[type(part)]
    if isinstance(part, parts.Omission):
        return _Loss(subject, f"{part.what} has no room beside the text", "left out")
    if subject == "text" and part.role == "heading":
        return _Loss("title", "The subtitle is too long for the stage", "cut off")
    text = getattr(part, "text", lost)
    quote = " ".join(text[:_LONGEST_QUOTE].split()) + ("…" if text[_LONGEST_QUOTE:] else "")
    return _Loss(subject, f"{_NAMES[subject].format(quote)} is too long for the stage", "cut off")


def _missing(letters: Iterable[str]) -> str:
    """The first few letters, digits and signs that would show as empty boxes."""
    font = QFontMetrics(stage_font(20, False))
    seen = (letter for letter in letters if unicodedata.category(letter)[0] in "LNPS")
    return "".join(letter for letter in seen if not font.inFontUcs4(ord(letter)))[:8]


def _is_lost(written: Written, part: parts.Part) -> bool:
    """A part's picture ends at its bounds, so words beyond them are cut off too."""
    return written.cut or not QRectF(*part.bounds).contains(written.area.center())


def _worded(frame: Frame) -> Iterator[parts.Part]:
    for part, _ in frame.layers:
        if isinstance(part, parts.Prose):
            # The lines that are still to come count too.
            yield replace(part, first=0, stop=None)
        elif type(part) in _WORDED:
            yield part


def on_stage(
    show: Show,
    among: Sequence[int] | None = None,
    shapes: dict[str, Layout] = PROJECTORS,
    theme: Theme = LIGHT,
) -> Iterator[Problem | None]:
    """Text that is cut off, and letters that no font has. None comes between pieces of work."""
    scene = show.scene
    own = "".join(typed.text[: prose.MAX_TEXT_LENGTH] for typed in typed_texts(scene))
    with speaking(scene.language):
        letters = dict.fromkeys(own + Names(point="point").noun())
    # For each part: the first words that it loses, if any.
    painted: dict[parts.Part, str | None] = {}
    # For each loss: the first step with it, and the shapes.
    cut: dict[_Loss, tuple[int, dict[str, None]]] = {}
    steps = _steps_to_check(show, range(len(show.steps)) if among is None else among)
    for shape, layout in shapes.items():
        for index in steps:
            frame = show.frame(index, layout=layout)
            for part in _worded(frame):
                if part not in painted:
                    written = _written(part, frame, theme)
                    letters |= dict.fromkeys("".join(each.text for each in written))
                    painted[part] = next((x.text for x in written if _is_lost(x, part)), None)
                if (lost := painted[part]) is not None:
                    cut.setdefault(_loss(part, lost), (index, {}))[1][shape] = None
            yield None
    for (subject, cause, outcome), (index, where) in cut.items():
        with speaking(ENGLISH):
            message = f"{cause} at {listing(list(where))}, and is {outcome}."
        yield Problem(message, subject, show.steps[index].anchor)
    if missing := _missing(letters):
        message = f"No font on this computer has {missing}; install one that does."
        yield Problem(message, is_shared=True)

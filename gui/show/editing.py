"""The editing aids that lie on top of a frame. Exports never show them."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.hypotheses.hypothesis import Hypothesis
from gui.frames import truth
from gui.frames.callouts import with_room, with_words_on_top
from gui.frames.frame import Frame, Layer
from gui.frames.parts import Card, Cards, Ink, Packed, Part, Stroke, Text, Title
from gui.frames.plane_parts import Callout, Ghosts, Region, Spot
from gui.show.rounds import next_unlabelled
from gui.show.show import Show

_MOST_GHOSTS = 2000
_NO_TITLE = "Click here to type a title"


@dataclass(frozen=True)
class Pointer:
    """What the mouse is doing, and what is selected."""

    hover: tuple[float, float] | None = None
    drawing: Hypothesis | None = None
    selected: int | None = None
    sees_truth: bool = False
    sees_ghosts: bool = True


def card_at(frame: Frame, x: float, y: float) -> Card | None:
    cards = (card for part in frame.parts(Cards) for card in part.cards)
    return next((card for card in cards if card.area.holds(x, y)), None)


def with_editing_aids(frame: Frame, show: Show, index: int, pointer: Pointer) -> Frame:
    return with_words_on_top(frame.under(*_aids(frame, show, index, pointer)))


def _aids(frame: Frame, show: Show, index: int, pointer: Pointer) -> Iterator[Part | Layer]:
    planes, scene = frame.planes, show.scene
    if not planes:
        for title in frame.parts(Title):
            if not title.text.strip():
                yield Text(title.area, _NO_TITLE, title.size, Ink.FAINT, align=title.align)
        return
    places = show.slides.places
    plane, shown = planes[0], show.slide(index).points_shown
    future = () if shown is None else places[shown : shown + _MOST_GHOSTS]
    if pointer.sees_ghosts and shown is not None and len(future):
        yield Layer(Ghosts(plane, Packed.of(future), shown + 1), 0.55)
    if pointer.selected is not None and pointer.selected < len(places):
        x, y = places[pointer.selected].tolist()
        yield Spot(plane, x, y, None, 1.3, Ink.CHOSEN)
    for plane in planes:
        if pointer.drawing:
            yield Region(plane, pointer.drawing, Stroke(Ink.CHOSEN, 3))
        if pointer.sees_truth and scene.uses_world:
            t = next_unlabelled(scene, show.steps[index].anchor)
            yield from truth.outline(scene, plane, Stroke(Ink.CHOSEN, 3, dashed=True), t)
        if pointer.hover and plane.area.holds(*pointer.hover):
            x, y = plane.from_stage(*pointer.hover)
            yield with_room(Callout(plane, x, y, show.readout(index, x, y), gap=22))
    if pointer.hover and (card := card_at(frame, *pointer.hover)):
        yield Region(plane, card.hypothesis, Stroke(Ink.CHOSEN, 4))
        x, y = plane.from_stage(plane.area.left, plane.area.top)
        yield Callout(plane, x, y, card.hypothesis.conditions(scene.space), Ink.CHOSEN, gap=4)

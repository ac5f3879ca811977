"""From a view's slide to a frame: the layout, and the way there from the slide before."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from engine.language import say
from engine.lesson.schema import Scene
from gui.frames.column import Block, stack
from gui.frames.frame import Frame, Layer, heading
from gui.frames.layout import Layout
from gui.frames.motion import early, eased
from gui.frames.parts import Caption, Legend, Part, Pills, Placed
from gui.show.slide import Moment, Phases, Slide
from gui.show.slides import Slides

# The slide of a moment, kept from frame to frame. Its picture and its facts must not be read.
KeptSlides = Callable[[Moment], Slide]


def slide_at(slides: Slides[Any], at: Moment, kept: KeptSlides) -> Slide:
    slide = slides.slide(slides.known(at), at)
    if not (slide.keeps_words and at.before):
        return slide
    before = kept(at.before)
    return replace(slide, caption=before.caption, evidence=before.evidence)


def composed(scene: Scene, slides: Slides[Any], at: Moment, kept: KeptSlides) -> Frame:
    """The frame of a moment, with the scene's words as they were typed."""
    slide = slide_at(slides, at, kept)
    layout, arrived = slide.layout or at.layout, early(at.progress, at.step.motion)
    picture = _picture(slide, at)
    before = kept(at.before) if at.before and arrived < 1 else None
    if at.before and before and before.subject != slide.subject:
        old = _picture(slide_at(slides, at.before, kept), at.before)
        leaving = _faded(old, 1 - eased(arrived, 0, 0.4))
        picture = [*leaving, *_faded(picture, eased(arrived, 0.4))]
    blocks, earlier = [block for block in slide.evidence if block], []
    if before and (before.layout or at.layout) == layout:
        earlier = [block for block in before.evidence if block]
    title = scene.title or slide.title or (slides.title and say(slides.title))
    return Frame.on(
        layout,
        *heading(layout, title, *slide.facts, with_pills=slide.phases is not None),
        *_pills(layout, slide.phases),
        *picture,
        *stack(layout, scene, at.hidden, blocks, earlier, arrived if before else 1),
        Caption(layout.caption, slide.caption, slide.caption_ink),
    )


def _picture(slide: Slide, at: Moment) -> list[Part | Layer]:
    layout, picture = slide.layout or at.layout, slide.picture
    if not isinstance(picture, Block):
        legend = [Legend(layout.legend, tuple(slide.legend), role="plane")] if slide.legend else []
        return [*picture, *legend]
    parts = () if picture.name in at.hidden else picture.parts(layout.plane_room.inset(0, 0, 12, 0))
    # It counts as the plane, so that it stays in an export that leaves out the evidence.
    return [replace(part, role="plane") for part in parts if isinstance(part, Placed)]


def _faded(items: Iterable[Part | Layer], opacity: float) -> Iterator[Layer]:
    return (Layer(part, own * opacity) for part, own in Frame.of(*items).layers)


def _pills(layout: Layout, phases: Phases | None) -> list[Pills]:
    """The names of a round's phases, or only the active one where the heading is narrow."""
    if phases and layout.has_room_for_pills:
        return [Pills(layout.pills, tuple(phases.names), phases.active)]
    if phases and phases.active is not None:
        return [Pills(layout.pills, (phases.names[phases.active],), 0)]
    return []

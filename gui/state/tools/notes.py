"""The gestures that add, move and erase the notes and arrows on the plane."""

import math
from functools import partial
from typing import NamedTuple

from engine.edits import story
from engine.setups.words import Annotation
from gui.frames.plane_parts import Remark
from gui.show.cue_places import note_timing
from gui.state.session import Change
from gui.state.story_requests import StoryRequests
from gui.state.tools.gesture import GRIP, WOBBLE, Gesture
from gui.state.tools.points import Erase
from gui.views import notices

# A shorter drag is a click that slipped, in stage units.
_SHORTEST_ARROW = 16


class _HeldAnnotation(NamedTuple):
    number: int
    # The key that a drag changes: "at" or "to".
    end: str


def _grip(gesture: Gesture) -> _HeldAnnotation | None:
    """The note, or the tip of an arrow, that a gesture began on. Only those on stage count."""
    session, (x, y) = gesture.session, gesture.start
    if session.loader.is_waiting:
        return None
    shown = {(part.at, part.to) for part in session.frame().parts(Remark)}
    for number, note in reversed(list(enumerate(session.scene.annotations))):
        if (note.at, note.to) not in shown:
            continue
        if note.to and math.dist(gesture.plane.to_stage(*note.to), (x, y)) <= GRIP:
            return _HeldAnnotation(number, "to")
        across, up = gesture.plane.to_stage(*note.at)
        if abs(x - across) <= GRIP + 5 * min(len(note.text), 24) and abs(y - up) <= 1.5 * GRIP:
            return _HeldAnnotation(number, "at")
    return None


class Annotate(Gesture):
    """A click adds a note and a drag an arrow. On one that is there, they choose and move it."""

    def begin(self) -> None:
        self._held, self._moving = _grip(self), False
        timing = note_timing(self.session.show, self.session.playback.index)
        self._timing = {key: value for key, value in timing.items() if value}

    def _change(self, x: float, y: float) -> Change:
        plane = self.plane
        if held := self._held:
            across, up = plane.to_stage(*getattr(self.scene.annotations[held.number], held.end))
            place = plane.from_stage(across + x - self.start[0], up + y - self.start[1])
            return lambda scene: story.change_annotation(scene, held.number, **{held.end: place})
        text = notices.new_note(self.scene)
        new = Annotation(text=text, at=plane.from_stage(*self.start), **self._timing)
        if math.dist(self.start, (x, y)) >= _SHORTEST_ARROW:
            new = new.revised(to=plane.from_stage(x, y))
        return partial(story.annotate, new=new)

    def drag(self, x: float, y: float) -> None:
        self._moving |= math.dist(self.start, (x, y)) > WOBBLE
        if self._moving and (self._held or self.began_on_plane):
            self.session.preview(self._change(x, y))

    def finish(self, x: float, y: float) -> None:
        session, chosen = self.session, StoryRequests.of(self.session).annotation_chosen
        if self._held:
            if self._moving:
                session.edit("move a note", self._change(x, y))
            chosen.emit(self._held.number, not self._moving)
        elif self.began_on_plane and session.edit("add a note", self._change(x, y)):
            chosen.emit(len(session.scene.annotations) - 1, True)


class EraseAnything(Erase):
    """Also erases the note that it clicks, unless there is a point too."""

    def finish(self, x: float, y: float) -> None:
        if not self._erased and (held := _grip(self)):
            self.session.edit("erase a note", partial(story.remove_annotation, index=held.number))
        else:
            super().finish(x, y)

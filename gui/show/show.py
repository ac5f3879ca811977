"""A show: a view's slides with the lecturer's words and questions, as a frame for any position."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from engine import words
from engine.language import speaking
from engine.lesson.schema import Scene
from engine.progress import Progress
from engine.setups.staging import spelled_out
from engine.setups.words import FIRST
from gui.frames import markup, prose
from gui.frames.column import with_stand_ins
from gui.frames.frame import Frame, Layer
from gui.frames.geometry import Plane
from gui.frames.ink import StepInk, Strokes
from gui.frames.layout import WIDESCREEN, Layout
from gui.frames.macros import written_out
from gui.frames.motion import early, eased
from gui.show.composing import composed, slide_at
from gui.show.cues import Cue, cue_of
from gui.show.narration import Narration
from gui.show.script import LINE, Script
from gui.show.slide import Moment, Slide
from gui.show.slides import Slides, SlowPicture
from gui.show.steps import Anchor, Step, locate
from gui.show.text_page import text_page

# The value of a placeholder whose step is still to come.
UNKNOWN = "?"


class Show:
    """A frame depends on the position and the layout alone."""

    def __init__(self, scene: Scene, slides: Slides[Any], seconds: float = 0) -> None:
        """`seconds` is how long the slides took to work out."""
        self.scene, self.slides, self.seconds = scene, slides, seconds
        self.script = Script(self._words, slides)
        self.steps = self.script.steps
        self._placeholders = lru_cache(maxsize=64)(self._placeholders_at)
        self._narration = Narration(self._words, slides.steps, self.script, self._placeholders)
        self._at_rest = lru_cache(maxsize=16)(self._moment)
        self._kept_ink = lru_cache(maxsize=4)(lambda index: self.ink_at(index, self._words.ink))
        self._kept_slides = lru_cache(maxsize=4)(self._slide_at)

    @property
    def _words(self) -> Scene:
        """The scene whose words go on stage."""
        return self.scene

    def with_words_of(self, scene: Scene) -> "Show":
        """The same slides with a scene's words. Nothing is computed again."""
        worded = self.scene.with_words_of(scene)
        return self if worded is self.scene else Show(worded, self.slides, self.seconds)

    def prepare(self, indices: Collection[int], progress: Progress) -> None:
        """Runs the experiments that the frames of these steps need."""
        steps = self.slides.steps
        needed = steps
        # A placeholder that has no value yet may be the result of any experiment.
        named = self._narration.placeholders() if len(indices) < len(self.steps) else None
        with speaking(self.scene.language):
            if named is not None and named <= self.slides.placeholders(self._moment(0)).keys():
                positions = [self.script[index] for index in indices]
                # A step begins with the slide of the one before it.
                needed = [
                    steps[max(step, 0)]
                    for at in positions
                    for step in (at.step - 1, at.step, at.subject)
                ]
            self.slides.prepare(needed, progress)
        self._placeholders.cache_clear()
        self._kept_slides.cache_clear()

    # Frames

    def frame(
        self,
        index: int,
        progress: float = 1,
        hidden: Collection[str] = (),
        layout: Layout = WIDESCREEN,
    ) -> Frame:
        """The stage on the way into a step (progress below 1), or at rest on it."""
        with speaking(self.scene.language):
            covered = (part for q in self.script.open_questions(index) for part in q.covers)
            hidden = spelled_out({*hidden, *self._words.hide, *covered})
            arrived = eased(early(progress, self.steps[index].motion))
            bare = self._bare_frame(index, progress, hidden, layout)
            playing = self._playing(index, progress)
            layers = self._narration.layers(bare, index, arrived, hidden, playing)
            if arrived < 1 and index and self._has_text(index) and not self._has_text(index - 1):
                layers = _making_room(self.frame(index - 1, 1, hidden, layout), layers, arrived)
            frame = Frame.on(layout, *layers)
            if not self._words.ink:
                return frame
            return self._kept_ink(index).over(frame, 1 if self.script[index].still else arrived)

    def _bare_frame(self, index: int, progress: float, hidden: set[str], layout: Layout) -> Frame:
        """A frame with the words as they were typed, and the app's own caption."""
        scene, position = self._words, self.script[index]
        if position.is_text or self.slides.is_page:
            has_band = position.is_text or bool(scene.questions or scene.captions)
            return text_page(layout, scene, has_band)
        if layout.evidence_place == "below" and (scene.text.strip() or scene.picture):
            layout = replace(layout, has_words=True)
        text = written_out(scene.text, scene.macros)
        if not self._has_text(index):
            hidden = {*hidden, "text"}
        elif "text" not in hidden and prose.placeholders(text):
            # The first step's results count too, so that the room stays as the survivors dwindle.
            values = (self._placeholders(step, True) for step in (0, position.step))
            layout = replace(layout, measured_text=with_stand_ins(text, *values))
        at = self._moment(position.step, 1 if position.still else progress, hidden, layout)
        return composed(scene, self.slides, at, self._kept_slides)

    def _playing(self, index: int, progress: float) -> Step:
        """The view's step, or a phase without a step of its own that passes on the way into it."""
        position = self.script[index]
        if progress < 1 and not position.still:
            at = self._moment(position.step, progress)
            if at.is_passing:
                return at.step
        return self.slides.steps[position.step]

    def _has_text(self, index: int) -> bool:
        text = self._words.text
        lines = markup.read(text).lines if text else ()
        return any(line.portion < self.script[index].portions for line in lines)

    def _moment(
        self,
        step: int,
        progress: float = 1,
        hidden: Collection[str] = (),
        layout: Layout = WIDESCREEN,
    ) -> Moment:
        scene, slides = self._words, self.slides
        stage = Moment(
            slides.scene,
            slides.steps[step],
            layout=layout,
            hidden=frozenset(hidden),
            has_title=bool(scene.title),
            has_text=bool(scene.text.strip()),
            has_picture=scene.picture is not None,
        )
        return slides.moment(step, progress, stage)

    def slide(self, index: int) -> Slide:
        """The view's slide at rest, for all but its picture."""
        return self._kept_slides(self._at_rest(self.script[index].step))

    def _slide_at(self, at: Moment) -> Slide:
        with speaking(self.scene.language):
            return slide_at(self.slides, at, self._kept_slides)

    @property
    def plane(self) -> Plane:
        """Where a plane usually stands, for a frame that has none. See `Frame.plane_near`."""
        return Plane(WIDESCREEN.plane, self.scene.space)

    def slow_pictures(self, index: int) -> Iterator[SlowPicture]:
        return self.slides.slow_pictures(self._at_rest(self.script[index].step).step)

    def readout(self, index: int, x: float, y: float) -> tuple[str, ...]:
        """The lines of text beside a pointer over the plane."""
        space, of_cell = self.scene.space, self.slide(index).readout
        with speaking(self.scene.language):
            place = words.coordinates(words.measured(space.x, x), words.measured(space.y, y))
            return place, *(of_cell(space.grid.cell_of(x, y)) if of_cell else ())

    # Ink

    def ink_timing(self, index: int) -> tuple[str, int | None, int]:
        """The step, the round and the click that a stroke gets if it is drawn at an index."""
        own = self.own_step(index)
        step, number = cue_of(self.scene, self.steps[own]) or Cue(FIRST)
        return step, number, index - own

    def ink_at(self, index: int, strokes: Strokes) -> StepInk:
        """The strokes of a step. They stay while lines and questions come over the same picture."""
        step, number, click = self.ink_timing(index)
        is_text = self.script[index].is_text
        clicks = {n for n in range(click + 1) if self.script[index - click + n].is_text == is_text}
        own = (s for s in strokes if s.step == step and s.round == number and s.click in clicks)
        # A question or its answer takes the caption's place.
        staying = (s for s in own if s.on != "caption" or s.click == click)
        return StepInk(tuple(staying), self.scene.space)

    # Placeholders

    def _placeholders_at(self, step: int, so_far: bool) -> dict[str, str]:
        with speaking(self.scene.language):
            values = self.slides.placeholders(at := self._moment(step))
            if not so_far:
                return values | self.slides.totals()
            return values | dict.fromkeys(self.slides.still_to_come(at) & values.keys(), UNKNOWN)

    def results(self, index: int) -> dict[str, str]:
        """The value of each placeholder in a question that a step answers."""
        return self._placeholders(self.script[index].step, False)

    def results_so_far(self, index: int) -> dict[str, str]:
        """The same for the scene's own text, which stays on stage and must give nothing away."""
        return self._placeholders(self.script[index].step, True)

    def answer(self, index: int) -> str:
        """The answer to the question that is on stage at a step, for the speaker alone."""
        with speaking(self.scene.language):
            return self._narration.answer(index)

    # Positions

    def locate(self, anchor: Anchor) -> int:
        return locate(self.steps, anchor)

    def index_of(self, step: int) -> int:
        """Where one of the view's steps plays."""
        return self.locate(self.slides.steps[step].anchor)

    def own_step(self, index: int) -> int:
        """The index itself or, for a question or a line of text, that of the step under it."""
        return next((at for at in range(index, 0, -1) if cue_of(self.scene, self.steps[at])), 0)

    def where(self, index: int) -> str:
        """A few words that tell the position."""
        position = self.script[index]
        return self.steps[index].name if position.still else self.slides.where(position.step)

    @property
    def poster(self) -> int:
        """The step that stands for the scene in a thumbnail, with all the text that it brings."""
        index = self.index_of(self.slides.poster)
        while index + 1 < len(self.steps) and self.steps[index + 1].name == LINE:
            index += 1
        return index


def _making_room(before: Frame, layers: list[Layer], arrived: float) -> list[Layer]:
    """The evidence fades out, and comes back in its new place beside the first line of text."""
    leaving, coming = max(1 - 2 * arrived, 0), max(2 * arrived - 1, 0)
    old = [Layer(part, o * leaving) for part, o in before.layers if part.role == "evidence"]
    return old + [Layer(part, o * coming if part.role == "evidence" else o) for part, o in layers]

"""A show as a lecture tells it: in the lecturer's language and own words, and with questions."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cache, wraps
from typing import Concatenate, ParamSpec, TypeVar

from engine.language import ENGLISH, speaking
from engine.lesson.schema import Scene
from engine.progress import Progress
from gui.frames import markup, prose
from gui.frames.column import with_stand_ins
from gui.frames.frame import Frame, Layer
from gui.frames.layout import WIDESCREEN, Layout
from gui.frames.motion import early, eased
from gui.frames.parts import Caption, Ink, Legend, Part, Photo, Prose, Title
from gui.frames.plane_parts import Axes, Remark
from gui.frames.show import Show
from gui.views.remarks import Remarks
from gui.views.script import LINE, Position, Script
from gui.views.text.show import slide
from gui.views.wrapped import Wrapped

P = ParamSpec("P")
T = TypeVar("T")


def _in_its_language(
    method: Callable[Concatenate["Narrated", P], T],
) -> Callable[Concatenate["Narrated", P], T]:
    @wraps(method)
    def spoken(self: "Narrated", /, *arguments: P.args, **keywords: P.kwargs) -> T:
        with speaking(self.scene.language):
            return method(self, *arguments, **keywords)

    return spoken


def is_told(scene: Scene) -> bool:
    """Whether a scene has anything that its view's own show would leave out."""
    words = scene.text or scene.subtitle or scene.macros or "{" in scene.title
    others = scene.questions or scene.captions or scene.annotations or scene.picture or scene.hide
    return bool(words or others or scene.language != ENGLISH)


def _making_room(before: Frame, layers: list[Layer], arrived: float) -> list[Layer]:
    """The evidence fades out, and comes back in its new place beside the first line of text."""
    leaving, coming = max(1 - 2 * arrived, 0), max(2 * arrived - 1, 0)
    old = [Layer(part, o * leaving) for part, o in before.layers if part.role == "evidence"]
    return old + [Layer(part, o * coming if part.role == "evidence" else o) for part, o in layers]


class Narrated(Wrapped):
    def __init__(self, plain: Show) -> None:
        super().__init__(plain)
        self._results, self._so_far = cache(plain.results), cache(plain.results_so_far)
        script, self._remarks = Script(plain), Remarks(plain)
        self.steps, self._positions = script.steps, script.positions
        self._answered = script.answered

    def plain_step(self, index: int) -> int:
        return self._positions[index].step

    @_in_its_language
    def prepare(self, indices: Collection[int], progress: Progress) -> None:
        scene, plain = self.scene, self.plain
        texts = [scene.title, scene.subtitle, scene.text, scene.picture and scene.picture.caption]
        texts += (f"{question.ask} {question.answer}" for question in scene.questions)
        texts += [caption.text for caption in scene.captions] + [n.text for n in scene.annotations]
        named = {name for text in texts if text for name in prose.placeholders(text)} - {"caption"}
        positions = [self._positions[index] for index in indices]
        needed = {step for at in positions for step in (at.step, at.subject)}
        # A placeholder that has no value yet may be the result of any experiment.
        if named and named - plain.results(0).keys():
            needed = set(range(len(plain.steps)))
        plain.prepare(needed, progress)

    def _filled(self, text: str, step: int, so_far: bool = True, **more: str) -> str:
        results = self._so_far if so_far else self._results
        return prose.filled(text, results(step) | more if prose.placeholders(text) else {})

    @_in_its_language
    def frame(
        self,
        index: int,
        progress: float = 1,
        hidden: Collection[str] = (),
        layout: Layout = WIDESCREEN,
    ) -> Frame:
        position, scene = self._positions[index], self.scene
        pending = (q for q in scene.questions if index < self._answered.get(q, len(self.steps)))
        hidden = {*hidden, *scene.hide, *(part for q in pending for part in q.covers)}
        arrived = eased(early(progress, self.steps[index].motion))
        has_text, moving = self._has_text(index), 1 if position.still else progress
        if position.is_text:
            frame = slide(layout, scene, with_band=True)
        elif has_text and "text" not in hidden:
            measured = replace(layout, measured_text=self._measured(position.step))
            frame = self.plain.frame(position.step, moving, hidden, measured)
        else:
            frame = self.plain.frame(position.step, moving, {*hidden, "text"}, layout)
        layers = [
            Layer(new, opacity * share)
            for part, opacity in frame.layers
            for new, share in self._told(part, index, arrived, hidden)
        ]
        if arrived < 1 and index and has_text and not self._has_text(index - 1):
            layers = _making_room(self.frame(index - 1, 1, hidden, layout), layers, arrived)
        return Frame.on(layout, *layers, *self._annotations(frame, position, arrived))

    def _measured(self, step: int) -> str:
        """The first step's results count too, so that the room stays as the survivors dwindle."""
        text = self.scene.text
        if not prose.placeholders(text):
            return ""
        return with_stand_ins(text, self._so_far(0), self._so_far(step))

    def _has_text(self, index: int) -> bool:
        lines = markup.read(self.scene.text).lines if self.scene.text else ()
        return bool(lines) and lines[0].portion < self._positions[index].portions

    def _told(
        self, part: Part, index: int, arrived: float, hidden: Collection[str]
    ) -> Iterator[Layer]:
        position, macros = self._positions[index], self.scene.macros
        match part:
            case Caption():
                yield Layer(self._caption(part, position, "caption" in hidden))
            case Prose(role="evidence"):
                part = replace(part, text=self._filled(part.text, position.step), macros=macros)
                now = position.portions
                before = self._positions[index - 1].portions if index and arrived < 1 else now
                yield Layer(replace(part, stop=before))
                if before < now:
                    yield Layer(replace(part, first=before, stop=now), arrived)
            case Title() | Prose():
                yield Layer(
                    replace(part, text=self._filled(part.text, position.step), macros=macros)
                )
            case Photo():
                caption = self._filled(part.caption, position.step)
                yield Layer(replace(part, caption=caption, macros=macros))
            case Legend(strong=False) if "legend" in hidden:
                pass
            case _:
                yield Layer(part)

    def _caption(self, own: Caption, position: Position, is_hidden: bool) -> Caption:
        typed, question = replace(own, typed=True, macros=self.scene.macros), position.question
        if question and (text := question.answer if position.answers else question.ask):
            text = self._filled(text, position.subject, so_far=False)
            # An answer takes the place of the app's sentence, but not of the lecturer's.
            if not position.still and (own_text := self._remarks.caption(position.step)):
                text += " " + self._filled(own_text, position.step, caption="")
            return replace(typed, text=text, ink=Ink.CHOSEN, bold=not position.answers)
        if not position.is_text and (own_text := self._remarks.caption(position.step)) is not None:
            return replace(typed, text=self._filled(own_text, position.step, caption=own.text))
        return replace(own, text="") if is_hidden else own

    def _annotations(self, frame: Frame, position: Position, arrived: float) -> Iterator[Layer]:
        step = position.step
        for axes in frame.parts(Axes)[:1] if self.scene.annotations else ():
            now = self._remarks.annotations(step)
            before = self._remarks.annotations(step - 1) if step and not position.still else now
            for note in dict.fromkeys([*before, *now]):
                text = self._filled(note.text, step)
                opacity = arrived * (note in now) + (1 - arrived) * (note in before)
                remark = Remark(axes.plane, text, note.at, note.to, self.scene.macros)
                yield Layer(remark, 1 if note in now and note in before else opacity)

    @_in_its_language
    def answer(self, index: int) -> str:
        position = self._positions[index]
        pending = position.question and not position.answers and position.question.answer
        return (
            markup.plain(self._filled(pending, position.subject, False), self.scene.macros)
            if pending
            else ""
        )

    def where(self, index: int) -> str:
        position = self._positions[index]
        return self.steps[index].name if position.still else self.plain.where(position.step)

    @property
    def poster(self) -> int:
        index = super().poster
        while self.steps[index + 1 :] and self.steps[index + 1].name == LINE:
            index += 1
        return index

    @_in_its_language
    def results(self, index: int) -> dict[str, str]:
        return super().results(index)

    @_in_its_language
    def results_so_far(self, index: int) -> dict[str, str]:
        return super().results_so_far(index)

    @_in_its_language
    def readout(self, index: int, x: float, y: float) -> tuple[str, ...]:
        return super().readout(index, x, y)

"""A lecturer's words on a frame: captions, questions, annotations, and the text line by line."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from engine.lesson.schema import Scene
from engine.setups.words import FIRST, LAST, Annotation, CaptionSpec
from gui.frames import markup, prose
from gui.frames.frame import Frame, Layer
from gui.frames.macros import filled
from gui.frames.parts import Caption, Ink, Legend, Photo, Prose, Title
from gui.frames.plane_parts import Remark
from gui.show.cues import Cue, cue_of, repeats, step_at
from gui.show.script import Position, Script
from gui.show.steps import Step

# From one of the view's steps, and whether later results are kept back, to the placeholders.
Values = Callable[[int, bool], Mapping[str, str]]
# The parts that may hold a lecturer's words.
_Worded = Caption | Prose | Title | Photo


class Narration:
    def __init__(self, scene: Scene, steps: Sequence[Step], script: Script, values: Values) -> None:
        """`steps` are the view's own."""
        self._scene, self._steps, self._script, self._values = scene, steps, script, values
        self._captions: dict[int | str | None, str] = {}
        for caption in sorted(scene.captions, key=self._order):
            key = caption.step if self._repeats(caption) else self._step_of(caption)
            # Where steps are skipped, several captions fall on one, with the app's sentence once.
            earlier, text = self._captions.get(key, ""), caption.text
            if "{caption}" in earlier:
                text = text.replace("{caption}", "")
            self._captions[key] = f"{earlier} {text}".strip()
        self._annotations = [(note, self._step_of(note)) for note in scene.annotations]
        self._has_tied_lines = r"\at" in scene.text

    def placeholders(self) -> set[str]:
        """Those that the words name."""
        scene = self._scene
        texts = [scene.title, scene.subtitle, scene.text, scene.picture and scene.picture.caption]
        texts += (f"{question.ask} {question.answer}" for question in scene.questions)
        texts += [caption.text for caption in scene.captions] + [n.text for n in scene.annotations]
        return {name for text in texts if text for name in prose.placeholders(text)} - {"caption"}

    def layers(
        self, frame: Frame, index: int, arrived: float, hidden: Collection[str], playing: Step
    ) -> list[Layer]:
        """Those of a frame with the words as they were typed, as they stand at a step.

        `playing` is the view's step, or the phase that passes on the way into it.
        """
        layers = list[Layer]()
        for layer in frame.layers:
            part, opacity = layer
            if isinstance(part, _Worded):
                worded = self._worded(part, index, arrived, hidden, playing)
                layers += (Layer(new, opacity * share) for new, share in worded)
            elif not ("legend" in hidden and isinstance(part, Legend) and not part.strong):
                layers.append(layer)
        return [*layers, *self._remarks(frame, index, arrived)]

    def answer(self, index: int) -> str:
        position = self._script[index]
        if not position.question or position.answers:
            return ""
        text = self._filled(position.question.answer, position.subject, so_far=False)
        return markup.plain(text, self._scene.macros)

    def _filled(self, text: str, step: int, so_far: bool = True, **more: str) -> str:
        return filled(text, self._scene.macros, lambda: {**self._values(step, so_far), **more})

    def _worded(
        self, part: _Worded, index: int, arrived: float, hidden: Collection[str], playing: Step
    ) -> Iterator[Layer]:
        position, macros = self._script[index], self._scene.macros
        match part:
            case Caption():
                is_hidden = "caption" in hidden or self._brings_proof(index)
                yield Layer(self._caption(part, position, is_hidden))
            case Photo():
                caption = self._filled(part.caption, position.step)
                yield Layer(replace(part, caption=caption, macros=macros))
            case Prose(role="evidence"):
                part = replace(part, text=self._filled(part.text, position.step), macros=macros)
                if self._has_tied_lines and not position.is_text:
                    part = replace(part, cue=cue_of(self._scene, playing))
                now = position.portions
                before = self._script[index - 1].portions if index and arrived < 1 else now
                yield Layer(replace(part, stop=before))
                if before < now:
                    yield Layer(replace(part, first=before, stop=now), arrived)
            case _:
                text = self._filled(part.text, position.step)
                yield Layer(replace(part, text=text, macros=macros))

    def _caption(self, own: Caption, position: Position, is_hidden: bool) -> Caption:
        typed, question = replace(own, typed=True, macros=self._scene.macros), position.question
        step, written = position.step, None
        if self._captions and not position.is_text:
            written = self._captions.get(step, self._captions.get(self._name(step)))
        if question and (text := question.answer if position.answers else question.ask):
            text = self._filled(text, position.subject, so_far=False)
            # An answer takes the place of the app's sentence, but not of the lecturer's.
            if written and not position.still:
                text += " " + self._filled(written, step, caption="")
            return replace(typed, text=text, ink=Ink.CHOSEN, bold=not position.answers)
        if written is not None:
            return replace(typed, text=self._filled(written, step, caption=own.text))
        return replace(own, text="") if is_hidden else own

    def _brings_proof(self, index: int) -> bool:
        """Whether a step brings a line of a proof that is not tied to the view's step."""
        if not self._scene.text:
            return False
        text, newest = markup.read(self._scene.text), self._script[index].portions - 1
        is_new = not index or self._script[index - 1].portions <= newest
        return is_new and newest in text.proof_portions() and not text.portions[newest].step

    def _remarks(self, frame: Frame, index: int, arrived: float) -> Iterator[Layer]:
        position, macros = self._script[index], self._scene.macros
        for plane in frame.planes[:1] if self._annotations else ():
            now = self._annotations_at(position)
            before = self._annotations_at(self._script[max(index - 1, 0)])
            for note in dict.fromkeys([*before, *now]):
                text = self._filled(note.text, position.step)
                opacity = (arrived if note in now else 0) + (1 - arrived if note in before else 0)
                remark = Remark(plane, text, note.at, note.to, macros, note.shape)
                yield Layer(remark, 1 if note in now and note in before else opacity)

    def _annotations_at(self, position: Position) -> list[Annotation]:
        step, line = position.step, position.portions

        def is_shown(note: Annotation, first: int) -> bool:
            if note.line:
                return line >= note.line if note.stays else line == note.line
            if note.stays:
                return step >= first
            return step == first or (self._repeats(note) and self._name(step) == note.step)

        return [note for note, at in self._annotations if at is not None and is_shown(note, at)]

    def _order(self, caption: CaptionSpec) -> tuple[bool, bool, int, int]:
        step, steps = caption.step, self._scene.traits.steps
        place = steps.index(step) if step in steps else 0
        return step != FIRST, step == LAST, caption.round or 0, place

    def _repeats(self, cued: CaptionSpec | Annotation) -> bool:
        return repeats(self._scene, Cue(cued.step, cued.round))

    def _step_of(self, cued: CaptionSpec | Annotation) -> int | None:
        return step_at(self._scene, self._steps, Cue(cued.step, cued.round))

    def _name(self, step: int) -> str:
        cue = cue_of(self._scene, self._steps[step])
        return cue.step if cue else ""

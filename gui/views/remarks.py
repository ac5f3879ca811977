"""Which of a lecturer's own captions and annotations belong to each step."""

from engine.lesson.options.telling import FIRST, LAST, Annotation, CaptionSpec
from gui.frames.show import Show
from gui.views.cues import Cue, cue_of, repeats, step_at


class Remarks:
    def __init__(self, plain: Show) -> None:
        self._scene, self._steps = plain.scene, plain.steps
        self._captions: dict[int | str | None, str] = {}
        for caption in sorted(self._scene.captions, key=self._order):
            key = caption.step if self._repeats(caption) else self._index_of(caption)
            # Where steps are skipped, several captions fall on one, with the app's sentence once.
            earlier, text = self._captions.get(key, ""), caption.text
            if "{caption}" in earlier:
                text = text.replace("{caption}", "")
            self._captions[key] = f"{earlier} {text}".strip()
        self._annotations = [(note, self._index_of(note)) for note in self._scene.annotations]

    def _order(self, caption: CaptionSpec) -> tuple[bool, bool, int, int]:
        step, steps = caption.step, self._scene.traits.steps
        place = steps.index(step) if step in steps else 0
        return step != FIRST, step == LAST, caption.round or 0, place

    def _repeats(self, told: CaptionSpec | Annotation) -> bool:
        return repeats(self._scene, Cue(told.step, told.round))

    def _index_of(self, told: CaptionSpec | Annotation) -> int | None:
        return step_at(self._scene, self._steps, Cue(told.step, told.round))

    def _name(self, index: int) -> str:
        cue = cue_of(self._scene, self._steps[index])
        return cue.step if cue else ""

    def caption(self, index: int) -> str | None:
        if not self._captions:
            return None
        return self._captions.get(index, self._captions.get(self._name(index)))

    def annotations(self, index: int) -> list[Annotation]:
        def is_shown(note: Annotation, first: int) -> bool:
            if note.stays:
                return index >= first
            return index == first or (self._repeats(note) and self._name(index) == note.step)

        return [note for note, at in self._annotations if at is not None and is_shown(note, at)]

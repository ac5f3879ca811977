"""The stage when there is no result to show."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from engine.edits.remedies import REMEDIES
from engine.lesson.schema import Scene
from engine.model import Remedy
from engine.progress import Progress, no_progress
from gui.frames.plane_parts import Axes, Shading
from gui.show.show import Show
from gui.show.slide import Moment, Slide, SuggestedEdit
from gui.show.slides import Slides
from gui.show.steps import Anchor, Step

_OFFERS: dict[Remedy, str] = {
    "coarsen": "Use a coarser grid",
    "class": "Use the class that it needs",
    "attributes": "Turn the numbers into attributes",
    "blocks": "Use blocks that fit",
    "arms": "Use a class that fits",
    "rounds": "Play enough rounds",
}


@dataclass(frozen=True)
class _Message:
    text: str
    remedy: Remedy | None


class _MessageSlides(Slides[_Message]):
    def __init__(self, scene: Scene, message: _Message) -> None:
        self._message = message
        super().__init__(scene, no_progress, brief=False)

    def work_out(self, progress: Progress) -> _Message:
        return self._message

    def list_steps(self) -> Sequence[Step]:
        return [Step(Anchor(-1, 0), "", 0, 2, -1)]

    @staticmethod
    def slide(known: _Message, at: Moment) -> Slide:
        picture = Shading(at.plane, None), Axes(at.plane)
        offer = known.remedy and SuggestedEdit(_OFFERS[known.remedy], REMEDIES[known.remedy])
        return Slide(known.text, picture, offer=offer)


class MessageShow(Show):
    """An empty plane under the scene's title, and a sentence that says why."""

    def __init__(self, scene: Scene, message: str, remedy: Remedy | None = None) -> None:
        self.message, self._remedy = message, remedy
        super().__init__(scene, _MessageSlides(scene, _Message(message, remedy)))

    @cached_property
    def _words(self) -> Scene:
        kept = {"title": self.scene.title, "macros": self.scene.macros, "hide": (), "questions": ()}
        return self.scene.without_words().model_copy(update=kept)

    def with_words_of(self, scene: Scene) -> Show:
        worded = self.scene.with_words_of(scene)
        return self if worded is self.scene else MessageShow(worded, self.message, self._remedy)

"""The text view, which has nothing to work out. The show sets its page."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.progress import Progress
from gui.show.slide import Moment, Slide
from gui.show.slides import Slides
from gui.show.steps import Step
from gui.show.text_page import TEXT_STEP


@dataclass(frozen=True)
class _Nothing:
    pass


class TextSlides(Slides[_Nothing]):
    is_page = True

    def work_out(self, progress: Progress) -> _Nothing:
        return _Nothing()

    def list_steps(self) -> Sequence[Step]:
        return [TEXT_STEP]

    @staticmethod
    def slide(known: _Nothing, at: Moment) -> Slide:
        return Slide()


SLIDES = TextSlides

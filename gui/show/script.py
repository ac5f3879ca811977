"""The steps of a show: those of its view, with questions and lines of text between them."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from engine.lesson.schema import Scene
from engine.setups.words import QuestionSpec
from gui.frames import markup
from gui.show.cues import Cue, step_at
from gui.show.slides import Slides
from gui.show.steps import Anchor, Step
from gui.show.text_page import TEXT_STEP

# The name of a step that brings the next line of the text.
LINE = "Line"
# Between two phases there is room for every question and every line of a text.
_NUDGE = 1 / 1024
_FADE_SECONDS, _READING_SECONDS = 0.35, 4


class Position(NamedTuple):
    """What is on stage at one step of a show."""

    # The view's step, and whether it is standing still.
    step: int
    still: bool = False
    question: QuestionSpec | None = None
    answers: bool = False
    # The view's step whose results the question speaks of.
    subject: int = 0
    is_text: bool = False
    # How many portions of the scene's text have come.
    portions: int = 1


class Script:
    def __init__(self, scene: Scene, slides: Slides[Any]) -> None:
        self.steps: list[Step] = []
        # For each question, the step that asks it, and the one that answers it.
        self.asked: dict[QuestionSpec, int] = {}
        self.answered: dict[QuestionSpec, int] = {}
        # Only the steps that the words touch have a position, since a run may have a million.
        self._indices: list[int] = []
        self._positions: list[Position] = []
        self._portions, last = 1, len(slides.steps) - 1

        due: dict[int | None, list[QuestionSpec]] = {}
        for question in scene.questions:
            at = slides.step_named(question.before, question.round) if question.before else None
            # Before the first step there is no picture to ask over.
            due.setdefault(at or None, []).append(question)
        text_step = slides.text_step() if scene.text.strip() or scene.picture else None
        clicks, taken = _clicks(scene, slides, text_step), 0
        for index in sorted(at for at in {*due, *clicks, text_step, last} if at is not None):
            self.steps += slides.steps[taken:index]
            step, taken, asked = slides.steps[index], index + 1, due.get(index, [])
            for number, question in enumerate(asked, 1):
                # The last question's answer comes with the step itself.
                self._ask(question, index - 1, index, answering=number < len(asked))
            own = clicks.get(index, [])
            while own and not own[0]:
                self._portions, own = self._portions + 1, own[1:]
                step = step._replace(hold=max(step.hold, _READING_SECONDS))
            position = Position(index, False, asked[-1] if asked else None, True, index)
            self._add(position, step._replace(hold=max(step.hold, 4)) if asked else step)
            if index != text_step:
                self._add_lines(Position(index, True), len(own))
            elif index != last:
                self._add_page(index, len(own))
        for question in due.get(None, []):
            self._ask(question, last, last, answering=True)
        if text_step == last:
            self._add_page(last, len(own))

    def __len__(self) -> int:
        return len(self.steps)

    def __iter__(self) -> Iterator[Position]:
        return (self[index] for index in range(len(self)))

    def __getitem__(self, index: int) -> Position:
        index = range(len(self))[index]
        latest = bisect_right(self._indices, index) - 1
        if latest < 0:
            return Position(index, subject=index)
        position, since = self._positions[latest], index - self._indices[latest]
        step = position.step + since
        return Position(step, subject=step, portions=position.portions) if since else position

    def open_questions(self, index: int) -> list[QuestionSpec]:
        """Those that have not been answered by a step."""
        return [q for q in self.asked if index < self.answered.get(q, len(self.steps))]

    def _add_page(self, after: int, lines: int) -> None:
        """A page for the text. It comes after the pictures, whose result it may well state."""
        anchor, position = self._next_anchor(), Position(after, True, is_text=True)
        self._add(position, TEXT_STEP._replace(anchor=anchor, first_round=anchor.round))
        self._add_lines(position, lines)

    def _add_lines(self, position: Position, count: int) -> None:
        for _ in range(count):
            anchor, self._portions = self._next_anchor(), self._portions + 1
            self._add(position, Step(anchor, LINE, _FADE_SECONDS, _READING_SECONDS, anchor.round))

    def _next_anchor(self) -> Anchor:
        before = self.steps[-1].anchor
        return Anchor(before.round, before.phase + _NUDGE)

    def _add(self, position: Position, step: Step) -> None:
        if position.question and position.answers:
            self.answered[position.question] = len(self.steps)
        elif position.question:
            self.asked[position.question] = len(self.steps)
        self._indices.append(len(self.steps))
        self._positions.append(position._replace(portions=self._portions))
        self.steps.append(step)

    def _ask(self, question: QuestionSpec, over: int, subject: int, answering: bool) -> None:
        for answers in (False, True) if answering and question.answer else (False,):
            anchor = self._next_anchor()
            name, hold = ("Answer", 4) if answers else ("Question", 2)
            step = Step(anchor, name, 0, hold, anchor.round, pauses=not answers)
            self._add(Position(over, True, question, answers, subject), step)


def _clicks(scene: Scene, slides: Slides[Any], text_step: int | None) -> dict[int, list[bool]]:
    """For each step, the portions of text that it brings, each with whether it takes a click."""
    index, timed = text_step or 0, []
    for portion in markup.read(scene.text).portions[1:] if scene.text else ():
        if portion.step and text_step is None:
            found = step_at(scene, slides.steps, Cue(portion.step, portion.round))
            index = max(index, len(slides.steps) - 1 if found is None else found)
        timed.append((index, portion.step is None or text_step is not None))
    return {at: [click for _, click in group] for at, group in groupby(timed, lambda pair: pair[0])}

"""What a handout prints of a scene: a few steps, its finished text, and its questions."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from engine.language import message
from engine.lesson.schema import Scene
from engine.setups.words import PrintedStep
from gui.frames import markup, prose
from gui.frames.document import Document, plain_document
from gui.frames.frame import Frame
from gui.frames.ink import without_ink
from gui.frames.layout import Layout
from gui.frames.macros import filled
from gui.frames.parts import Caption, PdfPage, Photo, Pills, Prose, Title
from gui.show.cue_places import cue_on_stage, find, plays
from gui.show.cues import Cue
from gui.show.show import Show

QUESTION = message("Question {number}")
ANSWERS = message("Answers")
NO_ANSWER = message("The lesson gives no answer to this question.")

_MOST_PICTURES = 3
# A scene with more steps than this gets a second picture.
_FEW_STEPS = 5
# At 16:10, two pictures fill a page.
_LAYOUT = Layout.filling(16, 10)
# The page has its own heading and sets the words itself.
_NOT_IN_A_PICTURE = Title, Pills, Caption, Prose, Photo, PdfPage


class Picture(NamedTuple):
    frame: Frame
    caption: Document
    # Whether the lecturer wrote the caption.
    is_typed: bool


class PrintedQuestion(NamedTuple):
    ask: Document
    answer: Document
    # The step that answers it, where that is printed with the answer.
    picture: Picture | None = None


class PrintedScene(NamedTuple):
    title: Document
    subtitle: Document
    # In the order of the lecture.
    items: list[Picture | PrintedQuestion | Document | Photo | PdfPage]


def marks_of(scene: Scene, show: Show, index: int) -> list[PrintedStep]:
    """The scene's marks that stand for the step on stage."""
    here = find(show, cue_on_stage(show, index))
    return [mark for mark in scene.handout if _marked_step(show, mark) == here]


def with_mark(scene: Scene, show: Show, index: int, is_wanted: bool) -> Scene:
    """The scene with the step on stage marked for the handout, or no longer marked."""
    old = marks_of(scene, show, index)
    step, round = cue_on_stage(show, index)
    new = {"step": step} | ({"round": round} if round else {})
    kept = (mark for mark in scene.handout if mark not in old)
    return scene.revised(handout=(*kept, new) if is_wanted else tuple(kept))


def _marked_step(show: Show, mark: PrintedStep) -> int | None:
    cue = Cue(mark.step, mark.round)
    return find(show, cue) if plays(show, cue) else None


class _ViewSteps:
    """A show, read by the steps of its view, each of which has one picture."""

    def __init__(self, show: Show, indices: Collection[int], layout: Layout) -> None:
        self.show, self.scene, self.script = show, show.scene, show.script
        self.slides, self.indices, self._layout = show.slides, indices, layout
        self.steps = sorted({self.script[index].step for index in indices})
        # An answer takes the place of its step's caption, which a picture needs back.
        self._unasked = show.with_words_of(self.scene.revised(questions=()))

    def filled(self, text: str) -> str:
        return filled(text, self.scene.macros, lambda: self.show.results_so_far(max(self.indices)))

    def picture(self, step: int, covers: Collection[str] = ()) -> Picture | None:
        index, layout = self._unasked.index_of(step), self._layout
        frame = self._unasked.frame(index, hidden={"text", *covers}, layout=layout)
        bare = without_ink(frame).without(*_NOT_IN_A_PICTURE)
        if not bare.layers:
            return None
        top = layout.facts.top
        viewport = layout.stage.row(top, layout.caption.top - top).inset(12, 0, 12, 0)
        cut = replace(bare, viewport=viewport)
        return Picture(cut, _caption(frame), any(part.typed for part in frame.parts(Caption)))

    def inked(self) -> dict[int, Picture]:
        """The whole stage, at each index after which some ink leaves it."""
        show, pictures = self.show, {}
        for index in self.indices if self.scene.ink else ():
            strokes, later = (
                set(show.ink_at(at, self.scene.ink).strokes if at in self.indices else ())
                for at in (index, index + 1)
            )
            if strokes - later:
                frame = show.frame(index, layout=self._layout)
                if self.script[index].question:  # Its answer belongs on the last pages.
                    frame = frame.without_caption()
                pictures[index] = Picture(frame, plain_document(""), False)
        return pictures

    def covers(self, index: int) -> set[str]:
        """The parts that are covered at a step, for the questions that are still open."""
        return {part for asked in self.script.open_questions(index) for part in asked.covers}

    def marked(self) -> set[int]:
        found = (_marked_step(self.show, mark) for mark in self.scene.handout)
        steps = {self.script[index].step for index in found if index is not None}
        return steps.intersection(self.steps)

    def worth_printing(self, asked_over: list[int]) -> set[int]:
        """The scene's poster, the steps of its questions, its end, and a step on the way."""
        steps, last = self.slides.steps, self.steps[-1]
        poster = self.slides.poster if self.slides.poster in self.steps else last
        # Experiments follow the run itself, whose end is worth a picture too.
        slow = self.scene.traits.slow_steps
        run = [s for s in self.steps if steps[s].name not in slow] or [last]
        wanted = dict.fromkeys([poster, *asked_over, last, run[-1]])
        if len(wanted) == 1 and len(self.steps) > _FEW_STEPS:
            earlier = self.steps[1:-1]
            mistakes = (step for step in earlier if steps[step].mistake)
            wanted[next(mistakes, earlier[(len(earlier) - 1) // 2])] = None
        return set(list(wanted)[:_MOST_PICTURES])


def _caption(frame: Frame) -> Document:
    for caption in frame.parts(Caption):
        if caption.typed:
            return markup.read_line(caption.text, caption.macros)
        return plain_document(caption.text)
    return plain_document("")


def printed(show: Show, indices: Collection[int], layout: Layout = _LAYOUT) -> PrintedScene:
    """A scene for the page, as far as these steps go. Call it in the scene's language."""
    view, scene = _ViewSteps(show, indices, layout), show.scene
    positions = view.script
    asked = [i for i in indices if positions[i].question and not positions[i].answers]
    marked = view.marked()
    steps = marked or view.worth_printing([positions[index].step for index in asked])

    # Each with the step of the view that it follows.
    placed: list[tuple[int, Picture | PrintedQuestion]] = []
    covered: dict[int, set[str]] = {}
    for index in asked:
        position = positions[index]
        covered.setdefault(position.step, view.covers(index))
        shown, subject = None, position.subject
        has_answer = position.question and position.question.answer
        if not has_answer and subject not in steps and index == asked[-1]:
            subject = view.steps[-1]  # The rest of the scene answers it.
        if not marked and subject in steps and subject != position.step:
            # Straight under the question, it would give the answer away.
            is_asked_over = any(positions[other].step == subject for other in asked)
            if not is_asked_over and len(steps) > 1:
                steps.remove(subject)
                shown = view.picture(subject)
        placed.append((position.step, _question(view, index, shown)))
    inked = view.inked()
    placed += ((positions[index].step, picture) for index, picture in inked.items())
    for step in steps - {positions[index].step for index in inked if not positions[index].is_text}:
        index = show.index_of(step)
        if picture := view.picture(step, covered.get(step, view.covers(index))):
            placed.append((step, picture))
    placed.sort(key=lambda entry: (entry[0], isinstance(entry[1], PrintedQuestion)))

    items = [item for _, item in placed]
    own: list[Document | Photo | PdfPage] = []
    if "text" not in scene.hide or not scene.traits.has_plane:
        text = markup.read(view.filled(scene.text), scene.macros)
        own = [text] if text.lines else []
        if scene.picture:
            caption = view.filled(scene.picture.caption)
            own.append(Photo(_LAYOUT.body, scene.picture.data, caption, scene.macros))
    if scene.page and not (scene.traits.has_plane or inked):
        own.insert(0, PdfPage(_LAYOUT.body, scene.page))
    # A text that is on stage from the start introduces the pictures. Any other concludes them.
    is_late = len(markup.read(scene.text).portions) > 1 or view.slides.text_step() is not None
    is_late = is_late or bool(prose.placeholders(scene.text))
    return PrintedScene(
        markup.read_line(view.filled(scene.title), scene.macros),
        markup.read("" if scene.traits.has_plane else view.filled(scene.subtitle), scene.macros),
        [*items, *own] if is_late and steps and scene.traits.has_plane else [*own, *items],
    )


def _question(view: _ViewSteps, index: int, picture: Picture | None) -> PrintedQuestion:
    position, macros = view.script[index], view.scene.macros
    assert position.question
    results = partial(view.show.results, view.show.index_of(position.subject))
    texts = position.question.ask, position.question.answer
    ask, answer = (markup.read_line(filled(text, macros, results), macros) for text in texts)
    return PrintedQuestion(ask, answer, picture)

"""The texts that a lecturer has typed into a scene."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.lesson.schema import Scene
from gui.proofreading.problem import Subject
from gui.show.cue_places import described
from gui.show.cues import Cue


class Typed(NamedTuple):
    """A text of the lecturer's, with the words that lead into a message about it."""

    lead: str
    subject: Subject
    text: str
    cue: Cue | None = None


def typed_texts(scene: Scene) -> Iterator[Typed]:
    yield Typed("", "text", scene.text)
    yield Typed("The title: ", "title", scene.title)
    yield Typed("The subtitle: ", "title", scene.subtitle)
    if scene.picture:
        yield Typed("The picture’s caption: ", "picture", scene.picture.caption)
    for caption in scene.captions:
        cue = Cue(caption.step, caption.round)
        yield Typed(f"The caption of {described(cue)}: ", "caption", caption.text, cue)
    for number, note in enumerate(scene.annotations, 1):
        cue = Cue(note.step, note.round)
        yield Typed(f"Note {number} on the plane: ", "annotation", note.text, cue)
    for number, question in enumerate(scene.questions, 1):
        yield Typed(f"Question {number}: ", "question", question.ask)
        yield Typed(f"The answer to question {number}: ", "question", question.answer)

"""The texts that a lecturer has typed into a scene, and the faults of each with their places."""

import re
from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from engine.lesson.schema import Scene
from gui.frames import prose
from gui.frames.listings import masked
from gui.frames.macros import is_for_text, of_lesson, written_out
from gui.proofreading.problem import Subject
from gui.show.cue_places import described
from gui.show.cues import Cue
from gui.show.message import MessageShow
from gui.show.show import Show
from gui.stage.paint_prose import text_faults

_COMMAND = re.compile(r"\\(begin|end)\{\w+\*?\}|\\[a-zA-Z]+")


class Fault(NamedTuple):
    message: str
    # Empty where the fault has no one place.
    span: range = range(0)


def formula_spans(text: str) -> list[range]:
    found = prose.FORMULA.finditer(masked(prose.within_limits(text)))
    return [range(*match.span()) for match in found if match.lastgroup]


def placeholders_of(show: Show) -> list[str] | None:
    """The names that a scene's texts may use, or None while it is not worked out."""
    return None if isinstance(show, MessageShow) else list(show.results(len(show.steps) - 1))


def _span_of(words: str, text: str) -> range:
    start = text.rfind(words)
    return range(start, start + len(words)) if start >= 0 else range(0)


def faults(text: str, macros: str, known: Collection[str] | None) -> Iterator[Fault]:
    """With `known` as None, any placeholder passes."""
    messages = dict.fromkeys(text_faults(text, macros))
    # The stage's parser says what is wrong. Each formula alone tells where.
    places = {
        fault: span
        for span in reversed(formula_spans(text) if messages else [])
        for fault in text_faults(text[span.start : span.stop], macros)
    }
    for message in messages:
        sign = _COMMAND.match(message)
        yield Fault(message, places.get(message, _span_of(sign[0], text) if sign else range(0)))
    for name in dict.fromkeys(prose.placeholders(written_out(text, macros))):
        if known is not None and name not in known:
            message = f"{{{name[:40]}}} is no result of this scene."
            yield Fault(message, _span_of(f"{{{name}}}", text))


def macro_faults(macros: str) -> Iterator[str]:
    """A sentence for what defines no macro, and for each macro that cannot be typeset."""
    defined, rest = of_lesson(macros)
    if rest := " ".join(re.sub(r"\$", "", rest).split()):
        yield f"“{rest[:40]}” is not a whole definition, such as \\newcommand{{\\R}}{{…}}."
    for name, macro in islice(defined.items(), prose.MAX_FORMULAS):
        if is_for_text(macro):
            continue
        # A macro may well be a script, an accent or half a bracket, which cannot stand alone.
        settings = "$%s$", "$x %s x$", r"$%s( \right)$", r"$\left( %s)$"
        uses = (setting % f"{name}{macro.arguments}" for setting in settings)
        found = (next(text_faults(use, macros), None) for use in uses)
        if (fault := next(found)) and all(found):
            yield fault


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

"""The faults of one text that a lecturer typed, each with its place in the text."""

import re
from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from gui.frames import prose
from gui.frames.listings import masked
from gui.frames.macros import is_for_text, of_lesson, written_out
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

"""A lecturer's macros that act outside formulas: they define others, or open or hold a formula."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

from engine import tex
from gui.frames import prose
from gui.frames.listings import listings

_MOST_EXPANSIONS, _LONGEST = 1000, 3 * prose.MAX_TEXT_LENGTH
_COMMAND = re.compile(r"\\(?:[a-zA-Z]+|.)")
_FORMULA_OR_COMMAND = re.compile(rf"{prose.FORMULA.pattern}|{_COMMAND.pattern}", re.DOTALL)
_DELIMITER = re.compile(rf"(?<!\\)(?:\$|\\[][()]|\\(?:begin|end)\{{(?:{prose.DISPLAYED})\*?\}})")
_DEFINES = re.compile(r"(?:\\expandafter\s*)?\\(?:def|let|(?:re)?newcommand|provide|Declare)")
_BUILT_NAME = re.compile(r"\\expandafter ?|\\csname ([a-zA-Z]+) ?\\endcsname")
# The usual loop of a preamble, which is called as in \loop ABC\loop.
_LOOP = re.compile(r"\\ifx ?(\\[a-zA-Z]+) ?#1 ?\\else(.*)\\expandafter ?\1 ?\\fi")
_BY_MODE = re.compile(r"\\ifmmode\b.*?(?:\\else\b\s*(.*?))?\\fi\b")
_ENSURED = tex.Macro(r"\def\ensuremath#1{\(#1\)}", "{x}")


def _is_half(definition: str) -> bool:
    r"""Whether it only opens or closes a formula, as \beq does."""
    return bool(_DELIMITER.search(prose.FORMULA.sub("", definition)))


def _looped(rest: str, name: str, body: str) -> str:
    items, _, rest = rest.partition(name)
    each = re.findall(r"\{[^{}]*\}|\S", items)[:_MOST_EXPANSIONS]
    return "".join(body.replace("#1", item.strip("{}")) for item in each) + rest


def _expansion(name: str, rest: str, macros: Mapping[str, tex.Macro]) -> str | None:
    """What a command and the rest of the text become, if the command acts outside formulas."""
    if not (meaning := tex.meaning(macros[name].definition)):
        return None
    body, count, default = meaning
    body = " ".join(body.split())
    if loop := _LOOP.fullmatch(body):
        return _looped(rest, name, loop[2]) if name in rest else None
    if _DEFINES.match(body):
        *pieces, rest = tex.replaced(rest, body, count, default)
        return _BUILT_NAME.sub(lambda m: rf"\{m[1]} " if m[1] else "", tex.joined(pieces)) + rest
    if not _DELIMITER.search(tex.needed(name, macros)):
        return None
    if body.startswith("{") and tex.group_end(body, 0) == len(body):
        body = body[1:-1]
    body = _BY_MODE.sub(r"\1", body).replace(r"\xspace", "")
    # Dollar signs would be read by what stands around them.
    body = prose.FORMULA.sub(lambda m: rf"\({m['single']}\)" if m["single"] else m[0], body)
    *pieces, rest = tex.replaced(rest, body, count, default)
    return tex.joined([*pieces, re.sub(r"^(?:\{\}|\\(?= ))", "", rest)])


def _expanded(text: str, macros: dict[str, tex.Macro], only_halves: bool) -> str:
    """It adds the definitions that it passes to `macros`. Past a limit the text stays as it is."""
    result, done, expansions = text, 0, 0
    # The half that closes a formula stands within it.
    while found := (_COMMAND if only_halves else _FORMULA_OR_COMMAND).search(result, done):
        name, done = found[0], found.end()
        if end := tex.definition_end(result, found.start()):
            macros |= tex.definitions(result[found.start() : end])[0]
            done = end
        elif name in macros and (not only_halves or _is_half(macros[name].definition)):
            if (rest := _expansion(name, result[done:], macros)) is None:
                continue
            result, done = result[: found.start()] + rest, found.start()
            expansions += 1
            if expansions > _MOST_EXPANSIONS or len(result) > _LONGEST:
                return text
    return result


@lru_cache(maxsize=16)
def of_lesson(macros: str) -> tuple[Mapping[str, tex.Macro], str]:
    """The macros of a lesson or a scene, with those that they define, and what defines nothing."""
    typed = tex.uncommented(macros[: prose.MAX_TEXT_LENGTH] + "\n")
    return tex.definitions(_expanded(typed, {}, only_halves=False))


def _between_listings(text: str) -> Iterator[tuple[str, str]]:
    """Each piece of prose, and the code that follows it."""
    done = 0
    for start, stop, *_ in listings(text):
        yield text[done:start], text[start:stop]
        done = stop
    yield text[done:], ""


@lru_cache(maxsize=256)
def written_out(text: str, macros: str = "") -> str:
    r"""The text within its limits, with the formulas and definitions that its macros stand for.

    >>> print(written_out(r"\be x \ee in \R", r"\def\be{\[}\def\ee{\]}\def\R{\ensuremath{R}}"))
    \[ x \] in \(R\)
    """
    text = prose.within_limits(text)
    if "\\" not in text:
        return text
    known = {r"\ensuremath": _ENSURED, **of_lesson(macros)[0]}
    pieces: list[str] = []
    for words, code in _between_listings(text):
        paired = _expanded(words, dict(known), only_halves=True)
        pieces += _expanded(paired, known, only_halves=False), code
    return prose.within_limits("".join(pieces))


def filled(text: str, macros: str, results: Callable[[], Mapping[str, str]]) -> str:
    """The text as it goes on stage. Only one with placeholders asks for the `results`."""
    text = written_out(text, macros)
    return prose.filled(text, results()) if prose.placeholders(text) else text


def holding_formulas(text: str) -> tuple[dict[str, tex.Macro], str]:
    """The macros that a text defines with the signs of a formula, and the text without them."""
    macros, done = dict[str, tex.Macro](), 0
    while found := _FORMULA_OR_COMMAND.search(text, done):
        start, done = found.start(), tex.definition_end(text, found.start()) or found.end()
        piece = text[start:done]
        # The keywords of algorithms are read as text.
        if done > found.end() and _DELIMITER.search(piece) and r"\algorithmic" not in piece:
            own, unfinished = tex.definitions(piece)
            macros |= own
            text, done = text[:start] + unfinished + text[done:], start + len(unfinished)
    return macros, text


def is_for_text(macro: tex.Macro) -> bool:
    """Whether it cannot be tried within a formula."""
    meaning = tex.meaning(macro.definition)
    body = " ".join(meaning[0].split()) if meaning else ""
    return bool(_DELIMITER.match(body) or _DEFINES.match(body) or _LOOP.fullmatch(body))

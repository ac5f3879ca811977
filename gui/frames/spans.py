"""Reads the words of a text into spans, with its formulas and its code kept from Markdown."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from engine import tex
from gui.frames import leftovers, pasted, prose, pseudocode, references
from gui.frames.document import Span
from gui.frames.listings import Listing, listings
from gui.frames.macros import holding_formulas, of_lesson
from gui.frames.pasted import BOLD, CODE, FORMULA, ITALIC, MONO, PLAIN, UNCHANGED
from gui.frames.widths import letters

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MARKED = re.compile(f"([{FORMULA}{CODE}]\\d+)[{FORMULA}{CODE}]|([{BOLD}-{UNCHANGED}])")
_UNPRINTED = re.compile(r"\\(label\{[^{}]*\}|nonumber|notag|qedhere)")


def _emphasis(state: Any, silent: bool) -> bool:
    """Markdown's rule, but 2*3*4 and h* keep their stars. Chinese has no spaces to go by."""
    from markdown_it.rules_inline import emphasis

    start, first = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start] or " ", state.src[state.pos : state.pos + 1] or " "
    is_inside = all(sign.isalnum() and letters(sign) == 1 for sign in (before, after))
    for mark in state.delimiters[first:]:
        mark.open = mark.open or (letters(before) == 2 and not after.isspace())
        mark.close = mark.close or (letters(before + after) > 2 and not before.isspace())
        is_star_of_a_name = mark.length == 1 and not before.isspace() and before not in '(["“„«‘*'
        if is_inside or (is_star_of_a_name and letters(before) == 1):
            mark.open = False
        mark.close = mark.close and not is_inside
    return True


@cache
def markdown() -> "MarkdownIt":
    """Without links, pictures, HTML, backticks and quotes, so their signs stay as typed."""
    from markdown_it import MarkdownIt  # A lesson without text starts without it.

    reader = MarkdownIt("zero").enable(
        ["list", "table", "heading", "emphasis", "escape", "newline"]
    )
    reader.inline.ruler.at("emphasis", _emphasis)
    return reader


class SpanReader:
    """It sets aside the code and the formulas of one text, and puts them back into its spans."""

    def __init__(self, macros: str) -> None:
        self._macros = dict(of_lesson(macros)[0])
        # For each formula: as typed, its TeX, and whether it is displayed.
        self._formulas: list[tuple[str, str, bool]] = []
        self._listings: Sequence[Listing] = ()
        self.keywords = pseudocode.renamed_keywords(macros[: prose.MAX_TEXT_LENGTH])[0]
        self.unknown: list[str] = []
        self.faults: list[str] = []

    def without_code(self, text: str) -> str:
        self._listings = listings(text)
        self.faults += (listing.fault for listing in self._listings if listing.fault)
        for index, (start, stop, _, caption, _) in reversed(list(enumerate(self._listings))):
            lead = caption and f"{BOLD}{' '.join(caption.split())}{PLAIN}"
            text = f"{text[:start]}{lead}{CODE}{index}{CODE}{text[stop:]}"
        return pasted.without_comment_lines(text)

    def without_tex(self, text: str) -> str:
        own, text = holding_formulas(text)
        self._macros |= own
        text = references.resolved(text)
        keywords, text = pseudocode.renamed_keywords(prose.FORMULA.sub(self._set_aside, text))
        self.keywords = {name: pasted.styled(w) for name, w in (self.keywords | keywords).items()}
        own, text = self._definitions(text)
        self._macros |= own
        if "\\" in text:
            text, faults = pasted.from_beamer(text)
            self.faults += faults
        return pasted.styled(pasted.tidied(text))

    def _definitions(self, text: str) -> tuple[dict[str, tex.Macro], str]:
        return tex.definitions(text) if "\\" in text else ({}, text)

    def _set_aside(self, found: re.Match[str]) -> str:
        if not found.lastgroup:
            return found[0]
        own, body = self._definitions(tex.uncommented(found[found.lastgroup]))
        self._macros |= own
        if not body.strip():
            return ""
        if found["name"] and found["name"].startswith("eqnarray"):
            body = tex.as_aligned(body)
        if found.lastgroup in ("round", "single"):
            return self._stand_in(found[0], body, is_displayed=False)
        return " ".join(
            prose.FORMULA.sub(self._set_aside, " ".join(piece.split()))
            if index % 2
            else self._stand_in(found[0], piece, is_displayed=True)
            for index, piece in enumerate(tex.between_rows(body))
        )

    def _stand_in(self, typed: str, body: str, is_displayed: bool) -> str:
        self._formulas.append((typed, body, is_displayed))
        return f"{FORMULA}{len(self._formulas) - 1}{FORMULA}"

    def note_unknown(self, text: str, is_tex: bool = False) -> None:
        self.unknown += leftovers.faults(text, is_tex, self._macros)

    def one_line(self, text: str) -> tuple[Span, ...]:
        self.note_unknown(text)
        spans = self.inline(" ".join(text.split()))
        return tuple(span._replace(is_displayed=False) for span in spans)

    def inline(self, text: str) -> tuple[Span, ...]:
        # Most titles are plain words, and the window then opens without loading the parser.
        if not (re.search(r"[\\*_\t]", text) or _MARKED.search(text)):
            return (Span(text),) if text else ()
        return next(self.broken(markdown().parseInline(text)[0]))

    def broken(self, inline: "Token") -> Iterator[tuple[Span, ...]]:
        """The spans of each typed line."""
        spans, styles = list[Span](), list[str]()
        for token in inline.children or ():
            if token.type.endswith("break"):
                yield tuple(spans)
                spans = []
            mark = {"strong_open": BOLD, "em_open": ITALIC}.get(token.type, PLAIN)
            pieces = _MARKED.split(mark if token.nesting else token.content)
            for index, piece in enumerate(pieces):
                style = {"bold": BOLD in styles, "italic": ITALIC in styles, "mono": MONO in styles}
                if piece and index % 3 == 0:
                    spans.append(Span(piece.replace("\t", " "), **style))  # type: ignore[arg-type]
                elif piece and piece[0] == CODE:
                    code = self._listings[int(piece[1:])].code
                    spans.append(Span(code, mono=True, is_displayed=True))
                elif piece and piece[0] == FORMULA:
                    spans.append(self._formula(int(piece[1:]))._replace(bold=style["bold"]))
                elif piece:
                    styles = styles[:-1] if piece == PLAIN else [*styles, piece]
        yield tuple(spans)

    def _formula(self, index: int) -> Span:
        typed, body, is_displayed = self._formulas[index]
        body = prose.VALUE.sub(lambda found: prose.as_tex(found[1]), _UNPRINTED.sub("", body))
        return Span(
            " ".join(body.split()),
            typed=" ".join(typed.split()),
            is_displayed=is_displayed,
            macros=tex.needed(body, self._macros),
        )

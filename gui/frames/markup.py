"""Reads a lecturer's Markdown and TeX into lines, boxes, and the portions that come one by one."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from gui.frames import pasted, prose, tex
from gui.frames.document import BOXES, Box, Document, Line, Portion, Span
from gui.frames.widths import letters

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Characters for private use stand in for what Markdown must not touch.
_FORMULA, _BOLD, _ITALIC, _PLAIN = "\ue001", "\ue002", "\ue003", "\ue004"
_MARKED = re.compile(f"{_FORMULA}(\\d+){_FORMULA}|([{_BOLD}{_ITALIC}{_PLAIN}])")
_STYLE = re.compile(r"\\(?:(emph|textit)|textbf|(?:sub){0,2}section\*?|paragraph)\{")
_DIRECTIVE = re.compile(
    rf"\\pause(?![a-zA-Z])|{prose.CUE.pattern}|\\end\{{(?P<closed>{'|'.join(BOXES)})\*?\}}"
    rf"|\\begin\{{(?P<opened>{'|'.join(BOXES)})\*?\}}(?:\[(?P<title>[^\]\n]*)\])?"
)
_LIST = re.compile(r"\s*\\begin\{(itemize|enumerate)\}(.*?)\\end\{\1\}", re.DOTALL)
_UNPRINTED = re.compile(r"\\(label\{[^{}]*\}|nonumber|notag|qedhere)")
_DEEPEST_LIST = 3
_MOST_UNKNOWN = 5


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
def _markdown() -> "MarkdownIt":
    """Without links, pictures, HTML, code, quotes and headings, so their signs stay as typed."""
    from markdown_it import MarkdownIt  # A lesson without text starts without it.

    reader = MarkdownIt("zero").enable(["list", "table", "emphasis", "escape", "newline"])
    reader.inline.ruler.at("emphasis", _emphasis)
    return reader


class _Reader:
    def __init__(self, text: str, macros: str, is_one_line: bool) -> None:
        text = prose.within_limits(text)
        self._is_cut = text.endswith(prose.CUT)
        text = re.sub("\r\n?", "\n", re.sub("[\ue000-\ue004]", "", text))
        self._macros = tex.definitions(tex.uncommented(macros[: prose.MAX_TEXT_LENGTH] + "\n"))[0]
        # For each formula: as typed, its TeX, and whether it is displayed.
        self._formulas: list[tuple[str, str, bool]] = []
        self._lines: list[Line] = []
        self._boxes: list[Box] = []
        self._open: list[int] = []
        self._portions = [Portion()]
        self._faults: list[str] = []
        self._gap = self._groups = 0
        text = self._without_tex(text)
        if not is_one_line:
            self._read(text)
        elif spans := self._inline(" ".join(text.split())):
            self._add(Line("words", (tuple(span._replace(is_displayed=False) for span in spans),)))

    def document(self) -> Document:
        unclosed = (f"\\begin{{{self._boxes[i].kind}}} has no \\end." for i in self._open)
        used = max((line.portion for line in self._lines), default=0)
        return Document(
            tuple(self._lines),
            tuple(self._boxes),
            tuple(self._portions[: used + 1]),
            (*self._faults, *unclosed),
            self._is_cut,
        )

    def _without_tex(self, text: str) -> str:
        own, text = self._definitions(prose.FORMULA.sub(self._set_aside, text))
        self._macros |= own
        text = _LIST.sub(_as_markdown_list, pasted.tidied(text))
        while (found := _STYLE.search(text)) and (end := tex.group_end(text, found.end() - 1)):
            mark = _ITALIC if found[1] else _BOLD
            text = f"{text[: found.start()]}{mark}{text[found.end() : end - 1]}{_PLAIN}{text[end:]}"
        for name in pasted.unknown_commands(_DIRECTIVE.sub("", text))[:_MOST_UNKNOWN]:
            self._faults.append(f"{name} is not known outside a formula, and shows as typed.")
        return text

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
            body = re.sub(r"&([^&]{1,12})&", r"&\1 ", body)
        self._formulas.append((found[0], body, found.lastgroup not in ("round", "single")))
        return f"{_FORMULA}{len(self._formulas) - 1}{_FORMULA}"

    def _read(self, text: str) -> None:
        done = 0
        for found in _DIRECTIVE.finditer(text):
            self._read_markdown(text[done : found.start()])
            done = found.end()
            if found["opened"] or found["closed"]:
                self._keep_heading()
            if found["opened"]:
                self._open.append(len(self._boxes))
                self._boxes.append(Box(found["opened"], self._inline(found["title"] or "")))
                self._gap = 2
            elif not found["closed"]:
                number = int(found["number"]) if found["number"] else None
                self._next_portion(Portion(found["step"] and found["step"].lower(), number))
            elif self._open and self._boxes[self._open[-1]].kind == found["closed"]:
                self._open.pop()
                self._gap = 2
            else:
                self._faults.append(f"{found[0]} has no \\begin.")
        self._read_markdown(text[done:])
        self._keep_heading()

    def _keep_heading(self) -> None:
        """A box that has no line yet gets an empty one, since its heading comes with the first."""
        if self._open and all(line.box != self._open[-1] for line in self._lines):
            self._add(Line("words", ((),)))

    def _is_portion_empty(self) -> bool:
        """The first portion does not count as empty: it is the scene before any line."""
        last = len(self._portions) - 1
        return last > 0 and not (self._lines and self._lines[-1].portion == last)

    def _next_portion(self, portion: Portion) -> None:
        if self._is_portion_empty() and not self._portions[-1].step:
            self._portions[-1] = portion
        elif len(self._portions) <= prose.MAX_FORMULAS:
            self._portions.append(portion)

    def _add(self, line: Line, is_new: bool = True) -> None:
        """`is_new` if it was typed as a line of its own, which in a proof takes a click."""
        box = self._open[-1] if self._open else None
        is_proof = box is not None and self._boxes[box].kind == "proof"
        if is_new and is_proof and self._lines and not self._is_portion_empty():
            self._next_portion(Portion())
        gap, self._gap = self._gap if is_new else 0, 1
        self._lines.append(line._replace(gap=gap, box=box, portion=len(self._portions) - 1))

    def _read_markdown(self, text: str) -> None:
        typed, tokens = text.split("\n"), iter(_markdown().parse(text))
        depth, marker = 0, ""
        for token in tokens:
            if token.map and token.map[0] > 1 - bool(typed[0].strip()):
                self._gap = max(self._gap, 2 * (not typed[token.map[0] - 1].strip()))
            if token.type == "list_item_open":
                depth, marker = depth + 1, token.info + token.markup if token.info else "•"
            elif token.type == "list_item_close":
                if marker:  # An item without words, such as "42."
                    self._add(Line("words", ((Span(marker.replace("•", token.markup)),),)))
                depth, marker = depth - 1, ""
            elif token.type == "table_open":
                self._read_table(tokens, typed)
            elif token.type == "inline" and token.map:
                for spans, source in zip(self._broken(token), typed[token.map[0] :], strict=False):
                    # A line at the margin ends the list, where Markdown would run on.
                    within = depth if marker or source[:1].isspace() else 0
                    self._add_words(spans, min(within, _DEEPEST_LIST), marker)
                    marker = ""
        if len(typed) > 2 and not typed[-2].strip():
            self._gap = 2

    def _add_words(self, spans: Sequence[Span], depth: int, marker: str) -> None:
        """A typed line, which its displayed formulas divide."""
        words: list[Span] = []
        is_new = True
        for span in (*spans, None):
            if span and not span.is_displayed:
                words.append(span)
                continue
            if marker or any(word.text.strip() for word in words):
                words[:1] = (w._replace(text=w.text.lstrip()) for w in words[:1])
                self._add(Line("words", (tuple(words),), depth, marker), is_new)
                is_new = False
            words, marker = [], ""
            if span:
                self._add_displayed(span, is_new)
                is_new = False

    def _add_displayed(self, span: Span, is_new: bool) -> None:
        self._groups += 1
        for index, row in enumerate(tex.rows(span.text)):
            # The empty group gives a leading sign the spacing that it has between two terms.
            cells = [
                (span._replace(text="{}" * (column % 2) + cell.strip()),) if cell.strip() else ()
                for column, cell in enumerate(tex.split(row, "&"))
            ]
            self._add(Line("formula", tuple(cells), group=self._groups), is_new or index > 0)

    def _read_table(self, tokens: Iterator["Token"], typed: list[str]) -> None:
        self._groups += 1
        cells, aligns, is_head = list[tuple[Span, ...]](), list[str](), True
        for token in tokens:
            if token.type == "tr_open" and token.map:
                row = re.split(r"(?<!\\)\|", typed[token.map[0]].strip().removeprefix("|"))
            elif token.type in ("th_open", "td_open"):
                aligns.append(str(token.attrs.get("style", "left")).removeprefix("text-align:"))
            elif token.type == "inline":
                spans = next(self._broken(token))
                cells.append(tuple(span._replace(bold=span.bold or is_head) for span in spans))
            elif token.type == "tr_close":
                # Markdown drops the cells that a row has more than the head, as after |H|.
                if surplus := "|".join(row[len(cells) :]).removesuffix("|").rstrip():
                    cells[-1] += self._inline(f" |{surplus}")
                self._add(Line("row", tuple(cells), group=self._groups, aligns=tuple(aligns)))
                cells, aligns, is_head = [], [], False
            elif token.type == "table_close":
                self._gap = 2
                return

    def _inline(self, text: str) -> tuple[Span, ...]:
        # Most titles are plain words, and the window then opens without loading the parser.
        if not (re.search(r"[\\*_\t]", text) or _MARKED.search(text)):
            return (Span(text),) if text else ()
        return next(self._broken(_markdown().parseInline(text)[0]))

    def _broken(self, inline: "Token") -> Iterator[tuple[Span, ...]]:
        """The spans of each typed line."""
        spans, styles = list[Span](), list[str]()
        for token in inline.children or ():
            if token.type.endswith("break"):
                yield tuple(spans)
                spans = []
            mark = {"strong_open": _BOLD, "em_open": _ITALIC}.get(token.type, _PLAIN)
            pieces = _MARKED.split(mark if token.nesting else token.content)
            for index, piece in enumerate(pieces):
                style = {"bold": _BOLD in styles, "italic": _ITALIC in styles}
                if piece and index % 3 == 0:
                    spans.append(Span(piece.replace("\t", " "), **style))  # type: ignore[arg-type]
                elif piece and index % 3 == 1:
                    spans.append(self._formula(int(piece))._replace(bold=style["bold"]))
                elif piece:
                    styles = styles[:-1] if piece == _PLAIN else [*styles, piece]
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


def _as_markdown_list(found: re.Match[str]) -> str:
    lead, *items = (" ".join(item.split()) for item in found[2].split(r"\item"))
    # Options in brackets print nothing.
    lead = re.sub(r"^\[[^\]]*\] ?", "", lead)
    markers = ("-" if found[1] == "itemize" else f"{n}." for n in range(1, len(items) + 1))
    lines = (f"{marker} {item}" for marker, item in zip(markers, items, strict=True))
    return "\n" + "\n".join(filter(None, (lead, *lines))) + "\n"


@lru_cache(maxsize=256)
def read(text: str, macros: str = "") -> Document:
    return _Reader(text, macros, is_one_line=False).document()


@lru_cache(maxsize=256)
def read_line(text: str, macros: str = "") -> Document:
    """A title or a caption, which has styles and formulas, but no lists, boxes or line breaks."""
    return _Reader(text, macros, is_one_line=True).document()


def plain(text: str, macros: str = "") -> str:
    r"""The words without their markup, for a list, a bookmark or a screen reader.

    >>> plain(r"**Why** is \(M \le 4\), and h* \emph{safe}?")
    'Why is $M \\le 4$, and h* safe?'
    """
    return read_line(text, macros).words() if re.search(r"[\\*_]", text) else text

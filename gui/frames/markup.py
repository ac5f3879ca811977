"""Reads a lecturer's Markdown and TeX into lines, boxes, and the portions that come one by one."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from engine import tex
from gui.frames import leftovers, lists, prose, pseudocode
from gui.frames.document import BLOCKS, BOXES, HEADING_SIZES, Box, Document, Line, Span
from gui.frames.macros import written_out
from gui.frames.portions import Portions
from gui.frames.pseudocode import Pseudocode, Statement
from gui.frames.spans import SpanReader, markdown

if TYPE_CHECKING:
    from markdown_it.token import Token

_LISTS, _OVERLAY = "|".join(lists.KINDS), r"<[^<>\n]*>"
_OPTION = r"\[(?:\{[^{}]*\}|[^\]{}])*+\]"
_BLOCKS, _GROUP = "|".join(BLOCKS), r"(?:[^{}]|\{[^{}]*\})*+"
_DIRECTIVE = re.compile(
    rf"(?P<pause>\\pause(?![a-zA-Z])(?:\[\d+\])?)|{prose.CUE.pattern}"
    rf"|\\end\{{(?P<closed>{'|'.join(BOXES)}|algorithmic|{_LISTS}|{_BLOCKS}|center|onlyenv)\*?\}}"
    rf"|\\begin\{{(?P<block>{_BLOCKS})\}}(?:\s*\{{(?P<heading>{_GROUP})\}}|(?!<))"
    rf"|\\begin\{{(?P<scope>center|onlyenv)\}}(?P<slides>{_OVERLAY})?"
    rf"|\\begin\{{(?P<opened>{'|'.join(BOXES)}|algorithmic)\*?\}}(?:\[(?P<title>[^\]\n]*)\])?"
    rf"|\\begin\{{(?P<list>{_LISTS})\}}(?P<options>(?:\s*{_OPTION})*)"
    rf"|(?P<item>\\item(?![a-zA-Z])) *(?P<overlay>{_OVERLAY})? *(?P<label>{_OPTION})?"
    rf"(?P<late_overlay>{_OVERLAY})?"
    rf"|\\caption\*?(?:\[[^\]]*\])?\{{(?P<caption>{_GROUP})\}}"
)
# A sign that means "number", as in "# of mistakes", or that stands alone.
_NO_HEADING = re.compile(r"^([ \t]*(?:(?:[-*+]|\d+[.)]) +)?)(?=# of |#+[ \t#]*$)", re.MULTILINE)
_LIST_MARKER = re.compile(r"\s*(?:[-*+]|\d+[.)]) ?")
_DEEPEST_LIST = 4
_LONGEST_MARKER = 5
_MOST_UNKNOWN = 5


class _Reader:
    def __init__(self, text: str, macros: str, is_one_line: bool) -> None:
        text = written_out(text, macros)
        self._is_cut = text.endswith(prose.CUT)
        text = re.sub("\r\n?", "\n", re.sub("[\ue000-\ue007]", "", text))
        self._spans = SpanReader(macros)
        self._lines: list[Line] = []
        self._boxes: list[Box] = []
        self._open: list[int] = []
        self._portions = Portions()
        # The open lists of TeX, and within the last of them where the open Markdown items start.
        self._lists: list[lists.TexList] = []
        self._margins: list[int] = []
        # The marker and the label of an \item whose first line is still to come.
        self._item: tuple[str, tuple[Span, ...]] | None = None
        # The open `algorithmic`, whether an `algorithm` holds it, and the lists around it.
        self._algorithm: Pseudocode | None = None
        self._is_floating, self._outer_lists = False, list[lists.TexList]()
        # The open environments that centre or delay their lines, each with its first portion.
        self._scopes: list[tuple[str, int]] = []
        self._faults: list[str] = []
        self._gap = self._groups = 0
        if not is_one_line:
            self._read(self._spans.without_tex(self._spans.without_code(text)))
        elif spans := self._spans.one_line(self._spans.without_tex(text)):
            self._add(Line("words", (spans,)))

    def document(self) -> Document:
        self._end_algorithm(is_typed=False)
        unclosed = [self._boxes[i].kind for i in self._open] + [each.kind for each in self._lists]
        unclosed += (kind for kind, _ in self._scopes)
        faults = (
            *leftovers.distinct(self._spans.unknown)[:_MOST_UNKNOWN],
            *self._spans.faults,
            *self._faults,
            *(f"\\begin{{{kind}}} has no \\end." for kind in unclosed),
        )
        lines, portions = self._portions.numbered(self._lines)
        return Document(lines, tuple(self._boxes), portions, faults, self._is_cut)

    def _read(self, text: str) -> None:
        done = 0
        for found in _DIRECTIVE.finditer(text):
            is_caption = found["caption"] is not None
            if (found["item"] and not self._lists) or (is_caption and not self._is_in("algorithm")):
                continue
            before, done = text[done : found.start()], found.end()
            self._read_part(before.rstrip() + "\n" if found["list"] else before)
            if found["pause"]:
                self._portions.pause()
            elif found["step"]:
                self._portions.wait_for(*prose.cues(found[0])[0])
            elif found["item"]:
                self._begin_item(found["label"], found["overlay"] or found["late_overlay"])
            elif found["list"]:
                self._begin_list(found["list"], found["options"], before.rpartition("\n")[2])
            elif found["opened"]:
                self._begin(found["opened"], found["title"] or "")
            elif found["block"]:
                self._begin(found["block"], found["heading"] or "")
            elif found["scope"]:
                overlay = (found["slides"] or "").strip("<>")
                self._scopes.append((found["scope"], self._portions.of_overlay(overlay)))
            elif found["closed"]:
                self._end(found["closed"], found[0])
            else:
                self._boxes[self._open[-1]] = Box(
                    "algorithm", self._spans.one_line(found["caption"])
                )
        self._read_part(text[done:])
        self._keep_marker()
        self._keep_heading()

    def _is_in(self, kind: str) -> bool:
        return bool(self._open) and self._boxes[self._open[-1]].kind == kind

    def _read_part(self, text: str) -> None:
        """What stands between two directives."""
        if self._lists:
            self._spans.note_unknown(text, is_tex=True)
            self._read_markdown(lists.joined(text))
        elif self._algorithm:
            for statement in self._algorithm.read(text):
                self._add_statement(statement)
        else:
            text = pseudocode.without_sizes(text) if self._is_in("algorithm") else text
            self._spans.note_unknown(text)
            self._read_markdown(text)

    def _begin(self, kind: str, option: str) -> None:
        self._keep_marker()
        if kind == "algorithmic":
            self._end_algorithm(is_typed=False)
            self._is_floating = self._is_in("algorithm")
            every = int(option) if option.isdecimal() and len(option) < 4 else 0
            self._algorithm = Pseudocode(every, self._spans.keywords, self._faults)
            self._outer_lists, self._lists = self._lists, []
            if self._is_floating:
                return
        self._keep_heading()
        self._open.append(len(self._boxes))
        if kind.startswith("algorithm"):  # Its option is no title.
            self._boxes.append(Box("algorithm", ()))
        else:
            self._boxes.append(Box(kind, self._spans.one_line(option)))
        self._gap, self._margins = 2, []

    def _end(self, kind: str, typed: str) -> None:
        self._keep_marker()
        if kind == "algorithm":
            self._end_algorithm(is_typed=False)
        if kind == "algorithmic" and self._algorithm:
            self._end_algorithm(is_typed=True)
        elif self._lists and kind == self._lists[-1].kind:
            self._margins = self._lists.pop().margins
            self._gap = 1 if self._lists or self._margins else 2
        elif self._scopes and kind == self._scopes[-1][0]:
            self._scopes.pop()
        elif self._is_in(kind):
            self._end_box()
        else:
            self._faults.append(f"{typed} has no \\begin.")

    def _end_box(self) -> None:
        self._keep_heading()
        self._open.pop()
        self._gap, self._margins = 2, []

    def _end_algorithm(self, is_typed: bool) -> None:
        if not self._algorithm:
            return
        self._algorithm.end()
        unclosed = [each.kind for each in self._lists] + ([] if is_typed else ["algorithmic"])
        self._faults += (f"\\begin{{{kind}}} has no \\end." for kind in unclosed)
        self._algorithm, self._lists, self._outer_lists = None, self._outer_lists, []
        if not self._is_floating and self._is_in("algorithm"):
            self._end_box()

    def _begin_list(self, kind: str, options: str, lead: str) -> None:
        """`lead` is what its line has before it. At the margin it ends any Markdown list."""
        self._keep_marker()
        margins, self._margins = self._margins if lead else [], []
        depth = self._depth + len(margins) + 1
        level = sum(each.kind == "enumerate" for each in self._lists)
        self._lists.append(lists.TexList(kind, options, depth, margins, level))

    @property
    def _depth(self) -> int:
        """That of the innermost list of TeX."""
        if self._lists:
            return self._lists[-1].depth
        return self._algorithm.depth + 1 if self._algorithm else 0

    def _begin_item(self, label: str | None, overlay: str | None) -> None:
        self._keep_marker()
        inner, self._margins = self._lists[-1], []
        default = next((each.overlay for each in reversed(self._lists) if each.overlay), "")
        inner.portion = self._portions.of_overlay(overlay[1:-1] if overlay else default)
        if label is None:
            self._item = inner.next_marker(), ()
            return
        spans = self._spans.one_line(re.sub(r"^\{(.*)\}$", r"\1", label[1:-1]))
        if inner.kind == "description":
            spans = tuple(span._replace(bold=True) for span in spans)
        elif len(spans) == 1 and not spans[0].typed and len(spans[0].text) <= _LONGEST_MARKER:
            self._item = spans[0].text, ()
            return
        self._item = "", (*spans, Span("\u2002")) if spans else ()

    def _keep_marker(self) -> None:
        """An item that has no words yet gets a line for its marker and its label."""
        if self._item:
            self._add(Line("words", ((),), self._depth))

    def _add_statement(self, statement: Statement) -> None:
        self._spans.note_unknown(f"{statement.words} {statement.comment}", is_tex=True)
        comment = self._spans.one_line(statement.comment and f"▷ {statement.comment}")
        line = Line("statement", ((), comment), statement.depth, statement.number)
        is_first = not self._lines or self._lines[-1].kind != "statement"
        self._gap = self._gap if is_first or self._gap == 2 else 0
        line, spans = line._replace(cues=tuple(statement.cues)), self._spans.inline(statement.words)
        if spans:
            self._add_words(spans, line)
        else:
            self._add(line)

    def _keep_heading(self) -> None:
        """A box that has no line yet gets an empty one, since its heading comes with the first."""
        if self._open and all(line.box != self._open[-1] for line in self._lines):
            self._add(Line("words", ((),)))

    def _add(self, line: Line, is_new: bool = True) -> None:
        """`is_new` if it was typed as a line of its own, which in a proof takes a click."""
        if self._item and line.kind == "words" and not line.marker:
            (marker, label), self._item = self._item, None
            line = line._replace(marker=marker, cells=((*label, *line.cells[0]),))
            if len(label) == 2 and label[0].typed and not label[0].bold:
                line = line._replace(has_formula_marker=True)
        self._keep_marker()
        portions = self._portions
        is_taken = self._lines and (not portions.now or self._lines[-1].portion >= portions.now)
        if is_new and is_taken and self._is_in("proof"):
            portions.pause()
        portion = max([portions.now, *(x.portion for x in (*self._outer_lists, *self._lists))])
        portion = max([portion, *(first for _, first in self._scopes)])
        if line.kind == "words" and any(kind == "center" for kind, _ in self._scopes):
            line = line._replace(aligns=("center",))
        gap, self._gap = self._gap if is_new else 0, 1
        box = self._open[-1] if self._open else None
        depth = min(line.depth, _DEEPEST_LIST) if line.kind != "statement" else line.depth
        self._lines.append(line._replace(gap=gap, box=box, portion=portion, depth=depth))

    def _read_markdown(self, text: str) -> None:
        text = _NO_HEADING.sub(r"\1\\", text)
        typed, tokens = text.expandtabs(4).split("\n"), iter(markdown().parse(text))
        marker = ""
        for token in tokens:
            if token.map and token.map[0] > 1 - bool(typed[0].strip()):
                self._gap = max(self._gap, 2 * (not typed[token.map[0] - 1].strip()))
            if token.type == "list_item_open" and token.map:
                marker = token.info + token.markup if token.info else "•"
                self._enter_item(typed[token.map[0]])
            elif token.type == "list_item_close" and marker:  # One without words, such as "42."
                self._add(Line("words", ((Span(marker.replace("•", token.markup)),),)))
                marker = ""
            elif token.type == "table_open":
                self._read_table(tokens, typed)
            elif token.type == "heading_open":
                spans = tuple(
                    s._replace(bold=True) for s in self._spans.one_line(next(tokens).content)
                )
                self._gap, self._margins, marker = 2, [], ""
                self._add(Line("heading", (spans,), min(len(token.markup), len(HEADING_SIZES)) - 1))
            elif token.type == "inline" and token.map:
                for number, spans in enumerate(self._spans.broken(token), token.map[0]):
                    if not marker and number == token.map[0]:
                        self._leave_items(typed[number])
                    # A line at the margin ends the list, where Markdown would run on.
                    is_within = marker or typed[number][:1].isspace()
                    depth = self._depth + (len(self._margins) if is_within else 0)
                    self._add_words(spans, Line("words", ((),), depth, marker))
                    marker = ""
        if len(typed) > 2 and not typed[-2].strip():
            self._gap = 2

    def _leave_items(self, source: str) -> None:
        """Leaves the Markdown items whose words start further in than a typed line."""
        indentation = len(source) - len(source.lstrip())
        self._margins = [margin for margin in self._margins if margin <= indentation]

    def _enter_item(self, source: str) -> None:
        r"""The reader counts the depth itself, so that a list goes on after a \pause."""
        self._leave_items(source)
        if found := _LIST_MARKER.match(source):
            self._margins.append(found.end())

    def _add_words(self, spans: Sequence[Span], line: Line) -> None:
        """A typed line, which its displayed formulas and its code blocks divide."""
        words: list[Span] = []
        is_new = True
        for span in (*spans, None):
            if span and not span.is_displayed:
                words.append(span)
                continue
            if line.marker or any(word.text.strip() for word in words):
                words[:1] = (w._replace(text=w.text.lstrip()) for w in words[:1])
                self._add(line._replace(cells=(tuple(words), *line.cells[1:])), is_new)
                line, is_new = line._replace(marker="", cells=((),)), False
            words = []
            if span and span.typed:
                self._add_displayed(span, is_new)
            elif span:
                self._add_code(span, line.depth, is_new)
            is_new = False

    def _add_code(self, block: Span, depth: int, is_new: bool) -> None:
        self._groups += 1
        for index, code in enumerate(block.text.split("\n")):
            line = Line("code", ((Span(code.rstrip(), mono=True),),), depth, group=self._groups)
            self._add(line, is_new and not index)

    def _add_displayed(self, span: Span, is_new: bool) -> None:
        self._groups += 1
        rows = tex.rows(span.text)
        is_staggered = r"\begin{multline" in span.typed and len(rows) > 1
        sides = {0: ("left",), len(rows) - 1: ("right",)} if is_staggered else {}
        for index, (row, tag) in enumerate(map(tex.untagged, rows)):
            # The empty group gives a leading sign the spacing that it has between two terms.
            row = "{}" + row.lstrip() if is_staggered and index else row
            cells = [
                (span._replace(text="{}" * (column % 2) + cell.strip()),) if cell.strip() else ()
                for column, cell in enumerate(tex.split(row, "&"))
            ]
            if tag:
                cells.append((span._replace(text=tag),))
            line = Line("formula", tuple(cells), group=self._groups, has_tag=bool(tag))
            self._add(line._replace(aligns=sides.get(index, ())), is_new or index > 0)

    def _read_table(self, tokens: Iterator["Token"], typed: list[str]) -> None:
        self._groups += 1
        cells, aligns, is_head = list[tuple[Span, ...]](), list[str](), True
        for token in tokens:
            if token.type == "tr_open" and token.map:
                row = re.split(r"(?<!\\)\|", typed[token.map[0]].strip().removeprefix("|"))
            elif token.type in ("th_open", "td_open"):
                aligns.append(str(token.attrs.get("style", "left")).removeprefix("text-align:"))
            elif token.type == "inline":
                spans = next(self._spans.broken(token))
                cells.append(tuple(span._replace(bold=span.bold or is_head) for span in spans))
            elif token.type == "tr_close":
                # Markdown drops the cells that a row has more than the head, as after |H|.
                if surplus := "|".join(row[len(cells) :]).removesuffix("|").rstrip():
                    cells[-1] += self._spans.inline(f" |{surplus}")
                self._add(Line("row", tuple(cells), group=self._groups, aligns=tuple(aligns)))
                cells, aligns, is_head = [], [], False
            elif token.type == "table_close":
                self._gap = 2
                return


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

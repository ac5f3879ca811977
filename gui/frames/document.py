"""A lecturer's text once it has been read, and how much room it needs."""

import math
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine import tex
from engine.language import message, say
from gui.frames.widths import letters, line_count

BOXES = {
    "theorem": message("Theorem"),
    "lemma": message("Lemma"),
    "corollary": message("Corollary"),
    "proposition": message("Proposition"),
    "claim": message("Claim"),
    "definition": message("Definition"),
    "example": message("Example"),
    "remark": message("Remark"),
    "proof": message("Proof"),
    "algorithm": message("Algorithm"),
}
# Beamer's boxes, which have only their title for a heading.
BLOCKS = "block", "alertblock", "exampleblock"

# As multiples of the text's size: a line with its leading, the gaps above a line that runs on, a
# new line and a new paragraph, and the room around the text of a box.
LEADING, GAPS, PADDING = 1.36, (0.0, 0.34, 0.8), 0.5
# In the same unit: the size of code, a level of an algorithm, and the headings from the top level.
CODE_SIZE, BLOCK_INDENT, HEADING_SIZES = 0.9, 1.0, (1.2, 1.1, 1.0)
# Of a letter of code, as a multiple of its own size.
CODE_WIDTH = 0.603
_TALL = re.compile(r"\\([dc]?frac|sum|prod|int|d?binom|choose|atop|sqrt|[Bb]igg|big[a-z]{3})")
_FULL_SIZE = re.compile(r"\\([dc]frac|dbinom|displaystyle|limits|[Bb]igg)")


class Span(NamedTuple):
    """Words in one style, or the TeX of a formula."""

    text: str
    bold: bool = False
    italic: bool = False
    mono: bool = False
    # Only a formula has it: what the lecturer typed.
    typed: str = ""
    is_displayed: bool = False
    fault: str = ""
    # The definitions of the macros that the formula uses.
    macros: str = ""

    @property
    def plain(self) -> str:
        """Its words, or its formula between dollar signs and without the lecturer's macros."""
        if not self.typed:
            return self.text
        return f"${tex.expanded(self.text.removeprefix('{}'), self.macros)}$"


class Line(NamedTuple):
    """A typed line of words or of code, a heading, a statement, or a row of a formula or table."""

    kind: Literal["words", "heading", "code", "statement", "formula", "row"]
    # Those of a statement are its words and its comment.
    cells: tuple[tuple[Span, ...], ...]
    # How deep in lists, blocks or headings it lies, and the bullet or number that it starts with.
    depth: int = 0
    marker: str = ""
    # The rows of one table, formula or code block are set together.
    group: int = 0
    # Of each cell of a table, or else of the whole line if it has its own.
    aligns: tuple[str, ...] = ()
    # Whether its last cell is a formula's \tag, and whether its first span stands for its marker.
    has_tag: bool = False
    has_formula_marker: bool = False
    # Indices into `GAPS`, and into the document's boxes and portions.
    gap: int = 0
    box: int | None = None
    portion: int = 0
    # The steps at which a statement is lit, each in one round or in all.
    cues: tuple[tuple[str, int | None], ...] = ()

    @property
    def indentation(self) -> str:
        """Spaces that stand for its depth in plain text."""
        return "    " * (self.depth if self.kind == "statement" else self.depth - 1)


class Box(NamedTuple):
    kind: str
    title: tuple[Span, ...]

    def heading(self) -> tuple[Span, ...]:
        if self.kind == "algorithm" and not self.title:
            return ()
        if self.kind in BLOCKS:
            return tuple(span._replace(bold=True) for span in self.title)
        name = Span(say(BOXES[self.kind]), bold=True)
        return (name, Span(" ("), *self.title, Span(")")) if self.title else (name,)


class Portion(NamedTuple):
    """When some lines come on stage: with a step of the scene, or else on a click of their own."""

    step: str | None = None
    round: int | None = None


class Document(NamedTuple):
    lines: tuple[Line, ...]
    boxes: tuple[Box, ...]
    portions: tuple[Portion, ...]
    # Those of its structure. The typesetter finds those of its formulas.
    faults: tuple[str, ...]
    is_cut: bool

    def spans(self) -> Iterator[Span]:
        yield from (span for box in self.boxes for span in box.title)
        yield from (span for line in self.lines for cell in line.cells for span in cell)

    def proof_portions(self) -> set[int]:
        """The portions that bring a line of a proof."""
        proofs = {index for index, box in enumerate(self.boxes) if box.kind == "proof"}
        return {line.portion for line in self.lines if line.box in proofs}

    def words(self, first: int = 0, stop: int | None = None) -> str:
        """Some portions as plain text, with formulas between dollar signs.

        Code and statements keep their lines and their indentation. All else runs on.
        """

        def of(cell: tuple[Span, ...]) -> str:
            return "".join(span.plain for span in cell)

        shown, text, box = range(len(self.portions))[first:stop], "", None
        for line in (line for line in self.lines if line.portion in shown):
            cells, lead = list(filter(None, map(of, line.cells))), "" if text[-1:] == "\n" else "\n"
            if line.kind == "statement":
                if line.box is not None and line.box != box and self.boxes[line.box].title:
                    text += f"{lead}{of(self.boxes[line.box].heading())}"
                    lead = "\n"
                box, number = line.box, line.marker and f"{line.marker:>3} "
                text += f"{lead}{number}{line.indentation}{' '.join(cells)}\n"
            elif line.kind == "code":
                text += f"{lead}{''.join(cells)}\n"
            elif words := " ".join(filter(None, [line.marker, *cells])):
                text += f" {words}" if text and lead else words
        return text.strip("\n")

    def height(self, width: float, size: float, at_worst: bool = False) -> float:
        """Its words are measured and its formulas estimated. The painter shrinks it to fit.

        `at_worst`, each formula counts as twice as wide, and a line or more taller.
        """
        if not self.lines:
            return 0
        framed = sum(box.kind != "proof" for box in self.boxes)
        headed = sum(bool(box.heading()) for box in self.boxes)
        framed += len({line.group for line in self.lines if line.kind == "code"})
        total = headed * LEADING + framed * 1.6 * PADDING + 0.1 - GAPS[self.lines[0].gap]
        for line in self.lines:
            spans = [span for cell in line.cells for span in cell]
            seen = "".join(
                _looks_like(s.text) * (2 if at_worst else 1) if s.typed else s.text for s in spans
            )
            room = width - size * (1.3 * line.depth + 1.2 * (line.box is not None))
            is_bold = all(span.bold for span in spans)
            scale = HEADING_SIZES[line.depth] if line.kind == "heading" else 1
            if line.kind == "code":
                scale, columns = CODE_SIZE, room / (size * CODE_SIZE * CODE_WIDTH) - 5
                count = math.ceil(letters(seen) / max(columns, 1))
            else:
                room -= size * 1.3 * (line.kind == "statement" and bool(line.marker))
                count = line_count(seen, room, size * scale, is_bold)
            count = 1 if line.kind == "formula" else max(count, 1)
            formulas = " ".join(span.macros + span.text for span in spans if span.typed)
            total += LEADING * scale * count + GAPS[line.gap] + 1.2 * formulas.count("\\\\")
            total += _extra_height(formulas, is_displayed=line.kind == "formula")
            if at_worst and formulas:
                total += LEADING * (1.3 if line.kind == "formula" else 1)
            total += 0.3 * (line.kind in ("formula", "row"))
        return size * total


def plain_document(words: str) -> Document:
    """A document of words in which nothing is markup."""
    lines = (Line("words", ((Span(line),),)) for line in words.splitlines() if line.strip())
    return Document(tuple(lines), (), (Portion(),), (), False)


def _extra_height(formulas: str, is_displayed: bool) -> float:
    """What fractions, sums, frames and braces add to a line, as a multiple of the text's size."""
    extra = 0.5 * bool(re.search(r"\\(boxed|fbox|f?colorbox)", formulas))
    if _TALL.search(formulas):
        extra += 1.1 if is_displayed or _FULL_SIZE.search(formulas) else 0.4
    return extra + 1.1 * len({*re.findall(r"\\(under|over)(?:brace|bracket|set)", formulas)})


def _looks_like(formula: str) -> str:
    """Letters that are about as wide as a formula."""
    seen = re.sub(r"\\(math[a-z]+|text|left|right)|\\[,;!]|[{}^_ |]", "", formula)
    seen = re.sub(
        r"\\(log|ln|exp|max|min|sup|inf|arg|det|dim|ker|Pr|[lg]eq?|approx|in|ne)(?![a-z])|[=<>+-]",
        "xxx",
        seen,
    )
    return "x" * len(re.sub(r"\\[a-zA-Z]+", "x", seen))

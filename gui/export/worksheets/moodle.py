"""The variants as a category of cloze questions in Moodle's XML format, which Moodle marks."""

import html
import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import permutations, product
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter

from engine.language import speaking
from engine.progress import Progress
from engine.words import printable
from engine.worksheets.choosing import described
from engine.worksheets.task import Task
from engine.worksheets.variant import Variant
from gui.export.job import as_bytes
from gui.export.printing import PRINT, Block, Paper, height_of, paint_blocks
from gui.export.worksheets import plane
from gui.export.worksheets.cards import card_blocks
from gui.frames.geometry import Rect
from gui.frames.parts import Ink
from gui.stage.canvas import Canvas
from gui.views.worksheet.wording import Column, Solution, Wording, quiz_rule, title_of, wording_of

# Of the labels 0 and 1, as in the pictures. The lecturer's names never enter a field's own syntax.
_SYMBOLS = "▲", "●"
# An answer to three places may be rounded or cut off.
_TOLERANCE = 0.001
_PLANE_SIZE, _MARGIN = (700, 560), 8
_PIXELS_A_UNIT, _SHOWN_AT = 1.5, 0.8


def write(variants: Sequence[Variant], course: str, path: Path, progress: Progress) -> None:
    """One question at a time, so that memory stays flat."""
    task = variants[0].task
    # A single slash would begin a subcategory.
    name = printable(f"{course}: {described(task)}".removeprefix(": ")).replace("/", "//")
    _add_text(category := Element("question", type="category"), "category", f"$course$/{name}")
    with path.open("w", encoding="utf-8", newline="\n") as file, speaking(task.scene.language):
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n')
        file.write(tostring(category, "unicode") + "\n")
        for number, variant in enumerate(variants, 1):
            progress((number - 1) / len(variants))
            file.write(tostring(_question(variant, number), "unicode") + "\n")
        file.write("</quiz>\n")


def _add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    SubElement(element := SubElement(parent, tag, attributes), "text").text = text
    return element


def _question(variant: Variant, number: int) -> Element:
    task, wording = variant.task, wording_of(variant)
    pictures = dict(_pictures(task, wording.without_answers()))
    shown = (
        f'<p><img src="@@PLUGINFILE@@/{name}" alt="" style="max-width:100%;height:auto" '
        f'width="{round(image.width() * _SHOWN_AT / _PIXELS_A_UNIT)}"></p>'
        for name, image in pictures.items()
    )
    exercises = "".join(
        f"<li>{_text(text)} {_fields(answer) if answer else ''}</li>"
        for text, answer in wording.questions
    )
    body = [
        f"<p>{_text(wording.setting)}</p><p>{_text(wording.rule)}</p>",
        *shown,
        f"<p>{_text(quiz_rule())}</p>",
        _table(task, wording.columns),
        f"<ol>{exercises}</ol>",
    ]
    _add_text(question := Element("question", type="cloze"), "name", title_of(task, number))
    text = _add_text(question, "questiontext", "\n".join(body), format="html")
    for name, image in pictures.items():
        file = SubElement(text, "file", name=name, path="/", encoding="base64")
        file.text = b64encode(as_bytes(image)).decode()
    return question


def _text(words: str) -> str:
    """As HTML in which no brace can begin a field, and no @ can name a file."""
    return re.sub(r"[{}@]", lambda sign: f"&#{ord(sign[0])};", html.escape(printable(words)))


def _table(task: Task, columns: Sequence[Column]) -> str:
    def label(which: int) -> str:
        return f"{_SYMBOLS[which]} {_text(task.scene.names.of(which))}"

    def cell(column: Column, entry: str | int | Solution) -> str:
        if isinstance(entry, int):
            choice = Solution("", (), [_SYMBOLS[entry]], _SYMBOLS)
            return label(entry) if column.is_given else _fields(choice)
        return _text(entry) if isinstance(entry, str) else _fields(entry)

    headings = (
        _text(column.heading) + ("" if column.label is None else f" {label(column.label)}")
        for column in columns
    )
    rows = ["".join(f'<th scope="col">{heading}</th>' for heading in headings)]
    for index in range(len(columns[0].entries)):
        rows.append("".join(f"<td>{cell(c, c.entries[index])}</td>" for c in columns))
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table border="1" cellpadding="4">\n{body}\n</table>'


def _fields(solution: Solution) -> str:
    """Each is worth one mark."""
    if solution.numbers:
        return " ".join(map(_numerical, solution.numbers))
    if solution.options:
        kind = "MULTIRESPONSE_H" if solution.is_multiple else "MULTICHOICE"
        answers = [f"={each}" if each in solution.right else each for each in solution.options]
    else:
        kind, answers = "SHORTANSWER", [f"={each}" for each in _spellings(solution.right[0])]
    return f"{{1:{kind}:{'~'.join(answers)}}}"


def _numerical(value: float) -> str:
    return f"{{1:NUMERICAL:={f'{value:.6f}'.rstrip('0').rstrip('.')}:{_TOLERANCE}}}"


def _spellings(rectangle: str) -> list[str]:
    """By any two opposite corners, with a dash or a hyphen.

    >>> _spellings("B2")
    ['B2', 'B2–B2', 'B2-B2']
    """
    corners = rectangle.split("–")
    first, last = corners[0], corners[-1]
    diagonals = (first, last), (first[0] + last[1:], last[0] + first[1:])
    pairs = (pair for diagonal in diagonals for pair in permutations(diagonal))
    names = (dash.join(pair) for pair, dash in product(pairs, "–-"))
    return list(dict.fromkeys([rectangle, *names]))


def _pictures(task: Task, wording: Wording) -> Iterator[tuple[str, QImage]]:
    if not wording.points:
        return
    width = Paper.named(None).body.width
    if cards := card_blocks(task, (), width):
        yield "hypotheses.png", _painted(cards, width)
    width, height = plane.plane_size(task, *_PLANE_SIZE)
    points = Block(height, partial(plane.paint_plane, task, wording))
    yield "plane.png", _painted([points], width)


def _painted(blocks: Sequence[Block], width: float) -> QImage:
    height = height_of(blocks)
    size = QSize(*(round((side + 2 * _MARGIN) * _PIXELS_A_UNIT) for side in (width, height)))
    (image := QImage(size, QImage.Format.Format_RGB32)).fill(PRINT[Ink.PAPER])
    with QPainter(image) as painter:
        painter.scale(_PIXELS_A_UNIT, _PIXELS_A_UNIT)
        paint_blocks(blocks, Canvas(painter, PRINT), Rect(_MARGIN, _MARGIN, width, height))
    return image

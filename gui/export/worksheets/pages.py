"""The pages of a worksheet and of the key."""

from collections.abc import Sequence
from functools import partial

from engine.language import speaking
from engine.words import printable
from engine.worksheets.task import Task
from engine.worksheets.variant import Variant
from gui.export.printing import Block, Paper, Printout, flowed, height_of, paint_blocks, text_blocks
from gui.export.worksheets import plane
from gui.export.worksheets.cards import card_blocks
from gui.frames.document import plain_document
from gui.frames.geometry import Rect
from gui.frames.parts import Ink, Stroke
from gui.stage.canvas import Canvas, text_width
from gui.views.worksheet import wording as worksheet
from gui.views.worksheet.wording import Column, Exercise, Solution, Wording

_SIZE, _HEADING_SIZE, _HEAD, _GAP = 20, 16, 36, 26
_ANSWER, _NUMBER = 270, 30
_RULE = Stroke(Ink.FAINT, 1)
_LOWEST_ROW, _TABLE_ROW, _HIGHEST = 23, 33, 700


def sheet(variant: Variant, number: int, course: str, paper: Paper) -> Printout:
    """A sheet with nothing filled in."""
    language = variant.scene.language
    with speaking(language):
        pages = flowed(_blocks(variant, number, course, False, paper), paper)
        return Printout(worksheet.title_of(variant.task, number), paper, pages, language)


def key(variants: Sequence[Variant], course: str, paper: Paper) -> Printout:
    """A page for each variant. Each is laid out as it is painted, so that memory stays flat."""

    def paint(number: int, canvas: Canvas, area: Rect) -> None:
        blocks = _blocks(variants[number - 1], number, course, True, paper)
        scale = min(area.height / height_of(blocks), 1)
        canvas.painter.save()
        canvas.painter.translate(area.left, area.top)
        canvas.painter.scale(scale, scale)
        paint_blocks(blocks, canvas, Rect(0, 0, area.width, area.height))
        canvas.painter.restore()

    task = variants[0].task
    with speaking(task.scene.language):
        blocks = (
            Block(paper.body.height, partial(paint, n), bookmark=worksheet.title_of(task, n))
            for n in range(1, len(variants) + 1)
        )
        pages = [[(block, paper.body)] for block in blocks]
        return Printout(
            worksheet.key_title(), paper, pages, task.scene.language, heads_first_page=True
        )


def _text(text: str, width: float, gap: float = 0, ink: Ink = Ink.TEXT) -> list[Block]:
    """Plain text, so that a lecturer's word cannot become markup."""
    return text_blocks(plain_document(printable(text)), width, _SIZE, ink=ink, gap=gap)


def _blocks(
    variant: Variant, number: int, course: str, is_solved: bool, paper: Paper
) -> list[Block]:
    task, wording, width = variant.task, worksheet.wording_of(variant), paper.body.width
    if not is_solved:
        wording = wording.without_answers()
    above = [
        Block(62, partial(_heading, worksheet.title_of(task, number), course, is_solved)),
        *_text(wording.setting, width, 12),
        *(card_blocks(task, wording.marks.falls, width) if wording.points else ()),
        *_text(wording.marks.meaning or wording.rule, width, 16),
    ]
    below = [_question(n, each, width) for n, each in enumerate(wording.questions, 1)]
    room = paper.body.height - height_of(above) - height_of(below) - 21
    return [*above, *_plane_and_table(task, wording, width, room), *below]


def _plane_and_table(task: Task, wording: Wording, width: float, room: float) -> list[Block]:
    """Side by side, or the table under a wide plane if the page has the room."""
    columns = wording.columns
    widths, rows = [_column_width(column) for column in columns], len(columns[0].entries)
    # Under many cards, the rows give up some height so that the sheet stays on one page.
    table_height = max(min(_HEAD + _TABLE_ROW * rows, room), _HEAD + _LOWEST_ROW * rows)
    paint_table = partial(_table, columns, widths)
    if not wording.points:
        return [Block(table_height, paint_table, _GAP)]
    beside = width - sum(widths) - _GAP
    under = room - table_height - _GAP
    is_stacked = beside < plane.least_size(task, 1.3)[0] and under >= plane.least_size(task)[1]
    most_width = width if is_stacked else max(beside, plane.least_size(task)[0])
    most_height = max(min(under if is_stacked else room, _HIGHEST), plane.least_size(task)[1])
    size = plane.plane_size(task, most_width, most_height)

    def paint(canvas: Canvas, area: Rect) -> None:
        left = area.left + ((width - size[0]) / 2 if is_stacked else 0)
        plane.paint_plane(task, wording, canvas, Rect(left, area.top, *size))
        if not is_stacked:
            height = min(area.height, _HEAD + 50 * rows)
            paint_table(canvas, area.inset(size[0] + _GAP, 0, 0, 0).row(0, height))

    if is_stacked:
        return [Block(size[1], paint, 20), Block(table_height, paint_table, _GAP)]
    return [Block(max(size[1], table_height), paint, 20)]


def _heading(title: str, course: str, is_solved: bool, canvas: Canvas, area: Rect) -> None:
    left, right = area.column(0, 0.58 * area.width), area.inset(0.6 * area.width, 0, 0, 0)
    canvas.text(left.row(0, 36), title, 30, bold=True)
    canvas.text(area.row(38, 22), course, 17, Ink.MUTED)
    if is_solved:
        return
    prompt = worksheet.name_prompt()
    canvas.text(right.row(4, 36), prompt, 18, Ink.MUTED)
    start = right.left + text_width(prompt, 18) + 8
    canvas.line(start, right.top + 32, right.right, right.top + 32, _RULE)


def _column_width(column: Column) -> float:
    least = max(50 if column.is_given else 60, 10.5 * column.letters)
    heading = text_width(column.heading, _HEADING_SIZE) + (0 if column.label is None else 18)
    return max(heading + 10, least)


def _table(columns: Sequence[Column], widths: Sequence[float], canvas: Canvas, area: Rect) -> None:
    # Headings that are too long for the room are set smaller, all alike.
    scale = min(area.width / sum(widths), 1)
    canvas.painter.save()
    canvas.painter.translate(area.left, area.top)
    canvas.painter.scale(scale, scale)
    area, left = Rect(0, 0, area.width / scale, area.height / scale), 0.0
    canvas.box(area.row(0, _HEAD), Ink.BAND)
    for column, natural in zip(columns, widths, strict=True):
        place = area.column(left, natural * area.width / sum(widths))
        left, head = place.right, place.row(0, _HEAD)
        canvas.box(head, stroke=_RULE)
        if column.label is not None:
            x, y = head.centre
            canvas.symbol(x + text_width(column.heading, _HEADING_SIZE) / 2 + 2, y, column.label, 6)
            head = head.inset(0, 0, 18, 0)
        canvas.text(head, column.heading, _HEADING_SIZE, align="centre")
        pitch = (area.height - _HEAD) / len(column.entries)
        for index, entry in enumerate(column.entries):
            cell = place.row(_HEAD + index * pitch, pitch)
            canvas.box(cell, stroke=_RULE)
            if isinstance(entry, int):
                canvas.symbol(*cell.centre, entry, 8)
            elif isinstance(entry, Solution):
                canvas.text(cell, entry.text, 19, Ink.ERROR, True, "centre")
            elif entry:
                canvas.text(cell, entry, 19, align="centre")
    canvas.painter.restore()


def _question(number: int, question: Exercise, width: float) -> Block:
    has_line = question.answer is not None
    lines = _text(question.text, width - _NUMBER - (_ANSWER + 20) * has_line)

    def paint(canvas: Canvas, area: Rect) -> None:
        canvas.text(area.row(0, 27), f"{number}.", _SIZE, bold=True)
        paint_blocks(lines, canvas, area.inset(_NUMBER, 0, 0, 0))
        blank = Rect(area.right - _ANSWER, area.bottom - 28, _ANSWER, 28)
        if has_line:
            canvas.line(blank.left, blank.bottom, blank.right, blank.bottom, _RULE)
        if question.answer and question.answer.text:
            canvas.text(blank, question.answer.text, 19, Ink.ERROR, True)

    return Block(height_of(lines), paint, 18)

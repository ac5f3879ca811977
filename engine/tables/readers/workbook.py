"""Reads a sheet of an Excel or OpenDocument workbook."""

import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from engine.model import LessonError
from engine.progress import Progress, no_progress
from engine.tables.cells import is_number
from engine.tables.choices import ReadOptions
from engine.tables.file import TableFile
from engine.tables.readers import workbook_copies
from engine.tables.refusals import OLE_SIGNATURE
from engine.tables.source import HEAD_ROWS, Row, RowSource, choose_part, reporting_damage
from engine.tables.unpacking import check_container, is_npz

_KIND = "workbook"


def recognises(file: TableFile) -> bool:
    return file.content.startswith(OLE_SIGNATURE) or (file.zip is not None and not is_npz(file))


class Workbook(RowSource):
    has_typed_numbers = True
    has_fixed_columns = True
    row_noun = "row"

    def __init__(self, file: TableFile, options: ReadOptions) -> None:
        self._content, self._shifts = file.content, workbook_copies.Shifts()
        with reporting_damage(_KIND):
            if file.zip:
                check_container(file.zip, _KIND)
                if narrowed_book := workbook_copies.with_gaps_narrowed(file.zip):
                    self._content, self._shifts = narrowed_book
            self._open(options.sheet)

    def _open(self, sheet: str | None) -> None:
        from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        try:
            with CalamineWorkbook.from_filelike(io.BytesIO(self._content)) as book:
                found = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
                found.sort(key=lambda s: s.visible != SheetVisibleEnum.Visible)
                self.sheets = tuple(s.name for s in found)
                if not found:
                    raise LessonError("the workbook has no sheet of cells")
                names = self.sheets if sheet is None else [choose_part(self.sheets, sheet, "sheet")]
                # A cover or a page of notes often comes before the data, and empty sheets after it.
                sizes = {}
                for name in names:
                    self.sheet, self._cells = name, book.get_sheet_by_name(name)
                    head = [cells for _, cells in islice(self.rows(no_progress), HEAD_ROWS)]
                    if any(sum(map(is_number, cells)) >= 2 for cells in head):
                        return
                    sizes[name] = sum(sum(map(bool, cells)) > 2 for cells in head)
                self.sheet = max(names, key=sizes.__getitem__)
                self._cells = book.get_sheet_by_name(self.sheet)
        except CalamineError as error:
            if "Cell limit" in str(error):
                raise LessonError(
                    "a sheet has a cell far outside of its table; delete that cell, or copy the "
                    "table into a new workbook"
                ) from None
            raise LessonError(
                f"the workbook is damaged, locked or of another kind ({error}); "
                "save it again as xlsx or CSV, without a password"
            ) from None

    def rows(self, progress: Progress) -> Iterator[Row]:
        if (start := self._cells.start) is None:
            return
        # The library keeps the empty rows above the cells, but not the columns to their left.
        margin = [""] * start[1]
        shifts, shift = self._shifts.get(self.sheet) or self._shifts.get(None, {}), 0
        for place, values in enumerate(self._values(), 1):
            if place % HEAD_ROWS == 0:
                progress(place / (start[0] + self._cells.height))
            shift = shifts.get(place, shift)
            yield place + shift, margin + [_cell_text(value) for value in values]

    def _values(self) -> Iterator[list[Any]]:
        """The rows. From a duration too long for Python on, durations are numbers of days."""
        from python_calamine import CalamineWorkbook

        done = 0
        with suppress(LessonError), reporting_damage(_KIND):
            for values in self._cells.iter_rows():
                done += 1
                yield values
            return
        try:
            with reporting_damage(_KIND):
                copy = io.BytesIO(workbook_copies.with_plain_durations(self._content))
                sheet = CalamineWorkbook.from_filelike(copy).get_sheet_by_name(self.sheet or "")
                yield from islice(sheet.iter_rows(), done, None)
        except LessonError:
            raise LessonError(
                f"row {done + 1:,} has a cell that cannot be read, such as a duration of millions "
                "of years; format it as a number"
            ) from None


def _cell_text(value: object) -> str:
    # A spreadsheet shows 15 digits, so that its 0.1 + 0.2 is 0.3.
    return f"{value:.15g}" if isinstance(value, float) else str(value)

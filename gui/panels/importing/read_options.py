"""The form for how a file is read. Each field also shows what was found automatically."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from engine.tables.choices import (
    DATE_ORDERS,
    ENCODINGS,
    NO_HEADER,
    SEPARATORS,
    GapCodes,
    ReadOptions,
)
from engine.tables.drafts import OpenedTable
from gui.panels.widgets.fields import Choice, Tick

_SEPARATORS = {mark: name.capitalize() for name, mark in SEPARATORS.items()} | {
    SEPARATORS["aligned"]: "Two or more spaces",
    ":": "Colon",
}
_DECIMALS = {".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
_DATES = {order: name.capitalize() for order, name in DATE_ORDERS.items()}
_HEADERS = {NO_HEADER: "None"} | {line: f"Line {line}" for line in range(1, 201)}


def _offer(choice: Choice, options: Mapping[Any, str], found: Any = None) -> None:
    chosen = choice.value() if choice.count() else None
    is_known = chosen is None and found in options
    choice.offer({None: f"Auto: {options[found]}" if is_known else "Automatic", **options})
    choice.display(chosen)


class ReadOptionsForm(QWidget):
    changed = Signal()

    def __init__(self, pasted: bool) -> None:
        super().__init__()
        self._pasted = pasted
        self.member, self.sheet = Choice({None: ""}), Choice({None: ""})
        self.encoding, self.separator = Choice(), Choice()
        self.decimal, self.header, self.dates = Choice(), Choice(), Choice()
        self.gap_codes = QLineEdit(placeholderText="Guessed; add -9, 99 or none")
        self.skip_words = Tick("Skip rows with stray words")
        self.form = form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("&File in the zip", self.member)
        form.addRow("S&heet", self.sheet)
        form.addRow("&Encoding", self.encoding)
        form.addRow("Se&parator", self.separator)
        form.addRow("&Decimal mark", self.decimal)
        form.addRow("Column &names", self.header)
        form.addRow("Da&tes", self.dates)
        form.addRow("Gap &codes", self.gap_codes)
        form.addRow(self.skip_words)
        self.member.committed.connect(self._forget_sheets)
        for choice in self.findChildren(Choice):
            choice.committed.connect(self.changed)
        self.skip_words.committed.connect(self.changed)
        self.gap_codes.textEdited.connect(self.changed)
        self.display(OpenedTable())

    def reading(self) -> ReadOptions:
        return ReadOptions(
            sheet=self.sheet.value(),
            encoding=self.encoding.value(),
            separator=self.separator.value(),
            decimal=self.decimal.value(),
            header=self.header.value(),
            skip_words=self.skip_words.value(),
            member=self.member.value(),
            dates=self.dates.value(),
            gap_codes=GapCodes.parse(self.gap_codes.text()),
        )

    def _forget_sheets(self) -> None:
        self.sheet.offer({None: ""})

    def display(self, opened: OpenedTable) -> None:
        file, source, table = opened.file, opened.source, opened.table
        if file and len(file.members) > 1:
            self.member.offer({name: name for name in file.members})
            self.member.display(file.member)
        if source and source.sheets:
            self.sheet.offer({name: name for name in source.sheets})
            self.sheet.display(source.sheet)
        _offer(self.encoding, ENCODINGS, source and source.encoding)
        _offer(self.separator, _SEPARATORS, source and source.separator)
        _offer(self.decimal, _DECIMALS)
        _offer(self.dates, _DATES)
        _offer(self.header, _HEADERS, table and table.layout.header)
        # Without a source, the fields for text stay, since one of them may be the remedy.
        shown: dict[QWidget, bool] = {
            self.member: self.member.value() is not None,
            self.sheet: self.sheet.value() is not None,
            self.encoding: not self._pasted and not (source and source.encoding is None),
            self.separator: not (source and source.separator is None),
            self.header: not (source and source.declared_names),
            self.dates: opened.has_dates,
        }
        shown |= {self.decimal: True, self.gap_codes: True, self.skip_words: True}
        # A wrong encoding may have caused the refusal, and has to stay open to correction.
        if opened.is_refused and self.encoding.value() is None:
            shown = dict.fromkeys(shown, False) | {self.member: shown[self.member]}
        for field, is_shown in shown.items():
            self.form.setRowVisible(field, is_shown)

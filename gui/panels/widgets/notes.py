"""Labels and tooltips that show their text as it was typed."""

import html

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

# Qt takes minutes to wrap a megabyte without spaces.
LONGEST_WRAPPED = 10_000


def plain_tooltip(*lines: str) -> str:
    """Qt guesses whether a tooltip is HTML, so any that could be is marked as such and escaped."""
    if len(lines) == 1 and not set(lines[0]) & set("<&"):
        return lines[0]
    return "<qt>" + "<br>".join(map(html.escape, lines))


class Note(QLabel):
    """A label that wraps, and never reads its text as HTML."""

    def __init__(self, text: str = "", role: str = "note") -> None:
        super().__init__(text[:LONGEST_WRAPPED])
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setWordWrap(True)

    def setText(self, text: str) -> None:
        super().setText(text[:LONGEST_WRAPPED])


class FittedNote(Note):
    """A note that sets its own height, since a form does not ask a row that comes back."""

    def setText(self, text: str) -> None:
        super().setText(text)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        margins, width = self.contentsMargins(), self.contentsRect().width()
        lines = self.fontMetrics().boundingRect(
            0, 0, width, 0, Qt.TextFlag.TextWordWrap, self.text()
        )
        self.setFixedHeight(lines.height() + margins.top() + margins.bottom())

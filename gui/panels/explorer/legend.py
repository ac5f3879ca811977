"""The explorer's legend, in which each series can be hidden and has its value read out."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from gui.frames.chart_data import NamedSeries
from gui.frames.marks import Dots, Mark
from gui.frames.parts import Stroke
from gui.panels.explorer.items import Look
from gui.panels.explorer.label import ChartLabel
from gui.panels.widgets.layouts import GAP, Scrolling, vbox
from gui.panels.widgets.notes import Note

_KEY_WIDTH, _KEY_HEIGHT = 30, 18


class Entry(QWidget):
    """A click anywhere on it works its check box."""

    def __init__(self, series: NamedSeries) -> None:
        super().__init__()
        self._mark = series.marks[0]
        self.box, self.reading = QCheckBox(), Note(role="reading")
        self.name = ChartLabel("series")
        self.name.setText(series.name)
        self.box.setChecked(True)
        self.box.setAccessibleName(series.name)
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 4, 0, 4)
        grid.setVerticalSpacing(0)
        grid.addWidget(self.box, 0, 0)
        grid.addWidget(self.name, 0, 1)
        grid.addWidget(self.reading, 1, 0, 1, 2)
        grid.setColumnStretch(1, 1)

    def set_look(self, look: Look) -> None:
        key = _key(self._mark, look, self.devicePixelRatio())
        self.name.theme = look.theme
        self.box.setIcon(key)
        self.box.setIconSize(key.deviceIndependentSize().toSize())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.box.toggle()


def _key(mark: Mark, look: Look, ratio: float) -> QPixmap:
    area = QRectF(0, 0, _KEY_WIDTH * look.unit, _KEY_HEIGHT * look.unit)
    picture = QPixmap((area.size() * ratio).toSize())
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    key, middle, reach = mark.key, area.center(), 5 * look.unit
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if isinstance(key, Stroke):
            painter.setPen(look.pen(key))
            painter.drawLine(QLineF(0, middle.y(), area.width(), middle.y()))
            return picture
        style, ink = getattr(key, "style", "solid"), mark.stroke.ink
        painter.setPen(look.pen(Stroke(ink)))
        painter.setBrush(look.tint(ink, {"solid": 1, "dot": 1, "ring": 0}.get(style, 0.2)))
        if not isinstance(mark, Dots):
            painter.drawRect(area.adjusted(reach, 2, -reach, -2))
        elif mark.style == "crosses":
            for arm in QPointF(reach, reach), QPointF(reach, -reach):
                painter.drawLine(middle - arm, middle + arm)
        else:
            painter.drawEllipse(middle, reach, reach)
    return picture


class SeriesList(Scrolling):
    # The index of a series, and whether it is now hidden.
    toggled = Signal(int, bool)

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self.setAccessibleName("Series")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def set_series(self, series: Sequence[NamedSeries]) -> None:
        self.entries = [Entry(each) for each in series]
        vbox(*self.entries, GAP, on=(page := QWidget()))
        for index, entry in enumerate(self.entries):
            entry.box.toggled.connect(lambda on, index=index: self.toggled.emit(index, not on))
        self.setWidget(page)

    def toggle(self, index: int) -> None:
        if index < len(self.entries):
            self.entries[index].box.toggle()
            self.ensureWidgetVisible(self.entries[index])

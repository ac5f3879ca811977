"""Rows of widgets that come and go with the scene, and are made when first needed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QFormLayout,
    QScrollArea,
    QSizePolicy,
    QTabWidget,
    QToolButton,
    QWidget,
)

from engine.lesson.schema import Scene
from gui.panels.widgets.icons import icon
from gui.panels.widgets.text_fields import settle_typing
from gui.views.controls.items import Condition, always


class _Entry(NamedTuple):
    """A row of a form, or the place of the rows that `fill` is yet to make."""

    conditions: list[Condition]
    widget: QWidget | None = None
    display: Callable[[Scene], None] | None = None
    fill: Callable[[], object] | None = None

    def applies(self, scene: Scene) -> bool:
        return all(holds(scene) for holds in self.conditions)


def _lay_out_now() -> None:
    """Lets the rows that have just come take their places, and then their notes their heights."""
    for _ in range(4):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def _scroll_under(area: QScrollArea, heading: QWidget) -> None:
    """Shows the first rows of a fold that was opened at the foot of the area."""
    _lay_out_now()
    area.ensureVisible(0, heading.y() + area.height() // 3, 0, 0)


def _scroll_to(area: QScrollArea, field: QWidget) -> None:
    _lay_out_now()
    if field.visibleRegion().boundingRect() != field.rect():
        # Of a text box, `ensureWidgetVisible` would show only the caret.
        top_part = field.rect()
        top_part.setHeight(min(field.height(), area.height()))
        middle = field.mapTo(area.widget() or area, top_part.center())
        area.ensureVisible(middle.x(), middle.y(), 0, area.height() // 2)


class Rows(QWidget):
    def __init__(self, fill: Callable[[], object], refresh: Callable[[], None]) -> None:
        super().__init__()
        self._refresh = refresh
        # The titles of the open folds. They stay open from one scene to the next.
        self._open: set[str] = set()
        self._folds: dict[QToolButton, str] = {}
        self._layout = QFormLayout(self)
        self._layout.setContentsMargins(12, 8, 12, 6)
        self._layout.setVerticalSpacing(3)
        self._layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._entries = [_Entry([], fill=fill)]
        # Where the next row goes, and the conditions under which it will show.
        self._place = 0
        self._conditions: list[Condition] = []

    @property
    def is_empty(self) -> bool:
        return not self._layout.rowCount()

    def add_when(self, when: Condition, fill: Callable[[], object]) -> None:
        """Keeps a place for the rows that `fill` adds, which show only while a condition holds.

        They are made when it first does. Most never are, and making all would slow the start.
        """
        self._enter(_Entry([*self._conditions, when], fill=fill))

    def fold(self, title: str, fill: Callable[[], object]) -> None:
        """Adds a heading that a click opens, to show the rows that `fill` adds."""
        heading = QToolButton()
        heading.setCheckable(True)
        heading.setText(title)
        heading.setProperty("role", "heading")
        heading.setAccessibleName(f"{title} fold")
        heading.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        heading.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._folds[heading] = title

        def display(scene: Scene) -> None:
            heading.setChecked(is_open := title in self._open)
            heading.setIcon(icon("chevron-down" if is_open else "chevron-right"))

        def toggle() -> None:
            settle_typing()
            self._open ^= {title}
            self._refresh()
            if title in self._open:
                QTimer.singleShot(0, self, lambda: _scroll_under(self._page()[0], heading))

        heading.clicked.connect(toggle)
        self.add_row(heading, display=display)
        self.add_when(lambda _: title in self._open, fill)

    def unfold(self, name: str) -> QWidget | None:
        """The widget with that name, after opening its fold."""
        self._refresh()
        was_open = self._open
        closed = [title for fold, title in self._folds.items() if fold.isVisibleTo(self)]
        for titles in [(), *([title] for title in closed if title not in was_open), ()]:
            self._open = was_open.union(titles)
            self._refresh()
            shown = [each for each in self.findChildren(QWidget) if each.isVisibleTo(self)]
            for read in QWidget.accessibleName, QWidget.objectName:
                if found := next((each for each in shown if read(each) == name), None):
                    return found
        return None

    def _enter(self, entry: _Entry) -> None:
        self._entries.insert(self._place, entry)
        self._place += 1

    def add_row(
        self,
        *widgets: QWidget,
        when: Condition = always,
        display: Callable[[Scene], None] | None = None,
    ) -> None:
        """Adds a row of one widget, or of a label and a widget."""
        index = sum(not entry.fill for entry in self._entries[: self._place])
        self._layout.insertRow(index, *widgets)
        # Left alone, it would appear only in the next turn of the event loop.
        self._layout.setRowVisible(index, False)
        self._enter(_Entry([*self._conditions, when], widgets[-1], display))

    def _make_due_rows(self, scene: Scene) -> None:
        before, index = self._layout.rowCount(), 0
        while index < len(self._entries):
            entry = self._entries[index]
            if entry.fill and entry.applies(scene):
                del self._entries[index]
                self._place, self._conditions = index, entry.conditions
                entry.fill()
            else:
                index += 1
        if self._layout.rowCount() > before:
            self._set_tab_order()

    def _set_tab_order(self) -> None:
        """Qt puts a new widget at the end of the whole window's order."""
        _, tabs = self._page()
        stops = [
            widget
            for row in filter(None, (entry.widget for entry in self._entries))
            for widget in (row, *row.findChildren(QWidget))
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            and widget.focusProxy() is None
            and widget.window() is self.window()
        ]
        for one, following in pairwise([tabs.tabBar(), *stops]):
            self.setTabOrder(one, following)

    def _page(self) -> tuple[QScrollArea, QTabWidget]:
        """The scroll area that holds the form, and the tabs that hold that."""
        area = (viewport := self.parentWidget()) and viewport.parentWidget()
        tabs = area and (pages := area.parentWidget()) and pages.parentWidget()
        assert isinstance(area, QScrollArea)
        assert isinstance(tabs, QTabWidget)
        return area, tabs

    @contextmanager
    def only(self, when: Condition) -> Iterator[None]:
        """Makes the rows that are added within show only while a condition holds."""
        self._conditions.append(when)
        yield
        self._conditions.pop()

    def display(self, scene: Scene) -> None:
        focused = QApplication.focusWidget()
        self._make_due_rows(scene)
        for index, row in enumerate(entry for entry in self._entries if entry.widget):
            if (visible := row.applies(scene)) != self._layout.isRowVisible(index):
                self._layout.setRowVisible(index, visible)
            if visible and row.display:
                row.display(scene)
        # Qt hands a hidden row's focus to the next field, which would swallow the shortcuts.
        if focused and self.isAncestorOf(focused) and not focused.isVisibleTo(self):
            (QApplication.focusWidget() or focused).clearFocus()

    def bring_forward(self) -> None:
        area, tabs = self._page()
        tabs.setCurrentWidget(area)

    def bring_to(self, field: QWidget) -> None:
        """Give a field the focus, and scroll to it once the rows around it have their places."""
        self.bring_forward()
        QTimer.singleShot(0, self, lambda: _scroll_to(self._page()[0], field))
        field.setFocus()

"""Assigns the projection and the speaker's view to screens, and again when screens change."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QGuiApplication, QKeyEvent, QKeySequence, QScreen
from PySide6.QtWidgets import QGridLayout, QWidget

from gui.panels.widgets.layout_keys import trigger_unmatched
from gui.panels.widgets.style import apply_theme
from gui.state.preferences import Preferences


def _without_mirrors(screens: Sequence[QScreen]) -> list[QScreen]:
    """Keeps one screen of each mirrored set: the narrowest, whose picture fits on all of them."""
    kept: list[QScreen] = []
    for screen in sorted(screens, key=lambda screen: screen.geometry().width()):
        if not any(screen.geometry().intersects(other.geometry()) for other in kept):
            kept.append(screen)
    return [screen for screen in screens if screen in kept]


class FullScreenWindow(QWidget):
    """A window that fills one screen. To swap screens, its contents move to another window."""

    def __init__(self, screens: "Screens") -> None:
        super().__init__()
        self._screens = screens
        self.setWindowTitle("Presenting — Version Space Lab")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setSpacing(0)
        self.grid.setColumnStretch(0, 1)
        # However little room a screen has, the window must not outgrow it.
        self.grid.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal() or not trigger_unmatched(event, self.actions()):
            self._screens.typed.emit(event.text())
        keys = QKeySequence(event.keyCombination())
        for action in self.actions():
            if keys in action.shortcuts() and not action.isEnabled():
                self._screens.declined.emit(action)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._screens.closing.emit()


class Screens(QObject):
    typed = Signal(str)
    # The key of this disabled action was pressed.
    declined = Signal(QAction)
    closing = Signal()
    arranged = Signal()

    def __init__(
        self,
        projection: QWidget,
        speaker: QWidget,
        actions: Sequence[QAction],
        preferences: Preferences,
        editor: QWidget,
    ) -> None:
        super().__init__(editor)
        self._projection, self._speaker, self._actions = projection, speaker, list(actions)
        self._preferences, self._editor = preferences, editor
        self._speaker_screen = editor.screen().name()
        self._windows: dict[QScreen, FullScreenWindow] = {}
        # Owns the widgets that are on no screen, or they would be deleted with their last window.
        self._hidden_parent = QWidget(editor, visible=False)
        self._covers: list[QWidget] = []
        self._floating: list[QWidget] = []
        self._closed = False
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self._add_screen)
        application.screenRemoved.connect(self._rearrange)
        preferences.theme_changed.connect(self._apply_theme)
        for screen in application.screens():
            screen.geometryChanged.connect(self._rearrange)

    @property
    def has_speaker(self) -> bool:
        return len(self._windows) > 1

    @property
    def front(self) -> QWidget:
        """The window that the speaker looks at."""
        return (self._speaker if self.has_speaker else self._projection).window()

    def open(self, covers: Sequence[QWidget], floating: Sequence[QWidget], beside: QWidget) -> None:
        """Shows the windows. The front one gets `covers` that fill it, `floating` widgets that
        place themselves, and a panel `beside` its content."""
        self._covers, self._floating, self._beside = list(covers), [*floating, beside], beside
        self._rearrange()

    def add_action(self, action: QAction) -> None:
        """Makes an action's keys work in every window."""
        self._actions.append(action)
        for window in self._windows.values():
            window.addAction(action)

    def add_floating(self, widget: QWidget) -> None:
        """Shows a widget that places itself in the front window, whichever that becomes."""
        self._floating.append(widget)
        widget.setParent(self.front)
        widget.show()

    def remove_floating(self, widget: QWidget) -> None:
        if widget in self._floating:
            self._floating.remove(widget)
            widget.setParent(self._hidden_parent)

    def swap(self) -> None:
        for screen, window in self._windows.items():
            if window is self._speaker.window():
                self._preferences.choose_projector(screen.name())
                self._speaker_screen = self._projection.screen().name()
        self.arrange(list(self._windows))

    def arrange(self, screens: Sequence[QScreen]) -> None:
        distinct = _without_mirrors(screens)
        chosen = self._preferences.projector
        distinct.sort(
            key=lambda screen: (screen.name() != chosen, screen.name() == self._speaker_screen)
        )
        projector, others = distinct[:1], distinct[1:]
        others.sort(key=lambda screen: screen.name() != self._speaker_screen)
        contents = dict(zip(projector + others, (self._projection, self._speaker), strict=False))
        showing = [widget for widget in (*self._covers, *self._floating) if widget.isVisible()]
        self._clear(keep=list(contents))
        for screen, content in contents.items():
            window = self._windows.get(screen) or self._new_window(screen)
            window.grid.addWidget(content, 0, 0)
            content.show()
            if not window.isVisible() or window.geometry() != screen.geometry():
                window.setScreen(screen)
                window.setGeometry(screen.geometry())
                window.showFullScreen()
        if isinstance(front := self.front, FullScreenWindow):
            for widget in self._covers:
                front.grid.addWidget(widget, 0, 0, 1, 2)
            for widget in self._floating:
                widget.setParent(front)
            front.grid.addWidget(self._beside, 0, 1)
            for widget in *self._covers, *self._floating:
                widget.setVisible(widget in showing)
            self.come_forward()
        self.arranged.emit()

    def come_forward(self) -> None:
        for window in self._windows.values():
            window.raise_()
        self.front.activateWindow()
        self.front.setFocus()

    def close(self) -> None:
        self._clear(keep=[])
        self._covers = self._floating = []
        self._closed = True
        self._hidden_parent.deleteLater()
        self.deleteLater()

    def _new_window(self, screen: QScreen) -> FullScreenWindow:
        window = self._windows[screen] = FullScreenWindow(self)
        apply_theme(window, self._preferences.theme)
        window.setWindowIcon(self._editor.windowIcon())
        window.addActions(self._actions)
        return window

    def _apply_theme(self) -> None:
        for window in self._windows.values():
            apply_theme(window, self._preferences.theme)

    def _clear(self, keep: Sequence[QScreen]) -> None:
        for widget in self._projection, self._speaker, *self._covers, *self._floating:
            widget.setParent(self._hidden_parent)
        for screen in [screen for screen in self._windows if screen not in keep]:
            window = self._windows.pop(screen)
            window.hide()
            # It may be in the middle of handling the key that ends it.
            window.setParent(self._hidden_parent)
            window.deleteLater()

    def _add_screen(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._rearrange)
        self._rearrange()

    def _rearrange(self) -> None:
        if not self._closed:
            self.arrange(QGuiApplication.screens())

"""The presenter's pop-ups: the overview of scenes, the list of keys, and a badge for messages."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QPushButton, QWidget

from engine.axes import Names
from engine.lesson.schema import Lesson, Scene
from engine.words import printable
from gui.frames.layout import SHORT_SIDE, WIDESCREEN
from gui.panels.widgets.actions import escape_ampersands
from gui.panels.widgets.gallery import Gallery, scene_tiles
from gui.panels.widgets.layouts import GAP, hbox, vbox
from gui.panels.widgets.notes import Note
from gui.panels.widgets.thumbnails import Thumbnails
from gui.presenter import keys
from gui.views import notices

_COLUMNS = 4
_MARGIN = 8
_HINT_MILLISECONDS = 4000


def _may_reveal_an_answer(scene: Scene) -> bool:
    """Whether its first step may hold more than a setting: own words, or a result."""
    if scene.text or scene.picture or scene.annotations:
        return True
    if scene.has_rounds:
        return scene.start > 1
    return scene.chosen_steps[0] not in ("world", "sample", "points", "text")


class Overview(QFrame):
    chosen = Signal(int)

    def __init__(self, lesson: Lesson, thumbnails: Thumbnails) -> None:
        super().__init__()
        self.gallery = Gallery("All scenes", thumbnails, tile_width=250)
        self.gallery.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.gallery.clicked.connect(lambda index: self.chosen.emit(index.row()))
        layout = vbox(on=self, margins=(24, 16, 14, 8))
        heading, hint = notices.overview(lesson.scenes[0])
        for line in Note(lesson.title or heading, role="headline"), Note(hint):
            line.setIndent(7)
            line.setWordWrap(False)
            layout.addWidget(line)
        layout.addWidget(self.gallery)

    def set_lesson(self, lesson: Lesson, first_guarded: int) -> None:
        """From an index on, a scene whose picture could give something away shows none."""
        tiles = scene_tiles(lesson)
        for index in range(first_guarded, len(tiles)):
            if _may_reveal_an_answer(lesson.scenes[index]):
                tiles[index] = tiles[index]._replace(scene=None)
        self.gallery.forget_old_pictures()
        self.gallery.set_tiles(tiles)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.gallery.tile_width = self.width() // (_COLUMNS + (len(self.gallery.tiles) > 12))


class KeySheet(QFrame):
    """The main keys in large letters, and all the others in small ones under them."""

    def __init__(self) -> None:
        super().__init__()
        rows, first = keys.rows(Names()), len(keys.MAIN_KEYS)
        self._meanings: list[QLabel] = []
        main, others = self._table(rows[:first], 2, "main"), self._table(rows[first:], 3, "other")
        vbox(GAP, main, GAP, others, GAP, on=self, spacing=0)

    def _table(self, rows: list[tuple[str, str]], columns: int, role: str) -> QGridLayout:
        grid, height = QGridLayout(), -(-len(rows) // columns)
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(2)
        for number, (key, _) in enumerate(rows):
            self._meanings.append(meaning := QLabel(textFormat=Qt.TextFormat.PlainText))
            part, row = divmod(number, height)
            for column, label in enumerate((QLabel(f"<b>{key}</b>"), meaning), 3 * part + 1):
                grid.addWidget(label, row, column)
                label.setProperty("role", role)
        for gap in range(columns + 1):
            grid.setColumnStretch(3 * gap, 1)
        return grid

    def resizeEvent(self, event: QResizeEvent) -> None:
        """It grows with the screen, as the stage does."""
        unit = min(self.width() / WIDESCREEN.width, self.height() / SHORT_SIDE)
        self.setStyleSheet(
            f"QLabel {{ font-size: {int(16 * unit)}px; }}"
            f'QLabel[role="main"] {{ font-size: {int(24 * unit)}px; }}'
        )

    def set_names(self, names: Names) -> None:
        for label, (_, meaning) in zip(self._meanings, keys.rows(names), strict=True):
            label.setText(printable(meaning))


class OpeningHint(QLabel):
    """A line in the corner beside the title, for a few seconds. It takes no click and no key."""

    def __init__(self, text: str, window: QWidget) -> None:
        super().__init__(text, window, margin=_MARGIN)
        self.setAutoFillBackground(True)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self.hide)
        self.timer.start(_HINT_MILLISECONDS)
        window.installEventFilter(self)
        self.adjustSize()
        self._place()
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        self.move(self.window().width() - self.width(), 0)


class Badge(QFrame):
    """A short message across the foot of the window, where it takes the caption's place.

    It shows a scene's number as it is typed, the options of a what-if, a warning, or an offer.
    """

    def __init__(self) -> None:
        super().__init__()
        self._label = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.button = QPushButton()
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = hbox((self._label, 1), on=self, margins=(16, 8, 16, 8))
        layout.addWidget(self.button, alignment=Qt.AlignmentFlag.AlignCenter)

    def text(self) -> str:
        return self._label.text()

    def say(self, text: str, offer: str) -> None:
        self._label.setText(text)
        self._label.setVisible(bool(text))
        self.button.setText(escape_ampersands(offer))
        self.button.setVisible(bool(offer))
        self.setVisible(bool(text or offer))
        window = self.window()
        # It grows with the screen, as the stage does.
        unit = min(window.width(), window.height()) / SHORT_SIDE
        self.setStyleSheet(f"QLabel, QPushButton {{ font-size: {round(18 * unit)}px; }}")
        width = window.width() - 2 * _MARGIN
        height = max(self.heightForWidth(width), round(WIDESCREEN.caption.height * unit) - _MARGIN)
        self.setGeometry(_MARGIN, window.height() - height - _MARGIN, width, height)
        self.raise_()

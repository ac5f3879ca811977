"""A list of tiles, each the thumbnail of a scene with a few words under it."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QFont, QFontMetrics, QIcon, QPainter, QPen
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from engine.lesson.schema import Lesson, Scene
from engine.words import printable
from gui.frames import markup
from gui.panels.widgets.notes import plain_tooltip
from gui.panels.widgets.thumbnails import Thumbnails

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_PADDING = 7
_LONGEST_TITLE = 200


class Tile(NamedTuple):
    scene: Scene | None
    title: str
    detail: str = ""
    # A sentence of up to two lines under the title, and more lines after the detail.
    summary: str = ""
    facts: tuple[str, ...] = ()

    @property
    def lines(self) -> list[str]:
        return [line for line in (self.title, self.summary, self.detail, *self.facts) if line]


def scene_name(scene: Scene) -> str:
    title = markup.plain(scene.title[:_LONGEST_TITLE])
    if scene.page and not (title or scene.traits.has_plane):
        title = scene.page.title[:_LONGEST_TITLE] or f"Page {scene.page.number}"
    if scene.is_board:
        return "Board"
    return printable(title) or scene.traits.short_label


def scene_tiles(lesson: Lesson) -> list[Tile]:
    return [Tile(s, f"{number}  {scene_name(s)}") for number, s in enumerate(lesson.scenes, 1)]


class _Tiles(QAbstractListModel):
    tiles: Sequence[Tile] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.tiles)

    def data(self, index: Index, role: int = 0) -> Any:
        tile = self.tiles[index.row()]
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return ". ".join(line.removesuffix(".") for line in tile.lines)
        if role == Qt.ItemDataRole.ToolTipRole:
            return plain_tooltip(*tile.lines)
        return None


class _Painter(QStyledItemDelegate):
    def __init__(self, gallery: "Gallery") -> None:
        super().__init__(gallery)
        self._gallery = gallery

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._gallery.tile_size()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        gallery, palette = self._gallery, self._gallery.window().palette()
        tile = gallery.tiles[index.row()]
        current = index.row() == gallery.row and (gallery.marks_current or gallery.hasFocus())
        current |= index.row() in gallery.marked
        hovered = bool(option.state & QStyle.StateFlag.State_MouseOver)
        inner = option.rect.adjusted(_PADDING, _PADDING, -_PADDING, 0)
        picture = QRect(inner.left(), inner.top(), inner.width(), inner.width() * 9 // 16)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(picture, palette.base())
        if icon := gallery.picture(index.row()):
            icon.paint(painter, picture)
        edge = palette.highlight() if current or hovered else palette.mid()
        width = 3 if current else 2 if hovered else 1
        painter.setPen(QPen(edge, width))
        painter.drawRoundedRect(QRectF(picture).adjusted(*[-width / 2] * 2, *[width / 2] * 2), 3, 3)
        self._write(painter, tile, QRect(inner.left(), picture.bottom() + 6, inner.width(), 0))
        painter.restore()

    def _write(self, painter: QPainter, tile: Tile, line: QRect) -> None:
        """Writes the tile's lines. A title that stands alone may take them all."""
        font, palette = QFont(self._gallery.font()), self._gallery.window().palette()
        metrics = QFontMetrics(font)
        line.setHeight(self._gallery.line_height)
        wrapped, most = (tile.summary, 2) if tile.detail else (tile.title, self._gallery.text_lines)
        lines = _in_lines(wrapped, most, metrics, line.width()) if wrapped else []
        rows = [(text, palette.text(), False) for text in lines]
        if tile.detail:
            muted = [
                (text, palette.placeholderText(), False) for text in (tile.detail, *tile.facts)
            ]
            rows = [(tile.title, palette.text(), True), *rows, *muted]
        for text, brush, bold in rows:
            font.setBold(bold)
            painter.setFont(font)
            painter.setPen(brush.color())
            cut = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, line.width())
            painter.drawText(line, Qt.AlignmentFlag.AlignLeft, cut)
            line.translate(0, line.height())


def _in_lines(text: str, count: int, metrics: QFontMetrics, width: int) -> list[str]:
    """So many lines, of which the last takes all that is left."""
    if count == 1:
        return [text]
    first, rest = text, ""
    while metrics.horizontalAdvance(first) > width and " " in first.split("  ")[-1]:
        first, word = first.rsplit(" ", 1)
        rest = f"{word} {rest}".rstrip()
    return [first, *_in_lines(rest, count - 1, metrics, width)]


class Gallery(QListView):
    """A grid of tiles, with as many columns of about the wanted width as fit."""

    # The lines of text under each picture.
    text_lines = 2

    def __init__(
        self, name: str, thumbnails: Thumbnails, tile_width: int, marks_current: bool = True
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.thumbnails, self.tile_width, self.marks_current = thumbnails, tile_width, marks_current
        self._model = _Tiles(self)
        # The rows that are chosen together with the current one.
        self.marked: set[int] = set()
        # What each row showed last. It stays until an edited scene's new picture is ready.
        self._old_pictures: dict[int, QIcon] = {}
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        thumbnails.made.connect(self._repaint)

    @property
    def tiles(self) -> Sequence[Tile]:
        return self._model.tiles

    @property
    def row(self) -> int:
        return self.currentIndex().row()

    @property
    def line_height(self) -> int:
        return self.fontMetrics().height()

    @property
    def columns(self) -> int:
        return max(round(self.width() / self.tile_width), 1)

    def tile_size(self) -> QSize:
        # Room for a scroll bar is always left, or its coming and going would move the tiles.
        width = (self.width() - self.verticalScrollBar().sizeHint().width() - 2) // self.columns
        picture = (width - 2 * _PADDING) * 9 // 16
        return QSize(width, picture + self.text_lines * (self.line_height + 3) + _PADDING + 2)

    def height_of_tiles(self) -> int:
        return math.ceil(len(self.tiles) / self.columns) * self.tile_size().height()

    def tile_area(self, row: int) -> QRect:
        return self.visualRect(self._model.index(row))

    def set_tiles(self, tiles: Sequence[Tile]) -> None:
        if len(tiles) == len(self.tiles):
            self._model.tiles = tiles
            self._repaint()
            return
        self._model.beginResetModel()
        self._model.tiles = tiles
        self._old_pictures.clear()
        self._model.endResetModel()

    def set_row(self, row: int) -> None:
        index = self._model.index(min(max(row, 0), len(self.tiles) - 1))
        self.setCurrentIndex(index)
        self.scrollTo(index)

    def forget_old_pictures(self) -> None:
        self._old_pictures.clear()

    def picture(self, row: int) -> QIcon | None:
        scene = self.tiles[row].scene
        if scene and (icon := self.thumbnails.get(scene)) is not None:
            self._old_pictures[row] = icon
        return self._old_pictures.get(row)

    def _repaint(self) -> None:
        self.viewport().update()

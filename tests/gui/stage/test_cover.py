"""The cover of a blank screen."""

from PySide6.QtGui import QColor, QImage, QPainter

from gui.frames.geometry import Rect
from gui.frames.ink import Cover
from gui.stage import paint_ink
from gui.stage.canvas import Canvas
from gui.theme import LIGHT


def test_a_repaint_of_any_part_is_black_up_to_the_edge_of_the_screen(qapp):
    image, scale = QImage(512, 384, QImage.Format.Format_RGB32), 512 / 960
    for left in range(0, 500, 7):
        image.fill(QColor("white"))
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            area = Rect(left / scale, 0, (512 - left) / scale, 720).grown(2)
            paint_ink.cover(Cover(area, None), Canvas(painter, LIGHT))
        assert image.pixelColor(511, 200) == QColor("black"), left

"""The button on an enlarged stage that brings back the whole plane."""

from PySide6.QtGui import QAction

from gui.frames.plane_parts import Axes
from gui.panels.widgets.buttons import button
from gui.stage.view import StageView

# The height of the ticks' labels, in stage units.
_TICKS = 28


def add_zoom_button(view: StageView, whole_plane: QAction) -> None:
    """Puts it under the plane's right corner, for as long as its action is enabled."""
    made = button(whole_plane, labelled=True)
    made.setProperty("role", "call")
    made.setParent(view)
    made.hide()

    def place() -> None:
        planes = view.stage.frame.parts(Axes) if whole_plane.isEnabled() else []
        if planes:
            area = planes[-1].plane.area
            corner = view.mapFromScene(area.right, area.bottom + _TICKS)
            made.adjustSize()
            made.move(corner.x() - made.width(), corner.y())
        made.setVisible(bool(planes))

    view.frame_changed.connect(place)
    view.refitted.connect(place)
    whole_plane.enabledChanged.connect(place)

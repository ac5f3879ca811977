"""The controls of the shatter view."""

from engine.setups.view import View
from gui.views.controls.classes import CLASS
from gui.views.controls.items import ViewControls
from gui.views.controls.what_ifs import of_class


def controls(view: View) -> ViewControls:
    hint = "Click up to six points into the plane. Drag one to move it."
    return ViewControls((CLASS,), ("positive", "erase", "hypothesis"), hint, what_ifs=(of_class,))

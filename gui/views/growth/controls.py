"""The controls of the growth view."""

from engine.setups.view import View
from gui.views.controls.classes import CLASS
from gui.views.controls.items import ViewControls, key, only, row
from gui.views.controls.what_ifs import of_class

_FINEST = only(
    lambda scene: "grids" in scene.chosen_steps,
    row("Finest grid", key("Cells a side of the finest grid", "count", "growth.finest")),
)


def controls(view: View) -> ViewControls:
    hint = f"Click up to {view.most_points} points into the plane. Drag one to move it."
    tools = "positive", "flip", "erase", "hypothesis"
    return ViewControls((CLASS, _FINEST), tools, hint, what_ifs=(of_class,))

"""The controls of the growth view."""

from engine.setups.view import View
from gui.views.controls.classes import CLASS
from gui.views.controls.items import Named, ViewControls, key, main, only, row
from gui.views.controls.what_ifs import of_class

_CELLS = key("Cells a side of the finest grid", "count", "growth.finest")
_LDIM = key("Littlestone dimension", "tick", "growth.littlestone", "With the Littlestone dimension")
_FINEST = only(
    lambda scene: "grids" in scene.chosen_steps,
    main(
        row("Finest grid", _CELLS, about="The grid is doubled up to this many cells a side."),
        row(None, _LDIM, about="Plots it beside the VC dimension."),
    ),
)
_STEPS = {
    "points": Named("The points", "All the ways to label them."),
    "labellings": Named("Count the labellings", "How many of those the class can give."),
    "sauer": Named("Sauer’s bound", "The most that its VC dimension allows."),
    "reason": Named("An impossible labelling", "One that no hypothesis gives, and why."),
    "labels": Named("Your own labels", "A hypothesis that gives them, if any does."),
    "grids": Named("Ever finer grids", "The class grows, but its VC dimension stays."),
}


def controls(view: View) -> ViewControls:
    hint = f"Click up to {view.most_points} points into the plane. Drag one to move it."
    tools = "positive", "flip", "erase", "hypothesis"
    return ViewControls((CLASS, _FINEST), tools, hint, what_ifs=(of_class,), steps=_STEPS)

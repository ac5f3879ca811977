"""The `shatter` view."""

from engine.setups.plane import PlaneSetup
from engine.setups.view import View, ViewSetup


class ShatterSetup(PlaneSetup, ViewSetup):
    VIEW = View(
        "shatter", "Shattering", "Shattering", ("points", "labellings", "dimensions"), most_points=6
    )

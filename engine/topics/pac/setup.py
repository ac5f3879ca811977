"""The `pac` view and its steps."""

from engine.setups.view import View

CHAIN = "failure", "survival", "union", "bound", "solve"
_BANDS = "band", "winner", "uniform"
_FURTHER = *_BANDS, "strips", "hits", "grids", "unseen", "coins", "average"

VIEW = View(
    "Why PAC holds",
    "PAC",
    "pac",
    ("guess", "hiding", "risks", "dying", *CHAIN, *_FURTHER),
    optional_steps=_FURTHER,
    slow_steps=("dying", *CHAIN, *_BANDS, "grids", "average"),
    fits_sample=True,
)

"""The `pac` view and its steps."""

from engine.setups.view import View
from engine.topics.erm.setup import FitSetup

# The steps of each argument.
FIXED = "guess", "hiding"
ELIMINATION = "risks", "dying"
CHAIN = "failure", "survival", "union", "bound", "solve"
BAND = "band", "winner", "uniform"
STRIPS = "strips", "hits", "grids"
FREE_LUNCH = "unseen", "coins", "average"


class PacSetup(FitSetup):
    VIEW = View(
        "pac",
        "Why PAC holds",
        "PAC",
        (*FIXED, *ELIMINATION, *CHAIN, *BAND, *STRIPS, *FREE_LUNCH),
        optional_steps=(*BAND, *STRIPS, *FREE_LUNCH),
        slow_steps=("dying", *CHAIN, *BAND, "grids", "average"),
    )

    def check(self) -> None:
        if self.erm.weights != "none" or not self.costs.are_plain:
            raise ValueError("the PAC proofs are for costs of 1 and no weights; use the ERM view")
        super().check()

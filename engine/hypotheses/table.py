"""The table of hypothesis classes, in the order of the menu."""

from typing import TYPE_CHECKING

from engine.hypotheses import conjunctions, cuts, direct_fit, drawn, histograms, memoriser
from engine.hypotheses.contract import HypothesisClass
from engine.hypotheses.half_planes.description import HalfPlanes
from engine.hypotheses.rectangles.description import Rectangles
from engine.options import by_kind, one_of

CLASSES: dict[str, type[HypothesisClass]] = by_kind(
    cuts.Thresholds,
    cuts.Intervals,
    cuts.Stumps,
    cuts.Corners,
    Rectangles,
    HalfPlanes,
    conjunctions.Conjunctions,
    histograms.Histograms,
    drawn.DrawnBoxes,
    memoriser.AllFunctions,
    direct_fit.DecisionTree,
    direct_fit.NearestNeighbours,
)

# The type checker sees only the contract, so no code can rely on one class by accident.
if TYPE_CHECKING:
    AnyClass = HypothesisClass
else:
    AnyClass = one_of(CLASSES.values())

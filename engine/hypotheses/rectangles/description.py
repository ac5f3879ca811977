"""The `rectangles` of a lesson."""

from typing import Annotated, Literal

from engine.bounds import halving_mistakes
from engine.hypotheses.box import Box
from engine.hypotheses.contract import HypothesisClass
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.rectangles.counting import CountedRectangles
from engine.hypotheses.version_space import VersionSpace
from engine.language import message, say_n
from engine.model import Flag
from engine.options import Setting
from engine.space import Grid

_EMPTY = Setting(
    message("Empty rectangle"),
    "With the empty rectangle",
    about="Adds the hypothesis that says 0 everywhere.",
)


class Rectangles(HypothesisClass):
    kind: Literal["rectangles"]
    empty: Annotated[Flag, _EMPTY] = True

    name = message("Rectangles")
    noun = message("rectangles")
    # Of five points, one lies in the box around the other four.
    most_shattered = 4
    most_charted = 101

    def counted(self, size: int) -> str:
        return say_n("{n} rectangle", "{n} rectangles", size)

    def build(self, grid: Grid) -> VersionSpace:
        return CountedRectangles.all(grid.shape, self.empty)

    def tree_depth(self, grid: Grid) -> int:
        # Among the boxes around one cell, each of the four edges can be bisected by itself.
        return sum(
            max(halving_mistakes(i + 1) + halving_mistakes(cells - i) for i in range(cells))
            for cells in grid.shape
        )

    def member_for(self, box: Box, grid: Grid) -> Hypothesis:
        return box

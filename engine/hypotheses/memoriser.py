"""The class of all functions on the grid."""

from typing import Literal

from engine import words
from engine.hypotheses.box import Box
from engine.hypotheses.contract import HypothesisClass
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.version_space import VersionSpace
from engine.language import message, say
from engine.model import LessonError
from engine.space import Grid


class AllFunctions(HypothesisClass):
    kind: Literal["memoriser"]

    name = message("Memoriser")
    noun = message("the memoriser")
    is_unrestricted = True

    def build(self, grid: Grid) -> VersionSpace:
        raise LessonError("the memoriser is a class for ERM scenes only")

    def size(self, grid: Grid) -> int:
        return 1 << (grid.x.cells * grid.y.cells)

    def member_for(self, box: Box, grid: Grid) -> Hypothesis:
        return box

    def counted(self, size: int) -> str:
        return say("all {count} functions", count=words.count(size))

"""The class of the boxes that the lecturer draws."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from engine.axes import Space
from engine.hypotheses.box import Box, DrawnBox
from engine.hypotheses.box_list import BoxList
from engine.hypotheses.contract import HypothesisClass
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.version_space import VersionSpace
from engine.language import message, say_n
from engine.space import Grid

_FIRST_BOXES = (0.5, 1, 0, 0.6), (0.3, 0.8, 0.2, 0.8), (0.7, 1, 0, 1)


class DrawnBoxes(HypothesisClass):
    kind: Literal["listed"]
    boxes: tuple[DrawnBox, ...] = Field(min_length=1, max_length=1000)

    name = message("Drawn by you")
    noun = message("the drawn class")

    @classmethod
    def default(cls, kind: str, grid: Grid) -> Self:
        boxes = (DrawnBox.of(Box.of_shares(grid.shape, shares), grid) for shares in _FIRST_BOXES)
        return cls(kind="listed", boxes=tuple(boxes))

    def build(self, grid: Grid) -> VersionSpace:
        return BoxList.of(grid.shape, [drawn.box(grid) for drawn in self.boxes])

    def counted(self, size: int) -> str:
        return say_n("{n} drawn hypothesis", "{n} drawn hypotheses", size)

    def numbered(self, grid: Grid) -> list[Hypothesis]:
        return list(dict.fromkeys(drawn.box(grid) for drawn in self.boxes))

    def card_names(self, members: Sequence[Hypothesis], space: Space) -> list[str]:
        drawn: list[Hypothesis] = [box.box(space.grid) for box in self.boxes]
        return [f"h{drawn.index(member) + 1}" for member in members]

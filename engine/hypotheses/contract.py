"""What a hypothesis class provides: its keys in a lesson, its members, and its description.

A class must give `kind`, `name` and `build`. All else describes it, with a default that is always
right, or is marked as a fast path, which changes no result within the budget of a search.
"""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, Self

from engine.arrays import Mask
from engine.axes import AxisName, Space
from engine.cache import cached
from engine.hypotheses.box import Box
from engine.hypotheses.hypothesis import Hypothesis, Segment, constant, outline_of
from engine.hypotheses.version_space import VersionSpace
from engine.language import say, say_n
from engine.options import Option
from engine.space import Grid, Shape


class HypothesisClass(Option):
    # Its name within a sentence, marked with `message`. Without it, `name` is put in lower case.
    noun: ClassVar[str] = ""
    # Whether it holds every function. Only ERM can use such a class, and it has no version space.
    is_unrestricted: ClassVar[bool] = False
    # Whether it is no class at all, but a `DirectFit`. That may give any function, too.
    is_direct_fit: ClassVar[bool] = False
    # Whether each member holds the next, so that a chart can use their names as ticks.
    is_nested: ClassVar[bool] = False
    # Whether members are drawn and dragged as straight lines.
    has_lines: ClassVar[bool] = False
    # Whether both axes must be of attributes.
    needs_attributes: ClassVar[bool] = False
    # How many members are outlined over the vote map, once they are too many for cards.
    outlined: ClassVar[int] = 4
    # The most points that it shatters on any grid, if a grid of one more cell a side, or the
    # scene's own if smaller, is known to hold as large a shattered set as the scene's.
    most_shattered: ClassVar[int | None] = None
    # The size up to which a race charts the worst cases, each of which takes a search.
    most_charted: ClassVar[int] = 64

    @abstractmethod
    def build(self, grid: Grid) -> VersionSpace:
        """All members. `BitMatrix.of` makes them from any hypotheses."""

    @classmethod
    def default(cls, kind: str, grid: Grid) -> Self:
        """The class as it is when a lecturer chooses it."""
        return cls(kind=kind)

    def on(self, grid: Grid) -> VersionSpace:
        """All members, from the cache."""
        return _built(self, grid)

    def size(self, grid: Grid) -> int:
        return self.on(grid).size

    def check(self, grid: Grid) -> None:
        """Raises a LessonError if the class cannot be built on the grid."""
        self.size(grid)

    def check_rounds(self, searches: bool) -> None:
        """Raises a LessonError if it is too large for a run, which may search mistake trees."""

    def known_vc_dimension(self) -> int | None:
        """A fast path: the VC dimension, if it is known without a search."""
        return None

    def tree_depth(self, grid: Grid) -> int:
        """A fast path: the depth of a mistake tree that is known without a search."""
        return 0

    def member_for(self, box: Box, grid: Grid) -> Hypothesis:
        """The member that a lecturer means by dragging out a box."""
        return self.on(grid).listing().nearest(box.mask(grid.shape))

    def member_with(self, mask: Mask, grid: Grid) -> Hypothesis | None:
        """The member with exactly these cells, if the class names painted truths that way."""
        return None

    @property
    def only_axis(self) -> AxisName | None:
        """The one axis that its members depend on, if they ignore the other."""
        return None

    def title(self) -> str:
        """The class within a sentence."""
        return say(self.noun) if self.noun else say(self.name).lower()

    def counted(self, size: int) -> str:
        """A number of members, such as "20 thresholds"."""
        return say_n("{n} hypothesis", "{n} hypotheses", size)

    def outline(self, members: Iterable[Hypothesis], shape: Shape) -> Sequence[Segment]:
        return outline_of(members, shape)

    def in_reading_order(self, members: list[Hypothesis], shape: Shape) -> list[Hypothesis]:
        """The order of the cards."""
        return members

    def numbered(self, grid: Grid) -> list[Hypothesis]:
        """All members of a small class, in the order in which a lecturer would count them."""
        return self.in_reading_order(self.on(grid).members(), grid.shape)

    def card_names(self, members: Sequence[Hypothesis], space: Space) -> list[str]:
        """A few characters for each card, or none where only its picture tells it apart."""
        shape = space.grid.shape
        masks = (member.mask(shape) for member in members)
        return [constant(mask.any())[0] if mask.all() or not mask.any() else "" for mask in masks]


@cached
def _built(hypotheses: HypothesisClass, grid: Grid) -> VersionSpace:
    return hypotheses.build(grid)

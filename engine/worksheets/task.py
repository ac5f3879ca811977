"""What all variants of a worksheet share, what can be worked by hand, and simpler tasks."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from string import ascii_uppercase
from typing import TypeVar

import numpy as np

from engine.arrays import Mask
from engine.batch.weighting import WeightsKind
from engine.hypotheses.box import EMPTY, Box
from engine.hypotheses.contract import HypothesisClass
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.rectangles.description import Rectangles
from engine.hypotheses.version_space import VersionSpace
from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.online.learners.consistent import Consistent
from engine.online.learners.halving import Halving
from engine.online.learners.perceptron import Perceptron
from engine.setups.plane import Point
from engine.space import Cell, Grid, Shape

T = TypeVar("T")
# Cells a side. At the most, a cell prints about 5 mm wide.
MOST_CELLS = 20
# A sheet pictures every member on a card. Beyond this many cells a side, a card needs a name.
MOST_CELLS_PICTURED = 6
FEWEST_CARDS, MOST_CARDS = 7, 64
# With these cells a side, the Perceptron's coordinates have at most two decimals.
_ROUND_SIDES = 4, 5, 10, 20
_PICKS = "smallest", "largest"
# In order of preference.
_OFFERED_SHAPES = (12, 12), (10, 10), (7, 7), (6, 6), (4, 4), (4, 3), (6, 2), (3, 3), (3, 2)


def cell_name(cell: Cell) -> str:
    """As on a chessboard.

    >>> cell_name((2, 0))
    'C1'
    """
    return f"{ascii_uppercase[cell[0]]}{cell[1] + 1}"


def box_name(box: Box) -> str:
    """By two opposite corners.

    >>> box_name(Box(1, 3, 0, 4))
    'B1–D5'
    """
    corners = cell_name((box.left, box.bottom)), cell_name((box.right, box.top))
    return "" if box == EMPTY else "–".join(dict.fromkeys(corners))


def one_of(items: Sequence[T], shares: Iterator[float]) -> T:
    """A random item, by the next of some numbers in [0, 1)."""
    return items[int(next(shares) * len(items))]


def some_cells(among: Mask, count: int, shares: Iterator[float]) -> list[Cell]:
    cells = [(column, row) for column, row in np.argwhere(among).tolist()]
    return [cells.pop(one_of(range(len(cells)), shares)) for _ in range(min(count, len(cells)))]


@dataclass(frozen=True)
class Task:
    """A scene without its points, its world and all that tells it."""

    # Its name in the table of kinds.
    kind: str
    scene: Scene
    # Whether an ERM sample holds a flipped label, and how its points are weighted.
    is_noisy: bool
    weights: WeightsKind

    @property
    def shape(self) -> Shape:
        return self.scene.space.grid.shape

    @cached_property
    def hypotheses(self) -> VersionSpace:
        return self.scene.hypotheses.on(self.scene.space.grid)

    @property
    def has_vector(self) -> bool:
        """Whether the learner keeps a vector, and never looks at the class."""
        return self.scene.plays_rounds and type(self.scene.learner) is Perceptron

    @property
    def has_cards(self) -> bool:
        """Whether the sheet pictures the class. A rectangle is fitted by eye, without a list."""
        if self.scene.plays_rounds:
            return not self.has_vector
        return not isinstance(self.scene.hypotheses, Rectangles)

    @cached_property
    def cards(self) -> list[Hypothesis]:
        """In the class's own order, which breaks ties."""
        return self.hypotheses.members() if self.has_cards else []

    def name_of(self, member: Hypothesis) -> str:
        if self.has_cards:
            masks = [card.mask(self.shape).tobytes() for card in self.cards]
            return f"h{masks.index(member.mask(self.shape).tobytes()) + 1}"
        assert isinstance(member, Box)
        return box_name(member)

    def points(self, cells: Sequence[Cell], labels: Sequence[int]) -> tuple[Point, ...]:
        """Each in the middle of its cell."""
        x, y = self.scene.space.x, self.scene.space.y
        across, up = x.divided.centres.tolist(), y.divided.centres.tolist()
        return tuple(
            Point(x=x.rounded(across[column]), y=y.rounded(up[row]), label=label)
            for (column, row), label in zip(cells, labels, strict=True)
        )

    def rule_obstacle(self) -> str | None:
        """Why its learner, or its choice among the minimisers, cannot be worked by hand."""
        learner, pick = self.scene.learner, self.scene.erm.pick
        if not self.scene.costs.are_plain:
            return "there is no worksheet with costs"
        if not self.scene.plays_rounds:
            return None if pick in _PICKS else f"ERM's {pick} pick cannot be worked by hand"
        if self.scene.is_one_sided or learner.restarts or getattr(learner, "explore", None):
            return "there is no worksheet for one-sided feedback, restarts or exploring"
        if type(learner) is Consistent:
            is_fixed = learner.pick in _PICKS
            return None if is_fixed else "Consistent's random pick cannot be worked by hand"
        if type(learner) in (Halving, Perceptron):
            return None
        return f"there is no worksheet for the learner “{learner.name}”"

    def class_obstacle(self) -> str | None:
        """Why its class or its grid does not suit paper."""
        spec, (columns, rows) = self.scene.hypotheses, self.shape
        if spec.is_direct_fit:
            return f"there is no worksheet for {spec.title()}"
        if spec.is_unrestricted:
            return f"{spec.title()} only copies its sample, which leaves nothing to work out"
        if max(columns, rows) > MOST_CELLS:
            return f"{columns} × {rows} cells are too many for paper, where {MOST_CELLS} a side fit"
        if self.has_vector and not {columns, rows} <= set(_ROUND_SIDES):
            return f"on {columns} × {rows} cells, the Perceptron's numbers have too many digits"
        try:
            size = spec.size(self.scene.space.grid)
        except LessonError as error:
            return str(error).rstrip(".")
        if size < FEWEST_CARDS:
            return f"a class of {spec.counted(size)} leaves too little to work out"
        if self.has_cards and size > MOST_CARDS:
            return f"{spec.counted(size)} are too many for paper, where {MOST_CARDS} fit"
        if max(columns, rows) > MOST_CELLS_PICTURED and not all(
            isinstance(member, Box) for member in self.cards
        ):
            return f"pictures of {spec.title()} on {columns} × {rows} cells are too fine for paper"
        return None


def simpler_tasks(task: Task) -> Iterator[Task]:
    """Tasks that give up ever more: the rule, the grid, the class's settings, and the class."""
    scene = task.scene
    if not scene.costs.are_plain:
        scene = scene.revised(costs={})
    if task.rule_obstacle() and not scene.plays_rounds:
        scene = scene.revised(erm={"pick": "smallest"})
    elif task.rule_obstacle():
        keeps_kind = isinstance(scene.learner, Consistent)
        scene = scene.revised(
            learner=Consistent(kind="consistent") if keeps_kind else Halving(kind="halving"),
            feedback="full",
        )
    spec, space = scene.hypotheses, scene.space

    def with_defaults(grid: Grid) -> HypothesisClass:
        return spec.default(spec.kind, grid)

    classes = lambda grid: spec, with_defaults, lambda grid: Rectangles(kind="rectangles")
    shapes = [task.shape] if max(task.shape) <= MOST_CELLS else []
    if task.has_vector:
        shapes.append((5, 5))
    for class_on, (columns, rows) in product(classes, [*shapes, *_OFFERED_SHAPES]):
        with suppress(LessonError):
            smaller = space.revised(x=space.x.at_most(columns), y=space.y.at_most(rows))
            changed = scene.revised(space=smaller, hypotheses=class_on(smaller.grid))
            yield replace(task, scene=changed)

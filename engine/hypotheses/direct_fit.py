"""Fits that follow a recipe, and search no class: a decision tree, and nearest neighbours."""

from abc import abstractmethod
from fractions import Fraction
from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from engine.arrays import Ints, Mask
from engine.hypotheses.box import Box
from engine.hypotheses.contract import HypothesisClass
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.version_space import VersionSpace
from engine.language import message, say, say_n
from engine.model import MAX_CELLS, MAX_POINTS, Count, LessonError
from engine.options import Setting
from engine.point_weights import PointWeights
from engine.space import Grid, Shape


class DirectFit(HypothesisClass):
    """It stands in a class's place in the `erm` view. It has no members, ties or bound."""

    is_unrestricted = True
    is_direct_fit = True

    @abstractmethod
    def fitted(self, shape: Shape, cells: Ints, weights: PointWeights) -> Mask:
        """The cells in which its fit to a sample says 1."""

    def build(self, grid: Grid) -> VersionSpace:
        raise LessonError(f"a fit by {self.title()} is for ERM scenes only, and has no members")

    def size(self, grid: Grid) -> int:
        return 0

    def member_for(self, box: Box, grid: Grid) -> Hypothesis:
        return box

    def counted(self, size: int) -> str:
        return self.title()


_DEPTH = Setting(
    message("Depth of the tree"),
    "Depth",
    stops=(1, 2, 3, 4, 5, 6, 8, 12),
    about="How many questions the tree may ask in a row.",
    phrase=message("trees of depth {value}"),
    is_main=True,
)


class DecisionTree(DirectFit):
    """A tree that is grown greedily by Gini impurity. A tied leaf says 1.

    Of equal cuts it takes one of x before one of y, and then the lower.
    """

    kind: Literal["decision-tree"]
    depth: Annotated[Count, Field(ge=1, le=2 * MAX_CELLS), _DEPTH] = 3

    name = message("Decision tree")

    def title(self) -> str:
        return say("a tree of depth {depth}", depth=self.depth)

    def fitted(self, shape: Shape, cells: Ints, weights: PointWeights) -> Mask:
        says_one, kinds, losses = np.zeros(shape, dtype=bool), weights.kinds, weights.losses
        signed = weights.signed
        # Each node has its part of the answer, the places of its points within that part, and
        # their numbers.
        nodes = [(says_one, cells, np.arange(len(cells)), 0)]
        while nodes:
            part, places, points, depth = nodes.pop()
            is_impure = 0 < weights.labels[points].sum() < len(points)
            cut = is_impure and depth < self.depth and _best_cut(places, kinds[points], losses)
            if not cut:
                part[:] = signed[points].sum() >= 0
                continue
            axis, edge = cut
            (low, high), is_low = np.split(part, [edge], axis), places[:, axis] < edge
            shift = np.where(np.arange(2) == axis, edge, 0)
            nodes.append((low, places[is_low], points[is_low], depth + 1))
            nodes.append((high, places[~is_low] - shift, points[~is_low], depth + 1))
        return says_one


def _best_cut(places: Ints, kinds: Ints, losses: list[Fraction]) -> tuple[int, int] | None:
    """The axis, and the first cell after the cut. None if all points share one cell."""
    cuts, lows = list[tuple[int, int]](), []
    for axis, values in enumerate(places.T):
        counts = np.bincount(4 * values + kinds, minlength=4 * values.max() + 4).reshape(-1, 4)
        occupied = np.flatnonzero(counts.any(axis=1))
        cuts += [(axis, edge) for edge in ((occupied[:-1] + occupied[1:]) // 2 + 1).tolist()]
        lows.append(counts.cumsum(axis=0)[occupied[:-1]])
    if not cuts:
        return None
    low = np.vstack(lows)
    sides = np.stack([low, np.bincount(kinds, minlength=4) - low])
    # Floats rule out most cuts, and fractions decide among the rest.
    rough = _impurity(sides * np.array(losses, dtype=float))
    close = np.flatnonzero(rough <= rough.min() * (1 + 1e-9))
    if len(close) > 1:
        close = close[[_impurity(sides[:, close] * np.array(losses)).argmin()]]
    return cuts[close[0]]


def _impurity(sums: NDArray[Any]) -> Any:
    """[side, cut, kind of point] → for each cut, half the sum of weight times Gini impurity."""
    zeros, ones = sums[..., ::2].sum(axis=2), sums[..., 1::2].sum(axis=2)
    return (zeros * ones / (zeros + ones)).sum(axis=0)


_K = Setting(
    message("Number of neighbours k"),
    "Neighbours",
    stops=(1, 3, 5, 7, 9, 15, 25),
    about="How many of the nearest points vote.",
    phrase="k = {value}",
    is_main=True,
)
# Pairs of a cell and a neighbour that are held at a time.
_BLOCK = 500_000


class NearestNeighbours(DirectFit):
    """All sample points that are no farther than the k-th nearest vote, and a tie gives 1."""

    kind: Literal["nearest-neighbours"]
    k: Annotated[Count, Field(ge=1, le=MAX_POINTS), _K] = 1

    name = message("Nearest neighbours")

    def title(self) -> str:
        return say_n("{n} nearest neighbour", "{n} nearest neighbours", self.k)

    def fitted(self, shape: Shape, cells: Ints, weights: PointWeights) -> Mask:
        from scipy.spatial import KDTree

        signed = weights.signed
        if len(cells) <= self.k:
            return np.full(shape, signed.sum() >= 0)
        # In these units both axes have one length, and squared distances are whole numbers.
        centres = np.indices(shape).reshape(2, -1).T * shape[::-1]
        occupied, which, counts = np.unique(
            cells[:, 0] * shape[1] + cells[:, 1], return_inverse=True, return_counts=True
        )
        votes, tree = np.bincount(which, signed), KDTree(centres[occupied])
        says_one, waiting = np.zeros(len(centres), dtype=bool), np.arange(len(centres))
        asked = self.k + 1
        while len(waiting):
            asked, unsettled = min(asked, len(occupied)), []
            for some in np.array_split(waiting, len(waiting) * asked // _BLOCK + 1):
                distances, nearest = tree.query(centres[some], range(1, asked + 1))
                squares = np.rint(distances**2)
                kth = (counts[nearest].cumsum(axis=1) >= self.k).argmax(axis=1, keepdims=True)
                is_voting = squares <= np.take_along_axis(squares, kth, axis=1)
                says_one[some] = (votes[nearest] * is_voting).sum(axis=1) >= 0
                # If even the last one votes, others may be just as near.
                unsettled.append(some[is_voting[:, -1] & (asked < len(occupied))])
            waiting, asked = np.concatenate(unsettled), 2 * asked
        return says_one.reshape(shape)

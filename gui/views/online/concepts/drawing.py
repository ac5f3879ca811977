"""A version space as its certain, possible and impossible cells, and as its boundaries."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine import words
from engine.hypotheses import boundaries
from engine.hypotheses.boundaries import Boundary, Diagram
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.version_space import Votes
from engine.language import say, say_in
from engine.results.inspection import most_even
from engine.space import Cell
from gui.frames import outlines
from gui.frames.parts import Ink, Key, Packed, Stroke, Swatch
from gui.views.online.drawings import Drawing, Strokes, VoterDrawing
from gui.views.online.known import Run

SPECIFIC, GENERAL = Stroke(Ink.POSITIVE, 4), Stroke(Ink.NEGATIVE, 2.4)
MOST_EVEN = Stroke(Ink.TEXT, 2.5)
# The most members of a boundary that are outlined: as regions, and as straight lines.
_MOST_REGIONS, _MOST_LINES = 8, 48
_MOST_IN_DIAGRAM, _MOST_LEVELS, _WIDEST_LEVEL = 20, 6, 6


class Side(NamedTuple):
    """S or G, as far as the stage shows it."""

    letter: str
    stroke: Stroke
    boundary: Boundary
    # All of its members, or some if there are too many.
    shown: list[Hypothesis]

    @property
    def is_complete(self) -> bool:
        return len(self.shown) == self.boundary.size

    def name(self, index: int) -> str:
        return self.letter + (words.subscript(index + 1) if self.boundary.size > 1 else "")


class ConceptDrawing(VoterDrawing):
    def side(self, letter: str, stroke: Stroke, boundary: Boundary) -> Side:
        most = _MOST_LINES if self.scene.hypotheses.has_lines else _MOST_REGIONS
        return Side(letter, stroke, boundary, boundary.members(most))

    @cached_property
    def specific(self) -> Side:
        return self.side("S", SPECIFIC, boundaries.specific(self.voters))

    @cached_property
    def general(self) -> Side:
        return self.side("G", GENERAL, boundaries.general(self.voters))

    @cached_property
    def diagram(self) -> Diagram | None:
        """The order of the survivors, if it can be read."""
        if not 1 < self.voters.size <= _MOST_IN_DIAGRAM:
            return None
        found = boundaries.diagram(self.voters)
        fits = len(found.levels) <= _MOST_LEVELS and max(map(len, found.levels)) <= _WIDEST_LEVEL
        return found if fits else None

    @cached_property
    def cells(self) -> boundaries.CellCounts:
        return boundaries.cell_counts(self._votes, self.voters.size)

    @cached_property
    def is_all_ties(self) -> bool:
        """Whether each undecided cell is a tie, among more survivors than the two that must tie."""
        size = self.voters.size
        return size > 2 and self.cells.possible == int((2 * self._votes == size).sum())

    @cached_property
    def levels(self) -> Packed | None:
        size, votes = self.voters.size, self._votes
        tones = (votes > 0).astype(np.uint8) + (votes == size)
        return Packed.of(tones * np.uint8(127)) if size else None

    @cached_property
    def evenness(self) -> Packed:
        size, votes = self.voters.size, self._votes
        smaller = np.minimum(votes, size - votes).astype(float)
        return Packed.of(np.rint(smaller * (510 / max(size, 1))).astype(np.uint8))

    @cached_property
    def best_cells(self) -> Strokes:
        best = most_even(self._votes, self.voters.size)
        return outlines.legible((MOST_EVEN, outlines.of_mask(best)))

    @cached_property
    def lines(self) -> Strokes:
        """For a lane of a race, which has no room for names."""
        sides = (self.general, self.specific) if self.scene.boundaries else ()
        return tuple((side.stroke, self.edges(side.shown)) for side in sides)

    def lines_voting_on(self, cell: Cell | None) -> Strokes:
        return ()

    def lines_lost(self, later: Drawing) -> Strokes:
        return ()

    @property
    def keys(self) -> list[tuple[Stroke, str]]:
        return [(SPECIFIC, "S"), (GENERAL, "G")] if self.scene.boundaries else []


def drawing_after(run: Run, t: int) -> ConceptDrawing:
    drawing = run.drawing(t)
    assert isinstance(drawing, ConceptDrawing)
    return drawing


def query_keys() -> list[tuple[Key, str]]:
    return [(Swatch(Ink.CHOSEN), say("an even vote")), (MOST_EVEN, say("the most even"))]


def tone_keys() -> list[tuple[Key, str]]:
    # Translators: these three say of a cell whether label 1 is certain there, or only possible.
    return [
        (Swatch(Ink.POSITIVE_TINT), say("certain")),
        (Swatch(Ink.FAINT, "hollow"), say_in("a cell", "possible")),
        (Swatch(Ink.NEGATIVE_TINT), say("impossible")),
    ]


def poll_votes(run: Run) -> dict[str, Votes]:
    """The votes on the points of a poll, by their letters, once they are cast."""
    if not (run.poll and run.votes):
        return {}
    V, grid = drawing_after(run, run.t).voters, run.scene.space.grid
    return {letter: V.votes(grid.cell_of(p.x, p.y)) for letter, p in run.poll.items()}

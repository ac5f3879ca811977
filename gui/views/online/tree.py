"""The mistake tree that a run walks down."""

from collections.abc import Iterator

from engine import words
from engine.language import say
from engine.lesson.schema import Scene
from engine.online.state import Instance
from engine.online.trace import Trace
from engine.topics.online.tree import Subtree, mistake_tree
from gui.frames.column import ROOMY
from gui.frames.geometry import Rect
from gui.frames.motion import eased
from gui.frames.parts import Node, Part, Tree
from gui.frames.titles import TITLE, title_and_note
from gui.views.online.moment import Moment
from gui.views.online.steps import Phase

# More would not fit side by side. A deeper tree scrolls along with the run.
_LEVELS = 4


class TreeChart:
    def __init__(self, scene: Scene, trace: Trace) -> None:
        self._scene, self._trace = scene, trace
        self.depth, subtrees = mistake_tree(scene.space.grid, trace, _LEVELS)
        self._windows = [self._levels(first, subtree) for first, subtree in enumerate(subtrees)]

    def _levels(self, first: int, subtree: Subtree) -> tuple[tuple[Node, ...], ...]:
        ends = first + _LEVELS >= self.depth
        leaves = tuple(Node(str(n) if ends and n < 100 else "…") for n in subtree.survivors)
        return *(tuple(map(self._node, level)) for level in subtree.levels), leaves

    def _node(self, point: Instance) -> Node:
        space, (column, row) = self._scene.space, point.cell
        if (axis := self._scene.hypotheses.only_axis) and not getattr(space, axis).attributes:
            return Node(words.number(getattr(space, axis).rounded(getattr(point, axis))))
        return Node("", ((column + 0.5) / space.x.cells, (row + 0.5) / space.y.cells))

    def parts(self, moment: Moment, area: Rect) -> Iterator[Part]:
        first = min(max(moment.t - 2, 0), len(self._windows) - 1)
        shown = say("leaves count survivors") * (area.width >= ROOMY)
        if len(self._windows) > 1:
            shown = say("levels {first} to {last}", first=first + 1, last=first + _LEVELS)
        depth = "" if "bound" in moment.hidden else f"Ldim = {self.depth}"
        both = "  ·  ".join(filter(None, [shown, depth]))
        yield from title_and_note(area, say("Mistake tree"), both, depth)
        path = tuple(self._trace.labels[first : moment.labelled].tolist())
        walked = eased(moment.progress) if moment.phase == Phase.LABEL else 1
        yield Tree(area.inset(0, TITLE + 8, 0, 0), self._windows[first], path, walked)

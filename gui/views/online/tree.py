"""The mistake tree that a run walks down."""

from collections.abc import Iterator
from typing import NamedTuple

from engine import words
from engine.language import say
from engine.lesson.schema import Scene
from engine.online.state import Instance
from engine.online.trace import Trace
from engine.topics.online.tree import mistake_tree
from gui.frames.column import ROOMY, Block
from gui.frames.geometry import Rect
from gui.frames.motion import eased
from gui.frames.parts import Node, Part, Tree
from gui.frames.titles import TITLE, title_and_note
from gui.show.slide import Moment
from gui.views.online.known import Run

# More would not fit side by side. A deeper tree scrolls along with the run.
_LEVELS = 4


class Window(NamedTuple):
    """The levels of the tree that are on stage together, with the leaves under them."""

    first: int
    depth: int
    levels: tuple[tuple[Node, ...], ...]


def windows_of(scene: Scene, trace: Trace) -> list[Window]:
    """One from each round on, until one reaches the leaves."""
    depth, subtrees = mistake_tree(scene.space.grid, trace, _LEVELS)
    windows = []
    for first, subtree in enumerate(subtrees):
        ends = first + _LEVELS >= depth
        leaves = tuple(Node(str(n) if ends and n < 100 else "…") for n in subtree.survivors)
        levels = (tuple(_node(scene, point) for point in level) for level in subtree.levels)
        windows.append(Window(first, depth, (*levels, leaves)))
    return windows


def _node(scene: Scene, point: Instance) -> Node:
    space, (column, row) = scene.space, point.cell
    if (axis := scene.hypotheses.only_axis) and not getattr(space, axis).attributes:
        return Node(words.number(getattr(space, axis).rounded(getattr(point, axis))))
    return Node("", ((column + 0.5) / space.x.cells, (row + 0.5) / space.y.cells))


def block(window: Window, run: Run, at: Moment) -> Block:
    first = window.first

    def parts(area: Rect) -> Iterator[Part]:
        shown = say("leaves count survivors") if area.width >= ROOMY else ""
        if window.depth > _LEVELS:
            shown = say("levels {first} to {last}", first=first + 1, last=first + _LEVELS)
        depth = "" if "bound" in at.hidden else f"Ldim = {window.depth}"
        both = "  ·  ".join(filter(None, [shown, depth]))
        yield from title_and_note(area, say("Mistake tree"), both, depth)
        path = tuple(run.played(t).label for t in range(first, run.labelled))
        walked = eased(at.progress) if run.phase == "label" else 1
        yield Tree(area.inset(0, TITLE + 8, 0, 0), window.levels, path, walked)

    return Block("chart", 250, 400, parts, is_subject=True)

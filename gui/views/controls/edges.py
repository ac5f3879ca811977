"""The controls for typing the edges of a box, and the two places of a line."""

from engine.hypotheses.box import DrawnBox
from engine.lesson.schema import Scene
from engine.setups.worlds import HalfPlaneTarget
from gui.views.controls.items import Control, Group, Item, Remark, group, key, only, read_path, row

_EDGES = {"left": "x.0", "right": "x.1", "bottom": "y.0", "top": "y.1"}
_MOST_LISTED = 16


def _edges(name: str, path: str) -> list[Control]:
    return [key(f"{name} {edge} edge", "number", f"{path}.{at}") for edge, at in _EDGES.items()]


def coordinates(name: str, path: str) -> list[Control]:
    """The x and the y of the pair at a path."""
    return [key(f"{name} {axis}", "number", f"{path}.{i}") for i, axis in enumerate("xy")]


def _holds(path: str, kind: type, *items: Item) -> Group:
    return only(lambda scene: isinstance(read_path(scene, path), kind), *items)


def box_edges(name: str, path: str) -> Group:
    """The edges of the option at a path, while it is a box or an ellipse."""
    left, right, bottom, top = _edges(name, path)
    where = f"Where the {name.lower()} begins and ends"
    across = row("Left, right", left, right, about=f"{where} across.")
    upwards = row("Bottom, top", bottom, top, about=f"{where} upwards.")
    return _holds(path, DrawnBox, across, upwards)


def line_places(name: str, path: str) -> Group:
    """The two places of the option at a path, while it is a half-plane."""
    about = f"A place on the line of the {name.lower()}."
    rows = []
    for end, label in enumerate(("From", "To")):
        place = coordinates(f"{name} {label.lower()}", f"{path}.through.{end}")
        rows.append(row(f"{label} x, y", *place, about=about))
    return _holds(path, HalfPlaneTarget, *rows, Remark(lambda _: "Label 1 lies to the left."))


def _listed(index: int) -> Group:
    name, path = f"h{index + 1}", f"hypotheses.boxes.{index}"
    edges = row(name, *_edges(name, path), about="Its left, right, bottom and top edges.")
    return _holds(path, DrawnBox, edges)


def _has_many(scene: Scene) -> bool:
    return len(read_path(scene, "hypotheses.boxes") or ()) > _MOST_LISTED


LISTED_BOXES = group(
    only(_has_many, Remark(lambda _: f"The first {_MOST_LISTED} boxes:")),
    *map(_listed, range(_MOST_LISTED)),
)

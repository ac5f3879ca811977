"""A problem that the checks of a lesson find."""

from typing import Literal, NamedTuple

from gui.show.steps import Anchor

Subject = Literal["scene", "title", "text", "picture", "caption", "annotation", "question"]


class Problem(NamedTuple):
    message: str
    subject: Subject = "scene"
    # Where it shows, if at any one step.
    anchor: Anchor | None = None
    # Whether scenes are likely to have it in common, so that a list names it once.
    is_shared: bool = False

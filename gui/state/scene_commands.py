"""Edits of a whole scene that have a menu entry of their own."""

from collections.abc import Callable
from typing import NamedTuple

from engine.lesson import edits
from engine.lesson.schema import Scene
from gui.state.session import Change, Session


class SceneCommand(NamedTuple):
    text: str
    key: str
    icon: str
    change: Change
    applies: Callable[[Scene], bool]
    # The word on its button beside the timeline, if it has one.
    button: str = ""

    def run(self, session: Session) -> None:
        session.edit(self.text[0].lower() + self.text[1:], self.change)


SCENE_COMMANDS = (
    SceneCommand("New seed", "S", "shuffle-variant", edits.reseed, lambda scene: True, "New seed"),
)

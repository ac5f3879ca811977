"""The description of a view."""

from dataclasses import dataclass
from typing import Literal

from engine.model import MAX_POINTS


@dataclass(frozen=True)
class View:
    """What the rest of the app needs to know about a view."""

    # In the inspector's menu, and for a scene that has no title.
    label: str
    short_label: str
    # Its result and report are in engine.topics.<module>, and its frames and controls in
    # gui.views.<module>.
    module: str
    steps: tuple[str, ...]
    # Those that play only if a scene names them.
    optional_steps: tuple[str, ...] = ()
    # Those that take many trials, and so are left out of thumbnails and drags.
    slow_steps: tuple[str, ...] = ()
    # Whether it plays the scene's `learner`, or those of its `race`.
    runs: Literal["one", "several"] | None = None
    # Whether it brings its own adversary, in place of the scene's `environment`.
    walks_tree: bool = False
    fits_sample: bool = False
    # Whether its steps repeat in the scene's `rounds`, though no online learner plays.
    has_own_rounds: bool = False
    # Without a plane, a scene needs no `space` and no `hypotheses`.
    has_plane: bool = True
    most_points: int = MAX_POINTS

    @property
    def default_steps(self) -> tuple[str, ...]:
        return tuple(step for step in self.steps if step not in self.optional_steps)

"""The description of a view, and the base of its setup."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from engine.hypotheses.contract import HypothesisClass
from engine.model import MAX_POINTS
from engine.setups.base import Setup


@dataclass(eq=False)
class View:
    """What the rest of the app needs to know about a view. Much follows from its setup's keys."""

    # In a lesson's file, in the inspector's menu, and for a scene that has no title.
    name: str
    label: str
    short_label: str
    steps: tuple[str, ...]
    # Those that play only if a scene names them.
    optional_steps: tuple[str, ...] = ()
    # Those that take many trials, and so are left out of thumbnails and drags.
    slow_steps: tuple[str, ...] = ()
    # Whether it brings its own adversary, in place of the scene's `environment`.
    walks_tree: bool = False
    # Whether a tree or nearest neighbours can stand in the place of its class.
    takes_direct_fits: bool = False
    # Whether its plane means nothing without a world.
    needs_world: bool = False
    most_points: int = MAX_POINTS
    # The class whose VIEW it is.
    setup: type["ViewSetup"] = field(init=False)

    def __set_name__(self, setup: type["ViewSetup"], name: str) -> None:
        self.setup = setup

    @property
    def module(self) -> str:
        """The name of its topic's folder, in engine/topics and in gui/views."""
        return self.setup.__module__.split(".")[-2]

    def can_use(self, hypotheses: HypothesisClass | type[HypothesisClass]) -> bool:
        if not (self.has_plane and hypotheses.is_unrestricted):
            return True
        return self.takes_direct_fits if hypotheses.is_direct_fit else self.fits_sample

    @cached_property
    def has_plane(self) -> bool:
        return "space" in self.setup.model_fields

    @cached_property
    def fits_sample(self) -> bool:
        return "sample" in self.setup.model_fields

    @cached_property
    def has_own_rounds(self) -> bool:
        """Whether its steps repeat in the scene's `rounds`, though no online learner plays."""
        return "rounds" in self.setup.model_fields

    @cached_property
    def runs(self) -> Literal["one", "several"] | None:
        """How many online learners play."""
        if "environment" not in self.setup.model_fields:
            return None
        return "one" if "learner" in self.setup.model_fields else "several"


class ViewSetup(Setup):
    """All that the numbers of one view depend on. Each view has a subclass.

    `Scene` inherits from all of them, so they list their bases in one order: the plane, world or
    sample, then `RandomSetup`, then this class, then `CostSetup`.
    """

    VIEW: ClassVar[View]

    steps: Annotated[tuple[str, ...], Field(min_length=1)] | None = None

    @classmethod
    def needs_plane(cls, keys: dict[str, Any]) -> bool:
        """Whether a file must give `space` and `hypotheses`, by the keys that come before them."""
        return cls.VIEW.has_plane

    @property
    def traits(self) -> View:
        """The description of its view."""
        return self.VIEW

    @property
    def chosen_steps(self) -> tuple[str, ...]:
        """The steps that it plays, in the view's own order."""
        view = self.traits
        chosen = self.steps or set(view.steps) - set(view.optional_steps)
        return tuple(step for step in view.steps if step in chosen)

"""What the arguments of the `pac` view share: their setting, the form of a finding, its numbers."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, ROUND_HALF_EVEN, Context, Decimal
from functools import cached_property
from typing import ClassVar, Self

from engine import words
from engine.arrays import Mask
from engine.batch.erm import ScoredFit
from engine.batch.sampling import Sample
from engine.language import say
from engine.lesson.schema import Scene
from engine.progress import Progress
from engine.topics.pac.result import PacResult
from gui.frames.blocks import warning
from gui.frames.column import Block
from gui.frames.frame import Layer
from gui.frames.marks import Rule
from gui.frames.parts import Part, Stroke
from gui.frames.points import ShownSample
from gui.show.slide import Moment, Slide
from gui.views.common.plane import label_keys
from gui.views.common.world_picture import Outline, Population, WorldPicture, sample_dots

_MOST_KEYS = 6
_TINY = 0.00001


@dataclass(frozen=True)
class Setting:
    """What is known from the start. This view hides no truth."""

    scene: Scene
    population: Population
    truth: Mask | None
    sample_size: int
    class_size: int
    is_fair: bool
    is_realizable: bool

    @property
    def world(self) -> WorldPicture:
        return WorldPicture(self.scene, self.population, truth=self.truth)

    def world_with(
        self, subject: ScoredFit, stroke: Stroke, name: str, shown: float = 1, hatched: bool = True
    ) -> WorldPicture:
        """The world under a hypothesis. It is pale, so that the truth shows through."""
        is_hatched = hatched and self.truth is not None
        return replace(
            self.world,
            shaded=subject.says_one,
            shade_opacity=shown / 2,
            wrong=subject.says_one != self.truth if is_hatched else None,
            wrong_opacity=shown,
            outlines=[Outline(subject.hypothesis, stroke, name, shown)],
        )


class Source(PacResult):
    """All of a scene's results, from which each step takes its own."""

    @cached_property
    def setting(self) -> Setting:
        scene, world = self.scene, self.known_world
        assert isinstance(scene, Scene)
        sizes = self.sample.size, self.erm.size
        return Setting(scene, Population.of(world), world.truth, *sizes, self.fair, self.realizable)


@dataclass(frozen=True)
class Finding(ABC):
    """The plain results of one turn of a step, and nothing of a later one."""

    # The steps that it is for, each with the placeholders that it reveals.
    placeholders: ClassVar[Mapping[str, tuple[str, ...]]] = {}

    setting: Setting

    @staticmethod
    def turns(result: PacResult, name: str) -> int:
        return 1

    @classmethod
    @abstractmethod
    def work_out(cls, result: Source, name: str, progress: Progress) -> Sequence[Self]:
        """One finding for each turn of a step."""

    @abstractmethod
    def values(self, name: str) -> tuple[str, ...]:
        """The values of a step's placeholders, in their order."""

    @abstractmethod
    def slide(self, at: Moment) -> Slide: ...


def plane_slide(
    setting: Setting,
    at: Moment,
    caption: str,
    evidence: Sequence[Block | None],
    picture: WorldPicture,
    sample: Sample,
    wrong: Mask | None = None,
) -> Slide:
    """A slide with a world on the plane, and on it the points of the sample that have come."""

    def layers() -> Iterator[Part | Layer]:
        yield from picture.layers(at.plane)
        yield from sample_dots(at.plane, sample, wrong, setting.sample_size)

    labels = label_keys(setting.scene.names) if sample.size else []
    return Slide(
        caption,
        layers(),
        [*labels, *picture.keys()][:_MOST_KEYS],
        evidence,
        samples=[ShownSample(setting.scene, sample)],
    )


@dataclass(frozen=True)
class Obstacle:
    """In place of a finding: why a step has nothing to show in this scene."""

    setting: Setting
    reason: str
    sample: Sample

    def slide(self, at: Moment) -> Slide:
        caption, setting = say("This argument does not apply to the scene as it is."), self.setting
        return plane_slide(setting, at, caption, [warning(self.reason)], setting.world, self.sample)


def chance(value: float, is_bound: bool = False) -> str:
    """Three digits. A bound is rounded up, so that it stays true.

    >>> chance(0.084189), chance(23.71, is_bound=True), chance(1e-9), chance(0)
    ('0.0842', '23.8', '<0.00001', '0')
    """
    if 0 < value < _TINY:
        return "<" + words.decimal(_TINY, ".5f")
    context = Context(prec=3, rounding=ROUND_CEILING if is_bound else ROUND_HALF_EVEN)
    return words.decimal(context.normalize(Decimal(f"{value:.12g}")), ",f")


def at_least(share: float) -> str:
    """A lower bound is rounded down, so that it stays true."""
    return words.percent(math.floor(1000 * share + 1e-9) / 1000)


def size_rule(size: int) -> Rule:
    """The upright line that marks the scene's own sample size on a chart."""
    return Rule(size, f"m = {words.count(size)}", role="reference", height=0.96)

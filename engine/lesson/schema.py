"""A lesson, as its file holds it."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import (
    Field,
    ValidationInfo,
    field_serializer,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticKnownError

from engine.axes import Names, Space
from engine.hypotheses.table import AnyClass
from engine.language import ENGLISH, LANGUAGES
from engine.lesson import sharing
from engine.lesson.views import VIEWS, ViewName
from engine.model import (
    MAX_POINTS,
    MAX_SCENES,
    Count,
    Flag,
    LessonError,
    Model,
    OpenShare,
)
from engine.online.learners.contract import Learner
from engine.online.learners.halving import Halving
from engine.online.learners.table import AnyLearner
from engine.setups.plane import Point
from engine.setups.runs import EnvironmentSpec, PointsEnvironment
from engine.setups.samples import PointsSample, SampleSpec
from engine.setups.staging import QuestionSpec, StagePart
from engine.setups.view import View
from engine.setups.words import FIRST, LAST, Annotation, CaptionSpec, Picture, PrintedStep, Round
from engine.setups.worlds import MAX_TRIALS, Guess, WorldSpec
from engine.topics.boosting.setup import BoostingSpec, Rounds
from engine.topics.erm.setup import MOST_GHOSTS, BesideSpec, ErmSpec
from engine.topics.growth.setup import GrowthSpec
from engine.topics.perceptron.setup import PerceptronSpec
from engine.topics.race.setup import RaceSpec
from engine.topics.selection.setup import Blocks, SelectionSpec

FORMAT = 1
_WORDS = (
    *("title", "subtitle", "notes", "text", "picture", "macros"),
    *("questions", "captions", "annotations", "handout"),
)
_TELLING = (*_WORDS, "language", "steps", "hide", "skim", "stride", "start", "boundaries")
# What a new lesson starts with, and what a slide has until it is given its own.
FIRST_PLANE: dict[str, Any] = {
    "space": {
        "x": {"name": "Humidity", "unit": "%", "min": 0, "max": 100, "cells": 20},
        "y": {"name": "Temperature", "unit": "°C", "min": 0, "max": 40, "cells": 20},
    },
    "hypotheses": {"kind": "rectangles"},
}
_LEFT_OUT: Any = object()

if TYPE_CHECKING:
    Language = str
else:
    Language = Literal[*LANGUAGES]


class Scene(Model):
    """One scene. It keeps the keys of every view, so that switching between views loses nothing."""

    view: ViewName
    title: str = ""
    subtitle: str = ""
    notes: str = ""
    language: Language = ENGLISH
    macros: str = ""
    space: Space = Field(default_factory=lambda: _LEFT_OUT, validate_default=True)
    names: Names = Names()
    hypotheses: AnyClass = Field(default_factory=lambda: _LEFT_OUT, validate_default=True)
    world: WorldSpec | None = None
    seed: Count = 0
    trials: Annotated[Count, Field(ge=1, le=MAX_TRIALS)] = 1000

    learner: AnyLearner = Halving(kind="halving")
    environment: EnvironmentSpec = PointsEnvironment(kind="points")
    race: RaceSpec = RaceSpec()
    # Whether the stage shows the version space's boundaries, S and G.
    boundaries: Flag = False
    skim: Flag | None = None
    # How many rounds one step plays, after the first.
    stride: Annotated[Count, Field(ge=1, le=MAX_POINTS)] = 1
    # The round that the scene opens before. The earlier ones have been played by then.
    start: Round = 1

    sample: SampleSpec = PointsSample(kind="points")
    erm: ErmSpec = ErmSpec()
    epsilon: OpenShare = 0.1
    delta: OpenShare = 0.05
    draw: Annotated[Count, Field(le=10**9)] = 0
    ghosts: Annotated[Count, Field(le=MOST_GHOSTS)] = 0
    guess: Guess | None = None
    beside: BesideSpec | None = None

    growth: GrowthSpec = GrowthSpec()
    blocks: Blocks | None = None
    selection: SelectionSpec = SelectionSpec()
    perceptron: PerceptronSpec = PerceptronSpec()
    rounds: Rounds = 10
    boosting: BoostingSpec = BoostingSpec()

    steps: Annotated[tuple[str, ...], Field(min_length=1)] | None = None
    hide: tuple[StagePart, ...] = ()
    text: str = ""
    picture: Picture | None = None
    questions: tuple[QuestionSpec, ...] = Field(default=(), max_length=50)
    captions: tuple[CaptionSpec, ...] = Field(default=(), max_length=1000)
    annotations: tuple[Annotation, ...] = Field(default=(), max_length=50)
    handout: tuple[PrintedStep, ...] = Field(default=(), max_length=1000)

    points: tuple[Point, ...] = Field(default=(), max_length=MAX_POINTS)

    @property
    def traits(self) -> View:
        """The description of its view."""
        return VIEWS[self.view]

    @property
    def plays_rounds(self) -> bool:
        return self.traits.runs is not None

    @property
    def has_rounds(self) -> bool:
        """Whether its steps come in rounds that can be named, skimmed and started from."""
        return self.plays_rounds or self.traits.has_own_rounds

    @property
    def learners(self) -> tuple[Learner, ...]:
        """Those that play in its view."""
        if self.traits.runs == "several":
            return self.race.learners
        return (self.learner,) if self.plays_rounds else ()

    @property
    def has_adversary(self) -> bool:
        return self.traits.walks_tree or (
            self.plays_rounds and self.environment.kind == "adversary"
        )

    @property
    def has_queries(self) -> bool:
        return self.labelled_by_world and self.environment.kind == "queries"

    @property
    def points_before_queries(self) -> tuple[Point, ...]:
        return self.points if getattr(self.environment, "after_points", False) else ()

    @property
    def passes(self) -> int:
        is_clicked = self.environment.kind == "points" and not self.has_adversary
        return self.environment.passes if is_clicked else 1

    @property
    def given_noise(self) -> float:
        """The chance that a round flips the label that its point was given."""
        applies = self.plays_rounds and not (self.has_adversary or self.labelled_by_world)
        return getattr(self.environment, "noise", 0) if applies else 0

    @property
    def goal(self) -> int | None:
        """The mistakes that the audience, as the adversary, sets out to force."""
        applies = self.traits.runs == "one" and not (self.has_adversary or self.labelled_by_world)
        return getattr(self.environment, "goal", None) if applies else None

    @property
    def labelled_by_world(self) -> bool:
        source = self.environment
        if not self.plays_rounds or self.has_adversary:
            return False
        return source.kind != "points" or source.labels == "target"

    @property
    def world_is_table(self) -> bool:
        return self.world is not None and self.world.distribution.kind == "table"

    @property
    def chosen_steps(self) -> tuple[str, ...]:
        """The steps that it plays, in the view's own order."""
        view = self.traits
        return tuple(step for step in view.steps if step in (self.steps or view.default_steps))

    def without(self, *keys: str) -> Self:
        """A copy for the cache, with these keys and those that only tell the scene at defaults.

        Work that is given the copy cannot depend on them, so a change of them finds its result.
        """
        fields = type(self).model_fields
        defaults: dict[str, Any] = {key: fields[key].default for key in (*_TELLING, *keys)}
        return self.model_copy(update=defaults)

    def without_words(self) -> Self:
        """A copy without the lecturer's words. Its questions say only which steps they precede."""
        blank = {key: type(self).model_fields[key].default for key in _WORDS}
        places = sorted({(q.before, q.round) for q in self.questions if q.before})
        asked = tuple(QuestionSpec(ask="?", before=step, round=number) for step, number in places)
        return self.model_copy(update=blank | {"questions": asked})

    def with_words_of(self, other: "Scene") -> Self:
        """A copy with another scene's words, or itself if it has them already."""
        new = {key: getattr(other, key) for key in _WORDS}
        is_same = all(getattr(self, key) == value for key, value in new.items())
        return self if is_same else self.model_copy(update=new)

    def differs_only_in_words(self, other: "Scene") -> bool:
        return dict(self.without_words()) == dict(other.without_words())

    @field_validator("space", "hypotheses", mode="before")
    @classmethod
    def _is_given_if_needed(cls, value: Any, info: ValidationInfo) -> Any:
        if value is not _LEFT_OUT:
            return value
        if "view" not in info.data or VIEWS[info.data["view"]].has_plane:
            raise PydanticKnownError("missing")
        return FIRST_PLANE[str(info.field_name)]

    @model_validator(mode="after")
    def _suits_its_view(self) -> Self:
        if (
            self.hypotheses.is_unrestricted
            and self.traits.has_plane
            and not self.traits.fits_sample
        ):
            raise ValueError(f"{self.hypotheses.title()} is a class for ERM scenes only")
        if self.labelled_by_world and self.world is None:
            raise ValueError("this environment needs a “world”")
        if self.labelled_by_world and self.environment.kind != "world" and self.world_is_table:
            raise ValueError("a table has no “target” that could label these points")
        if self.traits.fits_sample and self.sample.kind != "points" and self.world is None:
            raise ValueError("this sample needs a “world” to be drawn from")
        cued = {told.step for told in self.captions} | {told.step for told in self.annotations}
        cued |= {mark.step for mark in self.handout}
        # Those for the steps of another view wait until the scene has that view again.
        cued -= {step for view in VIEWS.values() for step in view.steps}
        asked = (question.before for question in self.questions if question.before)
        for step in (*(self.steps or ()), *asked, *sorted(cued - {FIRST, LAST})):
            if step not in self.traits.steps:
                raise ValueError(
                    f"unknown step “{step}”; this view has {', '.join(self.traits.steps)}"
                )
        return self

    @model_validator(mode="after")
    def _holds_its_points(self) -> Self:
        x, y = self.space.x, self.space.y
        left, right, bottom, top = x.min, x.max, y.min, y.max
        for index, point in enumerate(self.points):
            if not (left <= point.x <= right and bottom <= point.y <= top):
                raise ValueError(
                    f"points[{index}] at ({point.x:g}, {point.y:g}) lies outside the axes, which "
                    f"run from {x.min:g} to {x.max:g} and from {y.min:g} to {y.max:g}"
                )
        return self


class Lesson(Model):
    format: Annotated[Count, Field(ge=1, le=FORMAT)]
    title: str = ""
    credit: str = ""
    language: Language = ENGLISH
    macros: str = ""
    space: Space | None = None
    names: Names | None = None
    hypotheses: AnyClass | None = None
    scenes: tuple[Scene, ...] = Field(min_length=1, max_length=MAX_SCENES)

    _hand_down = model_validator(mode="before")(sharing.handed_down)

    @field_serializer("scenes")
    def _leave_out_what_is_shared(self, scenes: tuple[Scene, ...]) -> tuple[Scene, ...]:
        return tuple(sharing.as_stored(scene, self) for scene in scenes)

    def with_scene(self, index: int, scene: Scene) -> Self:
        """The lesson's axes, words and class follow its only scene, and outlast one of several."""
        before, shared = self.scenes[index], {}
        for key in sharing.OF_THE_PLANE:
            if getattr(scene, key) == getattr(before, key):
                continue
            if len(self.scenes) > 1:
                shared[key] = sharing.lesson_value(self, key)
            elif getattr(self, key) is not None:
                shared[key] = getattr(scene, key)
        scenes = *self.scenes[:index], scene, *self.scenes[index + 1 :]
        return self.revised(scenes=scenes, **{k: v for k, v in shared.items() if v is not None})

    def scene(self, number: int) -> Scene:
        """By its number, from 1."""
        if not 1 <= number <= len(self.scenes):
            raise LessonError(f"there is no scene {number}: the lesson has {len(self.scenes)}")
        return self.scenes[number - 1]

    def scene_for(self, view: str, number: int | None) -> Scene:
        """The scene with that number, or else the first one of a view."""
        candidates = self.scenes if number is None else (self.scene(number),)
        if scene := next((scene for scene in candidates if scene.view == view), None):
            return scene
        if number is None:
            raise LessonError(f"the lesson has no scene with the view “{view}”")
        raise LessonError(f"scene {number} has the view “{candidates[0].view}”, not “{view}”")

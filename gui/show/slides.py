"""The contract for a view's slides: its steps, what each reveals, and a slide for any moment."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np

from engine import words
from engine.arrays import Floats
from engine.lesson.schema import Scene
from engine.model import MAX_POINTS
from engine.online.trace import Trace
from engine.progress import Progress, piece_of
from engine.setups.plane import Point
from gui.show.slide import Moment, Slide
from gui.show.steps import Anchor, Insertion, Step, anchor_of, locate

# A frozen dataclass of what a view has worked out.
Result = TypeVar("Result")


class SlowPicture(NamedTuple):
    """Something that frames need, and that takes longer than a frame. Calling it caches it."""

    draw: Callable[[int], object]
    round: int

    def __call__(self) -> None:
        self.draw(self.round)


class Slides(ABC, Generic[Result]):
    """A scene's result as a list of steps. Only `work_out` and `slide` have no default."""

    # Of a scene that has none. It is marked with `message`.
    title: ClassVar[str] = ""
    # For each step, the fields of the result and the placeholders that it makes known. Until
    # then, a slide finds None in such a field, and the placeholder is a question mark.
    reveals: Mapping[str, Collection[str]] = {}
    # Seconds of movement: of the steps named here, and of any other. Then of standing still.
    motions: ClassVar[Mapping[str, float]] = {}
    usual_motion: ClassVar[float] = 0.7
    hold: ClassVar[float] = 3
    # The step that stands for the scene in a thumbnail, if not the last.
    poster_step: ClassVar[str] = ""
    # The step that plays if none of the chosen ones can, if not the view's first.
    spare_step: ClassVar[str] = ""
    # Whether the stage is a page of the lecturer's words, and nothing else.
    is_page: ClassVar[bool] = False

    def __init__(self, scene: Scene, progress: Progress, brief: bool) -> None:
        """Brief slides, for a drag or a thumbnail, leave out the steps that take many trials."""
        self.scene, self.is_brief = scene, brief
        self.result = self.work_out(progress)
        self.steps = self.list_steps()
        self._prepared: set[str] = set()

    @abstractmethod
    def work_out(self, progress: Progress) -> Result:
        """All that the slides need but the experiments. A slide must not compute."""

    @staticmethod
    @abstractmethod
    def slide(known: Result, at: Moment) -> Slide:
        """The slide at a moment. It is static, so that it can read only what is `known`."""

    # The steps

    def applies(self, name: str) -> bool:
        """Whether a chosen step has anything to show in this scene."""
        return True

    def turns(self, name: str) -> int:
        """How many times a step plays."""
        return 1

    @property
    def abridged(self) -> bool:
        """Whether steps were left out to save time."""
        slow = (name for name in self.scene.chosen_steps if name in self.scene.traits.slow_steps)
        return self.is_brief and any(map(self.applies, slow))

    def list_steps(self) -> Sequence[Step]:
        view = self.scene.traits
        left_out = view.slow_steps if self.is_brief else ()
        names = [n for n in self.scene.chosen_steps if n not in left_out and self.applies(n)]
        if not names:
            names = [(self.abridged and self.poster_step) or self.spare_step or view.steps[0]]
        return [
            Step(
                Anchor(view.steps.index(name), turn),
                name,
                self.motions.get(name, self.usual_motion),
                self.hold,
                view.steps.index(name),
                slow=name in view.slow_steps,
            )
            for name in names
            for turn in range(self.turns(name))
        ]

    def moment(self, index: int, progress: float, stage: Moment) -> Moment:
        """The moment on the way into a step, on the stage of another."""
        before = self._at_rest(self.steps[index - 1], stage) if index else None
        return replace(self._at_rest(self.steps[index], stage), progress=progress, before=before)

    def _at_rest(self, step: Step, stage: Moment) -> Moment:
        return replace(stage, step=step, reached=self.reached(step))

    def reached(self, step: Step) -> Sequence[str]:
        return self.scene.traits.steps[: step.anchor.round + 1]

    def step_named(self, name: str, round_number: int) -> int | None:
        """The step before which a question is asked."""
        return next((i for i, step in enumerate(self.steps) if step.name == name), None)

    def text_step(self) -> int | None:
        """The step after which the scene's text gets a page, if no slide has a column for it."""
        return None

    @property
    def poster(self) -> int:
        if self.poster_step:
            return locate(self.steps, anchor_of(self.scene.traits, self.poster_step))
        return len(self.steps) - 1

    def where(self, index: int) -> str:
        """A few words that tell the position."""
        return words.spelled(self.steps[index].name)

    # What is known

    def experiment(self, name: str, progress: Progress) -> Mapping[str, Any]:
        """Runs the trials of a step, and gives the fields of the result that they fill."""
        return {}

    def prepare(self, steps: Collection[Step], progress: Progress) -> None:
        """Runs the experiments that the slides of these steps need, each once."""
        names = self.scene.traits.steps
        wanted = {step.name: step.slow for step in steps if step.name in names}
        due = sorted(wanted.keys() - self._prepared, key=names.index)
        done, count = 0, sum(wanted[name] for name in due) or 1
        for name in due:
            part = piece_of(progress, min(done, count - 1), count)
            if found := self.experiment(name, part):
                self.result = replace(self.result, **found)  # type: ignore[type-var]
            self._prepared.add(name)
            done += wanted[name]

    def known(self, at: Moment) -> Result:
        """What a slide is given. A view whose result changes within a step builds on this."""
        return self.revealed(self.result, at)

    def revealed(self, result: Result, at: Moment) -> Result:
        """A result without what later steps reveal."""
        later = (n for step, names in self.reveals.items() if step not in at.reached for n in names)
        fields = [name for name in later if name in vars(result)]
        return replace(result, **dict.fromkeys(fields))  # type: ignore[type-var]

    def placeholders(self, at: Moment) -> dict[str, str]:
        """The value of each placeholder, whether or not it has been revealed."""
        return {}

    def totals(self) -> dict[str, str]:
        """The whole run's value of the placeholders that count along, for a question."""
        return {}

    def still_to_come(self, at: Moment) -> set[str]:
        """The names that a later step of this scene reveals."""
        steps = self.scene.traits.steps[len(at.reached) : self.steps[-1].anchor.round + 1]
        return {name for step in steps for name in self.reveals.get(step, ())}

    def slow_pictures(self, step: Step) -> Iterator[SlowPicture]:
        """Those of a step, which another thread may draw ahead. Those of its end come first."""
        return iter(())

    # For the lecturer's mouse

    @property
    def traces(self) -> Sequence[Trace]:
        """The whole run on each plane, for questions about its earlier rounds."""
        return ()

    @property
    def places(self) -> Floats:
        """Rows of x and y: every point of the scene, shown yet or not."""
        return np.empty((0, 2))

    def insertion(self, anchor: Anchor, count: int) -> Insertion:
        """Where points go that are clicked in while the playhead is at an anchor."""
        return Insertion(MAX_POINTS, anchor, anchor, anchor)

    def after_erasing(self, anchor: Anchor, indices: Collection[int]) -> Anchor:
        """The place that shows the same as an anchor did, once some points are gone."""
        return anchor

    def refusal(self, place: int, point: Point) -> str | None:
        """Why a point cannot take a place in the sequence."""
        return None

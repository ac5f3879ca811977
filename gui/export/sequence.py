"""The steps that an export covers, and their frames one at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple

from engine.language import say, speaking
from engine.lesson.schema import Lesson, Scene
from engine.model import LessonError
from engine.progress import Progress, no_progress, part_of, split_progress
from engine.words import counted, printable
from gui.export.options import Options
from gui.export.worked import worked_example
from gui.frames.frame import Frame
from gui.frames.layout import WIDESCREEN, Layout
from gui.show.show import Show
from gui.views.shows import show_of

# A video cannot wait for the audience, so it holds a question for this much longer.
_PAUSE_SECONDS = 2
Derive = Callable[[Scene, Progress], Show]


class Shot(NamedTuple):
    """One step of one scene."""

    scene_number: int
    show: Show
    step_index: int

    @property
    def title(self) -> str:
        """The title on stage, which a view supplies if the scene has none."""
        if title := printable(self.show.frame(self.step_index).title).strip():
            return title
        with speaking(self.show.scene.language):
            return say("Scene {number}", number=self.scene_number)

    @property
    def caption(self) -> str:
        """The step's caption, or the text of a slide that has none."""
        frame = self.show.frame(self.step_index)
        return printable(frame.caption or frame.text)


@dataclass(frozen=True)
class FrameSequence:
    lesson: Lesson
    options: Options
    shots: tuple[Shot, ...]

    @classmethod
    def of(
        cls,
        lesson: Lesson,
        options: Options,
        progress: Progress = no_progress,
        derive: Derive | None = None,
    ) -> "FrameSequence":
        shots: list[Shot] = []
        numbers = _chosen_scenes(lesson, options)
        # An experiment that no exported step shows is not run.
        derive = derive or partial(show_of, choose=partial(_chosen_steps, options=options))
        for number, part in zip(numbers, split_progress(progress, [1] * len(numbers)), strict=True):
            part(0)
            scene = lesson.scene(number)
            if scene.ink and not options.ink:
                scene = scene.revised(ink=())
            if options.language:
                scene = scene.revised(language=options.language)
            try:
                # A table of points holds the lecturer's own labels.
                if options.table != "points":
                    scene = worked_example(scene, part_of(part, 0, 0.05))
                part = part_of(part, 0.05, 1)
                show = derive(
                    scene.revised(skim=False, stride=1) if options.all_rounds else scene, part
                )
            except LessonError as error:
                raise LessonError(f"scene {number}: {error}") from None
            shots += (Shot(number, show, index) for index in _chosen_steps(show, options))
        return cls(lesson, options, tuple(shots))

    @property
    def title(self) -> str:
        return printable(self.lesson.title or self.shots[0].title)

    @property
    def first_scene(self) -> Scene:
        return self.shots[0].show.scene

    def by_scene(self) -> list["FrameSequence"]:
        groups = groupby(self.shots, key=lambda shot: shot.scene_number)
        return [FrameSequence(self.lesson, self.options, tuple(shots)) for _, shots in groups]

    @cached_property
    def layout(self) -> Layout:
        return layout_for(self.options)

    def frame(self, shot: Shot, progress: float = 1) -> Frame:
        return cropped(shot.show.frame(shot.step_index, progress, layout=self.layout), self.options)

    def description(self, shot: Shot) -> str:
        """A picture's alternative text. What the export leaves out stays out of it."""
        frame = self.frame(shot)
        return printable(frame.caption or frame.text) or shot.title

    def ticks(self, shot: Shot, fps: int) -> tuple[int, int]:
        """How many video frames a step moves for, and how many it then rests."""
        step = shot.show.steps[shot.step_index]
        pauses = step.pauses or shot.step_index == len(shot.show.steps) - 1
        hold = step.hold + _PAUSE_SECONDS * pauses
        per_second = fps / self.options.speed
        return round(step.motion * per_second), max(1, round(hold * per_second))

    def motion(self, shot: Shot, fps: int) -> list[float]:
        """How far a step has come in each of its frames. The last is the one at rest."""
        count = self.ticks(shot, fps)[0] + 1
        return [(tick + 1) / count for tick in range(count)]

    def length(self, fps: int) -> int:
        return sum(sum(self.ticks(shot, fps)) for shot in self.shots)

    def video_frames(self, fps: int, progress: Progress) -> Iterator[tuple[Frame, int]]:
        """Each distinct frame, with the number of ticks that it lasts."""
        done, total = 0, self.length(fps)
        for shot in self.shots:
            moving, resting = self.ticks(shot, fps)
            for tick, share in enumerate(self.motion(shot, fps)):
                progress((done + tick) / total)
                yield self.frame(shot, share), resting if tick == moving else 1
            done += moving + resting

    def stills(self, progress: Progress) -> Iterator[tuple[Shot, Frame]]:
        for done, shot in enumerate(self.shots):
            progress(done / len(self.shots))
            yield shot, self.frame(shot)


def layout_for(options: Options) -> Layout:
    """What is left out gives its room to the rest. Every format's default size is 16:9."""
    layout = Layout.filling(*options.size) if options.size else WIDESCREEN
    if options.plane_only:
        return replace(layout, evidence_place="nowhere", has_caption=False)
    return replace(layout, has_caption=options.captions)


def cropped(frame: Frame, options: Options) -> Frame:
    """The frame without what the options leave out."""
    if options.plane_only:
        return frame.plane_only()
    return frame if options.captions else frame.without_caption()


def _chosen_scenes(lesson: Lesson, options: Options) -> list[int]:
    numbers = list(range(1, len(lesson.scenes) + 1)) if options.scene is None else [options.scene]
    if not options.ink:
        numbers = [number for number in numbers if not lesson.scene(number).is_board] or numbers
    if options.rounds:
        numbers = [number for number in numbers if lesson.scene(number).has_rounds]
        if not numbers:
            raise LessonError("only an online scene has rounds")
    return numbers[:1] if options.rounds or options.step is not None else numbers


def _chosen_steps(show: Show, options: Options) -> list[int]:
    count = len(show.steps)
    if options.step is not None:
        if not 1 <= options.step <= count:
            raise LessonError(
                f"there is no step {options.step}: the scene has {counted(count, 'step')}"
            )
        return [options.step - 1]
    if options.rounds is None:
        return list(range(count))
    first, last = options.rounds
    chosen = [
        index
        for index, step in enumerate(show.steps)
        if step.first_round < last and step.anchor.round >= first - 1
    ]
    if not chosen:
        raise LessonError(f"the scene does not play round {first}")
    return chosen

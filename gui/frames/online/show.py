"""An online scene as a show."""

from collections.abc import Collection
from functools import cached_property, lru_cache

import numpy as np

from engine.arrays import Floats
from engine.lesson.runs import run_online, script
from engine.lesson.schema import Scene
from engine.progress import Progress
from gui.frames import geometry, words
from gui.frames.frame import Anchor, Frame, Insertion, Show, heading
from gui.frames.geometry import Plane
from gui.frames.online.captions import caption
from gui.frames.online.evidence import evidence
from gui.frames.online.moment import Moment
from gui.frames.online.plane import plane_layers
from gui.frames.online.steps import OPENING, PHASE_NAMES, REVEAL, SKIM, Phase, end_of, steps_of
from gui.frames.online.survey import Survey
from gui.frames.online.wording import wording
from gui.frames.parts import Caption, Ink, Pills


class OnlineShow(Show):
    def __init__(self, scene: Scene, progress: Progress) -> None:
        self.scene = scene
        self.plane = Plane(geometry.PLANE, scene.space)
        self.trace = trace = run_online(scene, progress)
        self.steps = steps_of(scene, trace)
        rows = [
            (*played.question.point[:2], played.label, played.mistake) for played in trace.rounds
        ]
        self._rows = np.array(rows, dtype=float).reshape(-1, 4)
        sizes = trace.survivors_after
        self._last_change = np.searchsorted(-sizes, -sizes)
        # A few maps, never one for each round.
        self._survey_at = lru_cache(maxsize=4)(
            lambda t: Survey(scene, trace.version_space_after(t))
        )

    def survey(self, t: int) -> Survey:
        """The survivors of the first t rounds."""
        return self._survey_at(int(self._last_change[t]))

    def moment(self, index: int, progress: float = 1) -> Moment:
        return Moment(self.scene, self.trace, self.steps[index], progress)

    def frame(self, index: int, progress: float = 1) -> Frame:
        moment = self.moment(index, progress)
        voters, now = self.survey(moment.t), self.survey(moment.settled)
        learner = wording(moment).name
        facts = [self._round(moment), words.class_name(self.scene, self.trace.hypotheses.size)]
        alarmed = moment.survivors == 0 and moment.step != REVEAL
        return Frame.of(
            *heading(self.scene.title or learner, *[learner] * bool(self.scene.title), *facts),
            Pills(geometry.PILLS, PHASE_NAMES, moment.phase),
            *plane_layers(moment, self.plane, voters, now, self._rows),
            *evidence(moment, voters, self._cards_left_out(index) if progress < 1 else None),
            Caption(geometry.CAPTION, caption(moment), Ink.ERROR if alarmed else Ink.TEXT),
        )

    def _cards_left_out(self, index: int) -> Survey | None:
        """The voters of the round that the step before finished, if they lie in piles."""
        previous = self.moment(max(index - 1, 0))
        if previous.phase != Phase.ELIMINATE or self.steps[index] == REVEAL:
            return None
        voters = self.survey(previous.t)
        return voters if voters.few else None

    def _round(self, moment: Moment) -> str:
        if moment.step == OPENING:
            return "Before round 1"
        if moment.step == REVEAL:
            return f"After {words.counted(moment.t, 'round')}"
        return f"Round {moment.t + (moment.step.name != SKIM):,}"

    def where(self, index: int) -> str:
        moment = self.moment(index)
        if moment.step in (OPENING, REVEAL):
            return moment.step.name
        return f"{self._round(moment)} of {self.trace.planned_rounds:,}"

    def readout(self, index: int, x: float, y: float) -> tuple[str, ...]:
        space, names = self.scene.space, self.scene.names
        survey = self.survey(self.moment(index).settled)
        (place,) = super().readout(index, x, y)
        if not survey.survivors.size:
            return place, "nobody is left to vote"
        for_one = int(survey.votes[space.grid.cell_of(x, y)])
        for_zero = survey.survivors.size - for_one
        return place, f"{for_one:,} {names.positive}", f"{for_zero:,} {names.negative}"

    @cached_property
    def places(self) -> Floats:
        return np.array([offer[:2] for offer in script(self.scene).offers]).reshape(-1, 2)

    def points_shown(self, index: int) -> int:
        moment = self.moment(index)
        return moment.t + (moment.phase is not None)

    def insertion(self, anchor: Anchor, count: int) -> Insertion:
        """New points follow the round on stage, so that they meet the survivors on show."""
        place, played = anchor.round + 1, len(self.trace.rounds)
        if self.trace.conflict and place >= played:
            return Insertion(self.trace.planned_rounds, *[end_of(played - 1)] * 3)
        if self.trace.waiting or anchor == REVEAL.anchor:
            place = min(place, played)
        end = end_of(place + count - 1)
        return Insertion(place, end_of(place - 1), Anchor(place, 0) if count == 1 else end, end)

    def after_erasing(self, anchor: Anchor, indices: Collection[int]) -> Anchor:
        if anchor == REVEAL.anchor:
            return anchor
        t = anchor.round - sum(index <= anchor.round for index in indices)
        return end_of(t) if anchor.round in indices else Anchor(t, anchor.phase)

    def waiting_point(self, index: int) -> int | None:
        t = self.steps[index].anchor.round
        return t if self.trace.waiting and t == len(self.trace.rounds) else None

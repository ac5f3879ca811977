"""The boosting view: a run of AdaBoost, round by round."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial

import numpy as np

from engine import words
from engine.arrays import Floats
from engine.language import message, say
from engine.progress import Progress
from engine.results.samples import SceneSample
from engine.topics.boosting.adaboost import Run
from engine.topics.boosting.result import brief_rounds, run_of
from gui.frames.points import ShownSample
from gui.show import rounds
from gui.show.rounds import OPENING, REVEAL, SKIM, RoundSlides
from gui.show.slide import Moment, Phases, Slide
from gui.show.steps import Anchor, Step
from gui.views.boosting import evidence, plane, wording
from gui.views.boosting.known import Known
from gui.views.common import phrases
from gui.views.common.placeholders import NO_VALUE

_PILLS = message("Weights"), message("Weak rule"), "α", message("Vote")
_STOP = REVEAL._replace(anchor=Anchor(REVEAL.anchor.round, 3), name="Stop", hold=4)
_MOST_VOTERS = 20
_OF_PHASE = {
    "weights": ("heaviest",),
    "weak": ("rule", "wrong", "error"),
    "alpha": ("alpha", "factor"),
    "vote": ("training_errors", "training_error", "bound", "true_error"),
}


class BoostingSlides(RoundSlides[Run, Known]):
    title = message("Boosting")
    phases = {"weights": (1.0, 1.6), "weak": (0.7, 1.6), "alpha": (0.6, 1.4), "vote": (0.8, 1.8)}

    def work_out(self, progress: Progress) -> Run:
        scene = self.scene
        self._planned = brief_rounds(scene) if self.is_brief else scene.rounds
        run = run_of(scene.model_copy(update={"rounds": self._planned}), progress)
        self._source = source = SceneSample(scene)
        self._size = scene.hypotheses.size(scene.space.grid)
        sample, size = phrases.sample(source, run.sample.size), scene.hypotheses.counted(self._size)
        self._facts = sample, size, phrases.noise(source), say("area shows weight")
        # Each frame of a step asks for the same few votes.
        self._vote_after = lru_cache(maxsize=6)(run.vote)
        # How many rounds there are would give away that the run stops.
        self.reveals = _OF_PHASE | {"stop": ("rounds",) if run.stop else ()}
        return run

    @property
    def abridged(self) -> bool:
        return self._planned < self.scene.rounds and not self.result.stop

    def run_steps(self) -> Sequence[Step]:
        scene, run = self.scene, self.result
        chosen, count = {*scene.chosen_steps}, len(run.rounds)
        steps = self.played_steps(count, scene.rounds, chosen | {"vote"})
        if run.rejected:
            steps += self.round_steps(count, chosen & {"weights"} | {"weak"})
        if run.stop:
            steps.append(_STOP)
        if count and scene.world and not scene.world_is_table:
            steps.append(REVEAL)
        return steps

    def reached(self, step: Step) -> Sequence[str]:
        if step == OPENING or rounds.is_phase(step):
            return super().reached(step)
        return (*self.phases,) if step.name == SKIM else (*self.phases, "stop")

    def _position(self, at: Moment) -> tuple[int, str]:
        """The round that is on stage, and its phase."""
        if rounds.is_phase(at.step):
            return at.step.anchor.round, at.reached[-1]
        if at.name == SKIM:
            return at.step.rounds_skimmed(at.progress) - 1, "vote"
        count = 0 if at.step == OPENING else len(self.result.rounds)
        return (0, "weak") if at.step == _STOP and not count else (count - 1, "vote")

    def _weights_in(self, t: int) -> Floats:
        return np.exp(self.result.log_weights(self._vote_after(max(t, 0))))

    @cached_property
    def _history(self) -> dict[str, Floats]:
        run = self.result
        found = {
            "training": [run.training_error(each) for each in run.rounds],
            "true": [each.true_risk for each in run.rounds if each.true_risk is not None],
            "bound": [each.bound for each in run.rounds],
            "weak": [each.weak.error for each in run.rounds],
            "heaviest": [each.heaviest for each in run.rounds],
        }
        return {name: np.array(values, dtype=float) for name, values in found.items()}

    def known(self, at: Moment) -> Known:
        run, (t, phase), world = self.result, self._position(at), self._source.world
        outlined, voted = t - (phase == "weights"), t + (phase in ("alpha", "vote"))
        weak = run.weak(outlined) if outlined >= 0 and phase != "vote" else None
        latest = run.rounds[max(voted - _MOST_VOTERS, 0) : max(voted, 0)]
        voters = [(each.weak.hypothesis, each.alpha) for each in latest]
        is_apart = len(self.scene.chosen_steps) > 1 and len(self.steps) > 1
        weights = self._weights_in(t)
        known = Known(self._facts, is_apart, run.sample, t, phase, weights, weak, voters)
        if phase == "vote" and t >= 0:
            vote, end = self._vote_after(t + 1), at.step.anchor.round + 1
            history = {name: values[:end] for name, values in self._history.items()}
            signs = run.signs(vote, t + 1)
            known = replace(known, last=run.rounds[t], vote=vote, signs=signs, history=history)
        if at.step == _STOP:
            known = replace(known, stop=run.stop, rejected=run.rejected)
        if at.step == REVEAL and world:
            known = replace(known, truth=world.truth)
        if at.before and at.progress < 1 and (rounds.is_phase(at.step) or at.step == _STOP):
            known = replace(known, before=self.known(at.before))
        return known

    @staticmethod
    def slide(known: Known, at: Moment) -> Slide:
        phases = None
        if known.names_phases:
            is_in_round = known.t >= 0 and not at.has_reached("stop")
            phases = Phases([*map(say, _PILLS)], len(at.reached) - 1 if is_in_round else None)
        return Slide(
            wording.caption(known, at),
            plane.layers(known, at),
            plane.keys(known, at),
            evidence.blocks(known, at),
            known.facts,
            phases=phases,
            keeps_words=at.is_passing,
            samples=[ShownSample(at.scene, known.sample)],
            readout=partial(plane.readout, known, at.scene.names),
        )

    def placeholders(self, at: Moment) -> dict[str, str]:
        """The values in the moment's round, or before any round those of the first."""
        run, t = self.result, max(self._position(at)[0], 0)
        found = {name: NO_VALUE for names in _OF_PHASE.values() for name in names} | {
            "m": words.count(run.sample.size),
            "hypotheses": words.count(self._size),
            "round": words.count(t + 1),
            "rounds": words.count(len(run.rounds)),
        }
        if run.sample.size:
            weak = run.weak(t)
            found["heaviest"] = wording.weight(self._weights_in(t).max())
            found["rule"] = wording.rule_of(self.scene, weak.hypothesis)
            found["wrong"] = words.count(int(run.wrong_of(weak).sum()))
            found["error"] = wording.error(weak.error)
        if t < len(run.rounds):
            found["alpha"] = wording.alpha(run.rounds[t].alpha)
            found["factor"] = words.decimal(run.weak(t).factor, ".3f")
        if run.rounds:
            last = run.rounds[min(t, len(run.rounds) - 1)]
            found["training_errors"] = words.count(last.training_errors)
            found["training_error"] = words.percent(run.training_error(last))
            found["bound"] = wording.bound(last)
            if last.true_risk is not None:
                found["true_error"] = words.percent(last.true_risk)
        return found

    @property
    def poster(self) -> int:
        return len(self.steps) - (2 if self.steps[-1] == REVEAL else 1)

    @property
    def places(self) -> Floats:
        return self._source.places


SLIDES = BoostingSlides

"""The bandit view: a policy's run round by round, and experiments on many runs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from engine import words
from engine.language import message, say, say_n
from engine.progress import Progress
from engine.topics.bandit.arms import Forecasters, RewardTable, arms_of
from engine.topics.bandit.experiments import Runs, Swept, compared, sweep
from engine.topics.bandit.runs import Run, bound, day_of, run_of
from engine.topics.bandit.setup import EXPERIMENTS, PHASES
from gui.frames.column import Block
from gui.frames.frame import Layer
from gui.frames.parts import Part
from gui.show import rounds
from gui.show.rounds import OPENING, REVEAL, SKIM, STUDY_ROUND, RoundSlides
from gui.show.slide import Moment, Phases, Slide
from gui.show.steps import Anchor, Step
from gui.views.bandit import arms, evidence, experiments
from gui.views.bandit.captions import caption
from gui.views.bandit.known import Day, Known, amount
from gui.views.common.placeholders import NO_VALUE

_PILLS = message("Scores"), message("Choice"), message("Reward"), message("Update")
# A thumbnail or a drag plays no more rounds than this.
_BRIEF_ROUNDS = 3000


def experiment_step(name: str) -> Step:
    return Step(Anchor(STUDY_ROUND, EXPERIMENTS.index(name)), name, 1.6, 3, STUDY_ROUND, slow=True)


@dataclass(frozen=True)
class Result:
    run: Run
    runs: Sequence[Runs] | None = None
    swept: Swept | None = None


class BanditSlides(RoundSlides[Result, Known]):
    title = message("A bandit")
    phases = {
        "scores": (0.5, 1.6),
        "choice": (0.5, 1.2),
        "reward": (0.5, 1.4),
        "update": (0.7, 1.4),
    }

    def work_out(self, progress: Progress) -> Result:
        scene, policy = self.scene, self.scene.policy
        self._arms = game = arms_of(scene)
        self._phases = scene.chosen_phases
        self._is_hidden = scene.bandit.hides_means or policy.is_played_live
        self._is_cut = self.is_brief and game.horizon > _BRIEF_ROUNDS and bool(self._phases)
        most = _BRIEF_ROUNDS if self._is_cut else game.horizon
        run = run_of(game, policy, scene.seed, most if self._phases else 0, progress=progress)
        self._tally_after = lru_cache(maxsize=8)(run.tally_after)
        size = say_n("{n} arm", "{n} arms", game.count)
        self._facts = size, say_n("{n} round", "{n} rounds", game.horizon), *self._facts_of_arms()
        self.reveals = {"choice": ("arm",), "reward": ("reward",)}
        if self._is_hidden:
            self.reveals = {**self.reveals, "truth": ("regret", "best", "means")}
        return Result(run)

    def _facts_of_arms(self) -> Iterator[str]:
        game, world = self._arms, self.scene.world
        if isinstance(game, RewardTable):
            yield say("rewards from a table")
        elif not game.is_fixed:
            first = int(np.flatnonzero(np.diff(game.periods))[0]) + 2
            yield say("the means first change in round {round}", round=first)
        if isinstance(game, Forecasters) and world and world.noise:
            yield say("{noise} label noise", noise=words.percent(world.noise))

    def applies(self, name: str) -> bool:
        return bool(self.scene.policies) and (name != "sweep" or self.scene.can_sweep)

    @property
    def abridged(self) -> bool:
        return self._is_cut or super().abridged

    def run_steps(self) -> Sequence[Step]:
        count, names = self.result.run.rounds, self._phases | {"update"}
        if self.scene.policy.is_played_live:
            steps = [step for t in range(count) for step in self.round_steps(t, {"update"})]
        else:
            steps = self.played_steps(count, self.scene.rounds, names)
        wanted = [n for n in self.scene.chosen_steps if n in EXPERIMENTS and self.applies(n)]
        if wanted and not self.is_brief:
            return [*steps, *map(experiment_step, wanted)]
        # A table's means are those of the rounds played.
        has_means = count or not isinstance(self._arms, RewardTable)
        return [*steps, REVEAL] if self._is_hidden and has_means and not wanted else steps

    def experiment(self, name: str, progress: Progress) -> Mapping[str, Any]:
        if name == "sweep":
            return {"swept": sweep(self.scene, progress)}
        return {"runs": compared(self.scene, progress)} if name in EXPERIMENTS else {}

    def reached(self, step: Step) -> Sequence[str]:
        if step == OPENING or rounds.is_phase(step):
            return super().reached(step)
        return PHASES if step.name == SKIM else (*PHASES, "truth", *super().reached(step))

    def _position(self, at: Moment) -> tuple[int, str]:
        """The round that is on stage, and its phase."""
        if rounds.is_phase(at.step):
            return at.step.anchor.round, at.reached[-1]
        if at.name == SKIM:
            return at.step.rounds_skimmed(at.progress) - 1, "update"
        return (-1, "") if at.step == OPENING else (self.result.run.rounds - 1, "truth")

    def known(self, at: Moment) -> Known:
        t, phase = self._position(at)
        known = self._known_in(t, phase)
        if phase == "update":
            # A skimmed stretch is compared with its start, so that no dropped arm goes unnamed.
            before = self._known_in(at.step.first_round if at.name == SKIM else t, "reward")
            return replace(known, before=before, is_last=t + 1 == self._arms.horizon)
        if t < 0 and not (self._phases or self._is_hidden or at.name in EXPERIMENTS):
            return replace(known, game=self._arms)
        if at.name == "sweep":
            return replace(known, swept=self.result.swept)
        return replace(known, runs=self.result.runs) if at.name in EXPERIMENTS else known

    def _known_in(self, t: int, phase: str) -> Known:
        run, game = self.result.run, self._arms
        passed = PHASES.index(phase) if phase in PHASES else len(PHASES)
        tally = self._tally_after(t + (passed >= 3))
        known = Known(
            self._facts,
            game.members if isinstance(game, Forecasters) else (),
            t,
            phase,
            tally,
            run.scores(tally),
            run.pulled[: t + (passed >= 1)],
            run.rewards[: t + (passed >= 2)],
        )
        if isinstance(game, Forecasters) and phase in ("reward", "update"):
            x, y, label = day_of(game, run.seed, t)
            known = replace(known, day=Day(x, y, label, label if run.rewards[t] else 1 - label))
        if self._is_hidden and phase != "truth":
            return known
        known = replace(known, regret=run.regret_after[: tally.t + 1])
        if isinstance(game, RewardTable):
            means = game.overall(tally.t) if tally.t else None
            return replace(known, means=means, table=game.means[: len(known.rewards)])
        means = game.overall(tally.t) if phase == "truth" else game.means_in(max(t, 0))
        return replace(known, means=means)

    @staticmethod
    def slide(known: Known, at: Moment) -> Slide:
        if at.name in EXPERIMENTS:
            return experiments.slide(known, at)
        drag = partial(arms.drag, known, at)
        if known.game:
            return replace(experiments.opening(known.game, known.facts, at), drag=drag)
        policy, chart, phases = known.tally.policy, arms.chart(known, at), at.scene.chosen_phases
        picture: Iterable[Part | Layer] | Block | None = None
        if known.members:
            picture = arms.plane(known, at)
        elif evidence.shows_rewards(known, at):
            picture = evidence.latest_rewards(known)._replace(name="cards")
        has_pills = len(phases) > 1 and not policy.is_played_live
        active = PHASES.index(known.phase) if known.phase in PHASES and at.name != SKIM else None
        return Slide(
            caption(known, at),
            picture or chart,
            arms.keys(known, at),
            [evidence.totals(known), chart if picture else None, *evidence.details(known, at)],
            (policy.label() if phases else "", *known.facts),
            phases=Phases([*map(say, _PILLS)], active) if has_pills else None,
            keeps_words=at.is_passing,
            drag=drag,
        )

    def placeholders(self, at: Moment) -> dict[str, str]:
        """The values in the moment's round, or before any round those of the first."""
        run, game, (t, phase) = self.result.run, self._arms, self._position(at)
        played, t = t + (phase not in PHASES[:3]), max(t, 0)
        means = game.overall(played) if phase == "truth" else game.means_in(t)
        limit = bound(game, run.policy, game.horizon)
        found = {
            "arms": words.count(game.count),
            "rounds": words.count(game.horizon),
            "round": words.count(t + 1),
            "arm": words.count(int(run.pulled[t]) + 1) if run.rounds else NO_VALUE,
            "reward": amount(run.rewards[t]) if run.rounds else NO_VALUE,
            "total": amount(run.rewards[:played].sum()),
            "regret": amount(run.regret_after[played]),
            "bound": NO_VALUE if limit is None else words.at_most(limit),
            "best": words.count(int(means.argmax()) + 1),
            "means": words.series([*map(amount, means)]),
        }
        results = experiments.placeholders(self.result.runs)
        return found | (results if at.name in EXPERIMENTS else dict.fromkeys(results, "?"))

    @property
    def poster(self) -> int:
        if not self._phases and (regret := experiment_step("regret")) in self.steps:
            return self.steps.index(regret)
        return len(self.steps) - (2 if self.steps[-1] == REVEAL else 1)


SLIDES = BanditSlides

"""The steps of an ERM scene that run an experiment, with the moments and charts that they show."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from engine.batch.trials import FailureCurve
from engine.progress import Progress, stretch
from engine.topics.erm import experiments as erm_experiments
from engine.topics.erm.result import ErmResult
from gui.frames.geometry import Rect
from gui.frames.motion import eased
from gui.frames.parts import Part
from gui.show.steps import Step
from gui.views.erm import captions, charts
from gui.views.erm.histogram import Experiment, Histogram
from gui.views.erm.moment import Moment
from gui.views.erm.steps import REDRAWS, fits


class Experiments:
    """Keeps what each experiment found. A step can be shown only once it has been run."""

    def __init__(self, end: Moment) -> None:
        self._end, self._result, self._scene = end, end.result, end.scene
        self.histogram: Histogram | None = None
        self.curve: FailureCurve | None = None

    def run(self, name: str, progress: Progress) -> None:
        result, scene, sides = self._result, self._scene, partial(self._compared, progress)
        if name == "search":
            self._members = erm_experiments.scored_members(result)
        elif name == "growth":
            self._growths = [
                [erm_experiments.growth(side, of_guess, part) for side, part in sides()]
                for of_guess in [True] * bool(scene.guess) + [False] * fits(scene)
            ]
        elif name == "redraw":
            self._redrawn = [self._refitted(scene.draw + 1 + turn) for turn in range(REDRAWS)]
        elif name in ("repeats", "worst"):
            self.histogram = self.histogram or Histogram(
                [Experiment(side, erm_experiments.repeated(side, part)) for side, part in sides()]
            )
            if name == "worst":
                risks = self.histogram.experiments[-1].trials.true_risks
                self._worst = self._refitted(int(risks.argmax()))
        elif name == "failures":
            self.curve = erm_experiments.failures(result, progress)

    def _compared(self, progress: Progress) -> list[tuple[ErmResult, Progress]]:
        """The result, after its fair twin if it is biased, each with its part of the progress."""
        result = self._result
        sides = [result] if result.fair else [erm_experiments.fair_twin(result), result]
        return [(side, stretch(progress, i, len(sides))) for i, side in enumerate(sides)]

    def _refitted(self, number: int) -> Moment:
        sample, fit = erm_experiments.refit(self._result, number)
        return replace(self._end, sample=sample, guess=None, chosen=fit.chosen, fit=fit, ghosts=())

    def moment(self, known: Moment, step: Step, progress: float) -> Moment:
        """A moment with the sample and the fit that the step's experiment puts on the plane."""
        turn = int(step.anchor.phase)
        if step.name == "search":
            return self._searching(known, progress)
        if step.name == "growth":
            return self._growing(turn, progress)
        if step.name == "redraw":
            earlier = (m.chosen.hypothesis for m in [known, *self._redrawn[:turn]] if m.chosen)
            return replace(self._redrawn[turn], ghosts=(*known.ghosts, *filter(None, earlier)))
        return self._worst if step.name == "worst" else known

    def _stage(self, turn: int, progress: float) -> int:
        return round(progress * (len(self._growths[turn][-1].stages) - 1))

    def _tried(self, progress: float) -> int:
        return min(int(progress * len(self._members)) + 1, len(self._members))

    def _searching(self, known: Moment, progress: float) -> Moment:
        tried = self._members[: self._tried(progress)]
        fewest = min(member.errors for member in tried)
        ties = tuple(m.hypothesis for m in tried if m.errors == fewest and m.hypothesis)
        if progress == 1:
            return replace(known, ghosts=ties)
        return replace(known, chosen=tried[-1], fit=None, ghosts=ties)

    def _growing(self, turn: int, progress: float) -> Moment:
        grown, stage = self._growths[turn][-1], self._stage(turn, progress)
        sample, scored = grown.sample.first(int(grown.sizes[stage])), grown.stages[stage]
        moment = Moment(self._result, "growth", None, 1, (), sample)
        of_guess = turn == 0 and self._scene.guess is not None
        return replace(moment, guess=scored) if of_guess else replace(moment, chosen=scored)

    def chart(self, moment: Moment, step: Step) -> Callable[[Rect], Iterable[Part]] | None:
        progress, turn = moment.progress, int(step.anchor.phase)
        match moment.name:
            case "search":
                return partial(charts.search, self._result, self._members, self._tried(progress))
            case "growth":
                *fair, own = self._growths[turn]
                return partial(
                    charts.growth, own, next(iter(fair), None), self._stage(turn, progress)
                )
            case "repeats" if self.histogram:
                return partial(self.histogram.parts, eased(progress) ** 2, None)
            case "worst" if self.histogram and moment.chosen:
                return partial(self.histogram.parts, 1, float(moment.chosen.true_risk or 0))
            case "bound":
                return partial(charts.failures, self._result, None, 1)
            case "failures":
                return partial(charts.failures, self._result, self.curve, progress)
        return None

    def caption(self, moment: Moment) -> str | None:
        """The sentence of a step that reports on many samples."""
        if moment.name == "repeats" and self.histogram:
            *fair, own = (each.trials for each in self.histogram.experiments)
            return captions.repeats(self._result, own, next(iter(fair), None))
        if moment.name == "failures" and self.curve:
            return captions.failures(self._result, self.curve)
        return None

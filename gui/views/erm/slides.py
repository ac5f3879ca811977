"""The ERM view: a sample, the hypothesis that fits it best, and how that does in the world."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine import words
from engine.arrays import Floats
from engine.language import message, say, say_in
from engine.model import MAX_POINTS
from engine.progress import Progress
from engine.topics.erm import experiments
from engine.topics.erm.result import ErmResult
from engine.words import percent
from gui.frames.points import ShownSample
from gui.show.slide import Moment, Slide
from gui.show.slides import Slides
from gui.show.steps import Anchor, Insertion, anchor_of
from gui.views.common import phrases, placeholders
from gui.views.erm import captions, charts, costs, evidence, pair, plane, results, weights, wording
from gui.views.erm.known import REDRAWS, Known, applies, has_fit, reveals
from gui.views.erm.results import Fields


class ErmSlides(Slides[Known]):
    title = message("Empirical risk minimization")
    motions = {
        "sample": 1.6,
        "weights": 1.6,
        "search": 5,
        "growth": 5,
        "redraw": 0.9,
        "repeats": 3,
        "failures": 3,
    }
    hold, poster_step, spare_step = 2.8, "true-error", "sample"

    def work_out(self, progress: Progress) -> Known:
        self._source = source = ErmResult(self.scene)
        self.reveals = reveals(self.scene)
        # For the steps that change the plane: in each turn, the stages that it passes through.
        self._stages: dict[str, list[list[Fields]]] = {}
        known = results.of_scene(self.scene, source, progress)
        return replace(
            known,
            beside=results.of_scene(self.scene, source.other, progress) if source.other else None,
        )

    def applies(self, name: str) -> bool:
        return applies(self._source, name)

    def turns(self, name: str) -> int:
        return {"redraw": REDRAWS, "growth": len(self._growing)}.get(name, 1)

    @property
    def _growing(self) -> list[bool]:
        """For each turn in which the sample grows, whether it is about the guess."""
        if self.scene.guess is None:
            return [False]
        return [True, False] if has_fit(self.scene) else [True]

    def experiment(self, name: str, progress: Progress) -> Fields:
        source, stages = self._source, self._stages
        match name:
            case "distributions" | "uncovered":
                return {"chances": results.chances(source)}
            case "search":
                stages[name] = [[*results.search(source)]]
            case "growth":
                stages[name] = [[*results.growth(source, each, progress)] for each in self._growing]
            case "redraw":
                stages[name] = [[each] for each in results.redraws(source, self.result)]
            case "repeats":
                return {"repeats": results.repeats(source, progress)}
            case "worst":
                repeats = self.result.repeats or results.repeats(source, progress)
                stages[name] = [[results.refitted(source, int(repeats.own.true_risks.argmax()))]]
                return {"repeats": repeats}
            case "bound":
                return {"bound": results.bound(source)}
            case "failures":
                curve = experiments.failures(source, progress)
                return {"bound": results.bound(source), "curve": curve}
        return {}

    def _result_at(self, at: Moment) -> Known:
        """The result, with the sample and the fit that the moment's experiment has come to."""
        if at.name not in self._stages:
            return self.result
        stages = self._stages[at.name][at.turn]
        return replace(self.result, **stages[int(at.progress * (len(stages) - 1))])

    def known(self, at: Moment) -> Known:
        beside = self.result.beside if at.name in pair.STEPS else None
        own = self.revealed(self._result_at(at), at)
        return replace(own, beside=beside and self.revealed(beside, at))

    @staticmethod
    def slide(known: Known, at: Moment) -> Slide:
        if at.name == "distributions":
            return replace(pair.distributions(known, at), facts=[known.origin])
        if known.beside:
            return replace(pair.slide(known, at), facts=_facts(known, at))
        return Slide(
            captions.caption(known, at),
            plane.layers(known, at, at.plane),
            plane.keys(known, at),
            evidence.blocks(known, at),
            _facts(known, at),
            samples=[ShownSample(known.scene, known.points)],
            readout=partial(plane.readout, known),
            click=partial(charts.open_sample, known) if at.name == "repeats" else None,
        )

    def placeholders(self, at: Moment) -> dict[str, str]:
        return _placeholders(self._result_at(at))

    def text_step(self) -> int | None:
        paired = [index for index, step in enumerate(self.steps) if step.name in pair.STEPS]
        return paired[-1] if self.result.beside and paired else None

    @property
    def places(self) -> Floats:
        return self._source.places

    def insertion(self, anchor: Anchor, count: int) -> Insertion:
        """Moves the playhead on to the sample if it is before it, so that a new point shows."""
        view = self.scene.traits
        end = anchor if anchor >= anchor_of(view, "sample") else anchor_of(view, "sample-error")
        return Insertion(MAX_POINTS, anchor, end, end)


def _facts(known: Known, at: Moment) -> Iterator[str]:
    """The facts in the heading. What differs between two planes stands above each instead."""
    scene = known.scene
    difference = scene.beside.kind if scene.beside and known.beside else None
    if known.sample and difference != "size":
        yield pair.on_second_side(known.origin, at.layout) if difference == "fair" else known.origin
    if (has_fit(scene) or scene.guess) and difference != "class":
        yield scene.hypotheses.counted(known.class_size)
    yield known.noise
    if weights.are_shown(known, at) and difference != "unweighted":
        yield wording.weights(scene)
    if not scene.costs.are_plain:
        yield costs.fact(known)
    # Weights and costs take the room of this fact, and a tree has no class to be realizable.
    is_plain_erm = known.class_size and not known.points.weights
    if known.truth and known.subject and difference != "class" and is_plain_erm:
        yield phrases.realizability(known.truth.least_risk)


def _of_plane(known: Known) -> dict[str, str]:
    """The placeholders that each of two planes has."""
    found = {"m": words.signed(known.points.size)}
    if known.class_size:
        found["hypotheses"] = words.count(known.class_size)
    if known.subject:
        found["forecast"] = wording.forecast(known.scene, known.subject)
        for name, risk in ("sample_error", known.sample_error), ("true_error", known.true_error):
            found[name] = say("unknown") if risk is None else wording.risk(known.scene, risk)
        alarms, misses = known.errors_by_label or (0, 0)
        found |= {"misses": words.count(misses), "false_alarms": words.count(alarms)}
    if known.ties and known.true_errors:
        found["ties"] = words.count(known.ties)
        found["tied_errors"] = wording.tied_range(known.scene, known.true_errors.tied)
    return found


def _placeholders(known: Known) -> dict[str, str]:
    scene, found = known.scene, _of_plane(known)
    if known.beside:
        found |= {f"other_{name}": value for name, value in _of_plane(known.beside).items()}
    if known.truth:
        found |= {
            "truth": wording.true_rule(scene),
            "best_error": wording.risk(scene, known.truth.least_risk),
            "epsilon": placeholders.epsilon(scene),
            "confidence": placeholders.confidence(scene),
        }
    if known.truth and known.class_size:
        found["needed"] = words.signed(known.truth.needed_size)
    if known.true_errors and known.true_errors.plain is not None:
        found["plain_error"] = wording.risk(scene, known.true_errors.plain)
    if scene.erm.weights != "none":
        found["effective_size"] = weights.size_figure(known).value
    if known.is_drawn:
        found["uncovered"] = percent(known.bias.uncovered if known.bias else 0)
    if known.repeats:
        found["trials"] = words.signed(len(known.repeats.own.failed))
        found["failures"] = words.signed(known.repeats.own.failures)
    if known.curve:
        size = known.curve.sufficed(scene.delta)
        found["sufficed"] = say_in("sample size", "none") if size is None else words.signed(size)
    return found


SLIDES = ErmSlides

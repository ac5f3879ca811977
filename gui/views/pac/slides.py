"""A `pac` scene as a show: the steps of its arguments, one after another."""

from collections.abc import Iterator
from typing import Any

from engine import words
from engine.arrays import Floats
from engine.language import message, say
from engine.progress import Progress
from engine.space import as_typed
from engine.topics.pac.result import PacResult
from gui.frames.column import Block
from gui.frames.points import ShownSample
from gui.show.show import UNKNOWN
from gui.show.slide import Moment as At
from gui.show.slide import Slide
from gui.show.slides import Slides
from gui.views.common import phrases, placeholders
from gui.views.common.placeholders import NO_VALUE
from gui.views.pac import evidence, plane
from gui.views.pac.argument import Moment
from gui.views.pac.argument import Slide as PacSlide
from gui.views.pac.band import Band
from gui.views.pac.chain import Chain
from gui.views.pac.elimination import Elimination
from gui.views.pac.free_lunch import NoFreeLunch
from gui.views.pac.one_hypothesis import OneHypothesis
from gui.views.pac.strips import Strips

_ARGUMENTS = OneHypothesis, Elimination, Chain, Band, Strips, NoFreeLunch
_MOTION = {"hiding": 4, "dying": 2.4, "band": 2.4, "winner": 2.4, "hits": 3.5, "strips": 2}


class PacSlides(Slides[Any]):
    title = message("Why PAC holds")
    motions, usual_motion, hold = _MOTION, 1.2, 3.2
    reveals = {name: keys for kind in _ARGUMENTS for name, keys in kind.placeholders.items()}

    def known(self, at: At) -> Any:
        return self

    @staticmethod
    def slide(known: Any, at: At) -> Slide:
        return known._slide(at)

    def work_out(self, progress: Progress) -> Any:
        result = PacResult(self.scene)
        _ = result.sample, result.realizable
        arguments = (kind(result) for kind in _ARGUMENTS)
        self._arguments = {name: each for each in arguments for name in each.placeholders}
        self._blocked = {n for n in ("guess", *self.scene.chosen_steps) if result.obstacle(n)}
        return result

    def turns(self, name: str) -> int:
        return 1 if name in self._blocked else self._arguments[name].turns(name)

    def still_to_come(self, at: At) -> set[str]:
        """A step that plays several times reveals its results with the last."""
        is_unfinished = at.turn + 1 < self.turns(at.name)
        return super().still_to_come(at).union(self.reveals[at.name] if is_unfinished else ())

    def experiment(self, name: str, progress: Progress) -> dict[str, Any]:
        if name not in self._blocked:
            self._arguments[name].prepare(name, progress)
        return {}

    def _slide(self, at: At) -> Slide:
        result, moment = self.result, Moment(at.name, at.turn, at.progress)
        argument, sample = self._arguments[at.name], result.sample
        if at.name in self._blocked:
            own = PacSlide(
                say("This argument does not apply to the scene as it is."),
                [evidence.warning(result.obstacle(at.name))],
                lambda on: plane.drawing(result, on, result.sample),
            )
        else:
            own, sample = argument.slide(moment), argument.sample(moment)
        picture: Any = Block("chart", 0, 0, own.chart) if own.chart else ()
        picture, keys = own.drawing(at.plane) if own.drawing else (picture, [])
        return Slide(
            own.caption,
            picture,
            keys,
            own.blocks,
            self._facts(),
            subject=f"{type(argument).__name__} {bool(own.chart)}",
            samples=[ShownSample(self.scene, sample)],
        )

    def _facts(self) -> Iterator[str]:
        result = self.result
        yield phrases.sample(result, result.sample.size)
        yield self.scene.hypotheses.counted(result.erm.size)
        yield f"ε = {words.decimal(self.scene.epsilon)}"
        yield f"δ = {words.decimal(self.scene.delta)}"
        if result.known_world.noise:
            yield phrases.noise(result)
        elif not result.realizable:
            yield phrases.realizability(result.erm.least_risk)

    def placeholders(self, at: At) -> dict[str, str]:
        scene, result = self.scene, self.result
        found = {
            "m": words.signed(result.sample.size),
            "hypotheses": words.count(result.erm.size),
            "epsilon": placeholders.epsilon(scene),
            "delta": words.exact_percent(as_typed(scene.delta)),
            "confidence": placeholders.confidence(scene),
            "trials": words.signed(scene.trials),
        }
        if self.abridged:
            left_out = (self._arguments[name].placeholders[name] for name in scene.chosen_steps)
            found |= {key: UNKNOWN for keys in left_out for key in keys}
        for name in self._prepared:
            keys = self._arguments[name].placeholders[name]
            if name in self._blocked:
                found |= dict.fromkeys(keys, NO_VALUE)
            else:
                found |= zip(keys, self._arguments[name].values(name), strict=True)
        return found

    @property
    def poster(self) -> int:
        quick = [index for index, step in enumerate(self.steps) if not step.slow]
        return quick[-1] if quick else len(self.steps) - 1

    @property
    def places(self) -> Floats:
        return self.result.places


SLIDES = PacSlides

"""The `pac` view: the steps of its arguments, one after another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine import words
from engine.arrays import Floats
from engine.language import message
from engine.progress import Progress
from engine.space import as_typed
from engine.topics.pac.result import PacResult
from gui.frames.column import Block
from gui.show.show import UNKNOWN
from gui.show.slide import Moment, Slide
from gui.show.slides import Slides
from gui.views.common import phrases, placeholders
from gui.views.common.placeholders import NO_VALUE
from gui.views.pac.argument import Finding, Obstacle, Source
from gui.views.pac.band import Gaps
from gui.views.pac.chain import Chain
from gui.views.pac.elimination import Elimination
from gui.views.pac.free_lunch import Average, UnseenCells
from gui.views.pac.one_hypothesis import OneHypothesis
from gui.views.pac.strips import FinerGrids, FourStrips

_KINDS: tuple[type[Finding], ...] = (
    *(OneHypothesis, Elimination, Chain, Gaps),
    *(FourStrips, FinerGrids, UnseenCells, Average),
)
_KIND_OF_STEP = {name: kind for kind in _KINDS for name in kind.placeholders}


@dataclass(frozen=True)
class Known:
    facts: Sequence[str]
    # That of the step on stage, and of no other.
    finding: Finding | Obstacle | None = None


class PacSlides(Slides[Known]):
    title = message("Why PAC holds")
    motions = {"hiding": 4, "dying": 2.4, "band": 2.4, "winner": 2.4, "hits": 3.5, "strips": 2}
    usual_motion, hold = 1.2, 3.2
    reveals = {name: kind.placeholders[name] for name, kind in _KIND_OF_STEP.items()}

    def work_out(self, progress: Progress) -> Known:
        self._source = source = Source(self.scene)
        self._findings: dict[str, Sequence[Finding | Obstacle]] = {}
        self._obstacles = {n: source.obstacle(n) for n in ("guess", *self.scene.chosen_steps)}
        return Known([*_facts(source)])

    def turns(self, name: str) -> int:
        return 1 if self._obstacles[name] else _KIND_OF_STEP[name].turns(self._source, name)

    def experiment(self, name: str, progress: Progress) -> dict[str, object]:
        source = self._source
        if reason := self._obstacles[name]:
            self._findings[name] = [Obstacle(source.setting, reason, source.sample)]
        else:
            self._findings[name] = _KIND_OF_STEP[name].work_out(source, name, progress)
        return {}

    def known(self, at: Moment) -> Known:
        return replace(self.result, finding=self._findings[at.name][at.turn])

    @staticmethod
    def slide(known: Known, at: Moment) -> Slide:
        assert known.finding
        slide = known.finding.slide(at)
        kind = "chart" if isinstance(slide.picture, Block) else "plane"
        return replace(slide, facts=known.facts, subject=f"{type(known.finding).__name__} {kind}")

    def placeholders(self, at: Moment) -> dict[str, str]:
        scene, setting = self.scene, self._source.setting
        found = {
            "m": words.signed(setting.sample_size),
            "hypotheses": words.count(setting.class_size),
            "epsilon": placeholders.epsilon(scene),
            "delta": words.exact_percent(as_typed(scene.delta)),
            "confidence": placeholders.confidence(scene),
            "trials": words.signed(scene.trials),
        }
        if self.abridged:
            found |= {key: UNKNOWN for name in scene.chosen_steps for key in self.reveals[name]}
        for name, (*_, last) in self._findings.items():
            if isinstance(last, Obstacle):
                found |= dict.fromkeys(self.reveals[name], NO_VALUE)
            else:
                found |= zip(self.reveals[name], last.values(name), strict=True)
        return found

    def still_to_come(self, at: Moment) -> set[str]:
        """A step that plays several times reveals its results with the last."""
        is_unfinished = at.turn + 1 < self.turns(at.name)
        return super().still_to_come(at).union(self.reveals[at.name] if is_unfinished else ())

    @property
    def poster(self) -> int:
        quick = [index for index, step in enumerate(self.steps) if not step.slow]
        return quick[-1] if quick else len(self.steps) - 1

    @property
    def places(self) -> Floats:
        return self._source.places


def _facts(result: PacResult) -> Iterator[str]:
    scene = result.scene
    yield phrases.sample(result, result.sample.size)
    yield scene.hypotheses.counted(result.erm.size)
    yield f"ε = {words.decimal(scene.epsilon)}"
    yield f"δ = {words.decimal(scene.delta)}"
    if result.known_world.noise:
        yield phrases.noise(result)
    elif not result.realizable:
        yield phrases.realizability(result.erm.least_risk)


SLIDES = PacSlides

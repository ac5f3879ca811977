"""A `pac` scene as a show: the steps of its arguments, one after another."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from engine import words
from engine.arrays import Floats
from engine.language import say
from engine.lesson.options.pac import VIEW
from engine.lesson.schema import Scene
from engine.progress import Progress, split_progress
from engine.results.pac import PacResult
from engine.space import as_typed
from gui.frames.column import stack
from gui.frames.frame import Frame, Layer, heading
from gui.frames.geometry import Plane
from gui.frames.layout import WIDESCREEN, Layout
from gui.frames.motion import early, eased
from gui.frames.parts import Caption, Legend, Placed
from gui.frames.show import UNKNOWN, Evidence, Show
from gui.views.common import phrases, placeholders
from gui.views.common.placeholders import NO_VALUE
from gui.views.common.steps import kept_steps, named_steps
from gui.views.pac import evidence, plane
from gui.views.pac.argument import Moment, Slide
from gui.views.pac.band import Band
from gui.views.pac.chain import Chain
from gui.views.pac.elimination import Elimination
from gui.views.pac.free_lunch import NoFreeLunch
from gui.views.pac.one_hypothesis import OneHypothesis
from gui.views.pac.strips import Strips

_ARGUMENTS = OneHypothesis, Elimination, Chain, Band, Strips, NoFreeLunch
_MOTION = {"hiding": 4, "dying": 2.4, "band": 2.4, "winner": 2.4, "hits": 3.5, "strips": 2}


class PacShow(Show):
    def __init__(self, scene: Scene, progress: Progress, brief: bool) -> None:
        self.scene, self.result = scene, PacResult(scene)
        self.plane = Plane(WIDESCREEN.plane, scene.space)
        _ = self.result.sample, self.result.realizable
        arguments = (kind(self.result) for kind in _ARGUMENTS)
        self._arguments = {name: each for each in arguments for name in each.placeholders}
        names = kept_steps(VIEW, scene.chosen_steps, brief)
        self.abridged = len(names) < len(scene.chosen_steps)
        # A brief show may have no step left.
        names = names or ["guess"]
        self._blocked = {name for name in names if self.result.obstacle(name)}
        turns = {name: self._arguments[name].turns(name) for name in {*names} - self._blocked}
        self.steps = named_steps(VIEW, names, _MOTION, 1.2, 3.2, turns)
        self._prepared: set[str] = set()

    def prepare(self, indices: Collection[int], progress: Progress) -> None:
        # A step begins with the picture of the one before it.
        needed = sorted({max(index - back, 0) for index in indices for back in (0, 1)})
        names = list(dict.fromkeys(self.steps[index].name for index in needed))
        # The steps of the chain share one experiment, which the first of them runs.
        costs, begun = [], set()
        for name in names:
            is_slow = name in VIEW.slow_steps
            costs.append(float(is_slow and self._arguments[name] not in begun))
            begun |= {self._arguments[name]} if is_slow else set()
        for name, part in zip(names, split_progress(progress, costs), strict=True):
            if name not in self._blocked:
                self._arguments[name].prepare(name, part)
            self._prepared.add(name)

    def _moment(self, index: int, progress: float = 1) -> Moment:
        step = self.steps[index]
        return Moment(step.name, int(step.anchor.phase), progress)

    def _slide(self, index: int, progress: float = 1) -> Slide:
        result, moment = self.result, self._moment(index, progress)
        if moment.name not in self._blocked:
            return self._arguments[moment.name].slide(moment)
        return Slide(
            say("This argument does not apply to the scene as it is."),
            [evidence.warning(result.obstacle(moment.name))],
            lambda on: plane.drawing(result, on, result.sample),
        )

    def frame(
        self,
        index: int,
        progress: float = 1,
        hidden: Collection[str] = (),
        layout: Layout = WIDESCREEN,
    ) -> Frame:
        slide = self._slide(index, progress)
        arrived = early(progress, self.steps[index].motion) if index else 1
        picture, earlier = self._picture(slide, hidden, layout), None
        if arrived < 1:
            earlier = self._slide(index - 1)
            before, now = (self._arguments[self.steps[at].name] for at in (index - 1, index))
            if before is not now or bool(earlier.chart) != bool(slide.chart):
                leaving = self._picture(earlier, hidden, layout)
                picture = [
                    *(Layer(part, o * (1 - eased(arrived, 0, 0.4))) for part, o in leaving),
                    *(Layer(part, o * eased(arrived, 0.4)) for part, o in picture),
                ]
        blocks = earlier.blocks if earlier else ()
        return Frame.on(
            layout,
            *heading(layout, self.scene.title or say("Why PAC holds"), *self._facts()),
            *picture,
            *stack(layout, self.scene, hidden, slide.blocks, blocks, arrived),
            Caption(layout.caption, slide.caption),
        )

    def _picture(self, slide: Slide, hidden: Collection[str], layout: Layout) -> list[Layer]:
        if slide.drawing:
            layers, keys = slide.drawing(Plane(layout.plane, self.scene.space))
            legend = [Legend(layout.legend, tuple(keys), role="plane")] * bool(keys)
            return list(Frame.of(*layers, *legend).layers)
        room = layout.plane_room.inset(0, 0, 12, 0)
        parts = slide.chart(room) if slide.chart and "chart" not in hidden else ()
        return [Layer(replace(part, role="plane")) for part in parts if isinstance(part, Placed)]

    def _facts(self) -> Iterator[str]:
        result = self.result
        yield phrases.sample(result, result.sample.size)
        yield self.scene.hypotheses.counted(result.erm.size)
        yield f"ε = {words.decimal(self.scene.epsilon)}"
        yield f"δ = {words.decimal(self.scene.delta)}"
        if result.known_world.noise:
            yield phrases.noise(result)
        elif not result.realizable:
            yield phrases.realizability(result)

    def results(self, index: int) -> dict[str, str]:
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

    def results_so_far(self, index: int) -> dict[str, str]:
        later = {step.name for step in self.steps[index + 1 :]}
        pending = {key for name in later for key in self._arguments[name].placeholders[name]}
        return placeholders.withheld(self.results(index), pending)

    @property
    def poster(self) -> int:
        quick = [index for index, step in enumerate(self.steps) if not step.slow]
        return quick[-1] if quick else len(self.steps) - 1

    @property
    def places(self) -> Floats:
        return self.result.places

    def evidence(self, index: int) -> list[Evidence]:
        moment = self._moment(index)
        if moment.name in self._blocked:
            return [Evidence(self.scene, self.result.sample)]
        return [Evidence(self.scene, self._arguments[moment.name].sample(moment))]


SHOW = PacShow

"""An ERM scene as a show."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from engine.arrays import Floats
from engine.language import say
from engine.lesson.schema import Scene
from engine.model import MAX_POINTS
from engine.progress import Progress, split_progress
from engine.results import erm_experiments
from engine.results.erm import ErmResult
from gui.frames.column import stack
from gui.frames.frame import Frame, Layer, heading
from gui.frames.geometry import Plane
from gui.frames.layout import WIDESCREEN, Layout
from gui.frames.motion import early
from gui.frames.parts import Caption, Chart, Legend
from gui.frames.show import Anchor, Evidence, Insertion, Show, SuggestedEdit
from gui.views.common import phrases
from gui.views.common.placeholders import still_to_come, withheld
from gui.views.common.steps import anchor_of, kept_steps
from gui.views.erm import captions, pair, plane
from gui.views.erm.blocks import blocks_of
from gui.views.erm.experiments import Experiments
from gui.views.erm.moment import Moment
from gui.views.erm.results import KNOWN_FROM, results
from gui.views.erm.steps import fits, possible, steps_of

# Roughly what each experiment takes, for an even pace of the progress bar.
_COSTS = {"growth": 0.2, "repeats": 2, "worst": 0.1, "failures": 8}


class ErmShow(Show):
    def __init__(self, scene: Scene, progress: Progress, brief: bool) -> None:
        self.scene, self.result = scene, ErmResult(scene)
        self.plane = Plane(WIDESCREEN.plane, scene.space)
        self._fits, other = fits(scene), self.result.other
        wanted = [name for name in scene.chosen_steps if possible(self.result, name)]
        names = kept_steps(scene.traits, wanted, brief)
        self.abridged = names != wanted
        self.steps = steps_of(scene, names or ["true-error" if self.abridged else "sample"])
        # Frames must not compute, so everything that they ask for is settled here.
        self._settled = {
            result: self._settle(result, progress) for result in (self.result, other) if result
        }
        self._pair = None
        if other and scene.beside:
            self._pair = (
                (other, self.result) if scene.beside.kind == "fair" else (self.result, other)
            )
        self._experiments = Experiments(self._settled[self.result])
        self._prepared: set[str] = set()

    def prepare(self, indices: Collection[int], progress: Progress) -> None:
        names = list(dict.fromkeys(self.steps[index].name for index in sorted(indices)))
        costs = [_COSTS.get(name, 0) for name in names]
        for name, part in zip(names, split_progress(progress, costs), strict=True):
            self._experiments.run(name, part)
            self._prepared.add(name)

    def _settle(self, result: ErmResult, progress: Progress) -> Moment:
        """The moment at the end of the scene, when all is known."""
        moment = Moment(
            result, "failures", None, 1, (), result.sample, result.guessed(result.sample)
        )
        if result.world:
            _ = result.needed_size
        if not self._fits:
            return moment
        ghosts = erm_experiments.ghosts(result, progress)
        return replace(moment, chosen=result.fit.chosen, fit=result.fit, ghosts=ghosts)

    def moment(
        self,
        index: int,
        progress: float = 1,
        hidden: Collection[str] = (),
        result: ErmResult | None = None,
    ) -> Moment:
        step, known = self.steps[index], self._settled[result or self.result]
        known = self._experiments.moment(known, step, progress)
        return self._known_at(index, known, progress, hidden)

    def _known_at(
        self, index: int, known: Moment, progress: float, hidden: Collection[str]
    ) -> Moment:
        """A moment without all that comes after a step."""
        name, previous = self.steps[index].name, self.steps[index - 1].name if index else None
        moment = replace(known, name=name, previous=previous, progress=progress, hidden=hidden)
        if not moment.knows("guess"):
            moment = replace(moment, guess=None)
        return (
            moment if moment.knows("search") else replace(moment, chosen=None, fit=None, ghosts=())
        )

    def frame(
        self,
        index: int,
        progress: float = 1,
        hidden: Collection[str] = (),
        layout: Layout = WIDESCREEN,
    ) -> Frame:
        scene, moment = self.scene, self.moment(index, progress, hidden)
        paired = self._pair is not None and moment.name in pair.STEPS
        differs = scene.beside.kind if paired and scene.beside else None
        head = heading(
            layout,
            scene.title or say("Empirical risk minimization"),
            *self._facts(moment, differs, layout),
        )
        if self._pair and paired:
            left, right = (self.moment(index, progress, hidden, side) for side in self._pair)
            return Frame.on(layout, *head, *pair.parts(layout, (left, right), moment))
        return Frame.on(
            layout,
            *head,
            *plane.layers(moment, Plane(layout.plane, scene.space)),
            Legend(layout.legend, plane.keys(moment), role="plane"),
            *self._evidence(index, moment, layout),
            Caption(
                layout.caption,
                self._experiments.caption(moment) or captions.PLAIN[moment.name](moment),
            ),
        )

    def _facts(self, moment: Moment, differs: str | None, layout: Layout) -> Iterator[str]:
        """The facts in the heading. What differs between two planes stands above each instead."""
        result = self.result
        if moment.knows("sample") and differs != "size":
            sample = phrases.sample(result, moment.sample.size)
            yield captions.on_side(pair.sides(layout)[1], sample) if differs == "fair" else sample
        if self._has_subject and differs != "class":
            yield self.scene.hypotheses.counted(result.erm.size)
        yield phrases.noise(result)
        if result.world and moment.knows("truth") and moment.subject and differs != "class":
            yield phrases.realizability(result)

    @property
    def _has_subject(self) -> bool:
        return self._fits or self.scene.guess is not None

    def _evidence(self, index: int, moment: Moment, layout: Layout) -> Iterator[Layer]:
        progress, earlier = early(moment.progress, self.steps[index].motion), []
        has_text = bool(self.scene.text.strip())
        if progress < 1 and index:
            # A chart leaves at once, since an export of this step alone has not worked it out.
            before = self._known_at(index - 1, self._settled[self.result], 1, moment.hidden)
            earlier = blocks_of(before, layout, lambda area: (), has_text)
        chart = self._experiments.chart(moment, self.steps[index]) or (lambda area: ())
        blocks = blocks_of(moment, layout, chart, has_text)
        return stack(layout, self.scene, moment.hidden, blocks, earlier, progress if index else 1)

    def clicked(
        self, index: int, x: float, y: float, layout: Layout = WIDESCREEN
    ) -> SuggestedEdit | None:
        histogram = self._experiments.histogram
        if histogram is None or self.steps[index].name != "repeats":
            return None
        shown = self.frame(index, layout=layout).parts(Chart)
        chart = next((each for each in shown if each.plot.grown(8).holds(x, y)), None)
        if not (found := chart and histogram.sample_at(chart, x)):
            return None
        result, number = found
        sample, notice = self.scene.sample, ""
        if result is not self.result:
            sample = sample.revised(bias=0)
            notice = "That is a fair sample, so the bias is now 0. Undo brings it back."
        return SuggestedEdit(
            "open a sample", lambda s: s.revised(sample=sample, draw=number, ghosts=0), notice
        )

    def results(self, index: int) -> dict[str, str]:
        own_fit = self.steps[index].name in self._prepared & {"growth", "redraw", "worst"}
        known = self.moment(index) if own_fit else self._settled[self.result]
        others = [m for result, m in self._settled.items() if result is not self.result]
        histogram = self._experiments.histogram
        trials = histogram.experiments[-1].trials if histogram else None
        return results(known, next(iter(others), None), trials, self._experiments.curve)

    def results_so_far(self, index: int) -> dict[str, str]:
        pending = still_to_come(self, index, KNOWN_FROM)
        if "sample_error" in pending and self.moment(index).knows_sample_error:
            pending.remove("sample_error")
        return withheld(self.results(index), pending | {f"other_{name}" for name in pending})

    def text_step(self) -> int | None:
        paired = [index for index, step in enumerate(self.steps) if step.name in pair.STEPS]
        return paired[-1] if self._pair and paired else None

    def readout(self, index: int, x: float, y: float) -> tuple[str, ...]:
        moment, lines = self.moment(index), super().readout(index, x, y)
        if moment.subject is None or self._pair:
            return lines
        said = moment.subject.says_one[self.scene.space.grid.cell_of(x, y)]
        return *lines, say("it says {label}", label=self.scene.names.of(int(said)))

    @property
    def poster(self) -> int:
        return self.locate(anchor_of(self.scene.traits, "true-error"))

    @property
    def places(self) -> Floats:
        return self.result.places

    def evidence(self, index: int) -> list[Evidence]:
        paired = self._pair if self.steps[index].name in pair.STEPS else None
        moments = [self.moment(index, result=side) for side in paired or [self.result]]
        return [
            Evidence(m.scene, m.sample.first(m.sample.size * m.knows("sample"))) for m in moments
        ]

    def insertion(self, anchor: Anchor, count: int) -> Insertion:
        """Moves the playhead on to the sample if it is before it, so that a new point shows."""
        view = self.scene.traits
        end = anchor if anchor >= anchor_of(view, "sample") else anchor_of(view, "sample-error")
        return Insertion(MAX_POINTS, anchor, end, end)


SHOW = ErmShow

"""The display that suits any learner: where it predicts 1, and its mistakes. Others build on it."""

from collections.abc import Iterator
from functools import lru_cache, partial

from engine import words
from engine.language import message, say, say_n
from engine.lesson.schema import Scene
from engine.online.state import predictions_of
from engine.online.trace import Trace
from engine.progress import Progress
from engine.words import sentences
from gui.frames.column import Block
from gui.frames.frame import Layer
from gui.frames.geometry import Plane, Rect
from gui.frames.layout import Layout
from gui.frames.motion import eased
from gui.frames.parts import Figure, Figures, Formula, Ink, Key, Part, Text
from gui.frames.plane_parts import Axes, Lines, Shading
from gui.frames.titles import TITLE
from gui.show.rounds import SKIM
from gui.show.slides import SlowPicture
from gui.show.steps import Step
from gui.views.common.blocks import rule_in_words
from gui.views.common.placeholders import NO_VALUE
from gui.views.online import curves
from gui.views.online.drawings import Drawing, PredictionDrawing
from gui.views.online.moment import Moment
from gui.views.online.phrases import so_far
from gui.views.online.steps import Pacing, Phase


class Display:
    # Translators: the five phases of a round share one line, so keep each to a short word.
    phase_names: tuple[str, ...] = (
        message("Point"),
        message("Rule"),
        message("Predict"),
        message("Label"),
        message("Update"),
    )

    def __init__(self, scene: Scene, trace: Trace) -> None:
        self.scene, self.trace, self.learner = scene, trace, trace.learner
        # A few drawings are kept, never one for each round.
        self._drawn = lru_cache(maxsize=4)(self._draw)

    def prepare(self, progress: Progress) -> None:
        """Works out what its frames need beyond the run."""

    def pacing(self) -> Pacing:
        return Pacing(lambda t: not self.trace.rounds[t].mistake)

    def name(self) -> str:
        """The method, for the heading."""
        return self.learner.title()

    def facts(self) -> list[str]:
        """The learner's settings that stand in the heading."""
        return []

    def results(self, moment: Moment) -> dict[str, str]:
        """Its own placeholders."""
        return {}

    # The plane

    def plane_area(self, layout: Layout) -> Rect:
        return layout.plane

    def _draw(self, t: int) -> Drawing:
        says_one = predictions_of(self.trace.state_after(t), self.trace.hypotheses.shape)
        return PredictionDrawing(self.scene, says_one)

    def drawing(self, t: int, step: Step | None = None) -> Drawing:
        """The learner after t rounds. `step` is the skimming step that is under way, if any."""
        return self._drawn(t)

    def slow_pictures(self, step: Step) -> Iterator[SlowPicture]:
        return iter(())

    def drawings(self, moment: Moment) -> tuple[Drawing, Drawing]:
        """The learner at the start of the round, and now."""
        if moment.step.name == SKIM:
            return (now := self.drawing(moment.t, moment.step)), now
        return self.drawing(moment.t), self.drawing(moment.settled)

    def background(self, moment: Moment, plane: Plane) -> Iterator[Part | Layer]:
        """All that lies under the points."""
        before, now = self.drawings(moment)
        change = eased(moment.arrival(Phase.ELIMINATE), 0.25) if before is not now else 1
        if change < 1:
            yield Shading(plane, before.levels)
        yield Layer(Shading(plane, now.levels), change)
        yield Axes(plane)
        cell = moment.question.point.cell if moment.has_reached(Phase.VOTE) else None
        if before is not now:
            yield Layer(Lines(plane, before.lines_voting_on(cell)), 1 - change)
            if lost := before.lines_lost(now):
                yield Layer(Lines(plane, lost), change)
        voting = None if moment.has_reached(Phase.ELIMINATE) else cell
        yield Layer(Lines(plane, now.lines_voting_on(voting)), change)

    def foreground(self, moment: Moment, plane: Plane) -> Iterator[Part | Layer]:
        """What lies over the earlier points, and under the point of this round."""
        return iter(())

    def poll(self, moment: Moment, plane: Plane) -> Iterator[Part]:
        """The points of a moment that `is_poll`."""
        return iter(())

    def study(self, moment: Moment) -> Iterator[Part | Layer]:
        """What takes the plane's place in one of the `studies` of its pacing."""
        return iter(())

    def keys(self, moment: Moment) -> list[tuple[Key, str]]:
        return list(self.drawings(moment)[1].keys)

    # The column of evidence

    def blocks(self, moment: Moment) -> list[Block]:
        first = [Block("chart", 180, 400, partial(self.chart, moment))]
        if not self._has_chart(moment):
            introduction = Block("vote-bar", 130, 170, self._introduction, "introduction")
            first = [introduction] * ("chart" not in moment.hidden)
        return [*first, *self._last_blocks(moment)]

    def _has_chart(self, moment: Moment) -> bool:
        """A mistake tree takes the chart's place from the start."""
        return self.scene.traits.walks_tree or self._is_worth_charting(moment.settled)

    def _is_worth_charting(self, t: int) -> bool:
        return curves.are_worth_charting(int(self.trace.mistakes_after[t]), t)

    def _introduction(self, area: Rect) -> Iterator[Part]:
        """What stands in the chart's place until there is something to chart."""
        return self._rule_in_words(area.row(0, TITLE + 56))

    def _rule_in_words(self, area: Rect) -> Iterator[Part]:
        return rule_in_words(area, self.learner.describe())

    def _last_blocks(self, moment: Moment, figures: bool = True, height: int = 46) -> list[Block]:
        numbers = Block("figures", 66, 70, lambda area: [Figures(area, self.figures(moment))])
        formula = Block("bound", height, height, partial(self._formula, moment))
        has_formula = bool(self.learner.guarantee or self.learner.rule_tex())
        return [numbers] * figures + [formula] * has_formula + self._withdrawal()

    def _withdrawal(self) -> list[Block]:
        guarantee = self.learner.guarantee
        if not (guarantee and guarantee.in_expectation and self.trace.labels_see_predictions):
            return []
        reason = say("No bound: the adversary sees the prediction before it picks the label.")
        text = partial(Text, text=reason, ink=Ink.ERROR, wraps=True)
        return [Block("bound", 42, 42, lambda area: [text(area)], "reason", is_note=True)]

    def chart(self, moment: Moment, area: Rect) -> Iterator[Part]:
        return curves.mistakes(moment, area, with_best=False)

    def figures(self, moment: Moment) -> tuple[Figure, ...]:
        yardstick = self._yardstick(moment)
        return (self._mistakes(moment), yardstick) if yardstick else (self._mistakes(moment),)

    def _mistakes(self, moment: Moment) -> Figure:
        value = words.count(mistakes := moment.mistakes)
        if goal := self.scene.goal:
            if mistakes <= goal:
                value = say("{count} of {total}", count=mistakes, total=goal)
            return Figure(value, say("mistakes forced"), Ink.ERROR)
        return Figure(value, say_n("mistake so far", "mistakes so far", mistakes), Ink.ERROR)

    def _yardstick(self, moment: Moment) -> Figure | None:
        """What the mistakes are measured against."""
        unpromised = self.learner.guarantee is None or self.trace.strategy == "free"
        if unpromised or "bound" in self.scene.hide:
            meaning = say_n("round so far, T", "rounds so far, T", moment.labelled)
            return Figure(words.count(moment.labelled), meaning)
        if "bound" in moment.hidden:  # until a question has its answer
            return None
        if moment.bound is None:
            return Figure(NO_VALUE, say("bound withdrawn"), Ink.MUTED)
        return Figure(words.at_most(moment.bound), self._bound_meaning())

    def _bound_meaning(self) -> str:
        return say("bound so far")

    def _formula(self, moment: Moment, area: Rect) -> Iterator[Part]:
        rule = self.learner.rule_tex()
        if rule and (moment.phase in (Phase.VOTE, Phase.PREDICT) or not self.learner.guarantee):
            yield Formula(area, rule)
            return
        tex, size = self._bound_formula(moment)
        withdrawn = moment.bound is None
        yield Formula(area, tex, size, Ink.MUTED if withdrawn else Ink.TEXT, struck=withdrawn)

    def _bound_formula(self, moment: Moment) -> tuple[str, int]:
        """The guarantee with its value, and its size on stage."""
        assert self.learner.guarantee
        tex, bound = (
            self.learner.guarantee.tex,
            self.learner.mistake_bound(self.trace, moment.labelled),
        )
        # Typesetting a new number for each frame of a skim would stall it.
        if bound is None or (moment.step.name == SKIM and moment.progress < 1):
            return tex, 23
        return rf"{tex} \le {words.tex_number(words.at_most(bound))}", 23

    # The captions

    def own_caption(self, moment: Moment) -> str | None:
        """A caption in place of the usual one."""
        return None

    def opening(self, moment: Moment) -> str:
        return sentences(self.learner.describe(), say("It has seen nothing yet."))

    def vote(self, moment: Moment) -> str:
        return self.learner.describe()

    def prediction(self, moment: Moment) -> str:
        return self.learner.explain(moment.question, self.scene.names, self.scene.space)

    def update(self, moment: Moment) -> str:
        seen = say("{learner} has seen the label.", learner=self.learner.title())
        return sentences(seen, moment.tally)

    def skimmed(self, moment: Moment) -> str:
        """What follows "Rounds 3 to 9: "."""
        return so_far(moment.mistakes)

    def closing(self, moment: Moment) -> str | None:
        """The caption of the last step, in place of the one about the truth or the adversary."""
        return None

    def realized(self, moment: Moment) -> str:
        """The caption for a hidden truth that is in the class, and gave every label."""
        return say("The hidden h* gave every label. The learner made {score}.", score=moment.score)

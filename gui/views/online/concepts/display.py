"""The display of a version space by its boundaries, or by how evenly each cell splits it."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import takewhile
from string import ascii_uppercase

import numpy as np

from engine import words
from engine.hypotheses import boundaries
from engine.hypotheses.version_space import Votes
from engine.language import say, say_n
from engine.lesson.schema import Scene
from engine.online.queries import best_query
from engine.online.trace import Trace
from engine.progress import Progress
from engine.setups.plane import Point
from engine.topics.online.result import name_of
from engine.words import sentences
from gui.frames import examples
from gui.frames.column import Block, column_width
from gui.frames.concept_parts import Evenness
from gui.frames.frame import Layer
from gui.frames.geometry import Plane, Rect
from gui.frames.motion import eased, popped
from gui.frames.parts import Figure, Figures, Ink, Key, Part, Stroke
from gui.frames.plane_parts import Lines, Spot
from gui.show.rounds import OPENING
from gui.show.show import UNKNOWN
from gui.views.common.blocks import rule_in_words
from gui.views.online.concepts import captions, evidence, outlines
from gui.views.online.concepts.drawing import SPECIFIC, ConceptDrawing, Side, query_keys, tone_keys
from gui.views.online.displays.survivors import AudienceDisplay, SurvivorDisplay
from gui.views.online.moment import Moment
from gui.views.online.phrases import noise_to_blame
from gui.views.online.steps import Phase, hides_learner

_MOST_POLLED = 6
# Names on the plane keep clear of this many points. Among more, no place would be free.
_MOST_AVOIDED = 40
_MOST_SPELLED = 4
_MOST_QUICK, _MOST_PREPARED = 300_000, 40
_CROSSING = SPECIFIC._replace(ink=Ink.ERROR)


class ConceptDisplay(SurvivorDisplay):
    def __init__(self, scene: Scene, trace: Trace) -> None:
        super().__init__(scene, trace)
        self._prepared: dict[int, ConceptDrawing] = {}

    def prepare(self, progress: Progress) -> None:
        """The boundaries of very many lines take too long for a frame."""
        super().prepare(progress)
        if not (self.scene.boundaries and self.scene.hypotheses.has_lines):
            return
        slow = np.unique(self._last_change[self.trace.survivors_after > _MOST_QUICK])
        for t in slow[:_MOST_PREPARED].tolist():
            progress(1)
            drawing = self._prepared[t] = self._draw(t)
            _ = drawing.specific, drawing.general

    def _draw(self, t: int) -> ConceptDrawing:
        return self._prepared.get(t) or ConceptDrawing(
            self.scene, self._survivors(t), self.learner.tie_label()
        )

    def _at(self, t: int) -> ConceptDrawing:
        drawing = self.drawing(t)
        assert isinstance(drawing, ConceptDrawing)
        return drawing

    def name(self) -> str:
        if not hides_learner(self.scene):
            return super().name()
        return say("Queries") if self.scene.has_queries else say("Candidate elimination")

    def _queries(self, t: int) -> int:
        """How many of the first t rounds are queries."""
        return max(t - len(self.scene.points_before_queries), 0) * self.scene.has_queries

    def _is_query(self, t: int) -> bool:
        return self._queries(t + 1) > 0

    @cached_property
    def _polled(self) -> dict[str, Point]:
        """The unlabelled points at which the run ends, by their letters."""
        later = self.scene.points[len(self.trace.rounds) :] if self.trace.waiting else ()
        unlabelled = takewhile(lambda point: point.label is None, later[:_MOST_POLLED])
        return dict(zip(ascii_uppercase, unlabelled, strict=False))

    def _votes(self) -> dict[str, Votes]:
        V, grid = self.trace.last_survivors, self.scene.space.grid
        return {name: V.votes(grid.cell_of(p.x, p.y)) for name, p in self._polled.items()}

    def results(self, moment: Moment) -> dict[str, str]:
        now = self._at(moment.settled)
        V, results = now.voters, {"queries": words.count(self._queries(moment.labelled))}
        results |= {name: words.count(count) for name, count in now.cells._asdict().items()}
        results["split"] = captions.split(V.votes(best_query(V)))
        results["votes"] = UNKNOWN
        if moment.is_poll and moment.has_reached(Phase.VOTE):
            results["votes"] = words.listing([vote.positive for vote in self._votes().values()])
        if self.scene.boundaries:
            for key, side in ("specific", now.specific), ("general", now.general):
                count = results[f"{key}_count"] = words.count(side.boundary.size)
                results[key] = (
                    self.scene.hypotheses.counted(side.boundary.size) if side.shown else count
                )
                if 0 < side.boundary.size <= _MOST_SPELLED:
                    results[key] = "; ".join(name_of(self.scene, each) for each in side.shown)
        return results

    # The plane

    def _sides(self, t: int) -> tuple[Side, Side]:
        """G and S after t rounds."""
        if self.trace.conflict and t == len(self.trace.rounds):
            return self._crossing
        return self._at(t).general, self._at(t).specific

    @cached_property
    def _crossing(self) -> tuple[Side, Side]:
        """The last G, and the S that the positive labels would need by themselves."""
        trace, last = self.trace, self._at(len(self.trace.rounds) - 1)
        if not trace.labels[-1]:
            return last.general, last.specific
        ones = trace.labels == 1
        covering = trace.hypotheses.agreeing_with(trace.cells[ones], trace.labels[ones])
        return last.general, last.side("S", _CROSSING, boundaries.specific(covering))

    def _change(self, moment: Moment) -> float:
        before, now = self.drawings(moment)
        return eased(moment.arrival(Phase.ELIMINATE), 0.25) if before is not now else 1

    def _map_opacity(self, moment: Moment, t: int) -> float:
        """Of the map of splits after t rounds. It comes with the first query, and not before."""
        if not (self._is_query(t) and self.voter_count(t) > 1):
            return 0
        return 1 if self._queries(t) else eased(moment.arrival(Phase.POINT)) * (t == moment.t)

    def background(self, moment: Moment, plane: Plane) -> Iterator[Part | Layer]:
        yield from super().background(moment, plane)
        change = self._change(moment)
        for t, opacity in (moment.t, 1 - change), (moment.settled, change):
            if opacity := opacity * self._map_opacity(moment, t):
                yield Layer(Evenness(plane, self._at(t).evenness), opacity)
                yield Layer(Lines(plane, self._at(t).best_cells), opacity)
        if self.scene.boundaries:
            now = self._sides(moment.settled)
            before = self._sides(moment.t) if change < 1 else now
            yield outlines.moving(plane, before, now, change, self.scene.hypotheses.has_lines)

    def foreground(self, moment: Moment, plane: Plane) -> Iterator[Part | Layer]:
        if not self.scene.boundaries:
            return
        change, rounds = self._change(moment), self.trace.rounds
        # With the points to come, so that a name does not jump aside when one arrives.
        near = [*rounds[:_MOST_AVOIDED], *rounds[max(moment.t - 1, 0) : moment.t + 1]]
        places = [played.question.point[:2] for played in near]
        places += [(point.x, point.y) for point in self._polled.values()]
        are_lines, points = self.scene.hypotheses.has_lines, np.reshape(places, (-1, 2))
        for t, opacity in (moment.t, 1 - 2 * change), (moment.settled, 2 * change - 1):
            if opacity > 0:
                yield Layer(outlines.names(plane, self._sides(t), points, are_lines), opacity)

    def poll(self, moment: Moment, plane: Plane) -> Iterator[Part]:
        for letter, point in self._polled.items():
            size = popped(moment.arrival(Phase.POINT))
            yield Spot(plane, point.x, point.y, None, size, sign=letter)

    def keys(self, moment: Moment) -> list[tuple[Key, str]]:
        if self._map_opacity(moment, moment.settled):
            return query_keys()
        if moment.contradicted and self.scene.boundaries:
            return [(side.stroke, side.letter) for side in self._crossing[::-1] if side.shown]
        return tone_keys() * bool(moment.survivors)

    # The column of evidence

    def blocks(self, moment: Moment) -> list[Block]:
        if self.scene.traits.walks_tree or moment.is_opaque:
            return super().blocks(moment)
        first = Block("vote-bar", 80, 80, partial(self._rule, moment), "rule")
        middle = self._middle(moment)
        if moment.has_reached(Phase.VOTE) and self.voter_count(moment.t):
            first = Block("vote-bar", 80, 80, partial(self._vote_bar, moment))
            if moment.is_poll:
                grown = eased(moment.arrival(Phase.VOTE))
                first = evidence.poll(self.scene.names, self._votes(), grown)
                middle = self._middle(moment, is_brief=True)
        if not moment.hides_learner:
            return [first, *middle, *self._last_blocks(moment)]
        numbers = Block("figures", 66, 70, lambda area: [Figures(area, self.figures(moment))])
        return [first, *middle, numbers]

    def _middle(self, moment: Moment, is_brief: bool = False) -> list[Block]:
        now = self._at(moment.settled)
        rest = [Block("chart", 150, 400, partial(self.chart, moment))]
        if self.voter_count(moment.settled) == self.trace.hypotheses.size:
            rest = examples.blocks(self.scene)
        if not (self.scene.boundaries and now.voters.size) or "version-space" in moment.hidden:
            return rest
        named = evidence.boundary_list(now)
        if is_brief:
            return [named]
        if now.diagram and "chart" not in moment.hidden:
            diagram, has_names = evidence.order_diagram(now, column_width(moment.layout))
            return [diagram, *[named] * (not has_names)]
        # Or the chart would crowd out the vote.
        return [named._replace(is_subject=True), *rest * (named.least < 220)]

    def _rule(self, moment: Moment, area: Rect) -> Iterator[Part]:
        if not moment.hides_learner:
            yield from super()._rule(moment, area)
            return
        rule = say("A positive example makes S grow, and a negative one makes G shrink.")
        if self.scene.has_queries:
            rule = say("Each label eliminates the survivors that disagree with it.")
        yield from rule_in_words(area, rule)

    def chart(self, moment: Moment, area: Rect) -> Iterator[Part]:
        if not moment.hides_learner:
            return super().chart(moment, area)
        return evidence.fall([(self.trace, Stroke(Ink.TEXT, 3), "")], moment.settled, area)

    def figures(self, moment: Moment) -> tuple[Figure, ...]:
        if not moment.hides_learner:
            return super().figures(moment)
        meaning = say_n("survivor", "survivors", moment.survivors)
        figures = [Figure(words.count(moment.survivors), meaning)]
        if self.scene.has_queries:
            asked = self._queries(moment.labelled)
            figures.append(Figure(words.count(asked), say_n("query", "queries", asked), Ink.CHOSEN))
        elif "version-space" not in moment.hidden:
            now = self._at(moment.settled)
            for side in now.specific, now.general:
                meaning = say("in {boundary}", boundary=side.letter)
                figures.append(Figure(words.count(side.boundary.size), meaning, side.stroke.ink))
        return tuple(figures)

    # The captions

    def own_caption(self, moment: Moment) -> str | None:
        names, phase = self.scene.names, moment.phase
        if moment.is_opaque or moment.step == OPENING or moment.is_closing:
            return None
        if moment.is_poll:
            if moment.has_reached(Phase.VOTE) and "vote-bar" not in moment.hidden:
                return captions.verdicts(self._votes(), names)
            letters = words.listing(list(self._polled))
            return say("No label is known for {points}.", points=letters)
        if phase == Phase.POINT and self._is_query(moment.t):
            return say("The learner asks for the label of the cell with the most even vote.")
        if moment.contradicted and self.scene.boundaries and phase is not None:
            crossed = captions.crossed(self.trace.rounds[moment.t].label, names)
            return words.sentences(crossed, noise_to_blame(self.scene, self.trace))
        if not moment.hides_learner:
            return None
        if phase == Phase.PREDICT:
            return self.vote(moment)
        if phase == Phase.LABEL:
            return say("The label is {label}.", label=names.of(moment.label or 0))
        return None

    def opening(self, moment: Moment) -> str:
        hypotheses = self.scene.hypotheses.counted(moment.survivors)
        start = say("{hypotheses}, and none ruled out yet.", hypotheses=hypotheses)
        if self._is_query(0):
            return sentences(start, say("The learner may ask for the label of any cell."))
        if not self.scene.boundaries:
            return start
        return sentences(start, say("S holds the most specific, and G the most general."))

    def update(self, moment: Moment) -> str:
        played, names = self.trace.rounds[moment.t], self.scene.names
        if self._is_query(moment.t):
            return captions.answered(played, names)
        if self.scene.boundaries and played.survivors and not self.scene.goal:
            return captions.moved(played, self._at(moment.t), self._at(moment.settled), names)
        if moment.hides_learner:
            told = say("The label is {label}.", label=names.of(played.label))
            return sentences(told, captions.left(played.survivors))
        return super().update(moment)

    def skimmed(self, moment: Moment) -> str:
        if not moment.hides_learner:
            return super().skimmed(moment)
        if self.scene.boundaries:
            return captions.sizes(self._at(moment.settled))
        return captions.left(moment.survivors)

    def realized(self, moment: Moment) -> str:
        if self.scene.has_queries and moment.survivors == 1:
            return self._identified(moment)
        if moment.hides_learner and moment.survivors > 1:
            told = say("The hidden h* is among the survivors, but it is not identified.")
            return sentences(told, captions.left(moment.survivors))
        return super().realized(moment)

    def _identified(self, moment: Moment) -> str:
        asked = self._queries(moment.t)
        size = self.voter_count(moment.t - asked)
        told = say_n("{n} query identified h*.", "{n} queries identified h*.", asked)
        limit = say(
            "Among {hypotheses}, no way of asking can promise fewer than {count}.",
            hypotheses=words.count(size),
            count=(size - 1).bit_length(),
        )
        return sentences(told, limit)


class AudienceConceptDisplay(ConceptDisplay, AudienceDisplay):
    """The same, while the audience predicts."""

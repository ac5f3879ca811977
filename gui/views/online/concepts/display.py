"""The display of a version space by its boundaries, or by how evenly each cell splits it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from engine import words
from engine.hypotheses import boundaries
from engine.language import say
from engine.lesson.schema import Scene
from engine.online.queries import best_query
from engine.online.trace import Trace
from engine.progress import Progress
from engine.topics.online.result import name_of
from gui.frames.concept_parts import Evenness
from gui.frames.frame import Layer
from gui.frames.geometry import Plane
from gui.frames.motion import eased
from gui.frames.parts import Ink
from gui.frames.plane_parts import Lines
from gui.show.show import UNKNOWN
from gui.show.slide import Moment
from gui.views.common.plane import Keys
from gui.views.online.concepts import captions, evidence, outlines
from gui.views.online.concepts.drawing import (
    SPECIFIC,
    ConceptDrawing,
    Side,
    drawing_after,
    poll_votes,
    query_keys,
    tone_keys,
)
from gui.views.online.displays.predictions import Picture, Plan, change_of
from gui.views.online.displays.survivors import SurvivorDisplay, VersionSpaces
from gui.views.online.evidence import Blocks
from gui.views.online.known import Run
from gui.views.online.steps import hides_learner, unlabelled_points

# Names on the plane keep clear of this many points. Among more, no place would be free.
_MOST_AVOIDED = 40
_MOST_SPELLED = 4
_MOST_QUICK, _MOST_PREPARED = 300_000, 40
_CROSSING = SPECIFIC._replace(ink=Ink.ERROR)


def _sides(run: Run, t: int) -> tuple[Side, Side]:
    """G and S after t rounds."""
    if run.record and run.record.conflict and t == run.settled:
        sides: tuple[Side, Side] = run.values["crossing"]
        return sides
    drawing = drawing_after(run, t)
    return drawing.general, drawing.specific


def _crossing(trace: Trace, last: ConceptDrawing) -> tuple[Side, Side]:
    """The last G before a contradiction, and the S that the positive labels would need."""
    if not trace.labels[-1]:
        return last.general, last.specific
    ones = trace.labels == 1
    covering = trace.hypotheses.agreeing_with(trace.cells[ones], trace.labels[ones])
    return last.general, last.side("S", _CROSSING, boundaries.specific(covering))


def _map_opacity(run: Run, at: Moment, t: int) -> float:
    """Of the map of splits after t rounds. It comes with the first query, and not before."""
    if not (run.is_query(t) and run.survivors_after[t] > 1):
        return 0
    if run.queries_among(t):
        return 1
    return eased(at.arrival("point")) if t == run.t else 0


def _names(run: Run, plane: Plane, change: float) -> Iterator[Layer]:
    places = [*run.values["avoided"], *run.rows[-1:, :2]]
    if run.point:
        places.append(run.point[:2])
    are_lines, avoided = run.scene.hypotheses.has_lines, np.reshape(places, (-1, 2))
    for t, opacity in (run.t, 1 - 2 * change), (run.settled, 2 * change - 1):
        if opacity > 0:
            yield Layer(outlines.names(plane, _sides(run, t), avoided, are_lines), opacity)


def _keys(run: Run, at: Moment) -> Keys:
    if _map_opacity(run, at, run.settled):
        return query_keys()
    if run.conflict and run.scene.boundaries:
        sides = reversed(_sides(run, run.settled))
        return [(side.stroke, side.letter) for side in sides if side.shown]
    return tone_keys() if run.survivors else []


class ConceptDisplay(SurvivorDisplay):
    captions = captions.OF_CONCEPTS

    def plan(self, scene: Scene, trace: Trace, progress: Progress) -> Plan:
        spaces, played = VersionSpaces(trace), len(trace.rounds)
        prepared: dict[int, ConceptDrawing] = {}

        def draw(t: int) -> ConceptDrawing:
            return prepared.get(t) or ConceptDrawing(scene, spaces.after(t), trace.learner)

        if scene.boundaries and scene.hypotheses.has_lines:
            # The boundaries of very many lines take too long for a frame.
            slow = np.unique(spaces.last_drop[trace.survivors_after > _MOST_QUICK])
            for t in slow[:_MOST_PREPARED].tolist():
                progress(1)
                drawing = prepared[t] = draw(t)
                _ = drawing.specific, drawing.general
        # The places of the points to come, so that a name does not jump aside when one arrives.
        places = [each.question.point[:2] for each in trace.rounds[:_MOST_AVOIDED]]
        if trace.waiting:
            places += [(point.x, point.y) for point in unlabelled_points(scene, played).values()]
        values: dict[str, Callable[[int], Any]] = {"avoided": lambda t: places}
        if trace.conflict and scene.boundaries:
            crossing = _crossing(trace, draw(int(spaces.last_drop[played - 1])))
            values["crossing"] = lambda t: crossing if t == played else None
        plan = spaces.plan(scene, draw, progress)
        return plan._replace(values={**plan.values, **values})

    def heading(self, run: Run) -> Sequence[str]:
        if not hides_learner(run.scene):
            return super().heading(run)
        return [say("Queries") if run.scene.has_queries else say("Candidate elimination")]

    def picture(self, run: Run, at: Moment, plane: Plane) -> Picture:
        layers = [*super().picture(run, at, plane).under_points]
        change = change_of(*run.drawings, at)
        for t, opacity in (run.t, 1 - change), (run.settled, change):
            if opacity := opacity * _map_opacity(run, at, t):
                drawing = drawing_after(run, t)
                layers.append(Layer(Evenness(plane, drawing.evenness), opacity))
                layers.append(Layer(Lines(plane, drawing.best_cells), opacity))
        if not run.scene.boundaries:
            return Picture(layers, _keys(run, at))
        now = _sides(run, run.settled)
        before = _sides(run, run.t) if change < 1 else now
        layers.append(outlines.moving(plane, before, now, change, run.scene.hypotheses.has_lines))
        return Picture(layers, _keys(run, at), [*_names(run, plane, change)])

    def evidence(self, run: Run, at: Moment) -> Blocks:
        if run.scene.traits.walks_tree or run.is_opaque:
            return super().evidence(run, at)
        return evidence.blocks(run, at)

    def placeholders(self, run: Run) -> dict[str, str]:
        scene, now = run.scene, drawing_after(run, run.settled)
        V, results = now.voters, {"queries": words.count(run.queries_among(run.labelled))}
        results |= {name: words.count(count) for name, count in now.cells._asdict().items()}
        results["split"] = captions.split(V.votes(best_query(V)))
        for_one = [votes.positive for votes in poll_votes(run).values()]
        results["votes"] = words.listing(for_one) if for_one else UNKNOWN
        if scene.boundaries:
            for key, side in ("specific", now.specific), ("general", now.general):
                size = side.boundary.size
                count = results[f"{key}_count"] = words.count(size)
                results[key] = scene.hypotheses.counted(size) if side.shown else count
                if 0 < size <= _MOST_SPELLED:
                    results[key] = "; ".join(name_of(scene, each) for each in side.shown)
        return results

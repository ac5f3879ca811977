"""The plane of the online view: survivors behind, points in front."""

from collections.abc import Iterator

from engine.arrays import Floats
from engine.space import EMPTY
from gui.frames import geometry, points
from gui.frames.frame import Layer
from gui.frames.geometry import Plane
from gui.frames.motion import eased, popped
from gui.frames.online import survey
from gui.frames.online.moment import Moment
from gui.frames.online.steps import REVEAL, Phase
from gui.frames.online.survey import Survey
from gui.frames.parts import (
    LABEL_INKS,
    Axes,
    Callout,
    Ink,
    Legend,
    Lines,
    Part,
    Region,
    Shading,
    Spot,
    Stroke,
)

_CHOSEN = Stroke(Ink.CHOSEN, 4.5)
TRUTH = Stroke(Ink.CHOSEN, 4, dashed=True)
_ELIMINATED = Stroke(Ink.FAINT, 1.2, dashed=True)
_MOST_MARKED = 40


def plane_layers(
    moment: Moment, plane: Plane, before: Survey, now: Survey, rows: Floats
) -> Iterator[Part | Layer]:
    """`before` and `now` differ only while a round eliminates."""
    change = eased(moment.arrival(Phase.ELIMINATE), 0.25) if before is not now else 1
    if change < 1:
        yield Shading(plane, before.levels)
    yield Layer(Shading(plane, now.levels), change)
    yield Axes(plane)
    if before is not now:
        yield Layer(_survivor_lines(moment, plane, before, voting=True), 1 - change)
        if before.few:
            gone = [box for box in before.members if box not in now.names]
            yield Layer(Lines(plane, ((_ELIMINATED, before.edges(gone)),)), change)
    voting = moment.has_reached(Phase.VOTE) and not moment.has_reached(Phase.ELIMINATE)
    yield Layer(_survivor_lines(moment, plane, now, voting), change)
    yield from _highlights(moment, plane)

    contradicted = moment.survivors == 0 and moment.step != REVEAL
    for part in points.dots(
        plane, rows[: moment.t], points.radius_for(moment.trace.planned_rounds)
    ):
        yield Layer(part, 1 - 0.65 * change if contradicted else 1)
    if contradicted:
        yield from (Layer(part, change) for part in _culprits(moment, plane))
    elif moment.phase is not None:
        yield from _current_point(moment, plane, rows)
    yield _legend(moment, now)


def _survivor_lines(moment: Moment, plane: Plane, shown: Survey, voting: bool) -> Lines:
    if not shown.few:
        return Lines(plane, shown.contours)
    width = 2.5 if shown.survivors.size <= 12 else 1.5
    if not voting:
        return Lines(plane, ((Stroke(Ink.TEXT, width), shown.edges(shown.members)),))
    cell = moment.question.point.cell
    return Lines(
        plane,
        tuple(
            (
                Stroke(LABEL_INKS[side], width + 0.5, dashed=side == 0),
                shown.edges([box for box in shown.members if box.says(cell) == side]),
            )
            for side in (0, 1)
        ),
    )


def _highlights(moment: Moment, plane: Plane) -> Iterator[Layer]:
    if moment.has_reached(Phase.PREDICT) and (chosen := moment.question.prediction.chosen):
        leaving = eased(moment.arrival(Phase.ELIMINATE)) if moment.mistaken else 0
        yield Layer(Region(plane, chosen, _CHOSEN), eased(moment.arrival(Phase.PREDICT)) - leaving)
    if moment.step == REVEAL and moment.scene.world:
        target = moment.scene.world.target
        box = plane.space.grid.box(target.x, target.y)
        yield Layer(Region(plane, box, TRUTH), eased(moment.progress))


def _current_point(moment: Moment, plane: Plane, rows: Floats) -> Iterator[Part | Layer]:
    x, y, _ = moment.question.point
    names = moment.scene.names
    predicted = names.of(moment.question.prediction.label)
    ink = Ink.ERROR if moment.mistaken else Ink.TEXT
    if moment.label is None:
        yield Spot(plane, x, y, None, popped(moment.arrival(Phase.POINT)))
        lines, arrival = [f"predicts {predicted}"], moment.arrival(Phase.PREDICT)
    else:
        arrival = moment.arrival(Phase.LABEL)
        yield Spot(plane, x, y, moment.label, popped(arrival), ink)
        lines = [f"{predicted}: correct"]
        if moment.mistaken:
            lines = [f"predicted {predicted}", f"was {names.of(moment.label)}"]
    on_left = points.clearer_on_left(plane, rows[: moment.t], x, y)
    yield Layer(Callout(plane, x, y, tuple(lines), ink, on_left=on_left), eased(arrival))


def _culprits(moment: Moment, plane: Plane) -> Iterator[Part]:
    conflict = moment.trace.conflict
    marked = [(t, moment.trace.rounds[t]) for t in conflict[-_MOST_MARKED:]]
    for _, played in marked:
        x, y, _ = played.question.point
        yield Spot(plane, x, y, played.label, ring=Ink.ERROR)
    if len(conflict) <= 8:
        for t, played in marked:
            x, y, _ = played.question.point
            yield Callout(plane, x, y, (str(t + 1),), Ink.ERROR, gap=24)


def _legend(moment: Moment, now: Survey) -> Legend:
    names = moment.scene.names
    entries: list[tuple[int | Stroke, str]] = [(1, names.positive), (0, names.negative)]
    if moment.step == REVEAL:
        entries.append((TRUTH, "hidden truth"))
    elif moment.has_reached(Phase.PREDICT) and moment.question.prediction.chosen not in (
        None,
        EMPTY,
    ):
        entries.append((_CHOSEN, "chosen"))
    if not now.few:
        entries += [
            (survey.UNANIMOUS, f"all say {names.positive}"),
            (survey.MAJORITY, "most"),
            (survey.POSSIBLE, "some"),
            (survey.SAMPLED, "a survivor"),
        ]
    elif now.survivors.size:
        entries.append((Stroke(Ink.TEXT, 2), "edge of a survivor"))
    return Legend(geometry.LEGEND, tuple(entries[:6]))

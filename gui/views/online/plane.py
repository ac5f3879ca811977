"""The plane of the online view: the learner behind, points in front."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from engine.arrays import Floats
from engine.hypotheses.hypothesis import Hypothesis
from engine.language import say
from engine.online.state import Instance
from gui.frames import points, truth
from gui.frames.callouts import clearest, with_room
from gui.frames.concept_parts import NameTag, NameTags
from gui.frames.frame import Frame, Layer
from gui.frames.geometry import Plane
from gui.frames.motion import eased, popped
from gui.frames.parts import HIDDEN, Ink, Legend, Part, Stroke
from gui.frames.plane_parts import NO_VOTE, Arrow, Axes, Callout, Region, Shading, Spot
from gui.frames.truth import TRUTH
from gui.show.slide import Moment
from gui.views.common.plane import Keys, hidden_key, label_keys
from gui.views.online.displays.predictions import Display, Picture
from gui.views.online.known import Run
from gui.views.online.steps import has_a_truth, hides_learner

_CHOSEN = Stroke(Ink.CHOSEN, 4.5)
_EARLIER = Stroke(Ink.MUTED, 3, dashed=True)
# Of the points that no hypothesis fits together.
_MOST_MARKED, _MOST_NUMBERED = 40, 8
_RING_WIDTH = 39


def plane_layers(run: Run, at: Moment, display: Display) -> Iterator[Part | Layer]:
    """The legend is among them, since it may take a slow drawing to know its keys."""
    area = at.layout.square_plane if display.needs_square_plane else at.layout.plane
    plane = Plane(area, run.scene.space)
    picture = Picture([Shading(plane, NO_VOTE), Axes(plane)], [])
    if "version-space" not in at.hidden:
        picture = display.picture(run, at, plane)
    yield from picture.under_points
    yield from _highlights(run, at, plane)

    change, rows = eased(at.arrival("eliminate"), 0.25), run.rows
    if hides_learner(run.scene):
        rows = rows * (1, 1, 1, 0)  # No point is ringed as a mistake.
    # The points before the last restart have been forgotten.
    first, radius = run.restarts[-1] if run.restarts else 0, points.radius_for(run.point_count)
    forgotten, kept = np.split(rows, [first if run.scene.passes == 1 else 0])
    yield from (Layer(part, 0.3) for part in points.dots(plane, forgotten, radius))
    for part in points.dots(plane, kept, radius):
        yield Layer(part, 1 - 0.65 * change if run.conflict else 1)
    in_front = Frame.of(*picture.over_points)
    if run.conflict:
        conflict = Frame.of(*_conflicting_points(run, plane))
        for part, opacity in in_front.layers:
            for words in conflict.parts(Callout):
                part = _named_clear_of(words, part)
            yield Layer(part, opacity)
        yield from (Layer(part, change) for part, _ in conflict.layers)
    elif run.point is None:
        yield from in_front.layers
    elif hides_learner(run.scene):
        yield from in_front.layers
        yield from _bare_points(run, at, run.point, plane)
    else:
        taken = np.vstack([rows[:, :2], *map(_along, in_front.parts(Arrow))])
        spot, words = _current_point(run, at, run.point, plane, taken)
        shown = eased(at.arrival("predict" if run.label is None else "label"))
        if in_front.parts(Arrow) and run.phase == "eliminate":
            # The words have been read by now, and would hide the arrows of the update.
            shown = min(shown, 1 - eased(at.progress))
            yield from in_front.layers
        else:
            yield from (Layer(_named_clear_of(words, part), o) for part, o in in_front.layers)
        yield from (spot, Layer(words, shown))
    keys = [*_keys(run), *picture.keys]
    if run.scene.is_one_sided:
        keys = [*keys[:2], hidden_key(), *keys[2:4]]
    yield Legend(at.layout.legend, tuple(keys), role="plane")


def _chosen(run: Run) -> Hypothesis | None:
    return run.prediction.chosen if run.prediction and not hides_learner(run.scene) else None


def _highlights(run: Run, at: Moment, plane: Plane) -> Iterator[Layer]:
    if chosen := _chosen(run):
        leaving = eased(at.arrival("eliminate")) if run.mistaken else 0
        yield Layer(Region(plane, chosen, _CHOSEN), eased(at.arrival("predict")) - leaving)
    if claimed := run.claimed:
        yield Layer(Region(plane, claimed, TRUTH), eased(at.progress))
    elif _reveals_truth(run):
        parts = truth.outline(run.scene, plane, t=run.t - 1)
        if run.changes:
            parts += truth.outline(run.scene, plane, _EARLIER, run.changes[-1] - 1)
        yield from (Layer(part, eased(at.progress)) for part in parts)


def _reveals_truth(run: Run) -> bool:
    return run.is_closing and has_a_truth(run.scene, run.strategy)


def _along(arrow: Arrow) -> Floats:
    """Places that the words beside a point should leave free, as they do other points."""
    x, y = arrow.plane.space.x, arrow.plane.space.y
    return np.linspace(arrow.tail, arrow.tip, 12) * (x.max - x.min, y.max - y.min) + (x.min, y.min)


def _named_clear_of(words: Callout, part: Part) -> Part:
    """A part without the names that the words would hide. An arrow's may change sides."""
    if not isinstance(part, Arrow | NameTags):
        return part
    x, y = words.plane.to_stage(words.x, words.y)
    x += (words.gap - Callout.gap) * (-1 if words.on_left else 1)
    if isinstance(part, NameTags):

        def is_hidden(tag: NameTag) -> bool:
            across, down = words.plane.whole.at(tag.x, tag.y)
            return bool(
                points.are_under_words(across - x, down - y, bool(words.on_left), words.drop)
            )

        return replace(part, tags=tuple(tag for tag in part.tags if not is_hidden(tag)))
    for arrow in part, replace(part, named_on_left=not part.named_on_left):
        across, down = arrow.name_place
        if not points.are_under_words(across - x, down - y, bool(words.on_left), words.drop):
            return arrow
    return replace(part, name="")


def _bare_points(run: Run, at: Moment, point: Instance, plane: Plane) -> list[Spot]:
    size = popped(at.arrival("point" if run.label is None else "label"))
    if run.poll is None:
        return [Spot(plane, point.x, point.y, run.label, size)]
    return [Spot(plane, p.x, p.y, None, size, sign=letter) for letter, p in run.poll.items()]


def _current_point(
    run: Run, at: Moment, point: Instance, plane: Plane, rows: Floats
) -> tuple[Spot, Callout]:
    (x, y, _), names = point, run.scene.names
    predicted = names.of(run.prediction.label) if run.prediction else ""
    ink = Ink.ERROR if run.mistaken else Ink.TEXT
    if run.label is None:
        spot = Spot(plane, x, y, None, popped(at.arrival("point")))
        lines = [say("predicts {label}", label=predicted)]
        if run.impossible_label is not None:
            lines.append(say("{label} is impossible", label=names.of(run.impossible_label)))
    else:
        symbol = run.label + HIDDEN if run.is_label_hidden else run.label
        spot = Spot(plane, x, y, symbol, popped(at.arrival("label")), ink)
        lines = [say("{label}: correct", label=predicted)]
        if run.mistaken:
            lines = [
                say("predicted {label}", label=predicted),
                say("was {label}", label=names.of(run.label)),
            ]
    on_left, drop = points.clear_place(plane, rows, x, y)
    return spot, with_room(Callout(plane, x, y, tuple(lines), ink, on_left=on_left, drop=drop))


def _keys(run: Run) -> Keys:
    names, shape = run.scene.names, run.hypotheses.shape

    def is_visible(hypothesis: Hypothesis | None) -> bool:
        return hypothesis is not None and bool(hypothesis.mask(shape).any())

    entries = label_keys(names)
    if is_visible(run.claimed):
        entries.append((TRUTH, "h*"))
    elif _reveals_truth(run) and not run.strategy:
        entries.append((TRUTH, say("hidden truth")))
        if run.changes:
            entries.append((_EARLIER, say("earlier truth")))
    elif is_visible(_chosen(run)):
        entries.append((_CHOSEN, say("chosen")))
    return entries


def _conflicting_points(run: Run, plane: Plane) -> Iterator[Part]:
    """The marks on the points that no hypothesis fits together."""
    conflict = run.conflict
    marked = [(t, run.played(t)) for t in conflict[-_MOST_MARKED:]]
    # Where two coincide, a triangle on a disc leaves both to be seen.
    for _, played in sorted(marked, key=lambda pair: -pair[1].label):
        x, y, _ = played.question.point
        yield Spot(plane, x, y, played.label, ring=Ink.ERROR, opaque=False)
    if len(conflict) > _MOST_NUMBERED:
        return
    places = np.array([played.question.point[:2] for _, played in marked])
    lines = [
        say("{round}: {label}", round=t + 1, label=run.scene.names.of(played.label))
        for t, played in marked
    ]
    placed: list[Callout] = []
    for group in _touching(np.column_stack(plane.to_stage(*places.T))):
        own, others = places[group], np.delete(places, group, axis=0)
        y = float(own[:, 1].min() + own[:, 1].max()) / 2
        # On the side away from the other marked points, and beside the outermost, to cover none.
        on_left, _ = points.clear_place(plane, others, own[0, 0], y)
        from_the_top = tuple(lines[i] for i in sorted(group, key=lambda i: -places[i, 1]))
        sides = [
            Callout(plane, float(x), y, from_the_top, Ink.ERROR, 24, is_left)
            for x, is_left in ((own[:, 0].min(), True), (own[:, 0].max(), False))
        ]
        placed.append(clearest(sides if on_left else sides[::-1], placed, others))
    yield from placed


def _touching(centres: Floats) -> list[list[int]]:
    """The points in groups whose rings run into each other. Only those share a label."""
    groups: list[list[int]] = []
    for index, centre in enumerate(centres):
        met = [g for g in groups if any(math.dist(centre, centres[i]) < _RING_WIDTH for i in g)]
        groups = [g for g in groups if g not in met] + [sorted([index, *chain(*met)])]
    return sorted(groups)

"""The sentences of the growth view."""

from collections.abc import Sequence

from engine import words
from engine.language import say
from engine.topics.growth.result import GridMeasures
from engine.topics.shatter.reasons import Reason
from gui.show.slide import Moment
from gui.views.common.labellings import all_possible, numbers, points
from gui.views.growth.known import Known


def caption(known: Known, at: Moment) -> str:
    size = len(known.places)
    if known.grids:
        return _of_grids(known.grids)
    if not size:
        return say("With each new point, the number of ways to label the points doubles.")
    if not known.counts:
        return points(size, len(at.scene.points) > size)
    if reason := known.reason_at(at):
        return _conflict(reason)
    if at.name == "labels" and not known.labels:
        return say("No point has a label yet, so every hypothesis fits.")
    if at.name == "labels":
        return say("This labelling is possible: the outlined hypothesis gives it.")
    if at.name == "sauer":
        return _sauer(known, known.counts[-1])
    if known.shattered == size:
        return all_possible(size)
    return say(
        "Doubling stops at point {number}. Of the {total} labellings, the class gives {possible}.",
        number=(known.shattered or 0) + 1,
        total=words.count(2**size),
        possible=words.count(known.counts[-1]),
    )


def _sauer(known: Known, possible: int) -> str:
    if not known.bounds:
        return say("The VC dimension is past the search budget, so there is no bound to show.")
    return say(
        "With VC dimension {vc} and m = {m}, no placing of the points gets more labellings than "
        "{bound}. This one gets {possible}.",
        vc=known.dimension,
        m=len(known.places),
        bound=words.count(known.bounds[-1]),
        possible=words.count(possible),
    )


def _conflict(reason: Reason) -> str:
    named = numbers(list(reason.labels))
    if len(reason.labels) == 1:
        return say("No hypothesis gives point {point} this label.", point=named)
    return say("No hypothesis gives points {points} these labels.", points=named)


def _of_grids(found: Sequence[GridMeasures]) -> str:
    if len(found) == 1:
        return say("This class cannot be built on the other grids.")
    (_, first), (space, last) = found[0], found[-1]
    stayed = [grid for grid in found if grid.measures.vc == last.vc]
    sizes = say(
        "From {coarse} to {fine} cells a side, |H| goes from {few} to {many}.",
        coarse=found[0].space.x.cells,
        fine=space.x.cells,
        few=words.count(first.hypotheses),
        many=words.count(last.hypotheses),
    )
    if last.vc is None or len(stayed) < 2 or stayed != found[-len(stayed) :]:
        return sizes
    stays = say(
        "The VC dimension stays at {vc} from {cells} × {cells} on.",
        cells=stayed[0].space.x.cells,
        vc=last.vc,
    )
    return words.sentences(sizes, stays)

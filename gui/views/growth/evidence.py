"""The evidence of a growth scene: labellings against points, and dimensions against grids."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from engine import words
from engine.arrays import Ints
from engine.language import say
from engine.topics.growth.result import GridMeasures
from gui.frames import examples
from gui.frames.blocks import derivation, figures
from gui.frames.column import Block
from gui.frames.marks import Dots, Line, Mark
from gui.frames.motion import eased
from gui.frames.parts import Figure, Ink
from gui.frames.plots import plot
from gui.frames.scales import Axis
from gui.show.slide import Moment
from gui.views.common import labellings
from gui.views.growth.known import Known, counted, grid_at, refined


def blocks(known: Known, at: Moment) -> Sequence[Block | None]:
    if known.grids:
        return _of_grids(known.grids, at)
    if not len(known.places):
        return examples.blocks(at.scene)
    # A step that the scene leaves out adds nothing to the chart, except for the counts.
    counts, bounds = known.counts, known.bounds if "sauer" in at.scene.chosen_steps else None
    sizes, share = np.arange(len(known.places) + 1), counted(at)
    size = max(int(share * len(known.places)), 1) if share else len(known.places)
    bounded = eased(at.progress, 0.2) if at.name == "sauer" else 1
    bound, possible = say("Sauer’s bound"), say("possible")
    marks = [Line(sizes, 2**sizes, name=say("all, 2ᵐ"), role="reference")]
    if bounds:
        limits = [1, *bounds]
        marks.append(Line(sizes, limits, name=bound, role="bound", ink=Ink.CHOSEN, shown=bounded))
    if counts:
        given = [1, *counts]
        marks.append(Line(sizes, given, name=possible, role="sample", dots=True, shown=share))
    chart = plot(
        say("Labellings of the first m points"),
        *marks,
        x=Axis(say("points, m"), "count", high=1.02 * len(known.places)),
        y=Axis(unit="count", log=True),
        is_subject=at.name not in ("reason", "labels"),
    )
    shown = figures(
        Figure(words.count(2**size), say("all, 2ᵐ"), Ink.MUTED),
        Figure(words.count(bounds[-1]), bound, Ink.CHOSEN) if bounds and bounded else None,
        Figure(words.count(counts[size - 1]), possible, Ink.POSITIVE) if counts and share else None,
    )
    found = [*labellings.notes(known.reason_at(at), known.tie_at(at)), chart, shown]
    if at.name == "sauer" and counts and bounds:
        reached, most = words.tex_count(counts[-1]), words.tex_count(bounds[-1])
        total = rf"\sum_{{i \le {known.dimension}}} \binom{{{size}}}{{i}}"
        found.append(derivation(rf"{reached} \le {total} = {most}", height=74))
    return found


def _of_grids(grids: Sequence[GridMeasures], at: Moment) -> list[Block]:
    """The measures of the class on each grid."""
    places, reach = np.arange(len(grids)), refined(at) * (len(grids) - 1)
    logs = [math.log2(grid.measures.hypotheses) for grid in grids]
    marks: list[Mark] = [
        Line(places, logs, name="log₂ |H|", role="reference", dots=True, shown=refined(at) or 1e-9)
    ]
    come, has_trees = places[places <= reach], at.scene.growth.littlestone
    if has_trees:
        marks += _littlestone(grids, come)
    found = [(place, vc) for place in come.tolist() if (vc := grids[place].measures.vc) is not None]
    if found:
        marks.append(Line(*np.transpose(found), name=say("VC dimension"), role="sample", dots=True))
    chart = plot(
        say("The class on finer grids"),
        *marks,
        x=Axis(say("cells on each axis"), names=[str(grid.space.x.cells) for grid in grids]),
        y=Axis(unit="count", at_least=1.03 * max(*logs, 1)),
    )
    log, littlestone, dimension = dimensions(grid_at(grids, at))
    shown = figures(
        Figure(log, "log₂ |H|", Ink.MUTED),
        Figure(littlestone, "Ldim", Ink.CHOSEN) if has_trees else None,
        Figure(dimension, say("VC dimension"), Ink.POSITIVE),
        content="grids",
    )
    return [chart, shown]


def _littlestone(grids: Sequence[GridMeasures], come: Ints) -> Iterator[Mark]:
    """Where the search gave only a range, a bar spans it, and no line claims a value."""
    lows, highs = np.transpose([grid.measures.littlestone for grid in grids])
    is_exact = lows == highs
    exact = come[is_exact.cumprod()[come] > 0]
    yield Line(exact, lows[exact], name="Ldim", role="chosen")
    for place in come.tolist():
        ends = [place, place], [lows[place], highs[place]]
        if is_exact[place]:
            yield Dots([place], [lows[place]], role="chosen", radius=4.5)
        else:
            yield Line(*ends, role="chosen")
            yield Dots(*ends, name=say("its range"), role="chosen", style="rings")


def dimensions(grid: GridMeasures) -> tuple[str, str, str]:
    """log₂ |H|, Ldim and the VC dimension on a grid, as they are written."""
    size, vc, littlestone = grid.measures
    log = words.decimal(math.log2(size), ".1f")
    return log, labellings.between(littlestone), labellings.written(vc)

"""The arms on stage: their chart, which the mouse can change, and their regions on the plane."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from engine import words
from engine.arrays import Floats
from engine.edits import bandits
from engine.language import say
from engine.topics.bandit.setup import PHASES
from gui.frames import outlines, truth
from gui.frames.chart_data import chart_at
from gui.frames.column import Block
from gui.frames.frame import Frame, Layer
from gui.frames.marks import Columns, Dots, Intervals, Level, Line, Mark
from gui.frames.motion import eased, popped
from gui.frames.parts import Ink, Part, Stroke
from gui.frames.plane_parts import NO_VOTE, Axes, Callout, Lines, Shading, Spot
from gui.frames.plots import plot
from gui.frames.scales import Axis
from gui.show.rounds import end_of
from gui.show.slide import Drag, Moment, SuggestedEdit
from gui.show.steps import Anchor
from gui.views.bandit.known import Known
from gui.views.common.plane import GUESS, TRUTH, Keys, label_keys, label_levels

_OTHERS, _POSTERIOR = Stroke(Ink.MUTED, 1.6), Stroke(Ink.POSITIVE, 2)
# Up to so many arms have a name on the plane.
_MOST_NAMED = 12
_GRIP = 18


def arm_axis(count: int) -> Axis:
    return Axis(say("arm"), names=[words.count(arm + 1) for arm in range(count)])


def shows_chances(known: Known) -> bool:
    """Before and after the rounds, the true means take their place if they are known."""
    is_free = known.phase in PHASES or known.means is None
    return known.tally.policy.shows == "probability" and is_free


def estimates(known: Known) -> Floats:
    """Rows of each arm's dot or bar, and of its interval's ends. NaN where it has none."""
    tally, policy = known.tally, known.tally.policy
    if shows_chances(known):
        return np.array([known.scores])
    middle = known.scores if policy.shows == "mean" else tally.means[0]
    ends = np.concatenate(policy.interval(tally) or [np.full((2, tally.arms), np.nan)])
    return np.where(tally.pulls[0] > 0, np.vstack([middle, ends]), np.nan)


def chart(known: Known, at: Moment) -> Block:
    """What the policy thinks of each arm, beside the truth if that is shown."""
    tally, arms, values = known.tally, np.arange(known.tally.arms), estimates(known)
    if known.before and at.progress < 1 and (old := estimates(known.before)).shape == values.shape:
        values = np.where(np.isnan(old), values, old + eased(at.progress) * (values - old))
    if shows_chances(known):
        heading, y = say("The chance of each arm"), Axis(unit="percent", at_least=2 / tally.arms)
        marks: list[Mark] = [Columns(arms, values[0], role="sample", width=0.5)]
    else:
        heading, y = say("Mean reward"), Axis(low=0, at_least=1)
        marks = [*_marks(known, values)]
    if known.arm is not None and at.name != "Skim" and known.phase != "truth":
        top = y.scale(0, max(float(np.nanmax(values, initial=0)), 0), 1).high
        marks.append(Columns([known.arm], [top], role="chosen", hollow=True, width=0.9))
    return plot(heading, *marks, x=arm_axis(tally.arms), y=y, content="arms", heights=(230, 400))


def _marks(known: Known, values: Floats) -> Iterator[Mark]:
    tally, policy, arms = known.tally, known.tally.policy, np.arange(known.tally.arms)
    radius = 6 if tally.arms <= _MOST_NAMED else 3
    middles, lows, highs = values[0], values[1].clip(0), values[2]
    is_left, is_known, has_interval = tally.survivors[0], ~np.isnan(middles), ~np.isnan(lows)
    if known.is_drawing:
        yield Dots(arms, known.scores, name=say("draw"), role="chosen", radius=radius)
    elif (shown := is_known & is_left).any():
        name = say(policy.mean_name)
        yield Dots(arms[shown], middles[shown], name=name, role="sample", radius=radius)
    if (shown := is_known & ~is_left).any():
        yield Dots(arms[shown], middles[shown], name=say("dropped"), role="error", style="crosses")
    if (shown := has_interval & is_left).any():
        yield Intervals(arms[shown], lows[shown], highs[shown], name=say("interval"), role="sample")
        if policy.seeks_best_arm:
            yield Level(lows[shown].max(), name=say("highest lower end"), role="bound")
        elif known.means is not None and known.table is None:
            yield Level(known.means.max(), name=say("best mean"), role="bound")
    if (shown := has_interval & ~is_left).any():
        yield Intervals(arms[shown], lows[shown], highs[shown], role="reference")
    if policy.shows == "posterior":
        for arm, (wins, pulls) in enumerate(zip(tally.totals[0], tally.pulls[0], strict=True)):
            widths, heights = _posterior(wins, pulls - wins)
            yield Line(arm + widths, heights, name=say("posterior"), role=_POSTERIOR)
    elif known.means is None and (untried := arms[tally.pulls[0] == 0]).size:
        ones, name = [1] * len(untried), say("not tried")
        yield Columns(untried, ones, name=name, role="reference", hollow=True, width=0.3)
    if known.means is not None:
        yield Dots(arms, known.means, name=say("true mean"), style="rings", radius=radius + 4)


def _posterior(wins: float, losses: float) -> tuple[Floats, Floats]:
    """The outline of Beta(1 + wins, 1 + losses), upright and mirrored, at a fixed width."""
    centre = (wins + 1) / (wins + losses + 2)
    reach = 5 * np.sqrt(centre * (1 - centre) / (wins + losses + 3))
    means = np.linspace(max(centre - reach, 1e-9), min(centre + reach, 1 - 1e-9), 40)
    density = wins * np.log(means) + losses * np.log1p(-means)
    half = 0.36 * np.exp(density - density.max())
    return np.r_[half, -half[::-1], half[0]], np.r_[means, means[::-1], means[0]]


def plane(known: Known, at: Moment) -> Iterator[Part | Layer]:
    """The outline of each arm that is left, the pulled one in its colours, and the round's day."""
    scene, area, shape = at.scene, at.plane, at.scene.space.grid.shape
    pulled = None if known.lit is None else known.members[known.lit]
    arrived = eased(at.progress) if known.phase == "choice" else 1
    yield Shading(area, NO_VOTE)
    if pulled:
        yield Layer(Shading(area, label_levels(pulled.mask(shape))), arrived)
    yield Axes(area)
    left_in = {arm: known.members[arm] for arm in np.flatnonzero(known.tally.survivors[0]).tolist()}
    yield Lines(area, outlines.legible((_OTHERS, outlines.of_members(scene, [*left_in.values()]))))
    if known.means is not None:
        yield from truth.outline(scene, area, TRUTH, max(known.t, 0))
    if pulled:
        edges = outlines.of_members(scene, [pulled])
        yield Layer(Lines(area, outlines.legible((GUESS, edges))), arrived)
    for arm, member in left_in.items() if len(left_in) <= _MOST_NAMED else ():
        if len(cells := np.argwhere(member.mask(shape)[:, ::-1].T)):
            (row, column), x, y = cells[0].tolist(), scene.space.x, scene.space.y
            left = x.min + column / shape[0] * (x.max - x.min)
            top = y.max - row / shape[1] * (y.max - y.min)
            name, ink = words.count(arm + 1), Ink.CHOSEN if member is pulled else Ink.TEXT
            yield Callout(area, left, top, (name,), ink, gap=4, on_left=False, drop=21)
    if day := known.day:
        size = popped(at.progress) if known.phase == "reward" else 1
        ring = None if day.said == day.label else Ink.ERROR
        yield Spot(area, day.x, day.y, day.label, size, ring)


def keys(known: Known, at: Moment) -> Keys:
    found: Keys = [(_OTHERS, say("the arms"))]
    if known.lit is not None:
        found = [*label_keys(at.scene.names), (GUESS, say("arm {arm}", arm=known.lit + 1))]
    if known.means is not None and not at.scene.world_is_table:
        found.append((TRUTH, say("truth")))
    return found


def drag(known: Known, at: Moment, frame: Frame, x: float, y: float) -> Drag | None:
    """What the mouse does on the chart: it drags a mean, or pulls an arm for the audience."""
    scene, chart = at.scene, chart_at(frame, x, y)
    if chart is None or chart.x.unit != "name":
        return None
    area, means = chart.plot, known.means
    if not area.inset(0, -_GRIP, 0, -30).holds(x, y):
        return None
    arm = min(round(chart.x.value_at((x - area.left) / area.width)), known.tally.arms - 1)
    if (t := bandits.calls_of(scene)) is not None and known.phase != "truth":
        call = partial(bandits.call_arm, arm=arm + 1)
        pull = SuggestedEdit("pull an arm", call, plays=(Anchor(t, 0), end_of(t)))
        return Drag(lambda x, y: pull, previews=False)
    shows_means = chart.y.unit == "number" and not shows_chances(known)
    if means is None or scene.arms.kind != "means" or not shows_means:
        return None
    if abs(area.bottom - chart.y.share(means[arm]) * area.height - y) > _GRIP:
        return None

    def moved(_: float, to: float) -> SuggestedEdit:
        mean = round(float(means[arm] + (y - to) / area.height * chart.y.high), 2)
        change = partial(bandits.change_mean, arm=arm, mean=min(max(mean, 0), 1), t=known.t)
        return SuggestedEdit("drag a mean", change)

    return Drag(moved)

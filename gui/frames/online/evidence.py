"""The column of evidence: the vote, the cards, the survivors' curve, the count and the formula."""

from collections.abc import Iterator

import numpy as np

from gui.frames import scales
from gui.frames.geometry import EVIDENCE, Rect
from gui.frames.motion import eased
from gui.frames.online.cards import cards
from gui.frames.online.moment import Moment
from gui.frames.online.steps import Phase
from gui.frames.online.survey import Survey
from gui.frames.online.wording import wording
from gui.frames.parts import (
    Chart,
    Figure,
    Figures,
    Formula,
    Ink,
    Packed,
    Part,
    Series,
    Stroke,
    Text,
    VoteBar,
)
from gui.frames.words import tex_count

_TITLE = 28
_CLASS_SIZE = r"|\mathcal{H}|"


def evidence(moment: Moment, voters: Survey, earlier: Survey | None) -> Iterator[Part]:
    yield from vote(moment, EVIDENCE.row(0, 74))
    if voters.few and voters.survivors.size:
        yield from _hypotheses(moment, EVIDENCE.row(86, 222), voters, earlier)
        lower = EVIDENCE.row(324, 176)
        yield from _survivors(moment, lower.column(0, 320))
        yield Figures(lower.inset(356, 0, 0, 0), figures(moment), stacked=True)
    else:
        yield from _survivors(moment, EVIDENCE.row(96, 300))
        yield Figures(EVIDENCE.row(412, 70), figures(moment))
    yield _formula(moment, EVIDENCE.row(504, 50))


def _title(area: Rect, text: str) -> Text:
    return Text(Rect(area.left, area.top, 130, _TITLE), text, size=20, bold=True)


def _beside_title(area: Rect) -> Rect:
    return area.row(0, _TITLE).inset(130, 0, 0, 0)


def vote(moment: Moment, area: Rect) -> Iterator[Part]:
    yield _title(area, "The vote")
    bar, names = area.inset(0, _TITLE + 6, 0, 0), moment.scene.names
    if not moment.has_reached(Phase.VOTE):
        yield VoteBar(bar, names)
        return
    votes, prediction = moment.question.votes, moment.question.prediction
    faded = None if moment.label is None else 1 - moment.label
    counts = f"{votes.negative:,}", f"{votes.positive:,}"
    grown = eased(moment.arrival(Phase.VOTE))
    yield VoteBar(bar, names, votes.positive / sum(votes), counts, grown, faded)
    if moment.has_reached(Phase.PREDICT):
        tex = rf"\hat{{y}}_{{{moment.t + 1}}} = {prediction.label}"
        if moment.label is not None:
            tex += rf", \quad y_{{{moment.t + 1}}} = {moment.label}"
        yield Formula(_beside_title(area), tex, 21, Ink.MUTED, "right")


def _hypotheses(
    moment: Moment, area: Rect, voters: Survey, earlier: Survey | None
) -> Iterator[Part]:
    yield _title(area, "Hypotheses")
    size = voters.survivors.size
    count = f"{size} → {moment.survivors}" if moment.survivors != size else str(size)
    yield Text(_beside_title(area), count, ink=Ink.MUTED, align="right")
    yield cards(moment, area.inset(0, _TITLE + 6, 0, 0), voters, earlier)


def _survivors(moment: Moment, area: Rect) -> Iterator[Part]:
    trace, settled = moment.trace, moment.settled
    size = trace.hypotheses.size
    roomy = area.height > 200
    # The planned length, so that the axis does not foretell a contradiction.
    horizon = max(trace.planned_rounds + 1, 5)
    yield _title(area, "Survivors")
    if moment.survivors:
        spelled = tex_count(size) if roomy or size < 1000 else _CLASS_SIZE
        envelope = wording(moment).envelope(spelled, str(trace.mistakes_after[settled]))
        tex = rf"{tex_count(moment.survivors)} \le {envelope}"
        yield Formula(_beside_title(area), tex, 21, Ink.MUTED, "right")

    # Only the rounds that changed something bend the lines.
    changed = np.flatnonzero(np.diff(trace.survivors_after[: settled + 1])) + 1
    mistaken = changed[np.diff(trace.mistakes_after)[changed - 1] > 0]

    def stairs(rounds: list[int], heights: list[float], end: int) -> Packed:
        across = np.repeat([*rounds, end], 2)[1:-1]
        return Packed.of(np.column_stack([across, np.repeat(heights, 2)]).astype(float))

    proved = [0, *mistaken[trace.survivors_after[mistaken] > 0].tolist()]
    ceiling = [trace.learner.envelope(size, mistakes) for mistakes in range(len(proved))]
    bends = [0, *changed.tolist()]
    crosses = np.column_stack([mistaken, trace.survivors_after[mistaken]]).astype(float)
    yield Chart(
        area.inset(0, _TITLE + 4, 0, 0),
        scales.linear(0, horizon, 5, "round", whole=True),
        scales.counts(moment.survivors, size, 6 if roomy else 3),
        (
            Series(
                "line",
                stairs(proved, ceiling, horizon),
                Stroke(Ink.MUTED, 1.6, dashed=True),
                wording(moment).envelope(_CLASS_SIZE, "M"),
            ),
            Series(
                "line",
                stairs(bends, trace.survivors_after[bends].tolist(), settled),
                Stroke(Ink.TEXT, 3),
            ),
            Series("crosses", Packed.of(crosses), Stroke(Ink.ERROR, 3.2)),
        ),
    )


def figures(moment: Moment) -> tuple[Figure, ...]:
    mistakes, survivors = moment.mistakes, moment.survivors
    bound = moment.trace.learner.mistake_bound(moment.trace.hypotheses.size)
    return (
        Figure(
            f"{mistakes:,}", "mistake so far" if mistakes == 1 else "mistakes so far", Ink.ERROR
        ),
        Figure(f"{bound:,}", "at most, ever")
        if moment.bound_holds
        else Figure("—", "bound withdrawn", Ink.MUTED),
        Figure(f"{survivors:,}", "survivor" if survivors == 1 else "survivors"),
    )


def _formula(moment: Moment, area: Rect) -> Formula:
    if moment.phase in (Phase.VOTE, Phase.PREDICT):
        return Formula(area, wording(moment).rule)
    size = moment.trace.hypotheses.size
    tex = wording(moment).bound(size, moment.trace.learner.mistake_bound(size))
    if moment.bound_holds:
        return Formula(area, tex)
    return Formula(area, tex, ink=Ink.MUTED, struck=True)

"""The evidence where the hypotheses vote: the bar, the cards, and their room."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from engine import words
from engine.hypotheses.version_space import Votes
from engine.language import say
from engine.online.learners.survivors import ShownWithSurvivors
from gui.frames import examples
from gui.frames.blocks import figures
from gui.frames.column import ROOMY, Block, column_width
from gui.frames.geometry import Rect
from gui.frames.motion import eased
from gui.frames.parts import Figure, Figures, Formula, Ink, Part, VoteBar
from gui.frames.titles import TITLE, title_and_room
from gui.frames.widths import width_of
from gui.show.slide import Moment
from gui.views.online import evidence, rules
from gui.views.online.cards import cards
from gui.views.online.drawings import MOST_CARDS
from gui.views.online.evidence import Blocks
from gui.views.online.known import Run
from gui.views.online.steps import hides_learner

# What the prediction and the label take beside the vote's title.
_VERDICT_WIDTH = 130


def blocks(
    run: Run,
    at: Moment,
    voters: Sequence[int],
    chart: Callable[[bool], Block] | None,
    *numbers: Figure | None,
) -> Blocks:
    """`voters` counts them before the round and now. The chart is told whether it is wide."""
    first, width = bar_or_rule(run, at, voters[0]), column_width(at.layout)
    are_few = any(0 < count <= MOST_CARDS for count in voters)
    # A mistake tree takes the chart's place, and needs the room of the cards too.
    # So do further rows of figures, in a narrow column.
    is_full = run.scene.traits.walks_tree or (width < ROOMY and any(rules.tallies(run)))
    if not are_few or is_full or "cards" in at.hidden:
        if chart:
            return [first, chart(width > 400), figures(*numbers)]
        return [first, *([] if run.is_opaque else examples.blocks(run.scene)), figures(*numbers)]
    dealt = Block("cards", 150, 320, partial(cards, run, at), is_subject=width < ROOMY)
    if chart and width >= ROOMY and "chart" not in at.hidden and "figures" not in at.hidden:
        return [first, dealt._replace(most=260), _beside(chart, tuple(filter(None, numbers)))]
    return [first, dealt, chart(width > 400) if chart else None, figures(*numbers)]


def _beside(chart: Callable[[bool], Block], numbers: tuple[Figure, ...]) -> Block:
    def parts(area: Rect) -> Iterator[Part]:
        width = max(156, *(width_of(figure.meaning, 17) for figure in numbers))
        room = area.inset(0, 0, width + 24, 0)
        yield from chart(room.width > 400).parts(room)
        yield Figures(area.column(area.width - width, width), numbers, stacked=True)

    return Block("chart", 172, 200, parts, "with figures")


def bar_or_rule(run: Run, at: Moment, voters: int) -> Block:
    """Between votes, the rule takes the place of the bar, so that nothing else has to move."""
    if run.votes and voters:
        return Block("vote-bar", 80, 80, partial(_bar, run, at, run.votes))
    # Without a guarantee, the rule's formula already stands at the foot of the column.
    tex = run.learner.rule_tex() if run.learner.guarantee else ""
    if not tex or "bound" in at.hidden or run.votes:
        return evidence.rule(run.learner.describe())
    return evidence.rule(tex=tex)


def _bar(run: Run, at: Moment, votes: Votes, area: Rect) -> Iterator[Part]:
    learner, shows_learner = run.learner, not hides_learner(run.scene)
    name = learner.vote_title if isinstance(learner, ShownWithSurvivors) else say("The vote")
    head, beside = title_and_room(area, name, _VERDICT_WIDTH)
    yield head
    sizes: tuple[float, float] = votes
    counts = [words.count(side) for side in votes]
    if shows_learner and run.shares:
        sizes = 1 - run.shares.drawn, run.shares.drawn
        counts = [words.percent(share) for share in run.shares]
    elif shows_learner and run.dimensions:
        sizes = run.dimensions[0] + 1, run.dimensions[1] + 1
        counts = [f"Ldim {depth}:" if depth >= 0 else say("none:") for depth in run.dimensions]
    faded = None if run.label is None else 1 - run.label
    room, share = area.inset(0, TITLE + 2, 0, 0), sizes[1] / sum(sizes)
    grown = eased(at.arrival("vote"))
    tie = float(learner.threshold) if isinstance(learner, ShownWithSurvivors) else 0.5
    yield VoteBar(room, run.scene.names, share, (counts[0], counts[1]), grown, faded, tie)
    if shows_learner and run.prediction:
        tex = rf"\hat{{y}}_t = {run.prediction.label}"
        if run.label is not None:
            tex += rf", \quad y_t = {run.label}"
        yield Formula(beside, tex, 21, Ink.MUTED, "right")

"""The evidence of a run among experts: the table of their advice, the coin, and the chart."""

from collections.abc import Iterator
from functools import partial

from engine import words
from engine.arrays import Floats
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.weights import Shares, Weights
from engine.language import say, say_in
from engine.online.learners.hedge import HedgeState
from engine.online.learners.leader import LeaderState
from engine.online.learners.randomized_majority import toss
from engine.online.state import Instance, Prediction
from engine.randomness import RandomStream, Stream
from gui.frames import examples
from gui.frames.column import Block
from gui.frames.expert_parts import AdviceRow, AdviceTable, Coin
from gui.frames.geometry import Rect
from gui.frames.motion import eased
from gui.frames.parts import Part
from gui.frames.titles import TITLE, title
from gui.show.slide import Moment
from gui.views.online import curves, evidence
from gui.views.online.evidence import Blocks
from gui.views.online.known import Run

_MOST_EXPERTS = 8


def blocks(run: Run, at: Moment) -> Blocks:
    """All that stands above the figures."""
    size, walks_tree = run.hypotheses.size, run.scene.traits.walks_tree
    chart = _chart(run, at) if run.study or walks_tree or run.settled >= 2 else None
    if run.study:
        return [chart]
    first: Block | None = evidence.rule(run.learner.describe())
    if run.shares:
        first = Block("vote-bar", 80, 80, partial(_coin, run, at, run.shares), is_subject=True)
    if size > _MOST_EXPERTS or walks_tree:
        return [first, chart] if chart else [first, *examples.blocks(run.scene)]
    rows = size + 3
    table = Block("cards", 24 * rows, 32 * rows, partial(_table, run, at), is_subject=True)
    return [table, None if chart and not run.shares else first, chart]


def _chart(run: Run, at: Moment) -> Block:
    with_expected = "expected" in run.counts and not run.labels_see_predictions
    block = curves.mistakes(run, "bound" not in at.hidden, say("this run"), with_expected)
    return block._replace(least=170)


def _standing(run: Run, at: Moment) -> tuple[Weights, Floats | None, Hypothesis | None]:
    """The experts' errors, and either their shares of the weight or the one that leads."""
    before, seen, now = map(run.state_after, (run.t, run.labelled, run.settled))
    assert isinstance(seen, HedgeState | LeaderState)
    if isinstance(now, LeaderState):
        return seen.overall, None, now.leader
    assert isinstance(before, HedgeState)
    assert isinstance(now, HedgeState)
    old, new = (each.weights.member_weights() / each.weights.total for each in (before, now))
    return seen.overall, old + (new - old) * eased(at.arrival("eliminate")), None


def _table(run: Run, at: Moment, area: Rect) -> Iterator[Part]:
    """The last few rounds."""
    scene, (overall, shares, leader) = run.scene, _standing(run, at)
    columns = min(max(int((area.width - (190 if shares is None else 280)) // 25), 3), 10)
    earlier = map(run.played, range(max(run.t + bool(run.point) - columns, 0), run.t))
    rounds: list[tuple[Instance, Prediction | None, int | None]]
    rounds = [(each.question.point, each.question.guess, each.label) for each in earlier]
    if run.point:
        rounds.append((run.point, run.prediction, run.label))
    labels = [label for _, _, label in rounds]

    def judged(said: list[int | None]) -> tuple[tuple[int | None, bool], ...]:
        return tuple((s, y is not None and s != y) for s, y in zip(said, labels, strict=True))

    members = overall.hypotheses.members()
    ordered = scene.hypotheses.in_reading_order(members, overall.hypotheses.shape)
    experts, names = [], scene.hypotheses.card_names(ordered, scene.space)
    for number, (member, name) in enumerate(zip(ordered, names, strict=True), 1):
        rank = members.index(member)
        said = judged([int(member.says(point.cell)) for point, _, _ in rounds])
        errors = words.count(int(overall.member_errors()[rank]))
        share = None if shares is None else float(shares[rank])
        experts.append(AdviceRow(name or f"h{number}", said, errors, share, member == leader))
    own = [guess.label if guess else None for _, guess, _ in rounds]
    others = (
        AdviceRow(say_in("advice", "learner"), judged(own), words.count(run.mistakes)),
        AdviceRow(say_in("advice", "label"), judged(labels)),
    )
    weight = "" if shares is None else say_in("advice", "weight")
    headings = say_in("advice", "latest advice"), say_in("advice", "errors"), weight
    yield AdviceTable(area, headings, tuple(experts), others, columns)


def _coin(run: Run, at: Moment, shares: Shares, area: Rect) -> Iterator[Part]:
    scene, pointer = run.scene, None
    if run.prediction:
        tossed = toss(RandomStream(scene.seed, Stream.LEARNER, run.t))
        pointer = 1 - (1 - tossed) * eased(at.arrival("predict"))
    negative, positive = (f"{scene.names.of(y)} {words.percent(shares[y])}" for y in (0, 1))
    yield title(area, say("The coin"))
    yield Coin(area.inset(0, TITLE, 0, 0), shares.positive, (negative, positive), pointer)

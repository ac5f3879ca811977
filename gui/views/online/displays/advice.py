"""The evidence of a run among experts: the table of their advice, the coin, and the chart."""

from collections.abc import Iterator
from functools import partial

from engine import words
from engine.arrays import Floats
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.weights import Shares, Weights
from engine.language import say, say_in
from engine.online.learners.leader import LeaderState
from engine.online.learners.weighted_majority import (
    ErrorCountingLearner,
    WeightedLearner,
    WeightedState,
    toss,
)
from engine.online.state import Instance, Prediction
from engine.randomness import RandomStream, Stream
from gui.frames import examples
from gui.frames.column import Block
from gui.frames.expert_parts import AdviceRow, AdviceTable, Coin
from gui.frames.geometry import Rect
from gui.frames.motion import eased
from gui.frames.parts import Legend, Part
from gui.frames.titles import TITLE, title
from gui.frames.widths import width_of
from gui.show.slide import Moment
from gui.views.common.plane import label_keys, ringed_key
from gui.views.online import curves, evidence
from gui.views.online.evidence import Blocks
from gui.views.online.known import Run

_MOST_EXPERTS = 8
_COIN, _HIGHEST_ROW, _LARGEST_SCALE = 80, 72, 1.4


def has_the_stage(run: Run, at: Moment) -> bool:
    """Whether the table takes the place of a plane that has a single cell, or is hidden."""
    if run.is_opaque or run.scene.traits.walks_tree:
        return False
    is_few = isinstance(run.learner, ErrorCountingLearner) and run.hypotheses.size <= _MOST_EXPERTS
    is_idle = run.hypotheses.shape == (1, 1) or "version-space" in at.hidden
    if not (is_few and is_idle and run.planned_rounds > 0):
        return False
    # EXP4 does not see every label, so it has no count of each expert's mistakes to show.
    return isinstance(run.state_after(0), WeightedState | LeaderState)


def picture(run: Run, at: Moment) -> Block:
    """The table in the plane's place, over its legend and the coin or the learner's rule."""
    has_coin = _has_coin_under_table(run, at) and "vote-bar" not in at.hidden

    def parts(area: Rect) -> Iterator[Part]:
        rows = run.hypotheses.size + 3
        spare = area.height - 36 - (_COIN + 16 if has_coin else 0)
        height = min(spare / rows, _HIGHEST_ROW)
        table = area.row(0, rows * height)
        yield _table(run, at, table, min(height / 25, _LARGEST_SCALE), is_numbered=True)
        keys = (*label_keys(run.scene.names), ringed_key())
        yield Legend(area.row(table.height + 4, 32), keys)
        if has_coin:
            yield from _coin_or_rule(run, at).parts(area.row(area.height - _COIN, _COIN))

    return Block("advice", 0, 0, parts)


def _has_coin_under_table(run: Run, at: Moment) -> bool:
    """Weighted Majority keeps its vote among the evidence, and so does a low stage."""
    return not isinstance(run.learner, WeightedLearner) and at.layout.plane_room.height >= 420


def blocks(run: Run, at: Moment) -> Blocks:
    """All that stands above the figures."""
    size, walks_tree = run.hypotheses.size, run.scene.traits.walks_tree
    chart = _chart(run, at) if run.study or walks_tree or run.settled >= 2 else None
    if run.study:
        return [None if at.has_text else chart]
    first = _coin_or_rule(run, at)
    if has_the_stage(run, at):
        return [None if _has_coin_under_table(run, at) else first, chart]
    if size > _MOST_EXPERTS or walks_tree:
        return [first, chart] if chart else [first, *examples.blocks(run.scene)]
    rows = size + 3
    table = Block("cards", 24 * rows, 32 * rows, lambda a: [_table(run, at, a)], is_subject=True)
    return [table, None if chart and not run.shares else first, chart]


def _coin_or_rule(run: Run, at: Moment) -> Block:
    if run.shares:
        return Block("vote-bar", _COIN, _COIN, partial(_coin, run, at, run.shares), is_subject=True)
    return evidence.rule(run.learner.describe())


def _chart(run: Run, at: Moment) -> Block:
    with_expected = "expected" in run.counts and not run.labels_see_predictions
    block = curves.mistakes(run, "bound" not in at.hidden, with_expected)
    return block._replace(least=170)


def _standing(run: Run, at: Moment) -> tuple[Weights, Floats | None, Hypothesis | None]:
    """The experts' errors, and either their shares of the weight or the one that leads."""
    before, seen, now = map(run.state_after, (run.t, run.labelled, run.settled))
    if isinstance(now, LeaderState):
        assert isinstance(seen, LeaderState)
        return seen.overall, None, now.leader
    assert isinstance(before, WeightedState)
    assert isinstance(seen, WeightedState)
    assert isinstance(now, WeightedState)
    old, new = (each.weights.member_weights() / each.weights.total for each in (before, now))
    return seen.since_first_round, old + (new - old) * eased(at.arrival("eliminate")), None


def _table(
    run: Run, at: Moment, area: Rect, scale: float = 1, is_numbered: bool = False
) -> AdviceTable:
    """The last few rounds."""
    scene, (overall, shares, leader) = run.scene, _standing(run, at)
    beside = width_of(say("mistakes"), 16) + (104 if shares is None else 190)
    room = area.width - beside
    columns, end = min(max(int(room // (25 * scale)), 3), 16), run.t + bool(run.point)
    first = max(end - columns, 0)
    earlier = map(run.played, range(first, run.t))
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
    numbers = tuple(range(first + 1, first + columns + 1)) if is_numbered else ()
    advice = say("round") if is_numbered else say_in("advice", "latest advice")
    headings = advice, say("mistakes"), weight
    fresh = tuple(run.doublings)
    return AdviceTable(area, headings, tuple(experts), others, columns, numbers, fresh, scale)


def _coin(run: Run, at: Moment, shares: Shares, area: Rect) -> Iterator[Part]:
    scene, pointer = run.scene, None
    if run.prediction:
        tossed = toss(RandomStream(scene.seed, Stream.LEARNER, run.t))
        pointer = 1 - (1 - tossed) * eased(at.arrival("predict"))
    negative, positive = (f"{scene.names.of(y)} {words.percent(shares[y])}" for y in (0, 1))
    yield title(area, say("The coin"))
    yield Coin(area.inset(0, TITLE, 0, 0), shares.drawn, (negative, positive), pointer)

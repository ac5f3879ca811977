"""The evidence beside the arms during a run: figures, the arms' numbers, the regret, the rule."""

from collections.abc import Iterator

import numpy as np

from engine import words
from engine.arrays import Floats
from engine.language import say
from gui.frames.blocks import Row, derivation, figures, note, table
from gui.frames.column import Block
from gui.frames.geometry import Rect
from gui.frames.marks import Columns, Line
from gui.frames.motion import eased
from gui.frames.parts import Card, Cards, Figure, Ink, Part
from gui.frames.plots import plot
from gui.frames.scales import Axis
from gui.show.slide import Moment
from gui.views.bandit.arms import arm_axis, estimates, shows_chances
from gui.views.bandit.known import Known, amount, score

# Up to so many arms have a column in the table, and a row among the rewards or a card.
_MOST_COLUMNS, _MOST_ROWS = 5, 10
_LATEST_ROUNDS, _MOST_PLOTTED = 6, 400


def totals(known: Known) -> Block | None:
    if known.t < 0:
        return None
    reward = Figure(amount(round(known.rewards.sum(), 2)), say("total reward"), Ink.POSITIVE)
    regret = None
    if known.regret is not None and not known.tally.policy.seeks_best_arm:
        regret = Figure(amount(round(known.regret[-1], 2)), say("regret"), Ink.ERROR)
    return figures(Figure(words.count(known.t + 1), say("round")), reward, regret)


def shows_rewards(known: Known, at: Moment) -> bool:
    return at.scene.bandit.beside == "rewards" and known.tally.arms <= _MOST_ROWS


def details(known: Known, at: Moment) -> Iterator[Block | None]:
    policy = known.tally.policy
    if not at.scene.chosen_phases:
        return
    if known.t < 0:
        yield note(say(policy.idea))
    elif shows_rewards(known, at):
        yield latest_rewards(known) if known.members else None
    elif policy.seeks_best_arm and 0 < len(known.members) <= _MOST_ROWS:
        yield _cards(known, at)
    else:
        yield _numbers(known)
        # Hiding the chart would take the arms away too, so this one goes with the figures.
        if not (known.members or policy.seeks_best_arm or "figures" in at.hidden):
            yield _regret(known)
    # Beside a plane, the chart of the arms needs the room.
    if policy.rule_tex and not (known.members and known.t >= 0):
        yield derivation(policy.rule_tex, height=52)


def _regret(known: Known) -> Block | None:
    if known.regret is None or not known.tally.t:
        return None
    shown = np.unique(np.linspace(0, len(known.regret) - 1, _MOST_PLOTTED).astype(int))
    x = Axis(say("round"), "count", at_least=min(known.tally.horizon, 10))
    curve, y = Line(shown, known.regret[shown], role="error"), Axis(at_least=1)
    return plot(say("Regret"), curve, x=x, y=y, heights=(160, 260), is_subject=False)


def _numbers(known: Known) -> Block:
    """The arms' numbers, or for many arms a chart of their pulls."""
    tally, policy, pulls = known.tally, known.tally.policy, known.tally.pulls[0]
    x = arm_axis(tally.arms)
    if tally.arms > _MOST_COLUMNS:
        bars, y = Columns(range(tally.arms), pulls, role="sample"), Axis(unit="count", at_least=4)
        return plot(say("Pulls"), bars, x=x, y=y, heights=(160, 240), is_subject=False)

    def row(name: str, values: Floats, ink: Ink = Ink.TEXT) -> Row:
        return Row(name, ["–" if np.isnan(value) else score(value) for value in values], ink)

    rows = [Row(say("pulls"), [words.count(int(count)) for count in pulls])]
    if shows_chances(known):
        rows += (
            Row(say("loss Ŝ"), [words.decimal(loss, ",.1f") for loss in tally.memory[0]]),
            row(say("chance"), known.scores, Ink.POSITIVE),
        )
    else:
        rows.append(row(say("average"), estimates(known)[0], Ink.POSITIVE))
    if policy.shows == "index" and tally.t >= tally.arms:
        rows.append(row(say("index"), known.scores, Ink.CHOSEN))
    elif known.is_drawing:
        rows.append(row(say("draw"), known.scores, Ink.CHOSEN))
    widest = "0.00" if tally.arms > 3 else "00,000"
    block = table(say("Arm"), *rows, header=x.names, room_for=widest)
    return block._replace(is_subject=False)


def _cards(known: Known, at: Moment) -> Block:
    """The hypotheses in a row, in which those that were dropped are struck out."""
    shape, now = at.scene.space.grid.shape, known.tally.survivors[0]
    before = (known.before or known).tally.survivors[0]
    struck = np.where(before, ~now * eased(at.progress, 0.7), 1).tolist()

    def parts(area: Rect) -> list[Part]:
        pitch, shown = area.width / len(known.members), []
        for arm, (member, gone) in enumerate(zip(known.members, struck, strict=True)):
            place, name = area.column(arm * pitch + 2, pitch - 4), words.count(arm + 1)
            shown.append(Card(place, member, name, struck=gone, opacity=1 - 0.4 * gone))
        return [Cards(area, shape, tuple(shown))]

    return Block("cards", 60, 84, parts)


def latest_rewards(known: Known) -> Block:
    """The last rounds as a table, in which only the pulled arm's reward is uncovered."""
    first = max(known.t + 1 - _LATEST_ROUNDS, 0)
    rounds = range(first, min(first + _LATEST_ROUNDS, known.tally.horizon))

    def entry(arm: int, t: int) -> str:
        if t >= len(known.rewards):
            return "·"
        if known.pulled[t] == arm:
            return amount(known.rewards[t])
        return "?" if known.table is None else f"({amount(known.table[t, arm])})"

    def row(arm: int) -> Row:
        ink = Ink.CHOSEN if arm == known.lit else Ink.TEXT
        return Row(say("arm {arm}", arm=arm + 1), [entry(arm, t) for t in rounds], ink)

    rows = map(row, range(known.tally.arms))
    header, widest = [words.count(t + 1) for t in rounds], "(0)" if known.members else "(0.0)"
    block = table(say("Rewards by round"), *rows, header=header, room_for=widest)
    # In the plane's place, rows that filled the height would lie too far apart to read as a table.
    return block._replace(
        parts=lambda area: block.parts(area.row(0, min(area.height, 2 * block.most)))
    )

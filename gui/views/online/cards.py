"""Hypotheses as cards that slide into two piles, and are struck out."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from engine import words
from engine.hypotheses.hypothesis import Hypothesis
from engine.language import say
from engine.space import Cell
from gui.frames.geometry import Rect
from gui.frames.motion import eased
from gui.frames.parts import Card, Cards, Part
from gui.frames.titles import TITLE, title_and_note
from gui.show.rounds import STUDY_ROUND
from gui.show.slide import Moment
from gui.views.online.drawings import VoterDrawing
from gui.views.online.known import Run

_GAP = 6
_LEAST_HEIGHT = 116
_STRUCK_OPACITY = 0.6


class _Places(NamedTuple):
    """Places for cards, with a spare column so that any vote fits as two piles."""

    area: Rect
    rows: int
    width: float
    height: float

    def place(self, index: int, from_left: float) -> Rect:
        column, row = divmod(index, self.rows)
        left = self.area.left + from_left + column * (self.width + _GAP)
        return Rect(left, self.area.top + row * (self.height + _GAP), self.width, self.height)

    def spare_width(self, cards: int) -> float:
        return self.area.width + _GAP - math.ceil(cards / self.rows) * (self.width + _GAP)


@lru_cache(maxsize=256)
def _places(area: Rect, cards: int) -> _Places:
    def with_rows(rows: int, room: float) -> _Places:
        columns = math.ceil(cards / rows) + 1
        # Few cards can spare the room that keeps the two piles apart.
        apart = 36 if cards <= 12 else 4
        width = min((area.width - apart) / columns - _GAP, 190)
        height = min((room + _GAP) / rows - _GAP, 0.72 * width)
        return _Places(area, rows, width, height)

    # The rows are chosen for one height, or cards would jump while they make room for a chart.
    tried = (with_rows(rows, _LEAST_HEIGHT) for rows in range(1, 8))
    return with_rows(max(tried, key=lambda t: min(t.width, 2.4 * t.height)).rows, area.height)


@lru_cache(maxsize=4)
def _together(area: Rect, voters: VoterDrawing) -> dict[Hypothesis, Rect]:
    members = voters.members
    grid = _places(area, len(members))
    return {
        member: grid.place(i, grid.spare_width(len(members)) / 2)
        for i, member in enumerate(members)
    }


@lru_cache(maxsize=4)
def _in_piles(area: Rect, voters: VoterDrawing, cell: Cell) -> dict[Hypothesis, Rect]:
    grid = _places(area, len(voters.members))
    places: dict[Hypothesis, Rect] = {}
    for side in (0, 1):
        pile = [member for member in voters.members if member.says(cell) == side]
        offset = side * grid.spare_width(len(pile))
        places |= {member: grid.place(i, offset) for i, member in enumerate(pile)}
    return places


def cards(run: Run, at: Moment, area: Rect) -> Iterator[Part]:
    voters, now = run.drawings
    assert isinstance(voters, VoterDrawing)
    assert isinstance(now, VoterDrawing)
    size, left = voters.voters.size, now.voters.size
    count = f"{words.count(size)} → {words.count(left)}" if left != size else str(size)
    yield from title_and_note(area, say("Hypotheses"), count)
    room = area.inset(0, TITLE + 6, 0, 0)
    shown: Iterable[Card]
    if not voters.few:  # The survivors have only just become few, and their cards are at rest.
        shown = [Card(place, each, now.names[each]) for each, place in _together(room, now).items()]
    elif run.point and run.votes:
        shown = _voting(run, at, run.point.cell, room, voters, now)
    else:
        shown = _gathering(run, at, room, voters)
    yield Cards(room, voters.voters.shape, tuple(shown))


def _last_voters(run: Run, at: Moment) -> VoterDrawing | None:
    """Who voted in the round that the step before finished, while their cards are still out."""
    before = at.before
    while before and before.is_passing:
        before = before.before
    is_moving_on = at.progress < 1 and at.step.anchor.round < STUDY_ROUND
    if not (is_moving_on and before and before.has_reached("eliminate")):
        return None
    piled = run.drawing(before.step.anchor.round)
    return piled if isinstance(piled, VoterDrawing) and piled.few else None


def _dimmed(strength: float) -> float:
    return 1 - 0.8 * (1 - strength**0.5)


def _gathering(run: Run, at: Moment, area: Rect, voters: VoterDrawing) -> Iterator[Card]:
    places = starts = _together(area, voters)
    if earlier := _last_voters(run, at):
        last = run.played(at.step.first_round - 1)
        starts = _in_piles(area, earlier, last.question.point.cell)
        fading = _STRUCK_OPACITY * (1 - eased(at.progress, 0, 0.4))
        for member in earlier.members:
            if member not in places and fading:
                yield Card(starts[member], member, earlier.names[member], struck=1, opacity=fading)
    claimed = run.claimed
    for member, place in places.items():
        moved = starts.get(member, place).towards(place, eased(at.progress, 0.15))
        dimmed = _dimmed(voters.strength(member))
        yield Card(moved, member, voters.names[member], opacity=dimmed, chosen=member == claimed)


def _voting(
    run: Run, at: Moment, cell: Cell, area: Rect, voters: VoterDrawing, now: VoterDrawing
) -> Iterator[Card]:
    starts, piles = _together(area, voters), _in_piles(area, voters, cell)
    chosen = run.prediction.chosen if run.prediction else None
    slide, strike = eased(at.arrival("vote")), at.arrival("eliminate")
    reweighed, struck, faded = eased(strike), eased(strike, 0, 0.5), eased(strike, 0.4)
    for member in voters.members:
        side = member.says(cell)
        wrong = run.label == 1 - side and voters.eliminates and not run.is_label_hidden
        strength = voters.strength(member)
        strength += (now.strength(member) - strength) * reweighed
        yield Card(
            starts[member].towards(piles[member], slide),
            member,
            voters.names[member],
            side,
            struck=struck * wrong,
            opacity=_dimmed(strength) - (1 - _STRUCK_OPACITY) * faded * wrong,
            chosen=member == chosen,
        )

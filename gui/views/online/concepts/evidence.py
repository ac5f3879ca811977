"""The blocks of evidence: S and G by name, the diagram, the fall of V, and votes on new points."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from engine import words
from engine.axes import Names
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.version_space import Votes
from engine.language import say, say_n
from engine.online.trace import Trace
from engine.topics.online.result import name_of
from gui.frames import scales
from gui.frames.column import Block
from gui.frames.concept_parts import DiagramNode, OrderDiagram
from gui.frames.geometry import Rect
from gui.frames.layout import SMALLEST_TEXT
from gui.frames.marks import Series
from gui.frames.parts import Card, Cards, Ink, Part, Stroke, Text, VoteBar
from gui.frames.plots import Chart
from gui.frames.titles import TITLE, title, title_and_note, titled
from gui.frames.widths import line_count
from gui.views.online import curves
from gui.views.online.concepts.drawing import GENERAL, SPECIFIC, ConceptDrawing, Side

_ROW, _MOST_ROWS = 44, 6
_LETTER, _PICTURE = 36, 52
_BETWEEN = Stroke(Ink.FAINT, 1.2)
_NODE_GAP, _LINE = 8, 20
_POLL_ROW = 56


class _Row(NamedTuple):
    side: Side
    # None for the row that counts the members which are not named.
    number: int | None
    unnamed: int = 0


def _rows(drawing: ConceptDrawing, room: int) -> list[_Row]:
    specific, general = drawing.specific, drawing.general
    rows = []
    for side, other in (specific, general), (general, specific):
        size = side.boundary.size
        most = room - min(other.boundary.size, room // 2)
        named = size if size <= most else most - 1
        rows += [_Row(side, index) for index in range(named)]
        rows += [_Row(side, None, size - named)] * (size > named)
    return rows


def boundary_list(drawing: ConceptDrawing) -> Block:
    rows = _rows(drawing, _MOST_ROWS)
    height = TITLE + 4 + _ROW * len(rows)
    parts = partial(_list, drawing)
    return Block("cards", height, height + 6 * len(rows), parts, f"list {drawing.voters.size}")


def _list(drawing: ConceptDrawing, area: Rect) -> Iterator[Part]:
    yield title(area, say("The boundaries"))
    room, cards = area.inset(0, TITLE + 4, 0, 0), []
    rows = _rows(drawing, min(max(int(room.height + 2) // _ROW, 2), _MOST_ROWS))
    pitch = room.height / len(rows)
    for number, (side, index, unnamed) in enumerate(rows):
        row = room.row(number * pitch, pitch)
        beside = row.inset(_LETTER + _PICTURE + 12, 1, 0, 1)
        if index is None:
            more = say_n("and {n} more", "and {n} more", unnamed)
            if not side.is_complete:
                more = say("{more}, too many to draw all", more=more)
            yield Text(row.inset(_LETTER, 1, 0, 1), more, 18, side.stroke.ink, wraps=True)
            continue
        member = side.shown[index]
        yield Text(row.column(0, _LETTER), side.name(index), 21, side.stroke.ink, bold=True)
        cards.append(Card(row.column(_LETTER, _PICTURE).inset(0, 4, 0, 4), member, ""))
        name = name_of(drawing.scene, member)
        if line_count(name, beside.width - 30, SMALLEST_TEXT) <= 2:
            yield Text(beside, name, 19, wraps=True)
    yield Cards(room, drawing.voters.shape, tuple(cards))


def _node_names(drawing: ConceptDrawing, width: float) -> tuple[dict[Hypothesis, str], list[int]]:
    """The members' names and the lines that each level takes, if all have a name that fits."""
    assert drawing.diagram
    levels = drawing.diagram.levels
    names = drawing.names
    lines = [
        max(line_count(names[member], width / len(level) - 16, SMALLEST_TEXT) for member in level)
        for level in levels
    ]
    fits = all(names.values()) and max(lines) <= 3 and sum(lines) <= 9
    return (names, lines) if fits else ({}, [])


def order_diagram(drawing: ConceptDrawing, width: float) -> tuple[Block, bool]:
    """The block, and whether it names the members."""
    assert drawing.diagram
    names, lines = _node_names(drawing, width - _LETTER)
    count = len(drawing.diagram.levels)
    least = TITLE + 10 + (_LINE * sum(lines) + 40 * count - 26 if names else 48 * count)
    parts = partial(_diagram, drawing, names, lines)
    block = Block("chart", least, least + 36 * count, parts, f"order {drawing.voters.size}", True)
    return block, bool(names)


def _diagram(
    drawing: ConceptDrawing, names: dict[Hypothesis, str], lines: list[int], area: Rect
) -> Iterator[Part]:
    assert drawing.diagram
    levels, edges = drawing.diagram
    yield title(area, say("From general to specific"))
    room = area.inset(_LETTER - 10, TITLE + 8, 2, 2)
    pitch = room.width / max(map(len, levels))
    picture = min(0.66 * room.height / len(levels), 0.75 * (pitch - _NODE_GAP), 70)
    heights = [_LINE * count + 14.0 for count in lines] or [picture] * len(levels)
    gap = (room.height - sum(heights)) / max(len(levels) - 1, 1)
    uppers, lowers = ({edge[end] for edge in edges} for end in (1, 0))
    nodes, top = [], 0.0
    for level, height in zip(levels, heights, strict=True):
        row, share = room.row(top, height), room.width / len(level)
        width = min(share - _NODE_GAP, 330 if names else height / 0.75)
        for index, member in enumerate(level):
            border = SPECIFIC._replace(width=3) if member not in uppers else _BETWEEN
            border = GENERAL if member not in lowers else border
            place = row.column((index + 0.5) * share - width / 2, width)
            # A last word does not get a line to itself.
            name = "\xa0".join(names.get(member, "").rsplit(" ", 1))
            nodes.append(DiagramNode(place, member, name, border))
        top += height + gap
    numbers = {node.hypothesis: number for number, node in enumerate(nodes)}
    links = tuple((numbers[lower], numbers[upper]) for lower, upper in edges)
    yield OrderDiagram(room, drawing.voters.shape, tuple(nodes), links)
    # In a single level, every member is in both.
    for letter, stroke, node, shift in (
        ("G", GENERAL, nodes[0], -12),
        ("S", SPECIFIC, nodes[-1], 12),
    ):
        middle = node.area.centre[1] + shift * (len(levels) == 1)
        yield Text(Rect(area.left, middle - 12, 22, 24), letter, 21, stroke.ink, bold=True)


def fall(runs: Sequence[tuple[Trace, Stroke, str]], t: int, area: Rect) -> Iterator[Part]:
    """The survivors of one run or of several, against the rounds."""
    series, least = [], runs[0][0].hypotheses.size
    for trace, stroke, _ in runs:
        counts = trace.survivors_after[: t + 1]
        bends = [0, *(np.flatnonzero(np.diff(counts)) + 1).tolist()]
        series.append(Series("line", curves.stairs(bends, counts[bends], len(counts) - 1), stroke))
        least = min(least, int(counts[-1]))
    keys = [(stroke, name) for _, stroke, name in runs if name]
    parts, room = list[Part]([title(area, say("Survivors"))]), area.inset(0, TITLE + 4, 0, 0)
    if keys:
        parts, room = titled(area, say("Survivors"), keys)
    yield from parts
    # The axis must not foretell how long it takes.
    across = scales.up_to(max(t, 5), 5, say("labels"))
    up = scales.counts(least, runs[0][0].hypotheses.size, 6 if area.height > 240 else 3)
    yield Chart(room, across, up, tuple(series))


def poll(names: Names, votes: dict[str, Votes], grown: float) -> Block:
    """A bar for each new point, by its letter."""

    def parts(area: Rect) -> Iterator[Part]:
        yield from title_and_note(area, say("The vote"), words.count(sum(votes[min(votes)])))
        pitch = (area.height - TITLE) / len(votes)
        for index, (letter, vote) in enumerate(votes.items()):
            row = area.row(TITLE + index * pitch + 2, pitch - 10)
            yield Text(row.column(0, _LETTER).inset(0, 20, 0, 0), letter, 23, bold=True)
            counts = words.count(vote.negative), words.count(vote.positive)
            yield VoteBar(
                row.inset(_LETTER, 0, 0, 0), names, vote.positive / sum(vote), counts, grown
            )

    least = TITLE + _POLL_ROW * len(votes)
    return Block("vote-bar", least, least + 8 * len(votes), parts, "poll", is_subject=True)

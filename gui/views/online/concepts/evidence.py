"""The blocks of evidence: S and G by name, the diagram, the fall of V, and votes on new points."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from engine import words
from engine.hypotheses.hypothesis import Hypothesis
from engine.hypotheses.version_space import Votes
from engine.language import say, say_n
from engine.topics.online.result import name_of
from gui.frames import examples
from gui.frames.blocks import figures
from gui.frames.column import Block, column_width
from gui.frames.concept_parts import DiagramNode, OrderDiagram
from gui.frames.geometry import Rect
from gui.frames.layout import SMALLEST_TEXT
from gui.frames.marks import Line
from gui.frames.motion import eased
from gui.frames.parts import Card, Cards, Figure, Ink, Part, Stroke, Text, VoteBar
from gui.frames.plots import plot
from gui.frames.scales import Axis
from gui.frames.titles import TITLE, title, title_and_note
from gui.frames.widths import line_count, width_of
from gui.show.slide import Moment
from gui.views.online import curves, evidence
from gui.views.online.concepts.drawing import (
    GENERAL,
    SPECIFIC,
    ConceptDrawing,
    Side,
    drawing_after,
    poll_votes,
)
from gui.views.online.displays import survivors
from gui.views.online.evidence import Blocks
from gui.views.online.known import Run
from gui.views.online.steps import hides_learner
from gui.views.online.votes import bar_or_rule

_ROW, _MOST_ROWS = 44, 6
_LETTER, _PICTURE = 36, 52
_BETWEEN = Stroke(Ink.FAINT, 1.2)
_NODE_GAP, _LINE = 8, 20
_POLL_ROW = 56


def blocks(run: Run, at: Moment) -> Blocks:
    first = bar_or_rule(run, at, run.survivors_after[run.t])
    if not hides_learner(run.scene):
        last = figures(*survivors.scores(run, at)), *survivors.bound(run, at)
        return [first, *_middle(run, at), *last]
    if not (run.votes and sum(run.votes)):
        rule = say("A positive example makes S grow, and a negative one makes G shrink.")
        if run.scene.has_queries:
            rule = say("Each label eliminates the survivors that disagree with it.")
        first = _poll(run, at, {}) if _values_of_polled(run) else evidence.rule(rule)
    elif votes := poll_votes(run):
        first = _poll(run, at, votes)
    return [first, *_middle(run, at), figures(*_counts(run, at))]


def _middle(run: Run, at: Moment) -> Blocks:
    if run.survivors == run.hypotheses.size:
        rest = examples.blocks(run.scene)
    elif hides_learner(run.scene):
        rest = [fall(curves.fall(run))._replace(least=150, most=400, is_subject=False)]
    else:
        chart = curves.survivors(run, "bound" not in at.hidden, column_width(at.layout) > 400)
        rest = [chart._replace(least=150)]
    if not (run.scene.boundaries and run.survivors) or "version-space" in at.hidden:
        return rest
    now = drawing_after(run, run.settled)
    named = _boundary_list(now)
    if run.poll and (run.votes or _values_of_polled(run)):
        return [named._replace(is_subject=bool(_values_of_polled(run)))]
    if now.diagram and "chart" not in at.hidden:
        diagram, has_names = _order_diagram(now, column_width(at.layout))
        return [diagram, None if has_names else named]
    # Or the chart would crowd out the vote.
    return [named._replace(is_subject=True), *(rest if named.least < 220 else ())]


def _counts(run: Run, at: Moment) -> Iterator[Figure]:
    yield survivors.survivors_figure(run)
    if run.scene.has_queries:
        asked = run.queries_among(run.labelled)
        yield Figure(words.count(asked), say_n("query", "queries", asked), Ink.CHOSEN)
    elif "version-space" not in at.hidden:
        now = drawing_after(run, run.settled)
        for side in now.specific, now.general:
            size, letter = side.boundary.size, side.letter
            meaning = say_n("member of {boundary}", "members of {boundary}", size, boundary=letter)
            yield Figure(words.count(size), meaning, side.stroke.ink)


def fall(*lines: Line) -> Block:
    """The survivors of one run or of several. The axis does not foretell how long it takes."""
    across = Axis(say("labels"), "count", at_least=5)
    # Over a shorter range it would have more ticks than a low chart has room for.
    up = curves.survivors_axis(min(min(line.y[-1], line.y[0] // 10) for line in lines))
    return plot(say("Survivors"), *lines, x=across, y=up, heights=(220, 560))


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
        if size > named:
            rows.append(_Row(side, None, size - named))
    return rows


def _boundary_list(drawing: ConceptDrawing) -> Block:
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


def _order_diagram(drawing: ConceptDrawing, width: float) -> tuple[Block, bool]:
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


def _values_of_polled(run: Run) -> dict[str, str]:
    """The new points' attributes by their letters, since nested axes are hard to read them from."""
    x, y = run.scene.space.x, run.scene.space.y
    if not (run.poll and (x.attributes or y.attributes)):
        return {}
    return {
        letter: f"{words.measured(x, point.x)}, {words.measured(y, point.y)}"
        for letter, point in run.poll.items()
    }


def _poll(run: Run, at: Moment, votes: dict[str, Votes]) -> Block:
    """A row for each new point, with its letter, any attributes, and its bar after the vote."""
    letters, values = list(run.poll or ()), _values_of_polled(run)
    widest = max((width_of(text, SMALLEST_TEXT) for text in values.values()), default=0)
    is_low = at.layout.evidence_place == "below" and at.layout.evidence.height < 800
    if votes and (is_low or widest > column_width(at.layout) - _LETTER):
        values = {}  # They were listed in the step before, and the bars need the room.
    above, grown = _LINE + 2 if values else 0, eased(at.arrival("vote"))

    def parts(area: Rect) -> Iterator[Part]:
        yield from title_and_note(area, say("The vote"), words.count(run.survivors))
        pitch = (area.height - TITLE) / len(letters)
        for index, letter in enumerate(letters):
            row = area.row(TITLE + index * pitch + 2, pitch - 10)
            named = row.inset(0, 20, 0, 0)
            if values:
                named = row.row(0, 24 if votes else min(pitch - 2, 2 * _LINE + 8))
            yield Text(named.column(0, _LETTER), letter, 23, bold=True)
            if values:
                yield Text(named.inset(_LETTER, 0, 0, 0), values[letter], 18, wraps=not votes)
            if vote := votes.get(letter):
                counts = words.count(vote.negative), words.count(vote.positive)
                bar, share = row.inset(_LETTER, above, 0, 0), vote.positive / sum(vote)
                yield VoteBar(bar, run.scene.names, share, counts, grown)

    least = TITLE + (_POLL_ROW + above) * len(letters)
    return Block("vote-bar", least, least + 8 * len(letters), parts, "poll", is_subject=True)

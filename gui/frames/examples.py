"""A few members of a scene's class as cards, to show what its hypotheses look like."""

from collections.abc import Iterator
from functools import lru_cache, partial

from engine import words
from engine.axes import Space
from engine.hypotheses.contract import HypothesisClass
from engine.hypotheses.hypothesis import Hypothesis
from engine.language import say, spoken
from engine.randomness import RandomStream, Stream
from engine.setups.plane import PlaneSetup
from gui.frames.column import Block
from gui.frames.geometry import Rect
from gui.frames.layout import SMALLEST_TEXT
from gui.frames.parts import Card, Cards, Part, Text
from gui.frames.titles import TITLE, title_and_note
from gui.frames.widths import width_of

_MOST, _COLUMNS, _GAP = 12, 4, 8
# The height of a line in a list of members, and the size of its text.
_LINE, _TEXT = 36, 17


@lru_cache(maxsize=8)
def _members(
    spec: HypothesisClass, space: Space, language: str
) -> tuple[int, list[tuple[Hypothesis, str]]]:
    """The size of the class, and some members with their names. They owe nothing to the truth."""
    everyone = spec.on(space.grid)
    if everyone.size <= 2 * _MOST:
        count = min(everyone.size, _MOST)
        members = [everyone.member(turn * everyone.size // count) for turn in range(count)]
    else:
        streams = (RandomStream(0, Stream.ILLUSTRATION, turn) for turn in range(_MOST))
        members = list(dict.fromkeys(map(everyone.random_member, streams)))
    members = spec.in_reading_order(members, everyone.shape)
    return everyone.size, list(zip(members, spec.card_names(members, space), strict=True))


def _parts(scene: PlaneSetup, area: Rect) -> Iterator[Part]:
    size, members = _members(scene.hypotheses, scene.space, spoken())
    room = area.inset(0, TITLE + 8, 0, 0)
    short = [m for m in members if width_of(m[1], SMALLEST_TEXT) <= room.width - _LINE - _GAP]
    is_listed = scene.hypotheses.needs_attributes and 3 * len(short) >= len(members)
    cards, names = _as_list(short, room) if is_listed else (_as_cards(members, room), [])
    share = say("{part} of {whole}", part=len(cards), whole=words.count(size))
    notes = [share] if len(cards) < size else [scene.hypotheses.counted(size), share]
    yield from title_and_note(area, say("The class"), *notes)
    yield Cards(room, scene.space.grid.shape, tuple(cards))
    yield from names


def _as_list(members: list[tuple[Hypothesis, str]], room: Rect) -> tuple[list[Card], list[Part]]:
    """A small card on each line, beside a name that would not fit on it."""
    count = min(max(int(room.height // _LINE), 1), len(members))
    cards, names = [], list[Part]()
    for index in range(count):
        member, name = members[index * len(members) // count]
        line = room.row(index * _LINE, _LINE - 5)
        cards.append(Card(line.column(0, _LINE), member, ""))
        names.append(Text(line.inset(_LINE + _GAP, 0, 0, 0), name, _TEXT))
    return cards, names


def _as_cards(members: list[tuple[Hypothesis, str]], room: Rect) -> list[Card]:
    columns = _COLUMNS if room.width < 520 else 6
    width = (room.width + _GAP) / columns
    rows = min(max(round(room.height / (0.8 * width)), 1), -(-len(members) // columns))
    height, count = min((room.height + _GAP) / rows, width), min(rows * columns, len(members))
    cards = []
    for index in range(count):
        row, column = divmod(index, columns)
        place = room.row(row * height, height - _GAP).column(column * width, width - _GAP)
        cards.append(Card(place, *members[index * len(members) // count]))
    return cards


def blocks(scene: PlaneSetup) -> list[Block]:
    """The block of examples, unless the class holds every function."""
    block = Block("cards", 116, 330, partial(_parts, scene), "examples")
    return [] if scene.hypotheses.is_unrestricted else [block]

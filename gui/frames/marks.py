"""The marks of a chart. Each holds its numbers and its role, and the role decides its look."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple

import numpy as np

from engine.arrays import Floats, Ints
from gui.frames.parts import Ink, Key, Packed, Stroke, Swatch
from gui.frames.scales import Scale

Role = Literal["result", "error", "sample", "chosen", "bound", "reference"]
LOOKS: dict[Role, Stroke] = {
    "result": Stroke(Ink.TEXT, 3),
    # Mistakes, failures and true errors.
    "error": Stroke(Ink.ERROR, 3),
    # What is counted on the sample.
    "sample": Stroke(Ink.POSITIVE, 3),
    # What belongs to one hypothesis, such as the best.
    "chosen": Stroke(Ink.CHOSEN, 2.5),
    "bound": Stroke(Ink.MUTED, 2.2, dashed=True),
    # A given value to compare with, such as δ.
    "reference": Stroke(Ink.MUTED, 1.6),
}
# A longer line is drawn through the extremes of about this many stretches.
_STRETCHES = 60
# Beyond this many points, the dots on a line would merge.
_MOST_DOTTED = 24
_MOST_BINS = 44
_KEYS_OF_DOTS: dict[str, Any] = {"dots": "dot", "rings": "ring", "crosses": "cross"}
# Numbers in a list or an array.
Values = Sequence[Any] | Floats | Ints


class Series(NamedTuple):
    """What the painter draws for a mark."""

    style: Literal["line", "crosses", "dots", "rings", "band", "bars", "hollow bars", "rule"]
    # Rows of x and y. A band's are x, low and high; a bar's left, right and height. A rule stands
    # upright at its x, and has its words at its y.
    values: Packed
    stroke: Stroke
    # A formula, set at a line's right end, and words beside a rule.
    tex: str = ""
    text: str = ""


@dataclass(frozen=True, eq=False)
class Mark(ABC):
    _: KW_ONLY
    # Its entry in the legend. Without a name it has none.
    name: str = ""
    # A learner in a race brings a stroke of its own.
    role: Role | Stroke = "result"
    # In place of the role's colour, to tie a bound to its curve.
    ink: Ink | None = None
    # The share of its values that have come on stage. The scales make room for all.
    shown: float = 1

    @property
    def stroke(self) -> Stroke:
        stroke = self.role if isinstance(self.role, Stroke) else LOOKS[self.role]
        return stroke._replace(ink=self.ink or stroke.ink)

    @property
    def key(self) -> Key:
        return self.stroke

    @property
    @abstractmethod
    def rows(self) -> Floats:
        """All its numbers, in the form of its `Series`."""

    @property
    def extent(self) -> tuple[Floats, Floats]:
        """The values that the horizontal and the upright scale must hold."""
        return self.rows[:, 0], self.rows[:, 1:]

    @abstractmethod
    def series(self, x: Scale, y: Scale) -> Iterator[Series]:
        """What is drawn of it between the ends of two scales."""

    @property
    def shown_rows(self) -> Floats:
        """The rows that have come on stage."""
        return self.rows[: round(self.shown * len(self.rows))]


def _columns(*values: Values) -> Floats:
    return np.column_stack([np.asarray(each, dtype=float) for each in values])


@dataclass(frozen=True, eq=False)
class Line(Mark):
    x: Values
    y: Values
    _: KW_ONLY
    # Whether each value holds until the next one, as a count does.
    stairs: bool = False
    # Whether its points are marked, as long as they are few.
    dots: bool = False
    # A formula at its right end.
    tex: str = ""

    @cached_property
    def rows(self) -> Floats:
        return _columns(self.x, self.y)

    @property
    def shown_rows(self) -> Floats:
        return self.rows[: int(self.shown * (len(self.rows) - 1)) + 1]

    def series(self, x: Scale, y: Scale) -> Iterator[Series]:
        if not (len(self.rows) and self.shown):
            return
        passed, rest = divmod(self.shown * (len(self.rows) - 1), 1)
        rows = self.shown_rows
        line = _thinned(rows)
        if rest:
            ends = _as_shares(self.rows[int(passed) : int(passed) + 2], x, y)
            across, up = ends[0] + rest * (ends[1] - ends[0])
            tip = x.value_at(across), rows[-1, 1] if self.stairs else y.value_at(up)
            line = np.vstack([line, tip])
        if self.stairs:
            line = _columns(np.repeat(line[:, 0], 2)[1:], np.repeat(line[:, 1], 2)[:-1])
        pieces = _within(line, x, y)
        for piece in pieces:
            tex = self.tex if piece is pieces[-1] else ""
            yield Series("line", Packed.of(piece), self.stroke, tex)
        if self.dots and len(self.rows) <= _MOST_DOTTED:
            inside = rows[(rows[:, 1] <= y.high) & (rows[:, 0] <= x.high)]
            yield Series("dots", Packed.of(inside), Stroke(self.stroke.ink, 4.5))


def _thinned(rows: Floats) -> Floats:
    """The extremes of each stretch of a long line. They stay put while the line grows."""
    length = 1 << (len(rows) // _STRETCHES).bit_length() >> 1
    if length < 4:
        return rows
    whole = len(rows) - len(rows) % length
    stretches, starts = rows[:whole, 1].reshape(-1, length), np.arange(0, whole, length)
    rest = rows[whole - 1 :, 1]
    last = whole - 1 + np.array([rest.argmin(), rest.argmax(), len(rest) - 1])
    kept = [0], starts + stretches.argmin(axis=1), starts + stretches.argmax(axis=1), last
    return rows[np.unique(np.concatenate(kept))]


def _as_shares(rows: Floats, x: Scale, y: Scale) -> Floats:
    """Where points lie along the scales. A logarithmic scale has 0 at its low end."""
    values = zip((x, y), rows.T, strict=True)
    return _columns(
        *(s.unlimited_share(np.where(v > 0, v, s.low) if s.log else v) for s, v in values)
    )


def _within(line: Floats, x: Scale, y: Scale) -> list[Floats]:
    """The pieces of a line that lie between the ends of the upright scale."""
    shares = _as_shares(line, x, y)
    heights = shares[:, 1]
    is_inside = (heights > -1e-9) & (heights < 1 + 1e-9)
    if is_inside.all():
        return [line]

    def crossing(inside: int, outside: int) -> list[Floats]:
        if not 0 <= outside < len(line):
            return []
        edge = float(heights[outside] > 1)
        way = (edge - heights[inside]) / (heights[outside] - heights[inside])
        across = shares[inside, 0] + way * (shares[outside, 0] - shares[inside, 0])
        return [np.array([x.value_at(across), y.value_at(edge)])]

    runs = np.flatnonzero(np.diff(is_inside, prepend=False, append=False)).reshape(-1, 2)
    return [
        np.vstack([*crossing(start, start - 1), line[start:stop], *crossing(stop - 1, stop)])
        for start, stop in runs.tolist()
    ]


@dataclass(frozen=True, eq=False)
class Dots(Mark):
    x: Values
    y: Values
    _: KW_ONLY
    style: Literal["dots", "rings", "crosses"] = "dots"
    radius: float = 5

    @cached_property
    def rows(self) -> Floats:
        return _columns(self.x, self.y)

    @property
    def key(self) -> Key:
        return Swatch(self.stroke.ink, _KEYS_OF_DOTS[self.style])

    def series(self, x: Scale, y: Scale) -> Iterator[Series]:
        width = 3.2 if self.style == "crosses" else self.radius
        yield Series(self.style, Packed.of(self.shown_rows), Stroke(self.stroke.ink, width))


@dataclass(frozen=True, eq=False)
class Band(Mark):
    """The area between two curves, such as the ends of an interval."""

    x: Values
    low: Values
    high: Values

    @cached_property
    def rows(self) -> Floats:
        return _columns(self.x, self.low, self.high)

    @property
    def key(self) -> Key:
        return Swatch(self.stroke.ink, "hollow")

    def series(self, x: Scale, y: Scale) -> Iterator[Series]:
        yield Series("band", Packed.of(self.shown_rows), self.stroke)


class Intervals(Band):
    """An upright line with two caps at each x."""

    @property
    def key(self) -> Key:
        return self.stroke

    def series(self, x: Scale, y: Scale) -> Iterator[Series]:
        cap = min((x.high - x.low) / 50, 0.3) * np.array([-1, 1, 0, 0, -1, 1])
        for at, low, high in self.shown_rows.tolist():
            corners = _columns(at + cap, np.repeat([low, high], 3))
            yield Series("line", Packed.of(corners), self.stroke)


@dataclass(frozen=True, eq=False)
class _Upright(Mark):
    """Bars, as rows of left, right and height."""

    _: KW_ONLY
    hollow: bool = False

    @property
    def key(self) -> Key:
        return Swatch(self.stroke.ink, "hollow" if self.hollow else "solid")

    @property
    def extent(self) -> tuple[Floats, Floats]:
        return self.rows[:, :2], self.rows[:, 2]

    def series(self, x: Scale, y: Scale) -> Iterator[Series]:
        style: Literal["bars", "hollow bars"] = "hollow bars" if self.hollow else "bars"
        yield Series(style, Packed.of(self.shown_rows), Stroke(self.stroke.ink))


@dataclass(frozen=True, eq=False)
class Columns(_Upright):
    """An upright bar around each x."""

    x: Values
    heights: Values
    _: KW_ONLY
    width: float = 0.7

    @cached_property
    def rows(self) -> Floats:
        x = np.asarray(self.x, dtype=float)
        return _columns(x - self.width / 2, x + self.width / 2, self.heights)


class Bins(NamedTuple):
    """Bins of one width. Each includes its right edge, and bin 0 ends at `edge`."""

    edge: float
    width: float

    @classmethod
    def of(cls, *samples: Values, edge: float | None = None, most: int = _MOST_BINS) -> "Bins":
        """Bins that suit all the samples. Whole numbers lie in the middle of theirs.

        >>> Bins.of([3, 4, 9]), Bins.of([0.0, 0.31], edge=0.1)
        (Bins(edge=2.5, width=1), Bins(edge=0.1, width=0.01))
        """
        values = np.concatenate(samples)
        low, high = values.min().item(), values.max().item()
        if isinstance(low, int) and edge is None:
            return cls(low - 0.5, (high - low) // most + 1)
        edge = edge or 0
        least = (max(high, edge) - min(low, 0) or 1) / most
        widths = (float(f"{digit}e{math.floor(math.log10(least))}") for digit in (1, 2, 5, 10))
        return cls(edge, next(width for width in widths if width >= least))

    def numbers(self, values: Any) -> Any:
        """The bin of each value. One that is on an edge but for rounding counts as on it."""
        return np.ceil((np.asarray(values) - self.edge) / self.width - 1e-9).astype(np.int64)


@dataclass(frozen=True, eq=False)
class Histogram(_Upright):
    values: Values
    _: KW_ONLY
    # Several histograms in one chart need the same.
    bins: Bins | None = None
    # Its place among so many that stand side by side within each bin.
    place: tuple[int, int] = (0, 1)

    @cached_property
    def rows(self) -> Floats:
        return self._bars(len(self.values))

    @property
    def shown_rows(self) -> Floats:
        return self.rows if self.shown == 1 else self._bars(round(self.shown * len(self.values)))

    def _bars(self, count: int) -> Floats:
        bins, (index, among) = self.bins or Bins.of(self.values), self.place
        numbers = bins.numbers(self.values[:count])
        heights = np.bincount(numbers - (first := numbers.min(initial=0)))
        filled = np.flatnonzero(heights)
        margin = 0.08 if among > 1 else 0
        width = (1 - 2 * margin) / among
        left = bins.edge + (first + filled - 1 + margin + index * width) * bins.width
        return _columns(left, left + width * bins.width, heights[filled])


def side_by_side(
    samples: Sequence[Values], names: Sequence[str], strokes: Sequence[Stroke], shown: float
) -> Iterator[Histogram]:
    """Histograms that share their bins. Every second one is hollow."""
    histogram = partial(Histogram, bins=Bins.of(*samples, most=24), shown=shown)
    for index, (values, name, stroke) in enumerate(zip(samples, names, strokes, strict=False)):
        place = index, len(names)
        yield histogram(values, place=place, hollow=index % 2 == 1, name=name, role=stroke)


@dataclass(frozen=True, eq=False)
class Rule(Mark):
    """An upright line, with a few words at its top."""

    x: float
    text: str
    _: KW_ONLY
    # As a share of the chart's height. Without one, it keeps clear of the other rules' words.
    height: float | None = None

    @property
    def rows(self) -> Floats:
        return np.array([[self.x]], dtype=float)

    def series(self, x: Scale, y: Scale) -> Iterator[Series]:
        if x.low <= self.x <= x.high:
            top = Packed.of([(float(self.x), y.value_at(self.height or 1))])
            stroke = self.stroke._replace(width=min(self.stroke.width, 2.2))
            yield Series("rule", top, stroke, text=self.text)


@dataclass(frozen=True, eq=False)
class Level(Mark):
    """A level line across the chart."""

    y: float
    _: KW_ONLY
    role: Role | Stroke = "reference"

    @property
    def rows(self) -> Floats:
        return np.array([[self.y]], dtype=float)

    @property
    def extent(self) -> tuple[Floats, Floats]:
        return np.empty(0), self.rows

    def series(self, x: Scale, y: Scale) -> Iterator[Series]:
        ends = [(x.low, self.y), (x.value_at(self.shown), self.y)]
        yield Series("line", Packed.of(np.array(ends, dtype=float)), self.stroke)

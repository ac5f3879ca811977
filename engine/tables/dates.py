"""Reads the cells of a column as dates."""

import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, time
from functools import cache, lru_cache

import numpy as np

from engine.tables.cells import is_gap_among_numbers, normalised, quoted
from engine.tables.choices import DATE_ORDERS, AmbiguousTable

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# In seconds.
DAY = 24 * 60 * 60
_TIME = re.compile(
    r"(?:t|,? )(\d\d?):(\d\d(?::\d\d(?:\.\d+)?)?) ?([ap]m)? ?(z|utc|[-+]\d\d(?::?\d\d)?)?$"
)
_NAME = r"(?P<m>[^\W\d]{3,})\.?"
# These forms show their order. Dots are written only where the day comes first.
_CLEAR_FORMS = [
    re.compile(form)
    for form in (
        r"(?P<y>\d{4})[-/.年](?P<m>\d\d?)[-/.月](?P<d>\d\d?)日?",
        r"(?P<y>\d{4})-(?P<m>\d\d)",
        r"(?P<d>\d\d?)\. ?(?P<m>\d\d?)\. ?(?P<y>\d{4}|\d\d)",
        rf"(?P<d>\d\d?)(?:st|nd|rd|th|\.)?[- /]?{_NAME},?[- /]?(?P<y>\d{{4}}|\d\d)",
        rf"{_NAME} (?:(?P<d>\d\d?)(?:st|nd|rd|th)?,? )?(?P<y>\d{{4}})",
    )
]
_THREE_NUMBERS = re.compile(r"(\d\d?)[-/](\d\d?)[-/](\d{4}|\d\d)")
_LONGEST = 60
# Years of two digits run from 1969 to 2068, as in POSIX.
_FIRST_SHORT_YEAR = 1969


def day_number(written: str) -> float:
    """The days from `EPOCH` to a date such as 2024-05-31."""
    return float(np.datetime64(written, "D").astype(int))


def written_day(number: float) -> str:
    """The date on which a number of days since `EPOCH` ends."""
    return str(np.datetime64(math.floor(number), "D"))


@cache
def _month_numbers() -> dict[str, int]:
    from babel.dates import get_month_names

    return {
        normalised(name).rstrip("."): number
        for language in ("fr", "es", "de", "en")
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, locale=language).items()
    }


@lru_cache(maxsize=4096)
def readings(cell: str) -> dict[str, datetime]:
    """The date that a cell means in each order in which it is one. Without a zone, it is in UTC.

    >>> {order: str(date.date()) for order, date in readings("1/2/2024").items()}
    {'dmy': '2024-02-01', 'mdy': '2024-01-02'}
    """
    text = normalised(cell[:_LONGEST])
    clock = _TIME.search(text)
    text = text[: clock.start()] if clock else text
    fields: dict[str, dict[str, str]] = {}
    if numbers := _THREE_NUMBERS.fullmatch(text):
        fields = {order: dict(zip(order, numbers.groups(), strict=True)) for order in DATE_ORDERS}
    elif clear := next(filter(None, (form.fullmatch(text) for form in _CLEAR_FORMS)), None):
        fields = dict.fromkeys(DATE_ORDERS, clear.groupdict())
    dates = {}
    for order, parts in fields.items():
        with suppress(ValueError):  # there is no such day
            dates[order] = datetime.combine(_day(parts), _time_of_day(clock))
    return dates


def _day(parts: dict[str, str]) -> datetime:
    year, month = int(parts["y"]), parts["m"]
    if len(parts["y"]) == 2:
        year = _FIRST_SHORT_YEAR + (year - _FIRST_SHORT_YEAR) % 100
    elif year < 1000:
        raise ValueError
    number = int(month) if month.isdecimal() else _month_numbers().get(month, 0)
    return datetime(year, number, int(parts.get("d") or 1))


def _time_of_day(clock: re.Match[str] | None) -> time:
    if clock is None:
        return time(tzinfo=UTC)
    hour, rest, half, zone = clock.groups()
    hours = int(hour) % 12 + (12 if half == "pm" else 0) if half else int(hour)
    return time.fromisoformat(f"{hours:02}:{rest}{'Z' if zone in (None, 'z', 'utc') else zone}")


def are_dates(cells: Sequence[str]) -> bool:
    """Whether most of the filled cells are dates."""
    filled = [cell for cell in cells if not is_gap_among_numbers(cell)]
    return 2 * sum(bool(readings(cell)) for cell in filled) > len(filled)


def depends_on_order(cell: str) -> bool:
    """Whether a cell starts like 1/2/24, with three numbers that do not show their order."""
    return bool(_THREE_NUMBERS.match(cell))


def possible_orders(cells: Iterable[str]) -> set[str]:
    """The orders that fit the dates. It reads no further than it must to be left with one."""
    orders = set(DATE_ORDERS)
    for cell in cells:
        orders = orders & readings(cell).keys() or orders
        if len(orders) == 1:
            break
    return orders


@dataclass(frozen=True)
class DateFormat:
    """How a column writes its dates."""

    orders: frozenset[str]
    skips_words: bool

    def days_meant(self, cell: str) -> set[float]:
        """The number of each day that a cell may mean."""
        dates = (date for order, date in readings(cell).items() if order in self.orders)
        return {(date - EPOCH).days for date in dates}

    def read(self, cell: str) -> float:
        """The seconds since `EPOCH`, or NaN for a gap."""
        dates = sorted({date for order, date in readings(cell).items() if order in self.orders})
        if len(dates) > 1:
            choices = " or ".join(f"{date.day} {date:%B %Y}" for date in dates)
            message = f"the date {quoted(cell)} may be {choices}; choose the order of dates"
            raise AmbiguousTable(message, "dates")
        if dates:
            return (dates[0] - EPOCH).total_seconds()
        if readings(cell):
            order = " or ".join(DATE_ORDERS[order] for order in sorted(self.orders))
            message = f"{quoted(cell)} is not a date in the order {order}; correct it or the order"
            raise AmbiguousTable(message, "dates")
        if self.skips_words or is_gap_among_numbers(cell):
            return math.nan
        message = f"{quoted(cell)} is not a date; correct it in the file, or skip such rows"
        raise AmbiguousTable(message, "skip-words")

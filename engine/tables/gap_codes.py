"""Finds the numbers and dates that stand for a missing value, such as −999 or 31/12/9999."""

from collections.abc import Callable, Mapping

import numpy as np

from engine.arrays import Floats
from engine.tables.cells import numeral, short_list
from engine.tables.choices import GapCodes
from engine.tables.dates import DAY, DateFormat, day_number, written_day
from engine.words import counted

_NINES = [
    float("9" * digits + decimals) for digits in range(2, 10) for decimals in ("", ".9", ".99")
]
_OTHER_RUNS = [float(digit * count) for digit in "78" for count in range(2, 10)]
CODES = frozenset({-1.0, -9.0, *(sign * run for run in _NINES + _OTHER_RUNS for sign in (1, -1))})
# A measurement is seldom one of these by chance, unlike −9 or 99.
_PLAIN_CODES = frozenset(
    {*(-n for n in _NINES), *(n for n in _NINES if n > 999)}
    | {*(-n for n in _OTHER_RUNS if n > 99), *(n for n in _OTHER_RUNS if n > 9999)}
)
_FEWEST_FOR_A_SIGN = 5
# The first and last days of spreadsheets and databases, and what people type for “never”.
_FIRST_DAYS = "1601-01-01", "1753-01-01", "1800-01-01", "1899-12-30", "1899-12-31", "1900-01-01"
_LAST_DAYS = "2999-12-31", "9999-01-01", "9999-09-09", "9999-12-31"
_PLAIN_DATES = frozenset(map(day_number, _FIRST_DAYS + _LAST_DAYS))
_DATE_CODES = _PLAIN_DATES | set(map(day_number, ("1904-01-01", "1970-01-01", "2099-12-31")))
_FAR_DAYS = 20 * 365


def is_far(code: float, others: Floats) -> bool:
    """Whether a code is over twice the size of every other value, or the only negative one."""
    return bool(abs(code) / 2 > np.abs(others).max(initial=0) or code < 0 <= others.min())


def without_codes(values: Floats, title: str, declared: GapCodes) -> tuple[Floats, list[str]]:
    """The values with NaN for each code, and sentences on the codes that were taken or kept."""
    distinct = np.unique(values[~np.isnan(values)])
    listed = {found.by_point for found in map(numeral, declared.listed) if found}
    given = [number for number in listed if number is not None and number in distinct]
    is_other = ~np.isin(distinct, [*CODES, *given])
    others = distinct[is_other]
    codes = [n for n in distinct[~is_other].tolist() if declared.guesses and n not in given]
    guessed = [code for code in codes if code in _PLAIN_CODES and is_far(code, others)]
    doubtful = [code for code in codes if code not in guessed and _stands_out(code, others)]
    remarks = _remarks(values, title, "{:.15g}".format, given, guessed, doubtful)
    return np.where(np.isin(values, guessed + given), np.nan, values), remarks


def without_date_codes(
    seconds: Floats, title: str, declared: GapCodes, form: DateFormat
) -> tuple[Floats, list[str]]:
    """The same for dates. A code is a whole day, at whatever time."""
    days = np.floor(seconds / DAY)
    distinct = np.unique(days[~np.isnan(days)])
    listed = {day for cell in declared.listed for day in form.days_meant(cell)}
    given = [day for day in distinct.tolist() if day in listed]
    others = distinct[~np.isin(distinct, [*_DATE_CODES, *given])]
    guessed: list[float] = []
    doubtful: list[float] = []
    if declared.guesses and len(others):
        first, last = others[0], others[-1]
        for code in sorted(_DATE_CODES.intersection(distinct.tolist()) - listed):
            if (distance := max(first - code, code - last)) > _FAR_DAYS:
                is_plain = code in _PLAIN_DATES and distance > last - first
                (guessed if is_plain else doubtful).append(code)
    remarks = _remarks(days, title, written_day, given, guessed, doubtful)
    return np.where(np.isin(days, guessed + given), np.nan, seconds), remarks


def _remarks(
    values: Floats,
    title: str,
    written: Callable[[float], str],
    given: list[float],
    guessed: list[float],
    doubtful: list[float],
) -> list[str]:
    def rows_of(codes: list[float]) -> dict[str, int]:
        return {written(code): int((values == code).sum()) for code in codes}

    remarks = gap_remarks(title, rows_of(sorted(guessed + given)), bool(guessed))
    if doubtful:
        remarks.append(
            f"Kept in {title}: {_listed(rows_of(doubtful))}. "
            "If that marks a missing value, give it as a gap code."
        )
    return remarks


def _stands_out(code: float, others: Floats) -> bool:
    """Whether a code lies well outside the other values, which are sorted and distinct."""
    if len(others) < 2:
        return False
    low, high = others[0], others[-1]
    is_only_negative = code < 0 <= low and len(others) >= _FEWEST_FOR_A_SIGN
    return bool(is_only_negative or max(low - code, code - high) > high - low)


def gap_remarks(title: str, counts: Mapping[str, int], is_guess: bool) -> list[str]:
    """Says which values of a column were read as gaps, and in how many rows."""
    if not counts:
        return []
    remedy = " If that is real data, set the gap codes to none." if is_guess else ""
    return [f"Read as missing in {title}: {_listed(counts)}.{remedy}"]


def _listed(counts: Mapping[str, int]) -> str:
    return short_list([f"{value} ({counted(n, 'row')})" for value, n in counts.items()])

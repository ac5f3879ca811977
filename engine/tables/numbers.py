"""Reads the cells of a column as numbers."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from engine.model import LessonError
from engine.tables.cells import is_gap_among_numbers, is_number, normalised, numeral, quoted
from engine.tables.choices import AmbiguousTable
from engine.tables.gap_codes import CODES

_LARGEST = 1e90
_NUMBER = r"(?P<number>[-+−]?[\d.,'\s]{0,30}\d(?:[eE][-+]?\d+)?)"
_UNIT_AFTER = re.compile(
    rf"{_NUMBER}\s*(?P<unit>(?:[^\W\d_]|[℃℉°/])[\w/°·^.%]{{0,15}}(?: [^\W\d]{{1,9}})?)"
)
_ACCOUNTING_MINUS = re.compile(rf"\([$€£]?[\d.,]+\)|{_NUMBER}-")
_CURRENCY_BEFORE = re.compile(rf"(?P<unit>[A-Z]{{3}}(?=\s)|[A-Z]{{1,2}}\$|[₹₩₽₺])\s*{_NUMBER}")


def split_unit(cell: str) -> tuple[str, str]:
    """The number and the unit of a cell, or the cell and no unit.

    >>> split_unit("55,5 kg/m²"), split_unit("1e5"), split_unit("about 5")
    (('55,5', 'kg/m²'), ('1e5', ''), ('about 5', ''))
    """
    found = _UNIT_AFTER.fullmatch(cell.strip()) or _CURRENCY_BEFORE.fullmatch(cell.strip())
    if found and is_number(found["number"]) and not is_number(cell):
        return found["number"], found["unit"]
    return cell, ""


def usual_unit(cells: Iterable[str]) -> str:
    """The unit that most of the numbers have, which may be none."""
    split = [split_unit(cell) for cell in cells if not _needs_no_unit(cell)]
    units = Counter(unit for number, unit in split if is_number(number))
    return max(units, key=lambda unit: (units[unit], not unit), default="")


def _needs_no_unit(cell: str) -> bool:
    found = numeral(cell)
    return bool(found and not found.symbol and (found.by_point == 0 or found.by_point in CODES))


def are_numbers(cells: Sequence[str]) -> bool:
    """Whether most of the filled cells are numbers, with one unit or none."""
    filled = [cell for cell in cells if not is_gap_among_numbers(cell)]
    usual, split = usual_unit(filled), map(split_unit, filled)
    alike = sum(is_number(number) and _is_same_unit(unit, usual) for number, unit in split)
    return 3 * alike > 2 * len(filled)


def _is_same_unit(one: str, other: str) -> bool:
    """Whether two units differ at most as “day” and “days” do, and not as “m” and “ms”."""
    short, long = sorted((one, other), key=len)
    return short == long or (len(short) > 1 and f"{short}s" == long)


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that some cell proves, as 0,25 does and 1,250 does not."""
    numerals = filter(None, map(numeral, cells))
    return {"," if n.by_point is None else "." for n in numerals if None in n}


@dataclass(frozen=True)
class NumberFormat:
    """How a column writes its numbers."""

    # Whether the mark in 1.234, and the one in 1,234, is a decimal mark. None if unknown.
    point_is_decimal: bool | None
    comma_is_decimal: bool | None
    symbol: str = ""
    unit: str = ""
    skips_words: bool = False
    # What the user has called missing, in the form of `normalised`.
    gap_words: frozenset[str] = frozenset()

    def read(self, cell: str) -> float:
        """The number, or NaN for a gap."""
        if not (self.symbol or self.unit) and "_" not in cell:
            # Nearly every cell is plain, and this is ten times faster than the patterns.
            plain = cell.replace(",", ".") if self.comma_is_decimal else cell
            if self.point_is_decimal or "." not in cell:
                with suppress(ValueError):
                    if abs(value := float(plain)) < _LARGEST:
                        return value
        return self._read_by_pattern(cell)

    def _read_by_pattern(self, cell: str) -> float:
        number, unit = split_unit(cell) if self.unit else (cell, "")
        found = numeral(number)
        if found is None:
            if self.skips_words or is_gap_among_numbers(cell) or normalised(cell) in self.gap_words:
                return math.nan
            if _ACCOUNTING_MINUS.fullmatch(cell.strip()):
                # Skipping such rows would drop every negative value.
                raise LessonError(f"{quoted(cell)} may be negative; if so, put a minus before it")
            message = f"{quoted(cell)} is not a number; correct it in the file, or skip such rows"
            raise AmbiguousTable(message, "skip-words")
        has_usual_unit = found.symbol == self.symbol and _is_same_unit(unit, self.unit)
        if not (has_usual_unit or _needs_no_unit(cell)):
            usual = quoted(self.unit or self.symbol) if self.unit or self.symbol else "none"
            raise LessonError(
                f"{quoted(cell)} has another unit than the column, which has {usual}; use one unit"
            )
        values = sorted({value for value in found[:2] if value is not None}, key=abs)
        is_decimal = self.comma_is_decimal if "," in cell else self.point_is_decimal
        if len(values) == 2 and is_decimal is None:
            raise AmbiguousTable(
                f"{quoted(cell)} may be {values[0]:g} or {values[1]:g}; choose the decimal mark",
                "decimal",
            )
        value = values[0] if is_decimal else values[-1]
        if abs(value) >= _LARGEST:
            raise LessonError(f"{quoted(cell)} is too large; correct the cell or empty it")
        return value

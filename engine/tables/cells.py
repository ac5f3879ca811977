"""Classifies a cell as a number, a gap (a missing value) or a word."""

import re
import unicodedata
from array import array
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.arrays import Ints

_GAPS = frozenset({"", "na", "n/a", "n.a.", "n/d", "nan", "-nan", "null", "<na>", "missing", "\\n"})
_GAP_SIGNS = re.compile(r"[-–—?.*/]+|#(n/a|nv|null!|div/0!|[a-zñ¡¿]+[!?])|err:\d+")
# In a column of words these may be real values, such as M for male.
_GAPS_AMONG_NUMBERS = frozenset(
    {"m", "mm", "x", "none", "nil", "nd", "n.d.", "unknown", "k.a.", "k. a.", "n.v.", "n.b."}
)
_SIGNS = str.maketrans("−–－．，\xa0\u202f\u2009’", "---.,   '")
_SYMBOL = re.compile(r"^[$€£¥]\s*|(?<=^-)[$€£¥]|\s*([%‰$€£]|°\s?[CF]?)$")
_FORMS = {
    mark: re.compile(
        rf"[-+]?(?=[{mark}]?\d)(\d*|[1-9]\d{{0,2}}([{other} ']\d{{3}})+)"
        rf"([{mark}]\d*)?([eE][-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}


class Numeral(NamedTuple):
    """A cell's value with a decimal point, and with a decimal comma; None where it has none."""

    by_point: float | None
    by_comma: float | None
    symbol: str


class CodedColumn:
    """A column stored as its distinct cells and, for each row, an index into them."""

    def __init__(self) -> None:
        self._indices: dict[str, int] = {}
        self._codes = array("q")

    def add(self, cell: str) -> None:
        self._codes.append(self._indices.setdefault(cell, len(self._indices)))

    @property
    def distinct(self) -> list[str]:
        return list(self._indices)

    @property
    def codes(self) -> Ints:
        return np.asarray(self._codes)

    @property
    def counts(self) -> list[int]:
        """The number of rows that hold each distinct cell."""
        return np.bincount(self.codes).tolist()


@lru_cache(maxsize=4096)
def numeral(cell: str) -> Numeral | None:
    """The ways to read a cell as a number.

    >>> numeral("1,234")
    Numeral(by_point=1234.0, by_comma=1.234, symbol='')
    """
    text, symbol = cell.strip().translate(_SIGNS), ""
    if found := _SYMBOL.search(text):
        text, symbol = text[: found.start()] + text[found.end() :], found[0].strip()
    by_point, by_comma = (
        float(re.sub(f"[{other} ']", "", text).replace(",", "."))
        if _FORMS[mark].fullmatch(text)
        else None
        for mark, other in (".,", ",.")
    )
    return None if by_point is None and by_comma is None else Numeral(by_point, by_comma, symbol)


def is_number(cell: str) -> bool:
    return numeral(cell) is not None


def is_gap(cell: str) -> bool:
    text = cell.strip().casefold()
    return text in _GAPS or bool(_GAP_SIGNS.fullmatch(text))


def is_gap_among_numbers(cell: str) -> bool:
    return is_gap(cell) or cell.strip().casefold() in _GAPS_AMONG_NUMBERS


def is_word(cell: str) -> bool:
    return not is_gap(cell) and not is_number(cell)


def cells_at(cells: Sequence[str], columns: Sequence[int]) -> list[str]:
    """Those that a row has, which may be too short for some of the columns."""
    return [cells[column] for column in columns if column < len(cells)]


def tidy(text: str) -> str:
    return " ".join(text.split())


def normalised(text: str) -> str:
    """The form in which names and labels are compared."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold()


def quoted(text: str) -> str:
    """The text in quotation marks, shortened for a message."""
    text = tidy(text)
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def in_brackets(sentences: Sequence[str]) -> str:
    """The sentences in brackets, to go into a message."""
    return "".join(f" ({sentence.rstrip('.')})" for sentence in sentences)


def short_list(items: Sequence[object], most: int = 8) -> str:
    """The first items with commas between them, and a count of the rest."""
    shown = ", ".join(map(str, items[:most]))
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"

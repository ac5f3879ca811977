"""Reads text with a separator between the cells, such as CSV."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from engine.model import LessonError
from engine.progress import Progress
from engine.tables.cells import is_number
from engine.tables.choices import SEPARATORS, ReadOptions
from engine.tables.file import TableFile
from engine.tables.source import Row, RowSource

_WIDE_GAP = re.compile(r"\s{2,}|\t")
_PADDING = re.compile(r" ?([,;|]) ?")
_DECIMAL_COMMA = re.compile(r"(?<!\S)(-?\d+),(\d+)(?!\S)")
_SAMPLE_LINES, _LINE_CHARACTERS = 100, 1000


class Delimited(RowSource):
    separator: str

    def __init__(self, file: TableFile, options: ReadOptions) -> None:
        self._file = file
        self.separator = options.separator or _separator_of(file.first_lines)

    def rows(self, progress: Progress) -> Iterator[Row]:
        return _split(self._file.lines(progress), self.separator)


def _split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == SEPARATORS["aligned"]:
        lines, separator = (_WIDE_GAP.sub("\t", line.strip()) + "\n" for line in lines), "\t"
    elif separator == SEPARATORS["space"]:
        lines = (" ".join(line.split()) + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and _swallows_rows(cells, separator):
                raise csv.Error
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise LessonError(
            f"line {line:,}: a cell does not end; close or remove its quotation mark"
        ) from None


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """Whether a cell holds whole rows of numbers, which means that a quote was left open."""
    inner = (line.split(separator) for cell in cells for line in cell.split("\n")[1:])
    return any(len(parts) > 2 and sum(map(is_number, parts)) >= 2 for parts in inner)


def _separator_of(lines: list[str]) -> str:
    from clevercsv import Detector

    cut = (line[:_LINE_CHARACTERS].replace("\0", "").strip(" \n") for line in lines)
    rows = [row for row in cut if row and not row.startswith("#")]
    # An introduction and padding would count for the space, and a decimal comma for the comma.
    numeric = [i for i, row in enumerate(rows) if len(re.findall(r"\d+", row)) >= 2]
    if len(numeric) > 2:
        rows = rows[max(numeric[0] - 1, 0) :]
    sample = re.sub(" +", " ", "\n".join(rows[:: len(rows) // _SAMPLE_LINES + 1]))
    sample = _PADDING.sub(r"\1", _DECIMAL_COMMA.sub(r"\1.\2", sample))
    dialect = Detector().detect(sample, delimiters=list("\t;|, "))
    if not (dialect and dialect.delimiter):
        return ":" if ":" in sample and "," not in sample else ","
    return dialect.delimiter if dialect.delimiter in ";|," else _blanks(rows, dialect.delimiter)


def _blanks(rows: list[str], found: str) -> str:
    """Which blanks separate. CleverCSV knows only single characters, and not runs or mixtures."""
    by_space = _alike(map(str.split, rows))
    if found == "\t" and 4 * _alike(row.split("\t") for row in rows) >= 3 * by_space:
        return found
    wide = list(filter(_WIDE_GAP.search, rows))
    by_gap = _alike(map(_WIDE_GAP.split, wide))
    cells_hold_spaces = by_gap > _alike(map(str.split, wide)) and 2 * by_gap > by_space
    return SEPARATORS["aligned" if cells_hold_spaces else "space"]


def _alike(rows: Iterable[list[str]]) -> int:
    """The most rows that have one width, of three cells or more."""
    return max(Counter(len(cells) for cells in rows if len(cells) > 2).values(), default=0)

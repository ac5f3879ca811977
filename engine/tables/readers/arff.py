"""Reads Weka's ARFF files, which declare their columns and then list the rows."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from engine.model import LessonError
from engine.progress import Progress
from engine.tables.choices import ReadOptions
from engine.tables.file import TableFile
from engine.tables.source import Row, RowSource

_ATTRIBUTE = re.compile(r"""@attribute\s+('(?:\\.|[^'\\])*'|"[^"]*"|[^\s{]+)\s*(.*)""", re.I)
_SPARSE_ENTRY = re.compile(r"""(\d+)\s+('[^']*'|"[^"]*"|[^,}]+)""")
_WEIGHT = re.compile(r",\s*\{[\d.]+\}$")
_COMMENT = re.compile(r"""\s%[^'"]*$""")


def recognises(file: TableFile) -> bool:
    return any(_ATTRIBUTE.match(line.strip()) for line in file.first_lines)


class Arff(RowSource):
    def __init__(self, file: TableFile, options: ReadOptions) -> None:
        self._file = file
        attributes = []
        for number, line in enumerate(file.lines(), 1):
            if found := _ATTRIBUTE.match(line.strip()):
                attributes.append(found.groups())
            elif line.strip().casefold().startswith("@data"):
                self._start = number
                break
        else:
            raise LessonError("this ARFF file has no @data line; save it again, whole")
        self.declared_names = tuple(_cells(name)[0] for name, _ in attributes)
        if any(_WEIGHT.search(line.strip()) for line in file.first_lines[self._start :]):
            self.remarks = ("The rows' weights are not read, so every row counts once.",)
        # What a sparse row leaves out is 0, or the first of the listed values.
        self._zeros = [
            _cells(kind.strip("{} ") or "?")[0] if kind.startswith("{") else "0"
            for _, kind in attributes
        ]

    def rows(self, progress: Progress) -> Iterator[Row]:
        for number, line in islice(enumerate(self._file.lines(progress), 1), self._start, None):
            line = line.strip()
            if not line or line.startswith("%"):
                continue
            if "%" in line or "{" in line:
                line = _WEIGHT.sub("", _COMMENT.sub("", line).rstrip())
            try:
                yield number, self._sparse(line) if line.startswith("{") else _cells(line)
            except (csv.Error, IndexError, ValueError):
                raise LessonError(f"line {number:,} does not match the @attribute lines") from None

    def _sparse(self, line: str) -> list[str]:
        cells = list(self._zeros)
        for index, value in _SPARSE_ENTRY.findall(line):
            cells[int(index)] = _cells(value)[0]
        return cells


def _cells(line: str) -> list[str]:
    quote = min("'\"", key=lambda mark: (line + mark).index(mark))
    separator = "\t" if "\t" in line and "," not in line else ","
    reader = csv.reader(
        [line], delimiter=separator, quotechar=quote, escapechar="\\", skipinitialspace=True
    )
    return next(reader)

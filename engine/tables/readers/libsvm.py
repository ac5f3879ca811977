"""Reads the LIBSVM or SVMlight format: on each line a label, then index:value pairs."""

import re
from collections.abc import Iterator

from engine.model import LessonError
from engine.progress import Progress, no_progress
from engine.tables import limits
from engine.tables.cells import quoted
from engine.tables.choices import ReadOptions
from engine.tables.file import TableFile
from engine.tables.source import Row, RowSource

_LINE = re.compile(r"([^\s:]+)(?:\s+qid:\d+)?((?:\s+\d{1,9}:[^\s:,;]+)*+)")
_INDEX = re.compile(r"(\d+):")
# “3 08:30 17:45” is a table of times, and no writer pads an index with zeros.
_PADDED_INDEX = re.compile(r"\s0\d+:")


def recognises(file: TableFile) -> bool:
    lines = [text for line in file.first_lines if (text := _without_comment(line))]
    matches = [found for found in map(_LINE.fullmatch, lines) if found]
    return (
        2 * len(matches) > len(lines)
        and any(found[2].count(":") > 1 for found in matches)
        and not any(_PADDED_INDEX.search(found[2]) for found in matches)
    )


def _without_comment(line: str) -> str:
    return line.partition("#")[0].strip().strip("\x1a")


class Libsvm(RowSource):
    """The features come first, with 0 for each that a line leaves out, and the label last."""

    has_typed_numbers = True

    def __init__(self, file: TableFile, options: ReadOptions) -> None:
        self._file = file
        count, indices = 0, set()
        for _, _, pairs in self._lines(no_progress):
            count += 1
            indices.update(_INDEX.findall(pairs))
        # LIBSVM counts features from 1, and scikit-learn writes them from 0.
        self._first = min(1, *map(int, indices))
        self._features = max(map(int, indices)) - self._first + 1
        limits.check_shape(count, self._features + 1)
        self.declared_names = (*(f"Feature {n + 1}" for n in range(self._features)), "label")
        if self._first == 0:
            self.remarks = ("The file counts features from 0, so its index 0 is Feature 1.",)

    def rows(self, progress: Progress) -> Iterator[Row]:
        for number, label, pairs in self._lines(progress):
            cells = ["0"] * self._features
            for pair in pairs.split():
                index, _, value = pair.partition(":")
                cells[int(index) - self._first] = value
            yield number, [*cells, label]

    def _lines(self, progress: Progress) -> Iterator[tuple[int, str, str]]:
        """Each line's number, its label and the text of its pairs."""
        for number, line in enumerate(self._file.lines(progress), 1):
            if not (text := _without_comment(line)):
                continue
            if not (found := _LINE.fullmatch(text)):
                raise LessonError(
                    f"line {number:,}: {quoted(text)} is not a label followed by index:value "
                    "pairs, as the other lines of this LIBSVM file are; correct it"
                )
            yield number, found[1], found[2]

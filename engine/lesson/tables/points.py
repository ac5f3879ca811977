"""The labelled points that a table yields, and an account of the rows that it does not."""

import json
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.lesson.model import MAX_BYTES, MAX_POINTS, LessonError
from engine.lesson.schema import Names
from engine.lesson.tables.cells import is_gap, some, tidy
from engine.lesson.tables.choices import Unsettled
from engine.lesson.tables.columns import Columns
from engine.lesson.tables.labels import GAP, label
from engine.lesson.tables.numbers import gaps
from engine.progress import Progress
from engine.randomness import Stream, uniforms

# Two scenes each hold the points, and the points alone may fill two fifths of a lesson.
_MOST_GROUP_BYTES = MAX_BYTES // 4


@dataclass(frozen=True, eq=False)
class TablePoints:
    columns: Columns
    names: Names
    # Rows of x and y.
    places: Floats
    labels: Ints
    groups: list[str]
    # For each row of the table, whether x, y and the label have a gap.
    gaps: Mask
    usable: int
    seed: int

    @property
    def skipped(self) -> int:
        return len(self.gaps) - self.usable

    def summary(self) -> str:
        count, positives = len(self.labels), int(self.labels.sum())
        return (
            f"{count:,} {'point' if count == 1 else 'points'}: {positives:,} positive "
            f"({self.names.positive}), {count - positives:,} negative ({self.names.negative})."
        )

    def skipped_rows(self, most: int) -> list[tuple[int, list[int]]]:
        """The first lines that were skipped, each with the columns of its gaps."""
        roles = self.columns.roles
        chosen = np.array([roles.x, roles.y, roles.label])
        rows = np.flatnonzero(self.gaps.any(axis=1))[:most]
        return [(int(self.columns.lines[row]), chosen[self.gaps[row]].tolist()) for row in rows]

    def remarks(self) -> list[str]:
        """All that was read otherwise than as one point for each line."""
        table, left_out = self.columns.table, self.columns.left_out
        remarks = list(table.layout.remarks)
        if self.skipped:
            shown = [
                f"{line} ({', '.join(map(table.title, columns))})"
                for line, columns in self.skipped_rows(4)
            ]
            more = f" and {self.skipped - 4:,} more" if self.skipped > 4 else ""
            rows = "1 row for a gap: line"
            if self.skipped > 1:
                rows = f"{self.skipped:,} rows for gaps: lines"
            remarks.append(f"Skipped {rows} {', '.join(shown)}{more}.")
        if left_out:
            lines = "line" if len(left_out) == 1 else "lines"
            remarks.append(f"Not part of the table: {lines} {some(_spans(left_out), 5)}.")
        if self.usable > MAX_POINTS:
            remarks.append(
                f"Took a random sample of {MAX_POINTS:,} from {self.usable:,} usable rows "
                f"(seed {self.seed})."
            )
        return remarks


def _spans(lines: list[int]) -> list[str]:
    numbers = np.array(lines)
    breaks = np.diff(numbers) > 1
    firsts, lasts = numbers[np.append(True, breaks)], numbers[np.append(breaks, True)]
    return [f"{a}–{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True)]


def take_points(
    columns: Columns, positive: str | None, shuffle: bool, seed: int, progress: Progress
) -> TablePoints:
    labelling = label(columns, positive, progress)
    labels = labelling.labels[columns.labels.codes]
    missing = np.column_stack([gaps(columns.xs), gaps(columns.ys), labels == GAP])
    rows = np.flatnonzero(~missing.any(axis=1))
    usable = len(rows)
    if not usable:
        raise LessonError("every row has a gap in x, y or the label; choose other columns")
    if shuffle or usable > MAX_POINTS:
        lots = uniforms(seed, Stream.ILLUSTRATION, usable, 1)[:, 0]
        last = min(usable, MAX_POINTS) - 1
        drawn = np.flatnonzero(lots <= np.partition(lots, last)[last])[:MAX_POINTS]
        rows = rows[drawn[np.argsort(lots[drawn], kind="stable")] if shuffle else drawn]
    groups = [""] * len(rows)
    if columns.roles.group is not None:
        cells = (columns.groups.distinct[code] for code in columns.groups.codes[rows].tolist())
        spellings: dict[str, str] = {}
        groups = [
            "" if is_gap(cell) else spellings.setdefault(tidy(cell).casefold(), tidy(cell))
            for cell in cells
        ]
        if len(json.dumps(groups, ensure_ascii=False).encode()) > _MOST_GROUP_BYTES:
            message = "the names of the groups are too long for a lesson; choose another column"
            raise Unsettled(message, "group")
    places = np.column_stack([columns.xs[rows], columns.ys[rows]]) + 0.0
    return TablePoints(
        columns, labelling.names, places, labels[rows], groups, missing, usable, seed
    )

"""The labelled points of a table, with a report on the rows that were skipped."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.axes import Names
from engine.model import MAX_BYTES, MAX_POINTS, LessonError
from engine.progress import Progress
from engine.randomness import Stream, uniforms
from engine.tables.cells import in_brackets, is_gap, short_list, tidy
from engine.tables.choices import AmbiguousTable
from engine.tables.columns import Columns
from engine.tables.dates import possible_orders, readings
from engine.tables.labels import GAP, label
from engine.words import counted, runs

# An outlier lies this far outside the middle 90% of the values, in units of their range.
_OUTLIER_DISTANCE = 4
_MIN_ROWS_FOR_OUTLIERS = 10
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
    # For each row of the table, whether each feature and the label have a gap.
    gaps: Mask
    usable: int
    seed: int
    # What was assumed in reading the labels and the groups.
    assumptions: list[str]

    @property
    def skipped(self) -> int:
        return len(self.gaps) - self.usable

    def summary(self) -> str:
        count, positives = len(self.labels), int(self.labels.sum())
        return (
            f"{counted(count, 'point')}: {positives:,} positive "
            f"({self.names.positive}), {count - positives:,} negative ({self.names.negative})."
        )

    def skipped_rows(self, most: int) -> list[tuple[int, list[int]]]:
        """The first lines that were skipped, each with the columns of its gaps."""
        roles = self.columns.roles
        chosen = np.array([*roles.features, roles.label])
        rows = np.flatnonzero(self.gaps.any(axis=1))[:most]
        return [(int(self.columns.lines[row]), chosen[self.gaps[row]].tolist()) for row in rows]

    def remarks(self) -> list[str]:
        """Sentences that tell the user what was skipped, left out or assumed."""
        table, left_out = self.columns.table, self.columns.left_out
        remarks = list(table.remarks)
        noun = table.source.row_noun
        if self.skipped:
            shown = [
                f"{line} ({', '.join(map(table.title, columns))})"
                for line, columns in self.skipped_rows(4)
            ]
            more = f" and {self.skipped - 4:,} more" if self.skipped > 4 else ""
            rows = f"1 row for a gap: {noun}"
            if self.skipped > 1:
                rows = f"{self.skipped:,} rows for gaps: {noun}s"
            remarks.append(f"Skipped {rows} {', '.join(shown)}{more}.")
        if left_out:
            lines = noun if len(left_out) == 1 else f"{noun}s"
            remarks.append(f"Not part of the table: {lines} {short_list(runs(left_out), 5)}.")
        remarks += dict.fromkeys(self.columns.x.remarks + self.columns.y.remarks + self.assumptions)
        remarks += self._axis_remarks() if self.columns.space else self._outlier_remarks()
        if self.usable > MAX_POINTS:
            remarks.append(
                f"Took a random sample of {MAX_POINTS:,} from {self.usable:,} usable rows "
                f"(seed {self.seed})."
            )
        return remarks

    def _axis_remarks(self) -> Iterator[str]:
        table, roles = self.columns.table, self.columns.roles
        used = {*roles.features, roles.label, roles.group}
        unused = [column for column in table.used_columns if column not in used]
        for place, columns in ("Across", roles.across), ("Up", roles.up), ("Not used", unused):
            if columns:
                yield f"{place}: {short_list([table.title(column) for column in columns], 9)}."

    def _outlier_remarks(self) -> Iterator[str]:
        """Points out likely typos, such as 780 for 78, which squeeze the rest into a corner."""
        columns, roles, whole = self.columns, self.columns.roles, ~self.gaps.any(axis=1)
        if self.usable < _MIN_ROWS_FOR_OUTLIERS:
            return
        for column, measure in (roles.x, columns.x), (roles.y, columns.y):
            values = measure.values[whole]
            # Rounding inwards keeps a lone outlier from setting the range of a short table.
            low = np.quantile(values, 0.05, method="higher")
            high = np.quantile(values, 0.95, method="lower")
            beyond = np.maximum(low - values, values - high)
            if beyond[row := beyond.argmax()] > _OUTLIER_DISTANCE * (high - low) > 0:
                yield (
                    f"{columns.table.source.row_noun.capitalize()} {columns.lines[whole][row]:,}: "
                    f"{columns.table.title(column)} is "
                    f"{measure.written(values[row])}, where most lie between "
                    f"{measure.written(low)} and {measure.written(high)}. It is kept."
                )


def extract_points(
    columns: Columns, positive: str | None, shuffle: bool, seed: int, progress: Progress
) -> TablePoints:
    labels, names, assumptions = label(columns, positive, progress)
    missing = np.column_stack([columns.gaps, labels == GAP])
    rows = np.flatnonzero(~missing.any(axis=1))
    usable = len(rows)
    if not usable:
        causes = in_brackets(columns.x.remarks + columns.y.remarks + assumptions)
        raise LessonError(f"every row has a gap in x, y or the label{causes}; choose other columns")
    if shuffle or usable > MAX_POINTS:
        lots = uniforms(seed, Stream.ILLUSTRATION, usable, 1)[:, 0]
        last = min(usable, MAX_POINTS) - 1
        drawn = np.flatnonzero(lots <= np.partition(lots, last)[last])[:MAX_POINTS]
        rows = rows[drawn[np.argsort(lots[drawn], kind="stable")] if shuffle else drawn]
    groups = [""] * len(rows)
    if columns.roles.group is not None:
        coded = columns.words[columns.roles.group]
        cells = np.array(coded.distinct, dtype=object)[coded.codes[rows]].tolist()
        groups, by_month = _groups(cells, columns.table.options.dates)
        if by_month:
            assumptions.append("The dates are grouped by their month.")
    places = np.column_stack([columns.x.values[rows], columns.y.values[rows]]) + 0.0
    return TablePoints(
        columns, names, places, labels[rows], groups, missing, usable, seed, assumptions
    )


def _groups(cells: list[str], order: str | None) -> tuple[list[str], bool]:
    """Each cell's group, and whether the cells were dates that are grouped by month."""
    spellings: dict[str, str] = {}
    groups = ["" if is_gap(c) else spellings.setdefault(tidy(c).casefold(), tidy(c)) for c in cells]
    # Days that each hold many rows are groups in their own right.
    if 2 * len(spellings) > len(cells) and (months := _months(list(spellings.values()), order)):
        return [months.get(group, "") for group in groups], True
    if len(json.dumps(groups, ensure_ascii=False).encode()) > _MOST_GROUP_BYTES:
        message = "the names of the groups are too long for a lesson; choose another column"
        raise AmbiguousTable(message, "group")
    return groups, False


def _months(cells: list[str], order: str | None) -> dict[str, str]:
    """Each date's month, or nothing unless all cells are dates whose month is clear."""
    from babel.dates import get_month_names

    names = get_month_names(locale="en")
    orders, months = {order} if order else possible_orders(cells), {}
    for cell in cells:
        found = {date.month for each, date in readings(cell).items() if each in orders}
        if len(found) != 1:
            return {}
        months[cell] = names[found.pop()]
    return months

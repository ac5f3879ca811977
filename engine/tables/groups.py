"""Turns the cells of a column into the names of groups."""

import json

from engine.model import MAX_BYTES
from engine.tables.cells import is_gap, tidy
from engine.tables.choices import AmbiguousTable
from engine.tables.dates import possible_orders, readings

# Two scenes each hold the points, and the points alone may fill two fifths of a lesson.
_MOST_BYTES = MAX_BYTES // 4
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


def groups_from(cells: list[str], order: str | None) -> tuple[list[str], bool]:
    """Each cell's group, and whether the cells were dates that are grouped by month."""
    spellings: dict[str, str] = {}
    groups = ["" if is_gap(c) else spellings.setdefault(tidy(c).casefold(), tidy(c)) for c in cells]
    # Days that each hold many rows are groups in their own right.
    if 2 * len(spellings) > len(cells) and (months := _months(list(spellings.values()), order)):
        return [months.get(group, "") for group in groups], True
    if len(json.dumps(groups, ensure_ascii=False).encode()) > _MOST_BYTES:
        message = "the names of the groups are too long for a lesson; choose another column"
        raise AmbiguousTable(message, "group")
    return groups, False


def _months(cells: list[str], order: str | None) -> dict[str, str]:
    """Each date's month, or nothing unless all cells are dates whose month is clear."""
    orders, months = {order} if order else possible_orders(cells), {}
    for cell in cells:
        found = {date.month for each, date in readings(cell).items() if each in orders}
        if len(found) != 1:
            return {}
        months[cell] = _MONTHS[found.pop() - 1]
    return months

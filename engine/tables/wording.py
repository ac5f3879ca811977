"""Gives points that were copied from a lesson that lesson's words again."""

from collections.abc import Iterable
from dataclasses import replace

from engine.axes import Names
from engine.tables.cells import normalised
from engine.tables.points import TablePoints
from engine.tables.values import YES, Values, is_yes_no, label_key


def with_known_names(
    points: TablePoints, positive: str | None, known: Iterable[Names]
) -> TablePoints:
    """Takes the first of the `known` names whose words the label column uses."""
    columns = points.columns
    # A copy puts an apostrophe before a word that a spreadsheet would take for a formula.
    heading = normalised(columns.table.headings[columns.roles.label].text).removeprefix("'")
    own = normalised(points.names.positive), normalised(points.names.negative)
    for names in known:
        words = normalised(names.positive), normalised(names.negative)
        if own == words or (heading == words[0] and _yes_is_positive(points, positive)):
            return replace(points, names=names)
    return points


def _yes_is_positive(points: TablePoints, positive: str | None) -> bool:
    is_default = positive is None or label_key(positive) in YES
    columns = points.columns
    cells = columns.words[columns.roles.label].distinct
    return is_default and is_yes_no(Values(cells, columns.table.options.gap_codes).found)

"""The import dialog's two background jobs. After an error, each returns its partial result."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from engine.axes import Names
from engine.model import LessonError
from engine.progress import Progress, part_of
from engine.tables.cells import normalised
from engine.tables.choices import AmbiguousTable, ColumnRoles, ReadOptions
from engine.tables.columns import Columns, read_columns
from engine.tables.dates import depends_on_order
from engine.tables.file import TableFile
from engine.tables.formats import open_source
from engine.tables.guess import guess_roles
from engine.tables.points import TablePoints, extract_points
from engine.tables.scenes import ImportResult, make_lesson
from engine.tables.source import RowSource
from engine.tables.table import Table
from engine.tables.unpacking import load
from engine.tables.values import YES, Values, is_yes_no, label_key


@dataclass
class OpenedTable:
    file: TableFile | None = None
    source: RowSource | None = None
    table: Table | None = None
    roles: ColumnRoles | None = None
    # Whether a column has dates whose order the user may have to choose.
    has_dates: bool = False
    # Whether the file as a whole was refused, so that no option for reading it can help.
    is_refused: bool = False
    error: str = ""


@dataclass
class LessonDraft:
    columns: Columns | None = None
    imported: ImportResult | None = None
    error: str = ""


def open_table(origin: Path | str, reading: ReadOptions, progress: Progress) -> OpenedTable:
    """Reads the first rows of a table, and guesses the roles of its columns."""
    opened = OpenedTable()
    try:
        opened.file = load(origin, reading)
        progress(0)
        opened.source = open_source(opened.file, reading)
        progress(0)
        opened.table = Table(opened.source, reading)
        opened.has_dates = any(
            depends_on_order(cell) for _, cells in opened.table.head for cell in cells
        )
        opened.roles = guess_roles(opened.table)
    except LessonError as error:
        opened.error = str(error)
        opened.is_refused = opened.source is None and not isinstance(error, AmbiguousTable)
    return opened


def draft_lesson(
    table: Table,
    roles: ColumnRoles,
    earlier: Columns | None,
    positive: str | None,
    shuffle: bool,
    seed: int,
    title: str,
    known_names: Sequence[Names],
    progress: Progress,
) -> LessonDraft:
    """Makes the lesson. The `earlier` columns are reused unless the roles have changed."""
    result = LessonDraft()
    try:
        if earlier is None or earlier.roles != roles:
            earlier = read_columns(table, roles, part_of(progress, 0, 0.9))
        result.columns = earlier
        points = extract_points(earlier, positive, shuffle, seed, part_of(progress, 0.9, 0.92))
        points = _with_known_names(points, positive, known_names)
        result.imported = make_lesson(points, title, part_of(progress, 0.92, 1))
    except LessonError as error:
        result.error = str(error)
    return result


def _with_known_names(
    points: TablePoints, positive: str | None, known: Iterable[Names]
) -> TablePoints:
    """Points that were copied from a lesson get its names: the first that the labels use."""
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

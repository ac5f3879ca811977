"""Runs a whole import, with the columns given by name as on the command line."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from engine.lesson.files import TABLE_SUFFIXES
from engine.model import LessonError
from engine.progress import Progress, no_progress, part_of
from engine.tables.attributes import has_only_words, likely_attributes, split, word_columns
from engine.tables.cells import quoted, short_list
from engine.tables.choices import AmbiguousTable, ColumnRoles, ReadOptions
from engine.tables.columns import read_columns
from engine.tables.file import TableFile
from engine.tables.formats import open_source
from engine.tables.points import extract_points
from engine.tables.scenes import ImportResult, make_lesson
from engine.tables.table import Table
from engine.tables.unpacking import load

_MOST_SEARCHED_MEMBERS = 20


@dataclass(frozen=True)
class Request:
    # A column, or several between commas. Without one, the axis takes columns of words.
    x: str | None
    y: str | None
    label: str
    group: str | None = None
    positive: str | None = None
    shuffle: bool = False
    seed: int = 0
    reading: ReadOptions = field(default_factory=ReadOptions)


def title_of(origin: Path | str) -> str:
    if isinstance(origin, str):
        return "My table"
    stem = origin.stem
    if Path(stem).suffix.lower() in (*TABLE_SUFFIXES, ".json"):  # as in days.csv.gz
        stem = Path(stem).stem
    # A file name may hold bytes that are no text, which a lesson could not save.
    return stem.encode(errors="replace").decode()


def import_table(
    origin: Path | str, request: Request, progress: Progress = no_progress
) -> ImportResult:
    table, roles = _find_table(origin, request)
    columns = read_columns(table, roles, part_of(progress, 0, 0.9))
    labelling = part_of(progress, 0.9, 0.92)
    points = extract_points(columns, request.positive, request.shuffle, request.seed, labelling)
    return make_lesson(points, title_of(origin), part_of(progress, 0.92, 1))


def _columns(table: Table, wanted: str | None, role: str) -> list[int]:
    """The column of that name, which may hold a comma, or else those between the commas."""
    if wanted is None:
        return []
    try:
        return [table.find(wanted, role)]
    except AmbiguousTable:
        if "," not in wanted:
            raise
        return [table.find(name, role) for name in wanted.split(",") if name.strip()]


def _roles(table: Table, request: Request) -> ColumnRoles:
    across, up = _columns(table, request.x, "x"), _columns(table, request.y, "y")
    label = table.find(request.label, "label")
    group = None if request.group is None else table.find(request.group, "group")
    if len(across) == len(up) == 1:
        few_valued = word_columns(table)
        if not all(c in few_valued or has_only_words(table, c) for c in across + up):
            return ColumnRoles(across[0], up[0], label, group)
    others = likely_attributes(table, {*across, *up, label, group})
    if not (across or up):
        return split(table, others, label, group)
    return ColumnRoles.of_attributes(across or others, up or others, label, group)


def _find_table(origin: Path | str, request: Request) -> tuple[Table, ColumnRoles]:
    """Finds the requested columns. In a zip archive, exactly one file must have them."""
    options = request.reading
    first = load(origin, options)
    if options.member is not None or len(first.members) < 2:
        return _find_sheet(first, request)

    def find_in(member: str) -> tuple[Table, ColumnRoles]:
        is_loaded = member == first.member
        file = first if is_loaded else load(origin, replace(options, member=member))
        return _find_sheet(file, request)

    if len(first.members) > _MOST_SEARCHED_MEMBERS:
        listed = short_list([quoted(member) for member in first.members])
        raise AmbiguousTable(f"the zip archive holds many files; choose one of {listed}", "member")
    return _only_match(first.members, find_in, "file", "member")


def _find_sheet(file: TableFile, request: Request) -> tuple[Table, ColumnRoles]:
    """Finds the requested columns. In a workbook, exactly one sheet must have them."""
    options = request.reading
    first = open_source(file, options)

    def find_in(sheet: str | None) -> tuple[Table, ColumnRoles]:
        is_open = sheet == first.sheet
        source = first if is_open else open_source(file, replace(options, sheet=sheet))
        table = Table(source, options)
        return table, _roles(table, request)

    if options.sheet is not None or len(first.sheets) < 2:
        return find_in(first.sheet)
    return _only_match(first.sheets, find_in, "sheet", "sheet")


def _only_match(
    names: Sequence[str],
    find_in: Callable[[str], tuple[Table, ColumnRoles]],
    noun: str,
    setting: str,
) -> tuple[Table, ColumnRoles]:
    found, errors = {}, []
    for name in names:
        try:
            found[name] = find_in(name)
        except LessonError as error:
            errors.append(str(error))
    if len(found) == 1:
        return found.popitem()[1]
    cause = f"several {noun}s have these columns"
    if not found:
        cause = f"no {noun} has these columns (in {quoted(names[0])}, {errors[0]})"
    listed = short_list([quoted(name) for name in found or names])
    raise AmbiguousTable(f"{cause}; choose one of {listed}", setting)

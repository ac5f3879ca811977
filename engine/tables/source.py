"""What readers share: they give rows of cells as text, and name a damaged file's format."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath

from engine.model import LessonError
from engine.progress import Cancelled, Progress
from engine.tables.cells import normalised, quoted, short_list
from engine.tables.choices import AmbiguousTable

# A line's number, from 1, and its cells.
Row = tuple[int, list[str]]
# How many rows are used to work out a table's layout, and read between reports of progress.
HEAD_ROWS = 1000


class RowSource(ABC):
    # The tables in a file that can hold several, and the one that is read.
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    # Column names that the format declares apart from its rows. Every row is then data.
    declared_names: tuple[str, ...] = ()
    # Whether the format stores numbers as numbers, which then arrive with a decimal point.
    has_typed_numbers = False
    # Whether a cell keeps its column whatever the cells before it hold, as in a spreadsheet.
    has_fixed_columns = False
    # What messages call a row.
    row_noun = "line"
    # Sentences about what the reader assumed or left out.
    remarks: tuple[str, ...] = ()

    @property
    def splits_at_spaces(self) -> bool:
        return (self.separator or "").startswith(" ")

    @abstractmethod
    def rows(self, progress: Progress) -> Iterator[Row]:
        """Yields the rows, from the top at every call, so that callers need not keep them."""


def choose_part(names: Sequence[str], wanted: str, setting: str) -> str:
    """Finds a sheet, or a member of an archive, by its name or its number from 1."""
    if wanted in names:
        return wanted
    known = {str(number): name for number, name in enumerate(names, 1)}
    known |= {normalised(PurePosixPath(name).name): name for name in reversed(names)}
    known |= {normalised(name): name for name in names}
    if normalised(wanted) not in known:
        listed = short_list([quoted(name) for name in names])
        message = f"there is no {setting} {quoted(wanted)}; choose one of {listed}"
        raise AmbiguousTable(message, setting)
    return known[normalised(wanted)]


def damaged(kind: str) -> LessonError:
    return LessonError(f"this {kind} is damaged or incomplete; download or save it again")


@contextmanager
def reporting_damage(kind: str) -> Iterator[None]:
    try:
        yield
    except (LessonError, Cancelled, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    # Parsers raise errors of every type on bad bytes, and a Rust panic is not even an Exception.
    except BaseException as error:
        raise damaged(kind) from error

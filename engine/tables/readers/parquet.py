"""Reads Parquet files."""

from collections.abc import Iterator

from engine.model import LessonError
from engine.progress import Progress
from engine.tables import limits
from engine.tables.cells import in_brackets, short_list
from engine.tables.choices import ReadOptions
from engine.tables.file import TableFile
from engine.tables.readers import isolated
from engine.tables.source import Row, RowSource, reporting_damage

_KIND = "Parquet file"
_SIGNATURE = b"PAR1"


def recognises(file: TableFile) -> bool:
    # A CSV's first column may be called PAR1 too, but no control character follows that.
    return file.content.startswith(_SIGNATURE + b"\x15") or (
        file.content.startswith(_SIGNATURE) and file.content.endswith(b"\0" + _SIGNATURE)
    )


class Parquet(RowSource):
    has_typed_numbers = True
    row_noun = "row"

    def __init__(self, file: TableFile, options: ReadOptions) -> None:
        self._content = file.content
        with reporting_damage(_KIND):
            names, unread, self._count, size = isolated.call(
                "measure_parquet", file.content, limits.MAX_TABLE_BYTES
            )
        limits.check_bytes(size)
        self._flat = [i for i in range(len(names)) if i not in unread]
        limits.check_shape(self._count, len(names))
        self.declared_names = tuple(names[i] for i in self._flat)
        if unread:
            listed = short_list([f"{names[i]} ({held})" for i, held in sorted(unread.items())])
            self.remarks = (f"Not read: {listed}.",)
        if not self._flat:
            raise LessonError(f"no column holds numbers or text{in_brackets(self.remarks)}")

    def rows(self, progress: Progress) -> Iterator[Row]:
        from arro3.core import DataType
        from arro3.io import read_parquet

        done = 0
        with reporting_damage(_KIND):
            for batch in read_parquet(self._content, batch_size=isolated.PARQUET_BATCH_ROWS):
                progress(done / self._count)
                columns = [batch.column(i).cast(DataType.string()).to_pylist() for i in self._flat]
                for number, cells in enumerate(zip(*columns, strict=True), done + 1):
                    yield number, [cell or "" for cell in cells]
                done += batch.num_rows

"""The worker's tasks for MATLAB and Parquet files, whose libraries one wrong byte can crash."""

import io
import math
import pickle
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from engine import worker

_MOST_SECONDS = 60
# The size is checked after each batch, so a batch has to be small.
PARQUET_BATCH_ROWS = 256


def call(task: str, content: bytes, most_bytes: int) -> Any:
    return worker.result(f"{__name__}:{task}", content, most_bytes, seconds=_MOST_SECONDS)


def load_matlab(content: bytes, most_bytes: int) -> Iterator[tuple[dict[str, Any], int]]:
    """The variables and their size in bytes. Past the limit, only the size is handed over."""
    from scipy.io import loadmat, whosmat

    shapes = [shape for _, shape, kind in whosmat(io.BytesIO(content)) if kind != "sparse"]
    if (cells := sum(map(math.prod, shapes))) > most_bytes:
        yield {}, cells
        return
    variables = loadmat(io.BytesIO(content), simplify_cells=True, spmatrix=False)
    size = len(pickle.dumps(variables))
    yield variables if size <= most_bytes else {}, size


def measure_parquet(content: bytes, most_bytes: int) -> Iterator[tuple[object, ...]]:
    """The columns' names, what each unreadable one holds, the rows, and the bytes up to a limit."""
    from arro3.core import DataType
    from arro3.io import read_parquet

    reader = read_parquet(content, batch_size=PARQUET_BATCH_ROWS)
    names, kinds, rows, size = reader.schema.names, reader.schema.types, 0, 0
    unread = {i: "lists or records" for i, kind in enumerate(kinds) if DataType.is_nested(kind)}
    for batch in reader:
        rows += batch.num_rows
        for index, column in enumerate(batch.columns):
            if index not in unread and not DataType.is_numeric(column.type):
                text = None
                # Text may share one buffer among all batches, so a plain copy is measured.
                with suppress(Exception):  # the library raises no narrower type
                    text = column.cast(DataType.string())
                if text is None or text.null_count > column.null_count:
                    unread[index] = "neither numbers nor text"
                else:
                    column = text
            size += column.nbytes
            if size > most_bytes:
                yield names, unread, rows, size
                return
    yield names, unread, rows, size

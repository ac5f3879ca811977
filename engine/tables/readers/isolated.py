"""Calls into libraries that one wrong byte can crash, made in a process of their own.

A crash in the app's process would take unsaved work with it. The other process runs this file as
a script, and imports nothing else of the app.
"""

import io
import math
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")
# The size is checked after each batch, so a batch has to be small.
PARQUET_BATCH_ROWS = 256


def call(function: Callable[..., T], *arguments: Any) -> T:
    """Runs a function of this file. Any failure of it becomes a CalledProcessError."""
    request = pickle.dumps((function.__name__, arguments))
    command = [sys.executable, "-P", __file__]
    done = subprocess.run(command, input=request, capture_output=True, check=True)
    return pickle.loads(done.stdout)


def load_matlab(content: bytes, most_bytes: int) -> tuple[dict[str, Any], int]:
    """The variables and their size in bytes. Past the limit, only the size is handed over."""
    from scipy.io import loadmat, whosmat

    shapes = [shape for _, shape, kind in whosmat(io.BytesIO(content)) if kind != "sparse"]
    if (cells := sum(map(math.prod, shapes))) > most_bytes:
        return {}, cells
    variables = loadmat(io.BytesIO(content), simplify_cells=True, spmatrix=False)
    size = len(pickle.dumps(variables))
    return variables if size <= most_bytes else {}, size


def measure_parquet(content: bytes, most_bytes: int) -> tuple[list[str], dict[int, str], int, int]:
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
                return names, unread, rows, size
    return names, unread, rows, size


if __name__ == "__main__":
    name, given = pickle.load(sys.stdin.buffer)
    pickle.dump(globals()[name](*given), sys.stdout.buffer)

"""Reads MATLAB's .mat files, versions 5 to 7."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from engine.tables import limits
from engine.tables.choices import ReadOptions
from engine.tables.damage import reporting_damage
from engine.tables.file import TableFile
from engine.tables.readers import isolated
from engine.tables.readers.arrays import Arrays, ArrayTable

_KIND = "MATLAB file"


def recognises(file: TableFile) -> bool:
    return file.content.startswith(b"MATLAB 5.0 MAT-file")


def read(file: TableFile, options: ReadOptions) -> ArrayTable:
    from scipy.sparse import issparse

    arrays: Arrays = {}
    unread = []
    with reporting_damage(_KIND):
        variables, size = isolated.call("load_matlab", file.content, limits.MAX_TABLE_BYTES)
        limits.check_bytes(size)
        cells = 0
        for name, value in _variables(variables):
            if issparse(value):
                cells += math.prod(value.shape)
                limits.check_shape(*value.shape)
                limits.check_shape(cells, 1)
                value.tocsc().check_format()
                value = value.toarray()
            array = (
                np.asarray(value, dtype=object) if isinstance(value, list) else np.asarray(value)
            )
            if array.dtype.names:
                unread.append("a table or other object (export it with writetable)")
            elif array.dtype == object and all(np.isscalar(cell) for cell in array.flat):
                # A cell array of words, which is how MATLAB keeps labels.
                limits.check_bytes(array.size * max((len(str(c)) for c in array.flat), default=0))
                arrays[name] = array.astype(str)
            else:
                arrays[name] = array
    return ArrayTable(arrays, options.sheet, unread)


def _variables(found: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """The file's variables, with each field of a struct as a variable such as data.X."""
    for name, value in found.items():
        if isinstance(value, dict):
            yield from _variables(value, f"{prefix}{name}.")
        elif not name.startswith("__"):
            yield prefix + name, value

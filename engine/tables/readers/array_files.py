"""Reads the files of named arrays that MATLAB, NumPy and Octave write."""

import io
import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from engine.tables import limits
from engine.tables.choices import ReadOptions
from engine.tables.file import TableFile
from engine.tables.readers import isolated
from engine.tables.readers.arrays import Arrays, ArrayTable
from engine.tables.source import damaged, reporting_damage
from engine.tables.unpacking import check_container, is_npz

_MATLAB = "MATLAB file"
_NUMPY = "NumPy file"
_OCTAVE = "Octave file"
_VARIABLE = re.compile(r"^# name: (.*)\n", re.M)
_MATRIX = re.compile(r"# type: (?:bool |float )?matrix\n# rows: (\d{1,9})\n# columns: (\d{1,9})\n")


def is_matlab(file: TableFile) -> bool:
    return file.content.startswith(b"MATLAB 5.0 MAT-file")


def read_matlab(file: TableFile, options: ReadOptions) -> ArrayTable:
    """Versions 5 to 7 of the .mat format."""
    from scipy.sparse import issparse

    arrays: Arrays = {}
    unread = []
    with reporting_damage(_MATLAB):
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


def is_numpy(file: TableFile) -> bool:
    return file.content.startswith(b"\x93NUMPY") or is_npz(file)


def read_numpy(file: TableFile, options: ReadOptions) -> ArrayTable:
    """An .npz or .npy file. Nothing is ever unpickled."""
    stored = {"": file.content}
    if file.zip:
        check_container(file.zip, _NUMPY)
        stored = {name.removesuffix(".npy"): file.zip.read(name) for name in file.zip_names}
    arrays: Arrays = {}
    pickled = []
    with reporting_damage(_NUMPY):
        for name, content in stored.items():
            try:
                array = np.load(io.BytesIO(content), allow_pickle=False)
            except ValueError as error:
                if "allow_pickle" not in str(error):
                    raise
                pickled.append(f"{name or 'the array'} (pickled objects, which could run code)")
                continue
            limits.check_shape(array.size, 1)
            # A structured array is a table already, with a field for each column.
            fields = array.dtype.names or ()
            arrays |= {f"{name}.{f}" if len(stored) > 1 else f: array[f] for f in fields}
            if not fields:
                arrays[name] = array
    return ArrayTable(arrays, options.sheet, pickled)


def is_octave(file: TableFile) -> bool:
    return bool(re.match(r"(#.*\n)*# name: .*\n# type: ", "".join(file.first_lines[:5])))


def read_octave(file: TableFile, options: ReadOptions) -> ArrayTable:
    """The text that Octave's `save` writes by default, often under the name .mat."""
    _, *parts = _VARIABLE.split("".join(file.lines()))
    arrays: Arrays = {}
    unread = []
    for name, body in zip(parts[::2], parts[1::2], strict=True):
        if not (header := _MATRIX.match(body)):
            unread.append(f"{name} (not a plain matrix)")
        elif all(shape := (int(header[1]), int(header[2]))):
            if not (lines := body[header.end() :].replace("NA", "NaN").strip().splitlines()):
                raise damaged(_OCTAVE)
            with reporting_damage(_OCTAVE):
                arrays[name] = np.loadtxt(lines).reshape(shape)
    return ArrayTable(arrays, options.sheet, unread)

"""Reads JSON and JSON Lines: records, lists of rows, and the layouts that pandas writes."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from engine.model import LessonError
from engine.progress import Progress
from engine.tables import limits
from engine.tables.choices import ReadOptions
from engine.tables.file import TableFile
from engine.tables.source import HEAD_ROWS, Row, RowSource, choose_part

# A bracket alone is not enough, since a CSV may start with a title such as [Data].
_START = re.compile(r"""\s*(\{\s*["'}]|\[\s*[\[\]{]|\[.*,.*\]\s*\n\s*\[)""")
_NEXT_VALUE = re.compile(r"[^\s\x1a]")


def recognises(file: TableFile) -> bool:
    return bool(_START.match(_without_comments(line[:2000] for line in file.first_lines[:100])))


def _without_comments(lines: Iterable[str]) -> str:
    """Empties the comment lines and Markdown fences that JSON from a web page often has."""
    return "".join("\n" if line.lstrip().startswith(("//", "#", "```")) else line for line in lines)


class JsonRecords(RowSource):
    has_typed_numbers = True
    row_noun = "record"

    def __init__(self, file: TableFile, options: ReadOptions) -> None:
        try:
            tables = dict(_tables(_parse(_without_comments(file.lines()))))
            if not tables:
                raise LessonError(
                    'this JSON holds no table; write a list of records such as [{"x": 1, "y": 2}]'
                )
            names = tuple(sorted(tables, key=lambda name: -len(tables[name])))
            chosen = names[0]
            if len(names) > 1:
                if options.sheet is not None:
                    chosen = choose_part(names, options.sheet, "sheet")
                self.sheets, self.sheet = names, chosen
            self._records = tables[chosen]
            # Lists of cells may have a header among them, which is found as in a CSV.
            if not all(isinstance(record, list) for record in self._records):
                self.declared_names = self._field_names()
        except RecursionError:
            raise LessonError("this JSON is nested too deeply to be a table") from None

    def _field_names(self) -> tuple[str, ...]:
        names: dict[str, Any] = {}
        for number, record in enumerate(self._records, 1):
            if not isinstance(record, dict):
                raise LessonError(f"record {number:,} is not an object in {{ }}; correct it")
            names |= _flattened(record)
            limits.check_shape(len(self._records), len(names))
        self._keys = tuple(names)
        return tuple(map(_cell_text, names))

    def rows(self, progress: Progress) -> Iterator[Row]:
        for number, record in enumerate(self._records, 1):
            if number % HEAD_ROWS == 0:
                progress(number / len(self._records))
            values = record if isinstance(record, list) else map(_flattened(record).get, self._keys)
            yield number, list(map(_cell_text, values))


def _parse(text: str) -> Any:
    """The one value in the text, or a list of them if there are several, as in JSON Lines."""
    decoder, values, end = json.JSONDecoder(), [], 0
    try:
        while start := _NEXT_VALUE.search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise LessonError(
            f"line {error.lineno:,}, column {error.colno:,}: this is not valid JSON ({cause})"
        ) from None
    except ValueError:
        raise LessonError("this JSON holds a number with thousands of digits") from None
    if isinstance(values[0], dict) and {"format", "scenes"} <= values[0].keys():
        raise LessonError("this is a lesson and not a table; open it instead")
    return values[0] if len(values) == 1 else values


def _tables(value: Any, path: str = "") -> Iterator[tuple[str, list[Any]]]:
    """Each table within a value, as the keys that lead to it and its list of records."""
    match value:
        case [dict() | list(), *_]:
            yield path, value
        case {"columns": [*names], "data": [list(), *_] as rows}:
            if not all(isinstance(row, list) and len(row) == len(names) for row in rows):
                raise LessonError("the rows in “data” do not match the names in “columns”")
            yield path, [dict(zip(map(str, names), row, strict=True)) for row in rows]
        case {"schema": {"fields": _}, "data": rows}:
            yield from _tables(rows, path)
        case dict() if records := _records_of_columns(value) or _records_of_mappings(value):
            yield path, records
        case dict():
            for key, inner in value.items():
                yield from _tables(inner, _cell_text(f"{path}.{key}" if path else key))


def _records_of_columns(value: dict[str, Any]) -> list[Any]:
    """Records from {"x": [1, 2], "y": [3, 4]}. Shorter lists, such as of names, are left out."""
    lists = {key: inner for key, inner in value.items() if isinstance(inner, list) and inner}
    length = max(map(len, lists.values()), default=0)
    columns = {key: inner for key, inner in lists.items() if len(inner) == length}
    if len(columns) < 2 or any(isinstance(inner[0], dict) for inner in columns.values()):
        return []
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _records_of_mappings(value: dict[str, Any]) -> list[Any]:
    """Records from {"x": {"0": 1, "1": 2}, …}, or from {"0": {"x": 1, "y": 3}, …}."""
    inners = list(value.values())
    if len(inners) < 2 or not all(isinstance(inner, dict) for inner in inners):
        return []
    keys = inners[0].keys()
    if any(isinstance(cell, dict | list) for inner in inners for cell in inner.values()):
        return []
    # Rows are the side that is numbered, or else the longer side.
    inner_rank = all(map(str.isdecimal, keys)), len(keys)
    if inner_rank < (all(map(str.isdecimal, value)), len(value)):
        return inners
    rows = dict.fromkeys(key for inner in inners for key in inner)
    limits.check_shape(len(rows), len(inners))
    return [{name: inner.get(row) for name, inner in value.items()} for row in rows]


def _flattened(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """A record with a field for each nested value, named like wind.speed or X1."""
    fields: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            fields |= _flattened(value, f"{prefix}{key}.")
        elif isinstance(value, list):
            fields |= _flattened({str(n): item for n, item in enumerate(value, 1)}, prefix + key)
        else:
            fields[prefix + key] = value
    return fields


def _cell_text(value: Any) -> str:
    if isinstance(value, str):
        # JSON can hold half of a character, which a lesson could not save.
        return value.encode(errors="replace").decode()
    if isinstance(value, bool | list | dict):
        return json.dumps(value)
    return "" if value is None else repr(value)

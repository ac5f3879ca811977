"""Copies of a workbook in memory, changed where its library cannot read it as it is."""

import html
import io
import re
from collections.abc import Iterable
from itertools import pairwise, product
from string import ascii_uppercase
from zipfile import ZipFile, is_zipfile

# The library takes 32 bytes for each cell up to the farthest one, empty or not.
_HARMLESS_CELLS = 2_000_000
_WIDEST_GAP = 100
_PLACE = re.compile(rb'(?<= r=")([A-Z]{0,3})(\d{1,9})(?=")')
_ROW_NUMBER = re.compile(rb' r="[A-Z]{0,3}(\d{1,9})"')
_COLUMN = re.compile(rb' r="([A-Z]{1,3})\d')
# The start of a sheet, or a row with its repeats and, if they are all empty, its cells.
_ODS_TAG = re.compile(
    rb'<table:table table:name="(?P<sheet>[^"]+)'
    rb'|<table:table-row\b(?!-)(?:[^<>]*?rows-repeated="(?P<count>\d{1,9})")?[^<>]*>'
    rb"(?P<empty>(?:\s*<table:table-cell(?![^<>]*value)[^<>]*/>)*\s*</table:table-row>)?"
)
# By sheet, or under None for all: how far the rows from each place on have moved up.
Shifts = dict[str | None, dict[int, int]]
_DURATION_FORMAT = re.compile(rb'(?<=formatCode=")[^"]*\[(h+|m+|s+)\][^"]*', re.I)


def with_gaps_narrowed(book: ZipFile) -> tuple[bytes, Shifts] | None:
    """Narrows the gaps of an xlsx or ods file, if a cell is far enough off to matter."""
    return _narrowed_ods(book) if "content.xml" in book.namelist() else _narrowed_xlsx(book)


def _narrowed_ods(book: ZipFile) -> tuple[bytes, Shifts] | None:
    shifts: Shifts = {}
    sheet, place, shift = None, 1, 0

    def narrowed(tag: re.Match[bytes]) -> bytes:
        nonlocal sheet, place, shift
        if tag["sheet"]:
            sheet, place, shift = html.unescape(tag["sheet"].decode()), 1, 0
            return tag[0]
        count = int(tag["count"] or 1)
        kept = min(count, _WIDEST_GAP) if tag["empty"] else count
        place, shift = place + kept, shift + count - kept
        if kept < count:
            shifts.setdefault(sheet, {})[place] = shift
        return tag[0].replace(b'rows-repeated="%d"' % count, b'rows-repeated="%d"' % kept)

    content = _ODS_TAG.sub(narrowed, book.read("content.xml"))
    return (_repacked(book, {"content.xml": content}), shifts) if shifts else None


def _narrowed_xlsx(book: ZipFile) -> tuple[bytes, Shifts] | None:
    sheets = {n: book.read(n) for n in book.namelist() if re.search(r"worksheets/[^/]*\.xml$", n)}
    rows = _narrowed_places(
        int(found[1]) for xml in sheets.values() for found in _ROW_NUMBER.finditer(xml)
    )
    letters = [
        "".join(each).encode() for n in (1, 2, 3) for each in product(ascii_uppercase, repeat=n)
    ]
    numbers = {name: number for number, name in enumerate(letters, 1)}
    columns = _narrowed_places(
        numbers[name] for xml in sheets.values() for name in _COLUMN.findall(xml)
    )
    area = max(rows) * max(columns)
    if area <= max(_HARMLESS_CELLS, 2 * max(rows.values()) * max(columns.values())):
        return None

    def moved(place: re.Match[bytes]) -> bytes:
        column = letters[columns[numbers[place[1]]] - 1] if place[1] else b""
        return b"%s%d" % (column, rows[int(place[2])])

    changed = {name: _PLACE.sub(moved, xml) for name, xml in sheets.items()}
    return _repacked(book, changed), {None: {new: old - new for old, new in rows.items()}}


def _narrowed_places(used: Iterable[int]) -> dict[int, int]:
    """A new place for each row or column in use."""
    places = {0: 0}
    for before, place in pairwise(sorted({0, *used})):
        places[place] = places[before] + min(place - before, _WIDEST_GAP)
    return places


def with_plain_durations(content: bytes) -> bytes:
    """An xlsx file with its durations formatted as numbers. Other workbooks stay as they are."""
    if not is_zipfile(io.BytesIO(content)):
        return content
    with ZipFile(io.BytesIO(content)) as book:
        styles = {name: book.read(name) for name in book.namelist() if name.endswith("styles.xml")}
        for name, xml in styles.items():
            # 46 is the built-in format [h]:mm:ss.
            styles[name] = _DURATION_FORMAT.sub(b"0", xml).replace(b'FmtId="46"', b'FmtId="0"')
        return _repacked(book, styles)


def _repacked(book: ZipFile, changed: dict[str, bytes]) -> bytes:
    with ZipFile(copy := io.BytesIO(), "w") as archive:
        for name in dict.fromkeys(book.namelist()):
            archive.writestr(name, changed.get(name) or book.read(name))
    return copy.getvalue()

"""Loads a table's file, and takes it out of its compression or its zip archive."""

import bz2
import gzip
import io
import lzma
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from engine.lesson.files import TABLE_SUFFIXES
from engine.model import LessonError
from engine.tables import limits
from engine.tables.choices import ReadOptions
from engine.tables.file import TableFile
from engine.tables.source import choose_part, reporting_damage

_COMPRESSIONS: dict[str, tuple[bytes, Callable[[io.BytesIO], io.BufferedIOBase]]] = {
    "gzip file": (rb"\x1f\x8b", gzip.open),
    "bzip2 file": (rb"BZh[1-9]1AY&SY", bz2.open),
    "xz file": (rb"\xfd7zXZ\x00", lzma.open),
}
# Office and OpenDocument files are zip containers with one of these in them.
_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype", "content.xml", "Index/Document.iwa"}
_NEVER_A_TABLE = re.compile(r"(^|/)(\.[^./]|__MACOSX/|~\$|(readme|licen[cs]e)[^/]*$)|/$", re.I)
_MOST_LAYERS = 3
_ENCRYPTED = 0x1


def load(origin: Path | str, options: ReadOptions) -> TableFile:
    """`origin` is a file, or pasted text."""
    if isinstance(origin, str):
        file = TableFile(origin.encode(errors="replace"), "utf_8")
    else:
        file = TableFile(_content_of(origin), options.encoding)
    limits.check_bytes(len(file.content), unpacked=False)
    for _ in range(_MOST_LAYERS + 1):
        if (inner := _unpack(file, options.member)) is None:
            return file
        file = inner
    raise LessonError("the file is packed many times over; unpack it first")


def is_npz(file: TableFile) -> bool:
    return bool(file.zip_names) and all(name.endswith(".npy") for name in file.zip_names)


def check_container(container: ZipFile, kind: str) -> None:
    """Applies the size limit to a zip container that a library is about to read whole."""
    for entry in container.infolist():
        _check_entry(entry)
    limits.check_bytes(sum(entry.file_size for entry in container.infolist()))
    # An entry that understates its size fails its checksum here.
    with reporting_damage(kind):
        for entry in container.infolist():
            _extract(container, entry)


def _content_of(path: Path) -> bytes:
    try:
        limits.check_bytes(path.stat().st_size, unpacked=False)
        with path.open("rb") as stream:
            return stream.read(limits.MAX_TABLE_BYTES + 1)  # a pipe has no size
    except OSError as error:
        raise LessonError(error.strerror or str(error)) from None


def _unpack(file: TableFile, member: str | None) -> TableFile | None:
    """Takes off one layer of packing. Returns None if there is none."""
    for kind, (signature, opener) in _COMPRESSIONS.items():
        if re.match(signature, file.content):
            with reporting_damage(kind), opener(io.BytesIO(file.content)) as stream:
                content = stream.read(limits.MAX_TABLE_BYTES + 1)
            limits.check_bytes(len(content))
            return replace(file, content=content)
    if file.zip is None or is_npz(file) or _DOCUMENT_PARTS.intersection(file.zip_names):
        return None
    if file.member:
        raise LessonError(f"the zip archive holds another one, {file.member}; unpack it first")
    members = _likely_tables(file.zip)
    name = members[0] if member is None else choose_part(members, member, "member")
    entry = file.zip.getinfo(name)
    _check_entry(entry)
    with reporting_damage("zip archive"):
        return TableFile(_extract(file.zip, entry), file.chosen_encoding, name, members)


def _likely_tables(archive: ZipFile) -> tuple[str, ...]:
    """The files in an archive that may be tables, the likeliest first."""

    def rank(entry: ZipInfo) -> tuple[bool, int]:
        suffix = PurePosixPath(entry.filename).suffix.lower()
        return suffix not in (*TABLE_SUFFIXES, ".json"), -entry.file_size

    entries = [entry for entry in archive.infolist() if not _NEVER_A_TABLE.search(entry.filename)]
    if not entries:
        raise LessonError("the zip archive holds no table")
    return tuple(entry.filename for entry in sorted(entries, key=rank))


def _check_entry(entry: ZipInfo) -> None:
    if entry.flag_bits & _ENCRYPTED:
        raise LessonError("the zip archive has a password; unpack it first")
    # With the other methods, zipfile unpacks a whole block at once, however large.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise LessonError("the zip archive uses a rare method of compression; unpack it first")
    limits.check_bytes(entry.file_size)


def _extract(archive: ZipFile, entry: ZipInfo) -> bytes:
    with archive.open(entry) as stream:
        return stream.read(entry.file_size + 1)

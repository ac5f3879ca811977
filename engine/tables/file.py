"""The content of a table's file, as bytes, as lines of text or as a zip container."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse, islice
from zipfile import ZipFile

from engine.progress import Progress, no_progress
from engine.tables.choices import ENCODINGS, AmbiguousTable
from engine.tables.source import HEAD_ROWS, reporting_damage

# Unicode, and what Excel writes in western Europe and the Americas, China, Japan, Taiwan and Korea.
# Each name that chardet gives stands with the codec that reads it.
_GUESSED = {
    "ascii": "utf_8",
    "utf-8": "utf_8",
    "utf-8-sig": "utf_8",
    "utf-16": "utf_16",
    "cp1252": "cp1252",
    "gb18030": "gb18030",
    "cp932": "cp932",
    "big5hkscs": "cp950",
    "cp949": "cp949",
}
# People use the standard's name for Windows' larger variant, which adds signs such as ①.
_WINDOWS_VARIANTS = {
    "shift_jis": "cp932",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "euc_kr": "cp949",
}


def _encoding_of(content: bytes) -> str:
    from chardet import detect

    # Numbers and repeats would drown the few letters that show the encoding.
    lines = islice(filterfalse(bytes.isascii, io.BytesIO(content)), 1000)
    cells = filterfalse(bytes.isascii, re.split(rb"[\0-\x1f,;]", b"".join(lines)))
    sample = b" ".join(dict.fromkeys(cells)) + b"  "
    found = detect(sample, include_encodings=_GUESSED, compat_names=False)["encoding"]
    return _GUESSED[found or "ascii"]


@dataclass(frozen=True)
class TableFile:
    content: bytes
    chosen_encoding: str | None = None
    # If it came out of a zip archive: its name there, and all the files that may be tables.
    member: str | None = None
    members: tuple[str, ...] = ()

    @cached_property
    def encoding(self) -> str:
        return self.chosen_encoding or _encoding_of(self.content)

    def lines(self, progress: Progress = no_progress) -> Iterator[str]:
        raw = io.BytesIO(self.content)
        try:
            codec = codecs.lookup(self.encoding).name
            with io.TextIOWrapper(raw, _WINDOWS_VARIANTS.get(codec, codec)) as stream:
                yield stream.readline().removeprefix("\ufeff")
                while lines := stream.readlines(2**16):
                    progress(raw.tell() / len(self.content))
                    yield from lines
        except LookupError:
            message = f"“{self.encoding}” is no known encoding; choose one such as cp1250"
            raise AmbiguousTable(message, "encoding") from None
        except UnicodeError:
            name = ENCODINGS.get(self.encoding, self.encoding)
            message = f"this is not {name} text; choose its encoding"
            raise AmbiguousTable(message, "encoding") from None

    @cached_property
    def first_lines(self) -> list[str]:
        return list(islice(self.lines(), HEAD_ROWS))

    @cached_property
    def zip(self) -> ZipFile | None:
        """The content as a zip container, which workbooks and .npz files are too."""
        if not self.content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            return None
        with reporting_damage("zip archive or workbook"):
            return ZipFile(io.BytesIO(self.content))

    @property
    def zip_names(self) -> list[str]:
        return self.zip.namelist() if self.zip else []

"""Decodes a file's bytes into lines of text."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import filterfalse, islice

from engine.progress import Progress, no_progress
from engine.tables.choices import ENCODINGS, AmbiguousTable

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


class Text:
    def __init__(self, content: bytes, encoding: str | None) -> None:
        self._content = content
        self.encoding = encoding or _encoding_of(content)
        # A table has so few letters that a code page is never more than a guess.
        self.is_guessed = not encoding and not self.encoding.startswith("utf")

    def lines(self, progress: Progress = no_progress) -> Iterator[str]:
        raw = io.BytesIO(self._content)
        try:
            codec = codecs.lookup(self.encoding).name
            with io.TextIOWrapper(raw, _WINDOWS_VARIANTS.get(codec, codec)) as stream:
                yield stream.readline().removeprefix("\ufeff")
                while lines := stream.readlines(2**16):
                    progress(raw.tell() / len(self._content))
                    yield from lines
        except LookupError:
            message = f"“{self.encoding}” is no known encoding; choose one such as cp1250"
            raise AmbiguousTable(message, "encoding") from None
        except UnicodeError:
            name = ENCODINGS.get(self.encoding, self.encoding)
            message = f"this is not {name} text; choose its encoding"
            raise AmbiguousTable(message, "encoding") from None


def _encoding_of(content: bytes) -> str:
    from chardet import detect

    # Numbers and repeats would drown the few letters that show the encoding.
    lines = islice(filterfalse(bytes.isascii, io.BytesIO(content)), 1000)
    cells = filterfalse(bytes.isascii, re.split(rb"[\0-\x1f,;]", b"".join(lines)))
    sample = b" ".join(dict.fromkeys(cells)) + b"  "
    found = detect(sample, include_encodings=_GUESSED, compat_names=False)["encoding"]
    return _GUESSED[found or "ascii"]

"""The options of an import, and the error that asks the user to set one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from engine.model import LessonError

NO_HEADER = 0
# "space" splits at any run of blanks, "aligned" only at two or more.
SEPARATORS = {
    "tab": "\t",
    "semicolon": ";",
    "bar": "|",
    "comma": ",",
    "space": " ",
    "aligned": "  ",
}
DECIMALS = {"point": ".", "comma": ","}
DATE_ORDERS = {"dmy": "day/month/year", "mdy": "month/day/year", "ymd": "year/month/day"}
# The encodings that the dialog offers, and their names in messages.
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Windows-1252",
    "cp1250": "Central European (1250)",
    "cp1251": "Cyrillic (1251)",
    "cp1253": "Greek (1253)",
    "cp1254": "Turkish (1254)",
    "cp1255": "Hebrew (1255)",
    "cp1256": "Arabic (1256)",
    "cp1257": "Baltic (1257)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
    "cp950": "Chinese (Big5)",
    "cp949": "Korean (949)",
    "mac_roman": "Mac Roman",
    "cp850": "DOS (850)",
    "utf_16_le": "UTF-16, without a mark",
}


@dataclass(frozen=True)
class GapCodes:
    """The values that the user calls missing, and whether further ones are guessed."""

    listed: tuple[str, ...] = ()
    guesses: bool = True

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads a typed list, in which “none” turns the guessing off.

        >>> GapCodes.parse("None, -9 99.9")
        GapCodes(listed=('-9', '99.9'), guesses=False)
        """
        words = [word.strip() for word in re.split(r"[,;]|\s(?=[-−\d])", text)]
        listed = tuple(word for word in words if word.casefold() not in ("", "none"))
        return cls(listed, "none" not in map(str.casefold, words))


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. An option that is None is worked out from the content."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    # The line of the column names, from 1, or NO_HEADER.
    header: int | None = None
    # Whether a word among the numbers counts as a gap, or stops the import.
    skip_words: bool = False
    # The file to read in a zip archive.
    member: str | None = None
    # A key of DATE_ORDERS.
    dates: str | None = None
    gap_codes: GapCodes = field(default_factory=GapCodes)


@dataclass(frozen=True)
class ColumnRoles:
    """The column that plays each role, counted from 0."""

    x: int
    y: int
    label: int
    group: int | None = None
    # For axes of attributes, all the columns of each. Then `x` and `y` are the first of them.
    across: tuple[int, ...] = ()
    up: tuple[int, ...] = ()

    @classmethod
    def of_attributes(
        cls, across: Sequence[int], up: Sequence[int], label: int, group: int | None = None
    ) -> Self:
        if not (across and up):
            raise AmbiguousTable("each axis needs a column; choose one", "y" if across else "x")
        return cls(across[0], up[0], label, group, tuple(across), tuple(up))

    @property
    def features(self) -> tuple[int, ...]:
        """The columns that place a point."""
        return self.across + self.up or (self.x, self.y)


class AmbiguousTable(LessonError):
    """An error that the user can resolve with an option. `setting` names the option's flag."""

    def __init__(self, message: str, setting: str) -> None:
        super().__init__(message)
        self.setting = setting

"""Reads the names and units of the columns from the lines above the data."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from engine.tables.cells import cells_at, is_gap, normalised, tidy
from engine.tables.source import Row

_LONGEST_WITH_UNIT = 300
_BRACKETED = re.compile(r"(.*?)\s*[(\[（【]([^()\[\]（）【】]*)[)\]）】]")
_UNIT = re.compile(
    r"[(\[].*[)\]]|[%°‰$€£].{0,3}|[kcmµμn]?[mgsl][²³23]?(/\w{1,3})?|[hk]?pa|mbar|deg ?[cf]?|"
    r"[cfkh]|mph|kts?|in|ft|pct|percent|hours|days|years|units?|ppm|k?wh?(/\w{1,3})?",
    re.I,
)
_UNIT_AT_END = re.compile(r"(.+?)[\s_,/]+(%|°[CF]?|[kcm]m|kg|hPa|km/h|m/s)")
_ORANGE_TYPES = frozenset({"c", "d", "s", "t", "continuous", "discrete", "string", "time"})
_ORANGE_ROLES = frozenset({"", "class", "meta", "ignore", "weight", "c", "m", "i", "w"})
_ORANGE_PREFIX = re.compile(r"([cmi]?[CDST]|[CDST]?[cmi])#(?=.)")
_COMMENT_SIGN = re.compile(r"^(#+|%|//)\s*")


@dataclass(frozen=True)
class Heading:
    """The name of one column, and what else the header says about it."""

    text: str = ""
    unit_below: str = ""
    # The column's cells in the other lines of the header.
    aliases: tuple[str, ...] = ()
    is_label: bool = False

    @property
    def name_and_unit(self) -> tuple[str, str]:
        # The patterns take time that grows as the square of the length.
        text = self.text if len(self.text) <= _LONGEST_WITH_UNIT else ""
        found = _BRACKETED.fullmatch(text) or _UNIT_AT_END.fullmatch(text)
        return (found[1], found[2]) if found and found[1] else (self.text, self.unit_below)


def is_orange_roles(cells: Sequence[str], above: Sequence[str]) -> bool:
    roles = (word for cell in cells for word in cell.split() if "=" not in word)
    return bool(_ORANGE_TYPES & set(above)) and _ORANGE_ROLES.issuperset(roles)


def is_units(cells: Sequence[str]) -> bool:
    """Whether a row holds only units. Some, such as mm and -, would otherwise pass for gaps."""
    filled = [cell for cell in cells if cell]
    return len(filled) > 1 and all(cell == "-" or _UNIT.fullmatch(cell) for cell in filled)


def column_names(cells: list[str], by_spaces: bool, width: int) -> list[str]:
    """The names in a header line. Drops a comment sign, and rejoins a name with its unit."""
    if cells and len(cells[0]) > 1:
        cells = [_COMMENT_SIGN.sub("", cells[0]), *cells[1:]]
    if not by_spaces or len(cells) <= width:
        return cells
    names: list[str] = []
    for cell in cells[1:] if _COMMENT_SIGN.fullmatch(cells[0]) else cells:
        if names and cell.startswith(("(", "[", "°", "%")):
            names[-1] += f" {cell}"
        else:
            names.append(cell)
    return names


def line_of_names(stack: Sequence[Row], numeric: Sequence[int], width: int) -> Row:
    """Picks the header line that holds the names, rather than a title, units or types."""

    def score(index: int) -> tuple[bool, bool, int, int]:
        cells = stack[index][1]
        filled = [cell for cell in cells if cell]
        above = max((sum(map(bool, row)) for _, row in stack[:index]), default=0)
        describes = above >= len(filled) and (
            _holds_units_or_types(cells, numeric)
            or (index > 0 and is_orange_roles(cells, stack[index - 1][1]))
        )
        return len(filled) <= width, not describes, len(set(filled)), index

    return stack[max(range(len(stack)), key=score)]


def _holds_units_or_types(cells: Sequence[str], numeric: Sequence[int]) -> bool:
    filled = [cell for cell in cells_at(cells, numeric) if not is_gap(cell)]
    known = [cell for cell in filled if cell in _ORANGE_TYPES or _UNIT.fullmatch(cell)]
    return 2 * len(known) >= len(filled)


def headings(names: Row, stack: Sequence[Row], width: int, shift: int) -> tuple[Heading, ...]:
    def padded(cells: list[str]) -> list[str]:
        return ([""] * shift + [tidy(cell) for cell in cells] + [""] * width)[:width]

    others = [padded(cells) for line, cells in stack if line != names[0]]
    below = [padded(cells) for line, cells in stack if line > names[0]]
    is_orange = bool(below) and 2 * sum(cell in _ORANGE_TYPES for cell in below[0]) >= width
    found = []
    for column, text in enumerate(padded(names[1])):
        prefix = _ORANGE_PREFIX.match(text)
        unit = "" if is_orange or not below else below[0][column]
        role = below[1][column] if is_orange and len(below) > 1 else ""
        found.append(
            Heading(
                text[prefix.end() :] if prefix else text,
                "" if is_gap(unit) else unit.strip("()[]"),
                tuple(normalised(cells[column]) for cells in others if cells[column]),
                role in ("class", "c") or bool(prefix and "c" in prefix[1]),
            )
        )
    return tuple(found)

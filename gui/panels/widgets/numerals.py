"""Numbers as people type them."""

import math
import re

from engine.model import LessonError


def parse_number(text: str) -> float:
    """A number as it is typed in any country.

    >>> parse_number("0,5"), parse_number(" −2.5 ")
    (0.5, -2.5)
    """
    if re.fullmatch(r"[-−+]?[1-9]\d{0,2},\d{3}", number := text.strip()):
        whole, decimal = number.replace(",", ""), number.replace(",", ".")
        raise LessonError(f"“{number}” can be read in two ways; type {whole} or {decimal}")
    try:
        value = float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise LessonError(f"“{text}” is not a number; type it like 0.5 or 0,5")
    return value


def parse_count(text: str) -> int:
    """A whole number, perhaps in groups of three digits.

    >>> parse_count("10,000"), parse_count("10.000"), parse_count("64")
    (10000, 10000, 64)
    """
    first, *groups = text.replace(",", " ").replace(".", " ").split() or [""]
    digits = first + "".join(groups)
    if not digits.isdecimal() or len(digits) > 18 or any(len(group) != 3 for group in groups):
        raise LessonError(f"“{text}” is not a whole number")
    return int(digits)


def typed(value: float) -> str:
    """A number as a field shows it: every digit, and no trailing “.0”."""
    return repr(value).removesuffix(".0")

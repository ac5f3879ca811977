"""Numbers, lists and sentences as the language in use writes them."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import reduce

from engine.axes import AxisSpec
from engine.language import ENGLISH, locale_of, localized, say, spoken

CLASS_SIZE = r"|\mathcal{H}|"
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")


def decimal(value: float | Decimal, spec: str = "g") -> str:
    """A number in a format such as ".2f", with the language's separators and a true minus sign."""
    return localized(format(value, spec)).replace("-", "−")


def number(value: float) -> str:
    """A coordinate."""
    return decimal(value + 0.0, ".15g")


def count(value: int) -> str:
    """A count in full, or as a power of two. Only such powers get too long to write out."""
    return signed(value) if value < 10**15 else "2" + superscript(value.bit_length() - 1)


def signed(value: int) -> str:
    return decimal(value, ",")


def spelled(key: str) -> str:
    """A key of a lesson or of the settings, as a label.

    >>> spelled("sample-error")
    'Sample error'
    """
    return key.replace("-", " ").capitalize()


def opening(text: str) -> str:
    """The text with a capital first letter, unless that is a Greek symbol.

    >>> opening("DNA tests"), opening("days"), opening("β = 0.5")
    ('DNA tests', 'Days', 'β = 0.5')
    """
    return text if re.match(r"[α-ω]\b", text) else text[:1].upper() + text[1:]


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPTS)


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPTS)


def plural(noun: str) -> str:
    """The English plural of one of the editor's own nouns. The stage uses `say_n`."""
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def counted(value: int, one: str, many: str | None = None) -> str:
    """A count in an English menu or message. The stage uses `say_n`, or `Names.counted`."""
    return f"{count(value)} {one if value == 1 else many or plural(one)}"


def with_percent_sign(written: str) -> str:
    # Translators: put a no-break space before the sign if the language has one there.
    return say("{number}%", number=written)


def percent(value: Fraction | float) -> str:
    """A percentage: exact if two decimals suffice, else to one, but never rounded to 0 or 100.

    >>> percent(0.24), percent(0.3125), percent(0.0001), percent(0.29996)
    ('24%', '31.25%', '<0.1%', '30.0%')
    """
    if 0 < value < 0.0005 or 0.9995 <= value < 1:
        return with_percent_sign(localized("<0.1" if value < 0.5 else ">99.9"))
    hundredths = 100 * float(value)
    exact = (digits for digits in range(3) if abs(hundredths - round(hundredths, digits)) < 1e-9)
    return with_percent_sign(decimal(hundredths, f".{next(exact, 1)}f"))


def exact_percent(share: Fraction) -> str:
    """A percentage in a promise, which rounding could make false."""
    return with_percent_sign(number(float(100 * share)))


def at_most(bound: float) -> str:
    """A bound, rounded up so that it stays true."""
    return signed(bound) if isinstance(bound, int) else decimal(math.ceil(bound * 10) / 10, ",.1f")


def duration(seconds: float) -> str:
    minutes, rest = divmod(max(round(seconds), 1), 60)
    return f"{minutes:,} min {rest} s" if minutes else f"{rest} s"


def printable(text: str) -> str:
    """One line, without the control characters that no font or XML file can hold."""
    return _UNPRINTABLE.sub(" ", text)


def _has_decimal_comma(items: Sequence[str]) -> bool:
    return localized(".") == "," and any(re.search(r"\d,\d", item) for item in items)


def series(items: Sequence[str]) -> str:
    """Items between commas, or between semicolons where a comma could be part of a number."""
    if _has_decimal_comma(items):
        return "; ".join(items)
    return reduce(lambda a, b: say("{first}, {second}", first=a, second=b), items) if items else ""


def coordinates(*written: str) -> str:
    """The numbers of a place or a vector. With decimal commas, semicolons always part them."""
    return ("; " if localized(".") == "," else ", ").join(written)


def listing(items: Sequence[object]) -> str:
    """Items as in "a, b and c"."""
    *first, last = texts = [signed(item) if isinstance(item, int) else str(item) for item in items]
    if spoken() == ENGLISH or not first:
        return f"{', '.join(first)} and {last}" if first else last
    from babel.lists import format_list

    parts = [series(first), last] if _has_decimal_comma(texts) else texts
    return format_list(parts, locale=locale_of(spoken()))


def runs(numbers: Sequence[int]) -> list[str]:
    """Rising numbers, with each run as its two ends.

    >>> runs([2, 3, 4, 7])
    ['2–4', '7']
    """
    known = set(numbers)
    firsts = (number for number in numbers if number - 1 not in known)
    lasts = (number for number in numbers if number + 1 not in known)
    return [str(a) if a == b else f"{a}–{b}" for a, b in zip(firsts, lasts, strict=True)]


def all_of(conditions: Sequence[str]) -> str:
    """Conditions that must all hold, as in "a and b and c"."""
    return reduce(lambda a, b: say("{first} and {second}", first=a, second=b), conditions)


def sentences(*each: str) -> str:
    """Whole sentences in a row, without the empty ones. No space follows a Chinese full stop.

    >>> sentences("One.", "", "Two."), sentences("一。", "二。")
    ('One. Two.', '一。二。')
    """
    return "".join(s if s[-1] in "。！？" else f"{s} " for s in each if s).removesuffix(" ")


def tex_number(written: str) -> str:
    """A number from this module for a formula, where a bare comma would be followed by a gap."""
    return written.replace(",", "{,}").replace("\xa0", r"\,").replace("−", "-")


def tex_decimal(value: float, spec: str = "g") -> str:
    return tex_number(decimal(value, spec))


def tex_count(value: int) -> str:
    return tex_number(count(value)) if value < 10**15 else f"2^{{{value.bit_length() - 1}}}"


def share(part: float, whole: float) -> str:
    """A percentage that never rounds a split vote to none, all or a tie.

    >>> share(1, 1000), share(501, 1000), share(15, 20)
    ('under 1%', 'just over 50%', '75%')
    """
    rounded = round(100 * part / whole)
    if 100 * part == rounded * whole:
        return with_percent_sign(str(rounded))
    if rounded == 50:
        return say("just over 50%") if 2 * part > whole else say("just under 50%")
    if rounded in (0, 100):
        return say("over 99%") if rounded else say("under 1%")
    return say("about {percent}", percent=with_percent_sign(str(rounded)))


def named(axis: AxisSpec, value: float) -> tuple[str, str]:
    """A name, and what follows it to say where a point lies: "Sky" and "Sunny, Wind Weak"."""
    if not axis.attributes:
        return axis.name, measured(axis, value)
    (name, first), *others = zip(axis.columns, axis.values_at(value), strict=True)
    return name, series([first, *(" ".join(pair) for pair in others)])


def measured(axis: AxisSpec, value: float) -> str:
    """A coordinate with its unit, or the values of the attributes there."""
    if axis.attributes:
        return ", ".join(axis.values_at(value))
    return f"{number(axis.rounded(value))} {axis.unit}".strip()

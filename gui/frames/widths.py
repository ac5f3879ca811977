"""How wide words are in the stage's font. HarfBuzz measures them, as it does for the painter."""

import re
from functools import cache, lru_cache
from typing import Any
from unicodedata import east_asian_width

import resources
from gui.frames.prose import MAX_TEXT_LENGTH

# The glyph of a letter that the font lacks.
_MISSING = 0
# The computer's own fonts supply such a letter. This is its width as a multiple of the size.
_UNKNOWN_LETTER = 0.55
# What stays on one line, with the spaces after it. Chinese and Japanese may break anywhere.
_UNBROKEN = re.compile(r"[^ \u2e80-\u9fff]+ *|. *")


@lru_cache(maxsize=1024)
def letters(text: str) -> int:
    """The length of a text, in which a Chinese or Japanese character counts twice.

    >>> letters("Label"), letters("标签 1")
    (5, 6)
    """
    return len(text) + sum(east_asian_width(letter) in "WF" for letter in text)


@cache
def _font(bold: bool) -> Any:
    import uharfbuzz  # A window whose first picture measures nothing opens without it.

    path = resources.FONTS / ("Inter-Bold.otf" if bold else "Inter-Medium.otf")
    return uharfbuzz.Font(uharfbuzz.Face(path.read_bytes()))


@lru_cache(maxsize=4096)
def _advance(text: str, bold: bool) -> float:
    """The width of a text as a multiple of its size."""
    import uharfbuzz

    if not text:
        return 0
    font, buffer = _font(bold), uharfbuzz.Buffer()
    buffer.add_codepoints([ord(letter) for letter in text])
    buffer.guess_segment_properties()
    uharfbuzz.shape(font, buffer, {"calt": False})
    em = font.face.upem
    return sum(
        _UNKNOWN_LETTER * letters(text[glyph.cluster])
        if glyph.codepoint == _MISSING
        else place.x_advance / em
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
    )


def width_of(text: str, size: float, bold: bool = False) -> float:
    # No stage shows more, and measuring a megabyte would take seconds.
    return size * _advance(text[:MAX_TEXT_LENGTH], bold)


@lru_cache(maxsize=1024)
def line_count(text: str, width: float, size: float, bold: bool = False) -> int:
    """How many lines a text takes when it wraps at a width."""
    count, used, width = 0, 0.0, max(width, size)
    for word in _UNBROKEN.findall(text[:MAX_TEXT_LENGTH]):
        inked = width_of(word.rstrip(), size, bold)
        if not count or used + inked > width:
            # A word that is longer than a line is broken.
            whole_lines = int(inked // width)
            count, used = count + 1 + whole_lines, -whole_lines * width
        used += width_of(word, size, bold)
    return count

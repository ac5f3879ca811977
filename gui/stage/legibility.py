"""A lecturer's colours, made lighter or darker until they can be read on a theme's paper."""

from functools import lru_cache

from PySide6.QtGui import QColor

# Contrasts with the paper. Their quotient is WCAG's 4.5, so any ink is legible on any background.
_LEAST_OF_INK, _MOST_OF_BACKGROUND = 6.1, 1.35
_STEPS = 50


def _luminance(colour: QColor) -> float:
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
        for value in (colour.redF(), colour.greenF(), colour.blueF())
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: QColor, other: QColor) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _blends(start: QColor, end: QColor) -> list[QColor]:
    pairs = [(part(start), part(end)) for part in (QColor.red, QColor.green, QColor.blue)]
    return [
        QColor(*(round(first + (last - first) * step / _STEPS) for first, last in pairs))
        for step in range(_STEPS + 1)
    ]


@lru_cache(maxsize=256)
def as_ink(colour: str, paper: str) -> QColor:
    ground = QColor(paper)
    furthest = max(QColor("black"), QColor("white"), key=lambda end: contrast(end, ground))
    blends = _blends(QColor(colour), furthest)
    return next((blend for blend in blends if contrast(blend, ground) >= _LEAST_OF_INK), furthest)


@lru_cache(maxsize=256)
def as_background(colour: str, paper: str) -> QColor:
    ground = QColor(paper)
    blends = _blends(QColor(colour), ground)
    return next(blend for blend in blends if contrast(blend, ground) <= _MOST_OF_BACKGROUND)

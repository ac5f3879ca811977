"""Icons for controls."""

import qtawesome
from PySide6.QtGui import QIcon

from gui.frames.parts import Ink
from gui.theme import LIGHT

_INKS = {"circle": Ink.POSITIVE, "triangle": Ink.NEGATIVE}


def icon(name: str) -> QIcon:
    """By its name in Material Design Icons. The two labels' symbols keep their colours."""
    colour = {"color": LIGHT[_INKS[name]], "scale_factor": 0.8} if name in _INKS else {}
    return qtawesome.icon(f"mdi6.{name}", **colour)

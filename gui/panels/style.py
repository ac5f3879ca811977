"""The look of the controls, in the colours of the stage."""

from PySide6.QtGui import QFont, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from gui.frames.parts import Ink
from gui.theme import FAMILY, Theme, load_fonts

_SHEET = """
QToolBar {{ border: none; spacing: 2px; padding: 3px; }}
QToolBar::separator {{ background: {FAINT}; width: 1px; margin: 6px 5px; }}
QToolButton {{ border: 1px solid transparent; border-radius: 6px; padding: 4px; }}
QToolButton:hover, QToolButton:focus {{ border-color: {MUTED}; }}
QToolButton:checked, QToolButton:pressed {{ background: {CARD}; border-color: {TEXT}; }}
QToolButton[role="call"] {{ background: {CARD}; border-color: {TEXT}; font-weight: bold; }}
QLabel[role="section"] {{ font-weight: bold; padding-top: 9px; }}
QLabel[role="note"] {{ color: {MUTED}; }}
Transport {{ border-top: 1px solid {FAINT}; }}
QSplitter::handle {{ background: {FAINT}; }}
HintBar {{ background: {PAPER}; border-top: 1px solid {FAINT}; border-bottom: 1px solid {BAND}; }}
HintBar[role="notice"] {{ background: {POSITIVE_TINT}; }}
HintBar[role="refusal"] {{ background: {NEGATIVE_TINT}; border-left: 6px solid {ERROR}; }}
"""
_Role = QPalette.ColorRole
_PALETTE = {
    Ink.BAND: (_Role.Window, _Role.Button, _Role.AlternateBase),
    Ink.CARD: (_Role.Base, _Role.ToolTipBase, _Role.HighlightedText),
    Ink.TEXT: (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    Ink.MUTED: (_Role.PlaceholderText,),
    Ink.POSITIVE: (_Role.Highlight, _Role.Accent, _Role.Link),
}


def dress(window: QWidget, theme: Theme) -> None:
    load_fonts()
    palette = QPalette(theme[Ink.BAND])
    for ink, roles in _PALETTE.items():
        for role in roles:
            palette.setColor(role, theme[ink])
    for role in _PALETTE[Ink.TEXT]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, theme[Ink.FAINT])
    font = QFont(FAMILY)
    font.setPixelSize(13)
    QApplication.setFont(font)
    QApplication.setPalette(palette)
    window.setStyleSheet(_SHEET.format(**{ink.name: text for ink, text in theme.colours.items()}))

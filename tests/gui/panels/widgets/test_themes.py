import pytest
from PySide6.QtCore import QPoint, QSettings, Qt
from PySide6.QtGui import QGuiApplication, QPalette, QStyleHints
from PySide6.QtWidgets import QMenu

from gui.frames.parts import LABEL_INKS, LABEL_TINTS, Ink
from gui.theme import THEMES
from tests.gui.driving import leave, lecture, named, present, spin

_GROUNDS = Ink.PAPER, Ink.BAND, Ink.CARD
_TEXT_INKS = Ink.TEXT, Ink.MUTED, Ink.POSITIVE, Ink.ERROR, Ink.CHOSEN
# The least ratio for each ink on each ground.
_NEEDED = {
    **{(ink, ground): 4.5 for ink in _TEXT_INKS for ground in _GROUNDS},
    **{(Ink.CARD, ground): 4.5 for ground in LABEL_INKS},
    **{(Ink.TEXT, ground): 4.5 for ground in LABEL_TINTS},
    (Ink.NEGATIVE, Ink.PAPER): 4.5,
}


def luminance(colour):
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF())
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=False))


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def choose(opened, text):
    menus = opened.commands.view.findChildren(QMenu)
    next(a for menu in menus for a in menu.actions() if a.text() == text).trigger()
    spin()


@pytest.mark.parametrize("name", THEMES)
def test_text_meets_wcag_aa(name):
    theme = THEMES[name]
    ratios = {pair: contrast(theme[pair[0]], theme[pair[1]]) for pair in _NEEDED}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < _NEEDED[pair]} == {}


def test_a_theme_reaches_stage_controls_icons_timeline_and_projector(window):
    opened, dark = window(lecture()), THEMES["dark"]
    choose(opened, "Dark")

    def colours(picture):
        image = picture.toImage()
        return {image.pixel(x, y) for x in range(image.width()) for y in range(image.height())}

    assert opened.view.grab().toImage().pixelColor(QPoint(3, 3)) == dark[Ink.PAPER]
    assert named(opened.tabs, "Seed").palette().color(QPalette.ColorRole.Text) == dark[Ink.TEXT]
    assert dark[Ink.TEXT].rgba() in colours(opened.commands.edit.undo.icon().pixmap(32, 32))
    assert dark[Ink.FAINT].rgba() in colours(opened.transport.timeline.grab())
    assert present(opened).projection.view.stage.theme.name == "dark"


def test_the_windows_follow_a_dark_system_and_the_audience_gets_light(window, monkeypatch):
    opened, dark = window(lecture()), THEMES["dark"]
    monkeypatch.setattr(QStyleHints, "colorScheme", lambda _: Qt.ColorScheme.Dark)
    QGuiApplication.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert opened.palette().color(QPalette.ColorRole.Window) == dark[Ink.BAND]
    assert opened.view.stage.theme.name == "dark"
    presenter = present(opened)
    assert presenter.screens.front.palette().color(QPalette.ColorRole.Window) == dark[Ink.BAND]
    assert presenter.projection.view.stage.theme.name == "light"
    leave(opened)
    choose(opened, "Light")
    assert opened.view.stage.theme.name == "light"


def test_theme_and_text_size_are_remembered(window):
    first = window(lecture())
    normal = named(first.tabs, "Seed").font().pixelSize()
    choose(first, "High contrast")
    choose(first, "Largest")
    for opened in first, window(lecture()):
        theme = opened.view.stage.theme
        assert (theme.name, theme.text_scale) == ("high-contrast", 1.25)
        assert named(opened.tabs, "Seed").font().pixelSize() > normal


def test_a_spoilt_setting_gives_the_default(window):
    window(lecture())
    QSettings().setValue("theme", ["no", "theme"])
    assert window(lecture()).view.stage.theme.name == "light"

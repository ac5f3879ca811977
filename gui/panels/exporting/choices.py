"""The options that the dialogs of exports, worksheets and recordings have in common."""

from engine.language import LANGUAGES, name_of
from gui.export.options import SIZES
from gui.theme import THEMES

SIZE_NAMES = {name: f"{name}  ({w} × {h})" for name, (w, h) in SIZES.items()}
THEME_NAMES = {name: name.capitalize() for name in THEMES}
LANGUAGE_NAMES = {None: "As in the lesson"} | {code: name_of(code) for code in LANGUAGES}

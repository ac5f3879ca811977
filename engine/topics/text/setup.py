"""The `text` view, which shows only a scene's words."""

from engine.setups.view import View, ViewSetup


class TextSetup(ViewSetup):
    VIEW = View("text", "A slide of text", "Text", ("text",))

"""The controls of the text view."""

from engine.setups.view import View
from gui.views.controls.items import Remark, ViewControls, group


def controls(view: View) -> ViewControls:
    pointer = group(
        Remark(lambda scene: "Type its title and text, and add a picture, in the Story tab.")
    )
    hint = "Click the slide’s title or text to type it. A title alone is set large."
    return ViewControls((pointer,), hint=hint)

"""The controls of the text view."""

from engine.lesson.schema import Scene
from engine.setups.view import View
from gui.views.controls.items import Named, Remark, ViewControls, main


def _pointer(scene: Scene) -> str:
    if scene.page:
        return (
            f"This is page {scene.page.number} of a PDF. Add notes and questions in the Story tab. "
            "When the PDF has changed, choose File → Replace slides from a PDF."
        )
    return "Click the title or the text on the stage to type it. The Story tab adds a picture."


_STEPS = {"text": Named("The slide", "Its title, text and picture.")}


def controls(view: View) -> ViewControls:
    pointer = main(Remark(_pointer))
    hint = "Click the slide’s title or text to type it. A title alone is set large."
    return ViewControls((pointer,), hint=hint, steps=_STEPS)

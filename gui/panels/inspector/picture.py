"""The controls of a scene's picture."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from engine.edits.story import set_picture
from gui.panels.inspector.form import Form
from gui.panels.inspector.proofreading import Proofreader
from gui.panels.widgets.buttons import small_button
from gui.panels.widgets.markup import MarkupBox
from gui.panels.widgets.text_fields import settle_typing
from gui.state import picture_files
from gui.state.session import Session
from gui.views.controls.items import key


def choose(session: Session, parent: QWidget) -> None:
    """Asks for a file, and puts it into the scene."""
    patterns = " ".join(f"*{suffix}" for suffix in picture_files.SUFFIXES)
    folder = str(session.document.path.parent) if session.document.path else ""
    dialog = QFileDialog(parent, "Choose a picture", folder, f"Pictures ({patterns});;All (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda name: picture_files.put_file(session, Path(name)))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def fill(form: Form, reader: Proofreader) -> None:
    session = form.session

    def take_away() -> None:
        settle_typing()
        session.edit("remove the picture", partial(set_picture, data=None))

    remove = small_button("Remove", "Remove the picture", take_away)
    form.heading(
        "Picture",
        small_button("Choose…", "Choose a picture", lambda: choose(session, form.window())),
        small_button("Paste", "Paste a picture", partial(picture_files.paste, session)),
        remove,
        display=lambda scene: remove.setVisible(scene.picture is not None),
    )
    with form.only(lambda scene: scene.picture is not None):
        box = MarkupBox(1, 4, one_paragraph=True)
        box.setPlaceholderText("Its caption or source")
        reader.field(None, key("Picture’s caption", "paragraphs", "picture.caption"), box)
    reader.remarks("picture")

"""What the editor's search holds."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMainWindow

from engine.edits.lesson_wide import set_for_all
from gui.panels.inspector import Inspector
from gui.panels.search import commands, settings
from gui.panels.search.box import SearchBox
from gui.panels.search.matching import Entry
from gui.panels.setting_edits import set_what_if
from gui.state.scope import NOUNS, differs
from gui.state.session import Session


def _for_all_scenes(session: Session, key: str) -> Entry:
    name, value = f"Apply the {NOUNS[key]} to all scenes", getattr(session.scene, key)
    if not (session.scene.traits.has_plane and differs(session.lesson, session.scene_index, key)):
        about = f"It needs a scene with a plane, which differs from another in its {NOUNS[key]}."
        return Entry(name, "Not now", about, applies=False)
    act = partial(session.edit_shared, name.lower(), lambda old: set_for_all(old, key, value))
    return Entry(name, "", f"Every scene gets the {NOUNS[key]} of this one.", act)


def open_search(
    window: QMainWindow, session: Session, inspector: Inspector, reveal: Callable[[str], None]
) -> None:
    entries = [
        *commands.of_menus(window.menuBar()),
        *(_for_all_scenes(session, key) for key in NOUNS),
        *settings.of_controls(session, reveal),
        *(
            Entry(name, "Setting", about, partial(reveal, name))
            for name, about in inspector.settings()
        ),
        *settings.of_what_ifs(session.scene, partial(set_what_if, session)),
    ]
    SearchBox(entries, window)

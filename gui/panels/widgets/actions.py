"""Creates actions, each with its shortcuts, its icon and a tooltip that names the key."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence

from gui.panels.widgets.icons import icon
from gui.panels.widgets.notes import plain_tooltip

Key = QKeySequence.StandardKey


def escape_ampersands(text: str) -> str:
    """Doubles each &, which a menu would otherwise turn into an underline."""
    return text.replace("&", "&&")


def shortcut_text(shortcut: QKeySequence) -> str:
    return shortcut.toString(QKeySequence.SequenceFormat.NativeText)


def plain_name(action: QAction) -> str:
    return "&".join(part.replace("&", "") for part in action.text().split("&&")).removesuffix("…")


def key_row(action: QAction) -> tuple[str, str]:
    """An action's keys and name, as a row for a table of shortcuts."""
    # The system's lists include keys that no laptop has, such as F14 and “New”.
    usual = [keys for keys in action.shortcuts() if keys[0].key() <= Qt.Key.Key_F12]  # type: ignore[index]
    return " or ".join(map(shortcut_text, usual[:2])), plain_name(action)


def rename(action: QAction, text: str) -> None:
    action.setText(text)
    key = f" ({key_row(action)[0]})" if action.shortcuts() else ""
    action.setToolTip(plain_tooltip(f"{plain_name(action)}{key}"))


def new_action(
    owner: QObject,
    text: str,
    act: Callable[[], object],
    *keys: str | Key,
    picture: str = "",
    needs: str = "",
) -> QAction:
    """Keys may stand in one text, with spaces between them.

    `needs` ends the search's sentence “It needs …”, for the times when it does not apply.
    """
    action = QAction(owner, whatsThis=needs)
    shortcuts: list[QKeySequence] = []
    for key in keys:
        if isinstance(key, Key):
            shortcuts += QKeySequence.keyBindings(key)
        else:
            shortcuts += map(QKeySequence, key.split())
    action.setShortcuts(list(dict.fromkeys(shortcuts)))
    rename(action, text)
    if picture:
        action.setIcon(icon(picture))
    action.triggered.connect(lambda: act())
    return action

"""Turns the value that was chosen for a control or a what-if into an edit of the lesson."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from engine.lesson.schema import Scene
from engine.model import LessonError
from gui.panels.widgets.text_fields import settle_typing
from gui.state.session import Session
from gui.views.controls.items import Control, WhatIf


def with_value(control: Control, get_value: Callable[[], Any], scene: Scene) -> Scene:
    """Getting the value is part of the edit, since a field may hold a text that is no number."""
    try:
        value = get_value()
        return scene if value == control.read(scene) else control.write(scene, value)
    except LessonError as error:
        cause = re.sub(r"^[a-z_.\d\[\]]+: ", "", str(error))  # without the lesson file's key
        raise LessonError(f"{control.name} was not changed: {cause}") from None


def set_control(
    session: Session, control: Control, get_value: Callable[[], Any], continues: bool = False
) -> None:
    change, after = partial(with_value, control, get_value), None
    with suppress(LessonError):  # The edit meets the same fault, and reports it.
        after = control.after(session.scene, get_value()) if control.after else None
    session.edit(f"change {control.name.lower()}", change, after=after, continues=continues)


def set_what_if(session: Session, what_if: WhatIf, value: Any) -> None:
    settle_typing()
    if what_if.toggles or value not in what_if.chosen:
        change = what_if.change(session.anchor, value)
        after = what_if.after(session.anchor) if what_if.after else None
        session.edit(f"change {what_if.name.lower()}", change, after=after)
    else:
        session.end_preview()

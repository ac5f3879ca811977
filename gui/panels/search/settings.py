"""The settings and what-ifs that the views declare, as entries of the search."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any

from engine.lesson.schema import Scene
from engine.lesson.views import VIEWS
from engine.model import LessonError
from gui.panels.inspector.scene import every_setting
from gui.panels.search.matching import Entry
from gui.panels.setting_edits import set_control
from gui.state.session import Session
from gui.views.controls.items import Button, Control, Placed, Remark, Row, WhatIf
from gui.views.shows import controls_of, what_ifs_of

_CHOSEN = "Chosen"


def of_what_ifs(scene: Scene, choose: Callable[[WhatIf, Any], object]) -> Iterator[Entry]:
    beside = (each for source in controls_of(scene.traits).beside_stage for each in source(scene))
    for what_if in *what_ifs_of(scene), *beside:
        options = [
            Entry(
                f"{what_if.name}: {text}",
                _CHOSEN if value in what_if.chosen else "What if",
                act=partial(choose, what_if, value),
            )
            for value, text in {**what_if.options, **what_if.marks}.items()
        ]
        yield Entry(what_if.name, "What if", "Enter lists its options.", options=options.copy)


def _values(control: Control, scene: Scene) -> Iterator[tuple[Any, str]]:
    """The values that a control offers in a list, and their words."""
    match control.widget:
        case "choice":
            yield from control.options(scene).items()
        case "tick":
            yield from ((True, "On"), (False, "Off"))
        case "ticks":
            boxes, ticked = control.options(scene), control.read(scene)
            for key, box in boxes.items():
                toggled = tuple(each for each in boxes if (each in ticked) != (each == key))
                yield toggled, f"{'hide' if key in ticked else 'show'} {box.name}"


def _write(session: Session, control: Control, value: Any) -> None:
    set_control(session, control, lambda: value)


def _write_number(session: Session, control: Control, number: float) -> None:
    _write(session, control, int(number) if number.is_integer() else number)


def _choices(session: Session, row: Row) -> Iterator[tuple[Entry, Control, Any]]:
    for control in row.controls:
        for value, text in _values(control, session.scene):
            remark = _CHOSEN if value == control.read(session.scene) else "Setting"
            act = partial(_write, session, control, value)
            yield Entry(f"{row.name}: {text}", remark, row.about, act), control, value


def _of_row(session: Session, row: Row, reveal: Callable[[str], object] | None) -> Entry:
    options = [entry for entry, _, _ in _choices(session, row)]
    numbers = [control for control in row.controls if control.widget in ("number", "count")]
    set_number = partial(_write_number, session, numbers[0]) if len(numbers) == 1 else None
    if not (reveal or options or set_number):
        return Entry(row.name, "In the editor", row.about, applies=False)
    act = partial(reveal, (numbers or row.controls)[0].name) if reveal else None
    return Entry(row.name, "Setting", row.about, act, options.copy, set_number)


def _ways_to(session: Session, rows: Iterable[Row], wanted: Sequence[Placed]) -> list[Entry]:
    """The choices in those rows after which the scene has one of the wanted settings."""
    ways = []
    for entry, control, value in (each for row in rows for each in _choices(session, row)):
        with suppress(LessonError):
            changed = control.write(session.scene, value)
            if any(each.applies(changed) for each in wanted):
                ways.append(entry._replace(about="The setting applies after this choice."))
    return ways


@cache
def _by_name() -> dict[str, tuple[str, dict[str, list[Placed]]]]:
    """Each setting's explanation, and its places in each view that has it."""
    found: dict[str, tuple[str, dict[str, list[Placed]]]] = {}
    for key, view in VIEWS.items():
        for each in every_setting(view):
            if not isinstance(item := each.item, Remark):
                name, about = (item.name, item.about) if isinstance(item, Row) else (item.text, "")
                found.setdefault(name, (about, {}))[1].setdefault(key, []).append(each)
    return found


def of_controls(session: Session, reveal: Callable[[str], object] | None = None) -> Iterator[Entry]:
    """Every view's settings. Choosing one of this scene's reveals it, or else lists its values."""
    scene = session.scene
    items = [each.item for each in every_setting(scene.traits) if each.applies(scene)]
    rows = [item for item in items if isinstance(item, Row)]
    yield from (_of_row(session, row, reveal) for row in rows)
    for item in items:
        if isinstance(item, Button):
            yield Entry(
                item.text, "Setting", act=partial(session.edit, item.name.lower(), item.change)
            )
    for name, (about, views) in _by_name().items():
        if places := views.get(scene.view):
            where = f"It applies after another choice, under “{places[0].section}”."
            ways = cache(partial(_ways_to, session, rows, places))
            yield Entry(
                name, "Enter: how to get it", f"{about} {where}", options=ways, applies=False
            )
        else:
            where = f"It applies in: {'; '.join(VIEWS[key].label for key in views)}."
            yield Entry(name, "In other scenes", f"{about} {where}", applies=False)

"""A form as data: its rows, and what each control reads from a scene and writes to it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

from engine.lesson.schema import Scene
from gui.show.steps import Anchor

Condition = Callable[[Scene], bool]
Options = Mapping[Any, str] | Callable[[Scene], Mapping[Any, str]]
Widget = Literal[
    "choice", "number", "count", "slider", "tick", "ticks", "text", "words", "paragraphs", "lines"
]


def always(scene: Scene) -> bool:
    return True


def never(scene: Scene) -> bool:
    return False


class Named(NamedTuple):
    """The plain name of a step or a part of the stage, and one line that explains it."""

    name: str
    about: str


class Control(NamedTuple):
    # For screen readers and the undo history.
    name: str
    widget: Widget
    read: Callable[[Scene], Any]
    write: Callable[[Scene, Any], Scene]
    # A choice's options, a slider's stops, a tick box's text, the names of several tick boxes, or
    # the lines of a paragraph.
    detail: Any = None
    # From the scene and the new value to where the playhead goes, if it cannot stay.
    after: Callable[[Scene, Any], Anchor | None] | None = None

    def options(self, scene: Scene) -> Any:
        """Those of a choice or of several tick boxes, which may depend on the scene."""
        return self.detail(scene) if callable(self.detail) else self.detail


class Row(NamedTuple):
    # Without a label, the controls take the whole width.
    label: str | None
    controls: Sequence[Control]
    # One line that tells a newcomer what the setting does.
    about: str = ""

    @property
    def name(self) -> str:
        """What the lecturer reads: the label, or the words beside a tick box."""
        first = self.controls[0]
        return self.label or (first.detail if first.widget == "tick" else first.name)


class Section(NamedTuple):
    title: str


class Remark(NamedTuple):
    """A line of text, which is left out while it is empty."""

    text: Callable[[Scene], str]


class Button(NamedTuple):
    name: str
    text: str
    change: Callable[[Scene], Scene]


@dataclass(frozen=True, eq=False)
class Group:
    """Items that show only while a condition holds."""

    when: Condition
    items: "Sequence[Item]"
    # While this holds, they are among the few that the inspector opens with.
    is_main: Condition = never


Item = Row | Section | Remark | Button | Group


class Placed(NamedTuple):
    """A row, remark or button, with what its groups and its section say of it."""

    item: Row | Remark | Button
    section: str
    # It shows while all of `conditions` hold, and at the top while any of `mains` does.
    conditions: tuple[Condition, ...]
    mains: tuple[Condition, ...]

    def applies(self, scene: Scene) -> bool:
        return all(holds(scene) for holds in self.conditions)

    def is_on_top(self, scene: Scene) -> bool:
        return self.applies(scene) and any(holds(scene) for holds in self.mains)

    def is_folded(self, scene: Scene) -> bool:
        return self.applies(scene) and not any(holds(scene) for holds in self.mains)


class WhatIf(NamedTuple):
    """A question from the audience that a choice among a few values answers."""

    name: str
    # The key that lists its options, if it has one.
    key: str
    options: Mapping[Any, str]
    chosen: Sequence[Any]
    write: Callable[[Scene, Any], Scene]
    # From the playhead to where it goes, if it cannot stay.
    after: Callable[[Anchor], Anchor] | None = None
    is_slider: bool = False
    # Whether choosing a chosen option takes it away again.
    toggles: bool = False
    # In place of `write`, if the edit depends on where the playhead is.
    write_at: Callable[[Anchor, Scene, Any], Scene] | None = None
    # The stops of a slider that have a button under it, and their names.
    marks: Mapping[Any, str] = {}
    # What the stage says of a change, marked with `message`: a template for the `{value}`, or the
    # words for each value. Without one, it says the option's own words.
    phrase: str | Mapping[Any, str] = ""
    # What a slider says in place of a value, while none is chosen.
    unset: str = ""

    def change(self, anchor: Anchor, value: Any) -> Callable[[Scene], Scene]:
        """The edit for a value that is chosen while the playhead is at an anchor."""
        write = partial(self.write_at, anchor) if self.write_at else self.write
        return lambda scene: write(scene, value)


class ViewControls(NamedTuple):
    """What a view offers the lecturer."""

    groups: Sequence[Group]
    # By their names in gui.state.tools.
    tools: Sequence[str] = ()
    # In place of the first tool's hint, where that does something else or nothing.
    hint: str = ""
    # Where the playhead goes when a scene changes to this view.
    first_step: Anchor = Anchor(-1, 0)
    what_ifs: Sequence[Callable[[Scene], Iterable[WhatIf]]] = ()
    # The few buttons and sliders that stand beside the editor's stage.
    beside_stage: Sequence[Callable[[Scene], Iterable[WhatIf]]] = ()
    # By their keys in a lesson.
    steps: Mapping[str, Named] = {}
    # The names that the stage has for the first steps, where those depend on the scene.
    stage_names: Callable[[Scene], Sequence[str]] = lambda scene: ()

    def steps_in(self, scene: Scene) -> dict[str, Named]:
        names = dict(zip(scene.traits.steps, self.stage_names(scene), strict=False))
        return {
            key: Named(names.get(key, name), about) for key, (name, about) in self.steps.items()
        }


def row(label: str | None, *controls: Control, about: str = "") -> Row:
    return Row(label, controls, about)


def only(when: Condition, *items: Item) -> Group:
    return Group(when, items)


def group(*items: Item) -> Group:
    return Group(always, items)


def main(*items: Item, when: Condition = always) -> Group:
    """Items that the inspector opens with. Where `when` fails, they lie in their section's fold."""
    return Group(always, items, when)


def placed(items: Iterable[Item]) -> list[Placed]:
    """The items without their nesting. Each belongs to the last section before it."""
    section = ""

    def walk(
        items: Iterable[Item], conditions: tuple[Condition, ...], mains: tuple[Condition, ...]
    ) -> Iterator[Placed]:
        nonlocal section
        for item in items:
            if isinstance(item, Group):
                yield from walk(item.items, (*conditions, item.when), (*mains, item.is_main))
            elif isinstance(item, Section):
                section = item.title
            else:
                yield Placed(item, section, conditions, mains)

    return list(walk(items, (), ()))


def read_path(holder: Any, path: str) -> Any:
    """The value at a path such as "race.learners.0.beta", or None if the path leads nowhere."""
    for step in path.split("."):
        if step.isdigit():
            holder = holder[int(step)] if holder and int(step) < len(holder) else None
        else:
            holder = getattr(holder, step, None)
    return holder


def _written(holder: Any, path: str, value: Any) -> Any:
    first, _, rest = path.partition(".")
    value = _written(read_path(holder, first), rest, value) if rest else value
    if first.isdigit():
        kept = () if value is None else (value,)
        return (*holder[: int(first)], *kept, *holder[int(first) + 1 :])
    return holder.revised(**{first: value})


def key(name: str, widget: Widget, path: str, detail: Any = None) -> Control:
    """The control for the key of the scene at a path."""
    return Control(
        name, widget, lambda s: read_path(s, path), lambda s, v: _written(s, path, v), detail
    )


def kind(name: str, path: str, options: Options) -> Control:
    """The choice of an option's kind. The new kind starts with its defaults.

    The choice None takes the option away, or out of its list.
    """
    return key(name, "choice", f"{path}.kind", options)._replace(
        write=lambda scene, chosen: _written(scene, path, chosen and {"kind": chosen})
    )


def has(path: str, *kinds: str) -> Condition:
    """Whether the option at a path is there, and of one of these kinds."""
    return lambda scene: read_path(scene, f"{path}.kind") in kinds

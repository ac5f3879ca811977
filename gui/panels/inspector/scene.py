"""The Scene tab: the few settings that matter in the scene, and a fold for each other section."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from engine import edits
from engine.edits import lesson_wide
from engine.edits.lesson_wide import Outcome
from engine.lesson.schema import Lesson, Scene
from engine.lesson.sharing import followers
from engine.lesson.views import VIEWS
from engine.setups.view import View
from gui.panels.inspector.form import Form
from gui.panels.widgets.buttons import push_button
from gui.state.scope import NOUNS, differs
from gui.views.controls.axes import AXES
from gui.views.controls.items import Placed, Row, Section, key, placed, row
from gui.views.controls.staging import staging
from gui.views.shows import controls_of

_CHOOSER = key("View", "choice", "view", {name: view.label for name, view in VIEWS.items()})
_CHOOSER = _CHOOSER._replace(
    write=edits.change_view, after=lambda _, name: controls_of(VIEWS[name]).first_step
)
_VIEW = row("Kind of scene", _CHOOSER, about="What this scene shows. Its points stay.")
# The sections whose settings a lesson can set once for all its scenes.
_SHARED = {"Hypothesis class": "hypotheses", "Axes": "space", "Words for labels": "names"}


def fill(form: Form) -> None:
    form.add(_VIEW)
    for view in VIEWS.values():
        form.add_when(partial(_has_view, view), partial(_add_controls, view, form))


def _has_view(view: View, scene: Scene) -> bool:
    return scene.traits is view


@cache
def _further(view: View) -> list[Placed]:
    """What every view with a plane has besides its own controls."""
    return placed([staging(view, controls_of(view)), AXES] if view.has_plane else [])


def every_setting(view: View) -> list[Placed]:
    """The tab's items, with names that are understood outside their sections."""
    further = [
        each._replace(item=each.item._replace(label=each.item.controls[0].name))
        if isinstance(each.item, Row) and each.section in _SHARED
        else each
        for each in _further(view)
    ]
    return [*placed([_VIEW, *controls_of(view).groups]), *further]


def tick_boxes(scene: Scene) -> Iterator[tuple[str, str]]:
    """The name and explanation of each step and each part of the stage."""
    for each in every_setting(scene.traits):
        if isinstance(each.item, Row) and each.applies(scene):
            control = each.item.controls[0]
            if control.widget == "ticks":
                yield from control.options(scene).values()


def _add_controls(view: View, form: Form) -> None:
    own = placed([Section("Other settings"), *controls_of(view).groups])
    sections: dict[str, list[Placed]] = {}
    for each in *own, *_further(view):
        form.add_when(each.is_on_top, partial(form.add, each.item))
        sections.setdefault(each.section, []).append(each)
    if view.has_plane:
        form.add(Section("More settings"))
    for title, items in sections.items():
        form.add_when(partial(_has_folded, items), partial(_add_fold, form, title, items))


def _has_folded(items: Sequence[Placed], scene: Scene) -> bool:
    return any(each.is_folded(scene) for each in items)


def _add_fold(form: Form, title: str, items: Sequence[Placed]) -> None:
    def add_rows() -> None:
        for each in items:
            form.add_when(each.is_folded, partial(form.add, each.item))
        if title in _SHARED:
            _add_scope(form, _SHARED[title])

    form.fold(title, add_rows)


def _add_scope(form: Form, key: str) -> None:
    """Buttons that give the scene's axes, words or class to other scenes, or take them back."""
    session, noun = form.session, NOUNS[key]

    def add_button(text: str, change: Callable[[Lesson], Outcome]) -> None:
        name = f"{text}: {noun}"
        form.add_row(push_button(text, partial(session.edit_shared, name.lower(), change), name))

    def give(set_key: Callable[[Lesson, str, object], Outcome], lesson: Lesson) -> Outcome:
        return set_key(lesson, key, getattr(session.scene, key))

    def has_own(scene: Scene) -> bool:
        return session.lesson.shared_value(key) not in (None, getattr(scene, key))

    def only_some_follow(scene: Scene) -> bool:
        return 0 < len(followers(session.lesson, key)) < len(session.lesson.scenes) - 1

    with form.only(lambda _: differs(session.lesson, session.scene_index, key)):
        form.note(lambda _: f"Not all scenes have the same {noun} as this one.")
        add_button("Apply to all scenes", partial(give, lesson_wide.set_for_all))
    with form.only(has_own):
        with form.only(only_some_follow):
            add_button("Make it the lesson’s", partial(give, lesson_wide.set_for_lesson))
            form.note(lambda _: f"That leaves out the scenes with their own {noun}.")
        add_button(
            "Use the lesson’s",
            lambda lesson: lesson_wide.follow(lesson, session.scene_index, key),
        )

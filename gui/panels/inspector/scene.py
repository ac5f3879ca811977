"""The choice of the view, and the controls that each view lists."""

from functools import partial

from engine import edits
from engine.lesson.schema import Scene
from engine.lesson.views import VIEWS
from engine.setups.view import View
from gui.panels.inspector.form import Form
from gui.panels.inspector.scope import add_scope
from gui.views.controls.classes import CLASS
from gui.views.controls.items import Section, key, row
from gui.views.shows import controls_of


def fill(form: Form) -> None:
    chooser = key("View", "choice", "view", {name: view.label for name, view in VIEWS.items()})
    chooser = chooser._replace(
        write=edits.change_view, after=lambda _, name: controls_of(VIEWS[name]).first_step
    )
    form.add(Section("View and hypothesis class"), row("View", chooser))
    for view in VIEWS.values():
        form.add_when(partial(_has_view, view), partial(_add_controls, view, form))


def _has_view(view: View, scene: Scene) -> bool:
    return scene.traits is view


def _add_controls(view: View, form: Form) -> None:
    for group in controls_of(view).groups:
        form.add(group)
        if group is CLASS:
            add_scope(form, "hypotheses", "class")

"""From a scene to its show and its controls, through the folder that its view names."""

import time
from collections.abc import Callable, Collection
from functools import cache
from importlib import import_module

from engine.language import speaking
from engine.lesson.schema import Scene
from engine.progress import Progress, no_progress, part_of
from engine.setups.view import View
from gui.show.show import Show
from gui.views.controls.items import ViewControls, WhatIf


def show_of(
    scene: Scene,
    progress: Progress = no_progress,
    brief: bool = False,
    choose: Callable[[Show], Collection[int]] | None = None,
) -> Show:
    """A brief show, for a drag or a thumbnail, leaves out the steps that take many trials.

    `choose` names the only steps whose frames will be asked for, so that the others cost nothing.
    """
    start, view = time.perf_counter(), scene.traits
    is_slow = not brief and any(step in view.slow_steps for step in scene.chosen_steps)
    quick_share = 0.1 if is_slow else 1
    slides_of = import_module(f"gui.views.{view.module}.slides").SLIDES
    with speaking(scene.language):
        slides = slides_of(scene.without_words(), part_of(progress, 0, quick_share), brief)
    show = Show(scene, slides)
    indices = choose(show) if choose else range(len(show.steps))
    show.prepare(indices, part_of(progress, quick_share, 1))
    show.seconds = time.perf_counter() - start
    return show


@cache
def controls_of(view: View) -> ViewControls:
    return import_module(f"gui.views.{view.module}.controls").controls(view)


def what_ifs_of(scene: Scene) -> list[WhatIf]:
    return [what_if for source in controls_of(scene.traits).what_ifs for what_if in source(scene)]

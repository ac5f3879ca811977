"""The controls for who learns in a view with rounds, and for where the points come from."""

from collections.abc import Mapping

from engine import edits
from engine.edits.what_ifs import change_learner
from engine.lesson.schema import Scene
from engine.online.learners.contract import Learner
from engine.online.learners.table import LEARNERS
from gui.views.controls.items import (
    Button,
    Control,
    Section,
    group,
    has,
    key,
    kind,
    main,
    only,
    row,
)
from gui.views.controls.settings import settings

_SOURCES = {
    "points": "Clicked in",
    "world": "Drawn i.i.d.",
    "adversary": "An adversary",
    "queries": "Queries",
}
_LABELLERS = {"given": "You", "target": "A hidden h*"}


def menu_of(learners: Mapping[str, type[Learner]]) -> dict[str | None, str]:
    return {kind: learner.menu_name or learner.name for kind, learner in learners.items()}


def _may_have_a_goal(scene: Scene) -> bool:
    return scene.traits.runs == "one" and not scene.labelled_by_world


def change_source(scene: Scene, kind: str) -> Scene:
    return edits.change_environment(scene, kind=kind)


def _change_labeller(scene: Scene, labels: str) -> Scene:
    kept = scene.environment.model_dump(exclude_unset=True, exclude={"goal"})
    return edits.change_environment(scene, **kept | {"labels": labels})


LEARNER = group(
    Section("Learner"),
    main(
        row(
            "Learner",
            kind("Learner", "learner", menu_of(LEARNERS))._replace(
                write=lambda scene, chosen: change_learner(scene, {"kind": chosen})
            ),
            about="The algorithm that predicts each label.",
        )
    ),
    *settings(LEARNERS, "learner"),
    # The calls of a rehearsal are saved with the scene, and would be played as the audience's.
    only(
        lambda scene: bool(getattr(scene.learner, "predictions", ())),
        Button("Forget the calls", "Forget the calls made so far", edits.forget_calls),
    ),
)


def keeps_survivors(scene: Scene) -> bool:
    """Whether some learner on stage has a version space, whose boundaries could be shown."""
    races_queries = scene.has_queries and scene.traits.runs == "several"
    return races_queries or any(learner.needs_survivors for learner in scene.learners)


BOUNDARIES = only(
    keeps_survivors,
    Section("Hypothesis class"),
    row(
        None,
        key("Boundaries", "tick", "boundaries", "Show S and G"),
        about="Outlines the most specific and most general survivors.",
    ),
)

_GOAL = key("Mistakes to force", "count", "environment.goal")
_HAS_GOAL = Control(
    "The audience is the adversary",
    "tick",
    lambda scene: _GOAL.read(scene) is not None,
    lambda scene, ticked: _GOAL.write(scene, 3 if ticked else None),
    "The audience is the adversary",
)
_SOURCE = kind("Source of points", "environment", _SOURCES)._replace(write=change_source)
_LABELLER = key("Source of labels", "choice", "environment.labels", _LABELLERS)
SOURCE = group(
    Section("Source of points"),
    main(row("Points from", _SOURCE, about="Where each round’s point comes from.")),
    only(
        has("environment", "points"),
        row(
            "Labels from",
            _LABELLER._replace(write=_change_labeller),
            about="Your clicks, or a truth that the learner cannot see.",
        ),
        row(
            "Times through",
            key("Passes over the points", "count", "environment.passes"),
            about="How often the list of points is played.",
        ),
        only(
            lambda scene: not scene.labelled_by_world,
            row(
                "Noise",
                key("Noise of your labels", "number", "environment.noise"),
                about="The chance that one of your labels is flipped.",
            ),
        ),
        only(
            _may_have_a_goal,
            row(None, _HAS_GOAL, about="They call out points, to force mistakes."),
            only(
                _HAS_GOAL.read,
                row("Goal", _GOAL, about="The mistakes that the audience must force to win."),
            ),
        ),
    ),
    only(
        has("environment", "queries"),
        row(
            None,
            key("After your points", "tick", "environment.after_points", "Play your points first"),
            about="The learner asks its own questions after them.",
        ),
    ),
    only(
        has("environment", "adversary"),
        row(
            None,
            key("Realizable", "tick", "environment.realizable", "Must stay realizable"),
            about="Some hypothesis has to fit all the adversary’s labels.",
        ),
    ),
    only(
        has("environment", "world", "adversary", "queries"),
        main(
            row(
                "Rounds",
                key("Rounds", "count", "environment.rounds"),
                about="How many points are played at most.",
            )
        ),
    ),
)

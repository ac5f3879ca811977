"""Which of a lecturer's words still hold once a live change has made another example."""

from typing import Any

from engine.lesson.schema import Scene


def _is_same_example(scene: Scene, prepared: Scene) -> bool:
    """The labels, calls and guess that the prepared scene leaves to the audience do not count."""
    ignored: dict[str, Any] = {"questions": prepared.questions}
    if len(scene.points) == len(prepared.points) and all(
        old == new or (old.label is None and old == new.revised(label=None))
        for old, new in zip(prepared.points, scene.points, strict=True)
    ):
        ignored["points"] = prepared.points
    if prepared.guess is None:
        ignored["guess"] = None
    for key in "learner", "policy":
        player = getattr(prepared, key)
        if player.is_played_live and player.kind == getattr(scene, key).kind:
            ignored[key] = player
    return prepared.differs_only_in_words(scene.model_copy(update=ignored))


def that_hold(scene: Scene, prepared: Scene, keeps_questions: bool) -> Scene:
    """The scene without the captions, questions and notes that speak of the prepared example.

    They return once it is that example again. An empty caption only hides the app's sentence,
    so it stays. A question that is kept loses its answer.
    """
    if _is_same_example(scene, prepared):
        words = {key: getattr(prepared, key) for key in ("captions", "questions", "annotations")}
    else:
        questions = scene.questions if keeps_questions else ()
        words = {
            "captions": tuple(each for each in scene.captions if not each.text),
            "questions": tuple(each.revised(answer="") for each in questions),
            "annotations": (),
        }
    changes = {key: value for key, value in words.items() if value != getattr(scene, key)}
    return scene.revised(**changes) if changes else scene

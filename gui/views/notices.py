"""What the app puts before the audience on its own account, in a scene's language."""

from collections.abc import Callable

from engine import words
from engine.language import message, say, speaking
from engine.lesson.schema import Scene
from gui.views.differences import differences, translated


def notice(text: str) -> Callable[[Scene], str]:
    """A function that says a message in the language of a scene."""

    def said(scene: Scene) -> str:
        with speaking(scene.language):
            return say(text)

    return said


waiting = notice(message("Working it out…"))
failed = notice(message("This scene could not be worked out. The others are not affected."))
no_chart = notice(message("There is no chart on stage at this step."))
new_note = notice(message("Note"))
new_question = notice(message("What happens next?"))
main_keys = notice(message("Page Down goes on. F1 lists the keys. Esc leaves."))
# Translators: Y and N are keys, which stay the same in every language.
round_waits = notice(message("The round waits for Y or N. Press again to leave it."))


def working(scene: Scene, seconds_left: float) -> str:
    with speaking(scene.language):
        return say("Working it out: about {duration} left", duration=words.duration(seconds_left))


def scene_number_prompt(scene: Scene, digits: str) -> str:
    with speaking(scene.language):
        return say("Go to scene {number}", number=digits)


def kept_as_scene(scene: Scene, number: int) -> str:
    with speaking(scene.language):
        return say("Kept as scene {number}. Save the lesson afterwards.", number=number)


def overview(scene: Scene) -> tuple[str, str]:
    """The heading for a lesson without a title, and the line under it."""
    with speaking(scene.language):
        return say("All scenes"), say("Arrows and Enter, or a click, go to a scene. Esc returns.")


def what_if_title(scene: Scene) -> str:
    """The title for a changed copy of the scene. That of a copy's copy grows no longer."""
    with speaking(scene.language):
        # Translators: it follows the title of a scene that was changed during the lecture.
        suffix = " " + say("(what if)")
    title = scene.title or translated(scene, scene.traits.short_label)
    return title.removesuffix(suffix) + suffix


def try_instead(failed: Scene, mended: Scene) -> str:
    with speaking(failed.language):
        return say("Try it with {changes}", changes=words.series(differences(failed, mended)))

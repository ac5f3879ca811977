"""Why a what-if is not on offer in a scene, in the scene's language."""

from engine.language import message, say, speaking
from engine.lesson.schema import Scene
from gui.views.notices import notice

_FOR_SAMPLES = "X", "+", "[", "Shift+E", "Shift+D", "Ctrl+R"
_FOR_ROUNDS = "S", "M", "A", "I", "Shift+A", "Shift+B", "Shift+Q", "Ctrl+Shift+R"
_FOR_GAMES = "Shift+X", "Shift+Z", "Shift+U", "Shift+T"

at_its_limit = notice(message("This setting goes no further."))
nothing_waits = notice(message("No round is waiting for a call."))
takes_no_points = notice(message("This kind of scene takes no points that are clicked in."))


def reason(scene: Scene, key: str) -> str:
    """For the what-if that has this key while presenting."""
    with speaking(scene.language):
        return _of_the_scene(scene, key) or _of_the_view(scene, key)


def _of_the_view(scene: Scene, key: str) -> str:
    if key in ("Shift+I", "Shift+V") and scene.plays_rounds:
        return say("That is for ERM scenes. Ctrl+Shift+R fits these points by ERM.")
    if key in ("Shift+I", "Shift+V"):
        return say("That is for ERM scenes.")
    if key == "Shift+P":
        return say("Costs are for ERM and for Halving’s vote.")
    if key in _FOR_SAMPLES and not scene.traits.fits_sample:
        return say("That is for scenes that learn from a whole sample.")
    if key in _FOR_GAMES and scene.traits.fits_sample:
        return say("That is for a learner that plays rounds. Ctrl+R replays this sample online.")
    if key in _FOR_GAMES and scene.view == "bandit":
        return say("A bandit’s learner sees no points and no labels, only its rewards.")
    if key in (*_FOR_ROUNDS, *_FOR_GAMES) and not scene.plays_rounds:
        return say("That is for scenes in which a learner plays rounds.")
    return say("This kind of scene does not offer that.")


def _of_the_scene(scene: Scene, key: str) -> str:
    """The reason, if other scenes in the same view have the what-if."""
    fits_sample = scene.traits.fits_sample
    if not (scene.plays_rounds or fits_sample):
        return ""
    is_race = scene.traits.runs == "several"
    if key == "V" and is_race and not scene.has_queries:
        return say("In a race, M adds a learner or takes one out.")
    if key == "Shift+Z" and is_race:
        return say("Many orders are charted for one learner, and not for a race.")
    if (
        key in ("H", "Shift+H", "D", "Shift+A", "Shift+P", *_FOR_GAMES)
        and scene.has_adversary
        and (is_race or key not in ("Shift+U", "Shift+P"))
    ):
        return say("The adversary chooses the points and their labels as it goes.")
    if key in ("H", "Shift+A", "Shift+T") and scene.world_is_table:
        return say("This world is a table, whose labels are its truth.")
    if key in ("Shift+E", "Shift+D", "V") and fits_sample and scene.world is None:
        return say("These points were clicked in, and no world lies behind them.")
    if key in ("D", "+", "[") and fits_sample and scene.sample.kind == "points":
        return say("This sample was clicked in, and not drawn.")
    if key == "[" and fits_sample:
        return say("This sample is fair, so it has no bias to change.")
    if key == "Shift+A" and scene.plays_rounds:
        return say("Queries need a hidden truth that answers them.")
    if key == "Shift+U" and scene.plays_rounds and not scene.has_queries:
        return say("Only Halving, Consistent and SOA play with either kind of feedback.")
    if key == "Shift+P" and scene.plays_rounds:
        return say("Only Halving’s vote and ERM weigh costs.")
    if key == "G":
        return say("Axes of attributes cannot be made finer or coarser.")
    if key in ("J", "Shift+J", "Ctrl+J", "Shift+C", "V") or (key == "Shift+B" and not fits_sample):
        return say("The learner and the class on stage have no such setting.")
    return ""

"""The exact union sum of a scene that fits a sample."""

from typing import Any

from engine import bounds, words
from engine.batch.union import MOST_SUMMED, MemberRisks
from engine.cache import cached
from engine.language import say
from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.progress import Progress, no_progress
from engine.results.worlds import for_trials, world_of


def why_unlisted(scene: Scene) -> str:
    """Why the members of the class cannot be taken one by one, or nothing if they can."""
    size = scene.hypotheses.size(scene.space.grid)
    if size > MOST_SUMMED:
        return say(
            "The class has {count} hypotheses, and at most {limit} can be taken one by one.",
            count=words.count(size),
            limit=MOST_SUMMED,
        )
    if scene.hypotheses.is_unrestricted:
        return say("The memoriser’s functions cannot be taken one by one.")
    return ""


def _for_risks(scene: Scene) -> Scene:
    return for_trials(scene, "sample", "seed", "erm", "delta")


def member_risks(scene: Scene) -> MemberRisks:
    return _member_risks(_for_risks(scene))


@cached
def _member_risks(scene: Scene) -> MemberRisks:
    if (world := world_of(scene)) is None:
        raise LessonError("The union sum needs true risks, and the scene has no world.")
    if reason := why_unlisted(scene):
        raise LessonError(reason)
    return MemberRisks(scene.hypotheses.on(world.grid), world, scene.epsilon)


def union_sums(scene: Scene, sizes: list[int], progress: Progress = no_progress) -> list[float]:
    return _union_sums(_for_risks(scene), tuple(sizes), progress=progress)


@cached
def _union_sums(scene: Scene, sizes: tuple[int, ...], *, progress: Progress) -> list[float]:
    return _member_risks(scene).union_sums(sizes, progress)


def union_data(scene: Scene, size: int, is_fair: bool) -> dict[str, Any]:
    """The bad members for a report, with the sum and the bound if the sample is i.i.d."""
    all_risks, hypotheses = member_risks(scene), scene.hypotheses.size(scene.space.grid)
    return {
        "bad": all_risks.bad,
        "sum": all_risks.union_sums([size])[0] if is_fair else None,
        "bound": bounds.union_bound(hypotheses, scene.epsilon, size) if is_fair else None,
    }

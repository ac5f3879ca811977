"""The sentences on how S and G move, and on queries."""

from engine import words
from engine.axes import Names
from engine.hypotheses.version_space import Votes
from engine.language import say, say_n
from engine.online.record import Round
from engine.words import sentences
from gui.show.slide import Moment
from gui.views.online.captions import captioned_phase, noise_to_blame
from gui.views.online.concepts.drawing import ConceptDrawing, drawing_after, poll_votes
from gui.views.online.displays.survivors import SurvivorDisplay
from gui.views.online.known import Run
from gui.views.online.steps import hides_learner

_USUAL = SurvivorDisplay.captions


def _left(survivors: int) -> str:
    return say_n("{n} hypothesis is left.", "{n} hypotheses are left.", survivors)


def _sizes(drawing: ConceptDrawing) -> str:
    if drawing.voters.size == 1:
        return say("S and G have met: one hypothesis is left.")
    if drawing.is_all_ties:
        return sentences(_left(drawing.voters.size), say("Every undecided cell is a tie."))
    return _left(drawing.voters.size)


def _moved(played: Round, before: ConceptDrawing, now: ConceptDrawing, names: Names) -> str:
    """What a label did to the boundaries. It pushes one of them, and prunes the other."""
    label, cell = played.label, played.question.point.cell
    first = say("The label is {label}.", label=names.of(label))
    if not played.eliminated:
        return sentences(first, say("Every survivor said so, and S and G stay as they are."))
    pushed, pruned = (before.general, before.specific)[:: -1 if label else 1]
    size = (now.specific if label else now.general).boundary.size
    kept, lost = pushed.boundary.votes(cell)[label], pruned.boundary.votes(cell)[1 - label]
    if size == kept:
        push = _loses(pushed.letter, pushed.boundary.size - kept)
    elif label:
        push = say("S grows just enough to cover the point.")
    elif size > pushed.boundary.size:
        push = say_n(
            "To leave the point out, G splits into {n} member.",
            "To leave the point out, G splits into {n} members.",
            size,
        )
    else:
        push = say("G shrinks just enough to leave the point out.")
    if lost and now.voters.size > 1:
        return sentences(first, push, _loses(pruned.letter, lost))
    return sentences(first, push, _sizes(now))


def _loses(letter: str, count: int) -> str:
    # Translators: {boundary} is the letter S or G.
    return say_n(
        "{boundary} loses {n} member.", "{boundary} loses {n} members.", count, boundary=letter
    )


def _crossed(label: int, names: Names) -> str:
    if label:
        first = say("The label is {label}, but no member of G covers the point.", label=names.of(1))
    else:
        first = say("The label is {label}, but all of S covers the point.", label=names.of(0))
    return sentences(first, say("No hypothesis fits the marked rounds together."))


def _verdicts(votes: dict[str, Votes], names: Names) -> str:
    """What the survivors make of some new points, by their letters."""

    def verdict(letter: str, vote: Votes) -> str:
        if 0 in vote:
            label = names.of(vote.positive > 0)
            # Translators: {point} is a letter that names a point, in these three.
            return say("{point}: all say {label}.", point=letter, label=label)
        if vote.positive == vote.negative:
            return say("{point}: a tie.", point=letter)
        return say(
            "{point}: {part} of {whole} for {label}.",
            point=letter,
            part=words.count(vote.positive),
            whole=words.count(sum(vote)),
            label=names.of(1),
        )

    return sentences(*(verdict(letter, vote) for letter, vote in votes.items()))


def _answered(played: Round, names: Names) -> str:
    first = say(
        "The query splits the survivors {split}, and the answer is {label}.",
        split=split(played.question.votes),
        label=names.of(played.label),
    )
    return sentences(first, _left(played.survivors))


def split(votes: Votes) -> str:
    return f"{words.count(votes.negative)} : {words.count(votes.positive)}"


def _opening(run: Run) -> str:
    hypotheses = run.scene.hypotheses.counted(run.survivors)
    start = say("{hypotheses}, and none ruled out yet.", hypotheses=hypotheses)
    if run.is_query(0):
        return sentences(start, say("The learner may ask for the label of any cell."))
    if not run.scene.boundaries:
        return start
    return sentences(start, say("S holds the most specific of them, and G the most general."))


def _update(run: Run) -> str:
    played, names = run.played(run.t), run.scene.names
    if run.is_query(run.t):
        return _answered(played, names)
    if run.scene.boundaries and played.survivors and not run.scene.goal:
        return _moved(played, drawing_after(run, run.t), drawing_after(run, run.settled), names)
    if hides_learner(run.scene):
        first = say("The label is {label}.", label=names.of(played.label))
        return sentences(first, _left(played.survivors))
    return _USUAL.update(run)


def _skimmed(run: Run) -> str:
    if not hides_learner(run.scene):
        return _USUAL.skimmed(run)
    if run.scene.boundaries:
        return _sizes(drawing_after(run, run.settled))
    return _left(run.survivors)


def _realized(run: Run) -> str:
    if run.scene.has_queries and run.survivors == 1:
        return _identified(run)
    if hides_learner(run.scene) and run.survivors > 1:
        first = say("The hidden h* is among the survivors, but it is not identified.")
        return sentences(first, _left(run.survivors))
    return _USUAL.realized(run)


def _identified(run: Run) -> str:
    asked = run.queries_among(run.t)
    size = int(run.survivors_after[run.t - asked])
    first = say_n("{n} query identified h*.", "{n} queries identified h*.", asked)
    limit = say(
        "With {hypotheses} hypotheses, no method can promise fewer than {count}.",
        hypotheses=words.count(size),
        count=(size - 1).bit_length(),
    )
    return sentences(first, limit)


def _instead(run: Run, at: Moment) -> str | None:
    names, phase = run.scene.names, captioned_phase(run, at)
    if run.is_opaque or phase is None:
        return None
    if run.poll is not None:
        if run.votes and "vote-bar" not in at.hidden:
            return _verdicts(poll_votes(run), names)
        return say("No label is known for {points}.", points=words.listing(list(run.poll)))
    if phase == "point" and run.is_query(run.t):
        return say("The learner asks for the label of the cell with the most even vote.")
    if run.conflict and run.scene.boundaries:
        return sentences(_crossed(run.played(run.t).label, names), noise_to_blame(run))
    if phase == "predict" and hides_learner(run.scene):
        return _USUAL.vote(run)
    if phase == "label" and hides_learner(run.scene):
        return say("The label is {label}.", label=names.of(run.played(run.t).label))
    return None


OF_CONCEPTS = _USUAL._replace(
    opening=_opening, update=_update, skimmed=_skimmed, realized=_realized, instead=_instead
)

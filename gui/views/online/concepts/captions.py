"""The sentences on how S and G move, and on queries."""

from engine import words
from engine.axes import Names
from engine.hypotheses.version_space import Votes
from engine.language import say, say_n
from engine.online.record import Round
from engine.words import sentences
from gui.views.online.concepts.drawing import ConceptDrawing


def left(survivors: int) -> str:
    return say_n("{n} hypothesis is left.", "{n} hypotheses are left.", survivors)


def sizes(drawing: ConceptDrawing) -> str:
    if drawing.voters.size == 1:
        return say("S and G have met: one hypothesis is left.")
    if drawing.is_all_ties:
        return sentences(left(drawing.voters.size), say("Every undecided cell is a tie."))
    return left(drawing.voters.size)


def moved(played: Round, before: ConceptDrawing, now: ConceptDrawing, names: Names) -> str:
    """What a label did to the boundaries. It pushes one of them, and prunes the other."""
    label, cell = played.label, played.question.point.cell
    told = say("The label is {label}.", label=names.of(label))
    if not played.eliminated:
        return sentences(told, say("Every survivor said so, and S and G stay as they are."))
    pushed, pruned = (before.general, before.specific)[:: -1 if label else 1]
    size = (now.specific if label else now.general).boundary.size
    kept, lost = pushed.boundary.votes(cell)[label], pruned.boundary.votes(cell)[1 - label]
    if size == kept:
        push = _loses(pushed.letter, pushed.boundary.size - kept)
    elif label:
        push = say("S grows just enough to cover it.")
    elif size > pushed.boundary.size:
        push = say_n(
            "G shrinks to leave it out, and splits into {n} member.",
            "G shrinks to leave it out, and splits into {n} members.",
            size,
        )
    else:
        push = say("G shrinks just enough to leave it out.")
    return sentences(told, push, _loses(pruned.letter, lost) if lost else "", sizes(now))


def _loses(letter: str, count: int) -> str:
    # Translators: {boundary} is the letter S or G.
    return say_n(
        "{boundary} loses {n} member.", "{boundary} loses {n} members.", count, boundary=letter
    )


def crossed(label: int, names: Names) -> str:
    if label:
        told = say("No member of G says {label} here, so S would pass G.", label=names.of(1))
    else:
        told = say("Every member of S says {label} here, so G would pass S.", label=names.of(1))
    return sentences(told, say("No hypothesis fits the marked rounds together."))


def verdicts(votes: dict[str, Votes], names: Names) -> str:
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


def split(votes: Votes) -> str:
    return f"{words.count(votes.negative)} : {words.count(votes.positive)}"


def answered(played: Round, names: Names) -> str:
    told = say(
        "The query splits the survivors {split}, and the answer is {label}.",
        split=split(played.question.votes),
        label=names.of(played.label),
    )
    return sentences(told, left(played.survivors))

"""The words of a worksheet and of its key. All of them are plain text, never markup."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, Self

from engine import words
from engine.language import say
from engine.online.learners.consistent import Consistent
from engine.online.learners.halving import Halving
from engine.online.learners.perceptron import features
from engine.worksheets.fitting import NOISE, FitVariant
from engine.worksheets.rounds import RoundsVariant
from engine.worksheets.task import MOST_CELLS_PICTURED, Task, cell_name
from engine.worksheets.updates import UpdatesVariant
from engine.worksheets.variants import Variant

_WRONG, _RIGHT = "×", "–"


class Column(NamedTuple):
    heading: str
    # Words, or the labels whose symbols stand there.
    entries: tuple[str | int, ...]
    is_given: bool = False
    # The label whose symbol is part of the heading.
    label: int | None = None
    # The room for a long entry. It must not depend on the answers.
    letters: int = 0


class Exercise(NamedTuple):
    text: str
    # None where the table is the answer.
    answer: str | None


@dataclass(frozen=True)
class Wording:
    title: str
    about_class: str
    about_rule: str
    columns: tuple[Column, ...]
    questions: tuple[Exercise, ...]
    # What the marks in the key's pictures mean.
    about_marks: str

    def without_answers(self) -> Self:
        columns = (
            c if c.is_given else c._replace(entries=("",) * len(c.entries)) for c in self.columns
        )
        questions = (Exercise(text, answer and "") for text, answer in self.questions)
        return replace(self, columns=tuple(columns), questions=tuple(questions), about_marks="")


def title_of(task: Task, number: int) -> str:
    topic = say(task.scene.learner.name) if task.scene.plays_rounds else "ERM"
    return say("Worksheet {number}: {topic}", number=number, topic=topic)


def key_title() -> str:
    return say("Answer key")


def name_prompt() -> str:
    return say("Your name:")


def wording_of(variant: Variant, number: int) -> Wording:
    if isinstance(variant, RoundsVariant):
        return _of_rounds(variant, number)
    if isinstance(variant, UpdatesVariant):
        return _of_updates(variant, number)
    return _of_fit(variant, number)


def _about_class(task: Task) -> str:
    spec, names = task.scene.hypotheses, task.scene.names
    labels = {"positive": names.of(1), "negative": names.of(0)}
    members = spec.counted(task.hypotheses.size)
    if task.has_cards:
        text = say(
            "The class H holds exactly the {members} pictured below. Each says “{positive}” in "
            "its shaded cells, and “{negative}” in all others.",
            members=members,
            **labels,
        )
    else:
        text = words.sentences(
            say(
                "The class H holds {members}: all that are made of whole cells. Each says "
                "“{positive}” inside, and “{negative}” outside.",
                members=members,
                **labels,
            ),
            say("The empty rectangle counts.")
            if getattr(spec, "empty", False)
            else say("The empty rectangle does not count."),
        )
    names_boxes = not task.has_cards or max(task.shape) > MOST_CELLS_PICTURED
    return words.sentences(
        text,
        say("A point is given by its cell, such as B1."),
        say("A rectangle is named by two corner cells, as in A1–C2.") * names_boxes,
    )


def _prediction_rule(task: Task) -> str:
    learner = task.scene.learner
    if isinstance(learner, Halving):
        return say(
            "The learner predicts what most survivors say. In a tie it predicts “{label}”.",
            label=task.scene.names.of(learner.tie),
        )
    assert isinstance(learner, Consistent)
    if learner.pick == "smallest":
        follows = say("The learner predicts as the survivor with the fewest shaded cells does.")
    else:
        follows = say("The learner predicts as the survivor with the most shaded cells does.")
    return words.sentences(follows, say("In a tie it follows the one with the lowest number."))


def _of_rounds(variant: RoundsVariant, number: int) -> Wording:
    task, rounds, size = variant.task, variant.trace.rounds, variant.task.hypotheses.size
    cells = tuple(cell_name(played.question.point.cell) for played in rounds)
    columns = (
        Column(say("Round"), tuple(str(t + 1) for t in range(len(rounds))), True),
        Column(say("Cell"), cells, True),
        *(
            Column(say("Votes"), tuple(str(r.question.votes[y]) for r in rounds), label=y)
            for y in (0, 1)
        ),
        Column(say("Prediction"), tuple(r.question.prediction.label for r in rounds)),
        Column(say("Label"), tuple(r.label for r in rounds), True),
        Column(say("Mistake?"), tuple(_WRONG if r.mistake else _RIGHT for r in rounds)),
        Column(say("Survivors"), tuple(str(r.survivors) for r in rounds)),
    )
    is_consistent = isinstance(task.scene.learner, Consistent)
    bound = f"{size} − 1" if is_consistent else f"⌊log₂ {size}⌋"
    questions = (
        Exercise(
            say("Fill in the table. Count votes before the label, and survivors after."), None
        ),
        Exercise(say("How many mistakes does the learner make?"), str(variant.mistakes)),
        Exercise(
            say("What is this learner’s mistake bound for |H| hypotheses, rounded down?"),
            f"{bound} = {variant.trace.bound}",
        ),
        Exercise(
            say("Name and draw S: the final survivors that contain no other survivor."),
            words.series([task.name_of(member) for member in variant.specific]),
        ),
        Exercise(
            say("Name and draw G: the final survivors that lie within no other survivor."),
            words.series([task.name_of(member) for member in variant.general]),
        ),
    )
    protocol = say(
        "At first all of H survives. In each round the survivors vote, the learner predicts, and "
        "then the label is shown. Cross out all that disagree with it, mistake or not."
    )
    marks = say(
        "A crossed-out picture shows the round in which it falls. On the plane, S is solid, G is "
        "dashed, the shading is the last survivors’ vote, and mistakes are ringed."
    )
    rule = words.sentences(protocol, _prediction_rule(task))
    return Wording(title_of(task, number), _about_class(task), rule, columns, questions, marks)


def _vector(parts: Sequence[Fraction]) -> str:
    return f"({words.coordinates(*(words.number(float(part)) for part in parts))})"


def _of_updates(variant: UpdatesVariant, number: int) -> Wording:
    task, cells, states = variant.task, variant.cells, variant.states
    scores = (words.number(float(w.score(cell))) for w, cell in zip(states, cells, strict=False))
    columns = (
        Column(say("Round"), tuple(str(t + 1) for t in range(len(cells))), True),
        Column(say("Cell"), tuple(map(cell_name, cells)), True),
        Column("z", tuple(_vector(features(task.shape, c)) for c in cells), True, letters=17),
        Column("w·z", tuple(scores), letters=9),
        Column(say("Prediction"), tuple(variant.predictions)),
        Column(say("Label"), variant.labels, True),
        Column(say("Mistake?"), tuple(_WRONG if wrong else _RIGHT for wrong in variant.wrong)),
        Column(say("New w"), tuple(_vector(state.w) for state in states[1:]), letters=20),
    )
    labels = {"positive": task.scene.names.of(1), "negative": task.scene.names.of(0)}
    rule = say(
        "The Perceptron starts with w = 0. It predicts “{positive}” if w·z ≥ 0, so also in a tie, "
        "and otherwise “{negative}”. After a mistake it adds z to w if the label is “{positive}”, "
        "and subtracts it if not.",
        **labels,
    )
    questions = (
        Exercise(say("Play each point once, in order, and fill in the table."), None),
        Exercise(say("How many mistakes does the learner make?"), str(variant.mistakes)),
        Exercise(say("Shade the cells where the last w predicts “{positive}”.", **labels), None),
        Exercise(
            say("How many of the points does the last w get wrong?"), str(variant.final_errors)
        ),
    )
    plane = say(
        "Both axes run from −1 at one edge of the plane to 1 at the other, rightwards and upwards. "
        "A cell with its centre at (x, y) has z = (x, y, 1)."
    )
    marks = say("The shading is that of the last w. The mistakes of the run are ringed.")
    return Wording(title_of(task, number), plane, rule, columns, questions, marks)


def _of_fit(variant: FitVariant, number: int) -> Wording:
    task, sample, chosen = variant.task, variant.sample, variant.fit.chosen
    cells = [(column, row) for column, row in sample.cells.tolist()]
    columns = (
        Column(say("Cell"), tuple(map(cell_name, cells)), True),
        Column(say("Label"), tuple(sample.labels.tolist()), True),
        Column(say("g says"), tuple(int(variant.guess.says_one[cell]) for cell in cells)),
        Column(say("Fit says"), tuple(int(chosen.says_one[cell]) for cell in cells)),
    )
    questions = [
        Exercise(
            say(
                "Fill in the column of the guess g = {name}. How many points does it get wrong?",
                name=variant.name_of(variant.guess),
            ),
            str(variant.guess.errors),
        ),
        Exercise(say("Find the fit that ERM returns. Name and draw it."), variant.name_of(chosen)),
        Exercise(
            say("Fill in the fit’s column. How many points does it get wrong?"), str(chosen.errors)
        ),
        _risk_question(variant),
        _size_question(variant),
    ]
    if task.has_cards:
        text = say("How many members of H have the fewest errors on the sample?")
        questions.append(Exercise(text, str(variant.fit.minimisers)))
    label = task.scene.names.of(1)
    rule = words.sentences(
        say("ERM returns a member of H with the fewest errors on the sample."),
        say("In a tie it takes the one that says “{label}” in the fewest cells.", label=label)
        if task.scene.erm.pick == "smallest"
        else say("In a tie it takes the one that says “{label}” in the most cells.", label=label),
    )
    marks = say(
        "The fit is solid and the truth is dashed. The cells where they differ are hatched, and "
        "any point that the fit gets wrong is ringed."
    )
    title = title_of(task, number)
    return Wording(title, _about_class(task), rule, columns, tuple(questions), marks)


def _risk_question(variant: FitVariant) -> Exercise:
    task, cells = variant.task, variant.differing.size
    working, noise = f"{variant.effort}/{cells}", say("There is no noise.")
    if task.is_noisy:
        working = f"{words.decimal(NOISE)} + {words.decimal(1 - 2 * NOISE)} · {working}"
        noise = say("Noise flips each label with probability {p}.", p=words.decimal(NOISE))
    world = say(
        "The truth is {name}, and all {cells} cells are equally likely.",
        name=task.name_of(variant.truth),
        cells=cells,
    )
    sign = "=" if (variant.true_risk * 10**4).denominator == 1 else "≈"
    return Exercise(
        words.sentences(world, noise, say("What is the fit’s true risk?")),
        f"{working} {sign} {words.decimal(round(float(variant.true_risk), 4))}",
    )


def _size_question(variant: FitVariant) -> Exercise:
    scene = variant.scene
    formula = "m ≥ 2 ln(2|H|/δ) / ε²" if variant.task.is_noisy else "m ≥ ln(|H|/δ) / ε"
    text = say(
        "How many independent points does the bound {formula} ask for, with ε = {epsilon} and "
        "δ = {delta}? Round up.",
        formula=formula.replace(" ", "\xa0"),
        epsilon=words.decimal(scene.epsilon),
        delta=words.decimal(scene.delta),
    )
    return Exercise(text, words.count(variant.needed_size))

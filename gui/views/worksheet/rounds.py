"""The worksheet on a few rounds of Halving or Consistent."""

from engine import words
from engine.language import say
from engine.online.learners.consistent import Consistent
from engine.online.learners.halving import Halving
from engine.worksheets.rounds import RoundsVariant
from engine.worksheets.task import Task
from gui.views.worksheet import wording as sheet
from gui.views.worksheet.wording import Column, Exercise, Marks, Wording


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


def wording(variant: RoundsVariant) -> Wording:
    task, rounds, size = variant.task, variant.trace.rounds, variant.task.hypotheses.size
    columns = (
        sheet.round_column(len(rounds)),
        sheet.cell_column(variant.cells),
        *(
            Column(say("Votes"), [sheet.counted(r.question.votes[y]) for r in rounds], label=y)
            for y in (0, 1)
        ),
        Column(say("Prediction"), [r.question.prediction.label for r in rounds]),
        sheet.label_column(variant.labels),
        sheet.mistake_column(variant.wrong),
        Column(say("Survivors"), [sheet.counted(r.survivors) for r in rounds]),
    )
    is_consistent = isinstance(task.scene.learner, Consistent)
    bound = f"{size} − 1" if is_consistent else f"⌊log₂ {size}⌋"
    questions = (
        Exercise(
            say("Fill in the table. Count votes before the label, and survivors after."), None
        ),
        Exercise(say("How many mistakes does the learner make?"), sheet.counted(variant.mistakes)),
        Exercise(
            say("What is this learner’s mistake bound for |H| hypotheses, rounded down?"),
            sheet.counted(int(variant.trace.bound or 0), bound),
        ),
        Exercise(
            say("Name and draw S: the final survivors that contain no other survivor."),
            sheet.named(task, *variant.specific, is_multiple=True),
        ),
        Exercise(
            say("Name and draw G: the final survivors that lie within no other survivor."),
            sheet.named(task, *variant.general, is_multiple=True),
        ),
    )
    protocol = say(
        "At first all of H survives. In each round the survivors vote, the learner predicts, and "
        "then the label is shown. Cross out all that disagree with it, mistake or not."
    )
    survivors = variant.trace.last_survivors
    marks = Marks(
        say(
            "A crossed-out picture shows the round in which it falls. On the plane, S is solid, "
            "G is dashed, the shading is the last survivors’ vote, and mistakes are ringed."
        ),
        survivors.vote_map() / survivors.size,
        dashed=variant.general,
        solid=variant.specific,
        ringed=variant.wrong_cells,
        falls=[variant.elimination_round(card) for card in task.cards],
    )
    rule = words.sentences(protocol, _prediction_rule(task))
    return Wording(sheet.about_class(task), rule, columns, questions, variant.points, marks)

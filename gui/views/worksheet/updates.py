"""The worksheet on a pass of the Perceptron."""

from collections.abc import Sequence
from fractions import Fraction

from engine import words
from engine.hypotheses.hypothesis import CellSet
from engine.language import say
from engine.online.learners.perceptron import features
from engine.worksheets.updates import UpdatesVariant
from gui.views.worksheet import wording as sheet
from gui.views.worksheet.wording import Column, Exercise, Marks, Solution, Wording


def _vector(parts: Sequence[Fraction]) -> str:
    return f"({words.coordinates(*(words.number(float(part)) for part in parts))})"


def wording(variant: UpdatesVariant) -> Wording:
    task, cells, states = variant.task, variant.cells, variant.states
    scores = (float(w.score(cell)) for w, cell in zip(states, cells, strict=False))
    vectors = [Solution(_vector(state.w), list(map(float, state.w))) for state in states[1:]]
    columns = (
        sheet.round_column(len(cells)),
        sheet.cell_column(cells),
        Column("z", [_vector(features(task.shape, cell)) for cell in cells], True, letters=17),
        Column("w·z", [Solution(words.number(score), [score]) for score in scores], letters=9),
        Column(say("Prediction"), variant.predictions),
        sheet.label_column(variant.labels),
        sheet.mistake_column(variant.wrong),
        Column(say("New w"), vectors, letters=20),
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
        Exercise(say("How many mistakes does the learner make?"), sheet.counted(variant.mistakes)),
        Exercise(say("Shade the cells where the last w predicts “{positive}”.", **labels), None),
        Exercise(
            say("How many of the points does the last w get wrong?"),
            sheet.counted(variant.final_errors),
        ),
    )
    plane = say(
        "Both axes run from −1 at one edge of the plane to 1 at the other, rightwards and upwards. "
        "A cell with its centre at (x, y) has z = (x, y, 1)."
    )
    says_one = states[-1].prediction_map()
    marks = Marks(
        say("The shading is that of the last w. The mistakes of the run are ringed."),
        says_one / 2,
        solid=[CellSet.of(says_one)],
        ringed=variant.wrong_cells,
    )
    return Wording(plane, rule, columns, questions, variant.points, marks)

"""The worksheet on one round of AdaBoost."""

from engine.language import say
from engine.worksheets.boosting import BoostingVariant
from gui.views.worksheet import wording as sheet
from gui.views.worksheet.wording import Column, Exercise, Marks, Wording


def wording(variant: BoostingVariant) -> Wording:
    task, cells, chosen, error = variant.task, variant.cells, variant.chosen, variant.error
    columns = (
        sheet.cell_column(cells),
        sheet.label_column(variant.labels),
        Column(say("Weight"), [str(weight) for weight in variant.weights], True),
        Column(say("h says"), [int(chosen.says(cell)) for cell in cells]),
        Column(say("New weight"), [sheet.fraction(weight) for weight in variant.new_weights]),
    )
    rule = say(
        "The table has the weights at the start of round 2. AdaBoost takes the member h of H with "
        "the least weighted error ε, and gives it the voting weight α = ½ ln((1 − ε)/ε). It "
        "multiplies the weights of h’s errors by exp(α) and all others by exp(−α), and then "
        "divides each by their sum Z."
    )
    questions = (
        Exercise(
            say("Find h. Name and draw it, and fill in its column."), sheet.named(task, chosen)
        ),
        Exercise(say("What is its weighted error ε?"), sheet.worked_out(str(error), error)),
        Exercise(
            say("What is its voting weight α?"),
            sheet.worked_out(f"½ ln({(1 - error) / error})", variant.alpha),
        ),
        Exercise(
            say("What is the sum Z?"),
            sheet.worked_out(f"2√({error} · {1 - error})", variant.normaliser),
        ),
        Exercise(say("Fill in the new weights. They are simple fractions."), None),
    )
    marks = Marks(
        say("h is shaded, and its errors are ringed. Their new weights add up to ½."),
        chosen.mask(task.shape) / 2,
        solid=[chosen],
        ringed=variant.wrong_cells,
    )
    return Wording(sheet.about_class(task), rule, columns, questions, variant.points, marks)

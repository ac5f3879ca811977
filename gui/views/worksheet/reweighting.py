"""The worksheet on a biased sample and its weights."""

from engine import words
from engine.language import say
from engine.worksheets.reweighting import ReweightingVariant
from gui.views.worksheet import wording as sheet
from gui.views.worksheet.wording import Column, Exercise, Marks, Wording


def wording(variant: ReweightingVariant) -> Wording:
    task, guess = variant.task, variant.guess
    points = sorted(variant.points)
    cells = [cell for cell, _ in points]
    columns = (
        sheet.cell_column(cells),
        sheet.label_column([label for _, label in points]),
        Column(say("g says"), [int(guess.says_one[cell]) for cell in cells]),
    )
    assert guess.hypothesis is not None
    marks = Marks(
        say(
            "The guess is solid and the truth is dashed. The cells where they differ are hatched, "
            "and any point that the guess gets wrong is ringed."
        ),
        guess.says_one / 2,
        variant.differing,
        [variant.truth],
        [guess.hypothesis],
        variant.wrong_cells,
    )
    setting = say(
        "The truth is the rectangle {truth}, and a guess g is the rectangle {guess}. Each says "
        "“{positive}” inside, and “{negative}” outside. Under the distribution D, all {cells} "
        "cells are equally likely.",
        truth=task.name_of(variant.truth),
        guess=task.name_of(guess.hypothesis),
        positive=task.scene.names.of(1),
        negative=task.scene.names.of(0),
        cells=variant.differing.size,
    )
    setting = words.sentences(setting, sheet.about_names(names_boxes=True))
    return Wording(setting, _rule(variant), columns, _questions(variant), points, marks)


def _rule(variant: ReweightingVariant) -> str:
    drawing = say(
        "The m points come from a biased distribution Q: with probability {bias} from the cells "
        "whose label is “{label}”, and otherwise from all cells, each time with equal chances.",
        bias=words.decimal(variant.drawing.bias),
        label=variant.task.scene.names.of(variant.drawing.label),
    )
    if variant.task.weights == "importance":
        weight = say("A point’s weight w is its cell’s probability under D over that under Q.")
    else:
        weight = say("A point’s weight is w = m/(2k), where k of the points have its label.")
    weighted = say("The weighted error is the sum of the wrong points’ weights, divided by m.")
    return words.sentences(drawing, say("A cell may come more than once."), weight, weighted)


def _questions(variant: ReweightingVariant) -> list[Exercise]:
    names, size, differing = variant.task.scene.names, variant.sample.size, variant.differing
    weights = [
        Exercise(
            say("What is the weight of a point labelled “{label}”?", label=names.of(label)),
            sheet.worked_out(str(weight), weight)
            if weight.denominator > 1
            else sheet.counted(int(weight)),
        )
        for label, weight in enumerate(variant.weights)
    ]
    return [
        *weights,
        Exercise(
            say("Fill in the column of g. What is its sample error, without weights?"),
            sheet.worked_out(f"{variant.mistakes}/{size}", variant.sample_error),
        ),
        Exercise(
            say("What is its weighted error?"),
            sheet.worked_out(f"({variant.weighted_error * size})/{size}", variant.weighted_error),
        ),
        Exercise(
            say("What is its true error under D?"),
            sheet.worked_out(f"{differing.sum()}/{differing.size}", variant.true_error),
        ),
        Exercise(
            say("What is the sample’s effective size, (Σw)²/Σw²?"),
            sheet.worked_out(str(variant.effective_size), variant.effective_size),
        ),
    ]

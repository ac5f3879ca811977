"""The worksheet on ERM's fit to a sample."""

from engine import words
from engine.language import say
from engine.worksheets.fitting import NOISE, FitVariant
from gui.views.worksheet import wording as sheet
from gui.views.worksheet.wording import Column, Exercise, Marks, Wording


def wording(variant: FitVariant) -> Wording:
    task, cells, chosen = variant.task, variant.cells, variant.fit.chosen
    assert chosen.hypothesis is not None
    columns = (
        sheet.cell_column(cells),
        sheet.label_column(variant.labels),
        Column(say("g says"), [int(variant.guess.says_one[cell]) for cell in cells]),
        Column(say("Fit says"), [int(chosen.says_one[cell]) for cell in cells]),
    )
    questions = [
        Exercise(
            say(
                "Fill in the column of the guess g = {name}. How many points does it get wrong?",
                name=variant.name_of(variant.guess),
            ),
            sheet.counted(variant.guess.errors),
        ),
        Exercise(
            say("Find the fit that ERM returns. Name and draw it."),
            sheet.named(task, chosen.hypothesis),
        ),
        Exercise(
            say("Fill in the fit’s column. How many points does it get wrong?"),
            sheet.counted(chosen.errors),
        ),
        _risk_question(variant),
        _size_question(variant),
    ]
    if task.has_cards:
        text = say("How many members of H have the fewest errors on the sample?")
        questions.append(Exercise(text, sheet.counted(variant.fit.minimisers)))
    label = task.scene.names.of(1)
    rule = words.sentences(
        say("ERM returns a member of H with the fewest errors on the sample."),
        say("In a tie it takes the one that says “{label}” in the fewest cells.", label=label)
        if task.scene.erm.pick == "smallest"
        else say("In a tie it takes the one that says “{label}” in the most cells.", label=label),
    )
    marks = Marks(
        say(
            "The fit is solid and the truth is dashed. The cells where they differ are hatched, "
            "and any point that the fit gets wrong is ringed."
        ),
        chosen.says_one / 2,
        variant.differing,
        [variant.truth],
        [chosen.hypothesis],
        variant.wrong_cells,
    )
    return Wording(sheet.about_class(task), rule, columns, questions, variant.points, marks)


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
    return Exercise(
        words.sentences(world, noise, say("What is the fit’s true error?")),
        sheet.worked_out(working, variant.true_risk),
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
    return Exercise(text, sheet.counted(variant.needed_size))

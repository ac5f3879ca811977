"""What a worksheet says and shows, on paper and in a quiz, and the words that all kinds share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from importlib import import_module
from typing import NamedTuple, Self

from engine import words
from engine.arrays import Floats, Mask
from engine.hypotheses.hypothesis import Hypothesis
from engine.language import say
from engine.space import Cell
from engine.worksheets.kinds import KINDS
from engine.worksheets.task import MOST_CELLS_PICTURED, Task, cell_name
from engine.worksheets.variant import Variant


class Solution(NamedTuple):
    """What belongs in a blank: as the key prints it, and as a quiz marks it."""

    text: str
    # A quiz has a field for each.
    numbers: Sequence[float] = ()
    # Or else the right ones among some options. Without options, a rectangle's name is typed.
    right: Sequence[str] = ()
    options: Sequence[str] = ()
    # Whether several options may be right. That must not depend on the answer.
    is_multiple: bool = False


class Column(NamedTuple):
    heading: str
    # Given words, the labels whose symbols stand there, or solutions.
    entries: Sequence[str | int | Solution]
    is_given: bool = False
    # The label whose symbol is part of the heading.
    label: int | None = None
    # The room for a long entry. It must not depend on the answers.
    letters: int = 0


class Exercise(NamedTuple):
    text: str
    # None where the table or a drawing is the answer.
    answer: Solution | None


class Marks(NamedTuple):
    """What the key draws on the plane and on the cards."""

    meaning: str = ""
    # For each cell, from 0 to 1.
    shading: Floats | None = None
    hatched: Mask | None = None
    dashed: Sequence[Hypothesis] = ()
    solid: Sequence[Hypothesis] = ()
    ringed: Sequence[Cell] = ()
    # For each card, the round that eliminates it.
    falls: Sequence[int | None] = ()


@dataclass(frozen=True)
class Wording:
    setting: str
    rule: str
    columns: Sequence[Column]
    questions: Sequence[Exercise]
    # The points on the plane, with their labels. A sheet without any has no plane and no cards.
    points: Sequence[tuple[Cell, int]] = ()
    marks: Marks = Marks()  # noqa: RUF009

    def without_answers(self) -> Self:
        columns = [
            c if c.is_given else c._replace(entries=[""] * len(c.entries)) for c in self.columns
        ]
        questions = [Exercise(text, answer and Solution("")) for text, answer in self.questions]
        return replace(self, columns=columns, questions=questions, marks=Marks())


def wording_of(variant: Variant) -> Wording:
    module = import_module(f"gui.views.worksheet.{variant.task.kind}")
    wording: Wording = module.wording(variant)
    return wording


def title_of(task: Task, number: int) -> str:
    topic = say(KINDS[task.kind].topic(task))
    return say("Worksheet {number}: {topic}", number=number, topic=topic)


def key_title() -> str:
    return say("Answer key")


def name_prompt() -> str:
    return say("Your name:")


def quiz_rule() -> str:
    return say(
        "Draw on paper: only the fields count. Write fractions as decimals, to three places."
    )


def counted(value: int, working: str = "") -> Solution:
    """`working` stands before it in the key."""
    return Solution(f"{working} = {words.count(value)}".removeprefix(" = "), [value])


def fraction(value: Fraction) -> Solution:
    return Solution(str(value), [float(value)])


def worked_out(working: str, value: Fraction | float) -> Solution:
    """Some working, and its value to four places."""
    sign = "=" if (Fraction(value) * 10**4).denominator == 1 else "≈"
    return Solution(f"{working} {sign} {words.decimal(round(float(value), 4))}", [float(value)])


def named(task: Task, *members: Hypothesis, is_multiple: bool = False) -> Solution:
    names = [task.name_of(member) for member in members]
    options = [f"h{number}" for number in range(1, len(task.cards) + 1)]
    return Solution(words.series(names), (), names, options, is_multiple)


def round_column(count: int, first: int = 1) -> Column:
    return Column(say("Round"), [str(first + t) for t in range(count)], True)


def cell_column(cells: Iterable[Cell]) -> Column:
    return Column(say("Cell"), [cell_name(cell) for cell in cells], True)


def label_column(labels: Sequence[int]) -> Column:
    return Column(say("Label"), labels, True)


def mistake_column(wrong: Iterable[bool]) -> Column:
    options = say("no"), say("yes")
    entries = [Solution("×" if each else "–", (), [options[each]], options) for each in wrong]
    return Column(say("Mistake?"), entries)


def about_names(names_boxes: bool) -> str:
    return words.sentences(
        say("A point is given by its cell, such as B1."),
        say("A rectangle is named by two corner cells, as in A1–C2.") if names_boxes else "",
    )


def about_class(task: Task) -> str:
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
    return words.sentences(text, about_names(names_boxes))

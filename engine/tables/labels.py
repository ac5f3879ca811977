"""Turns the values of a column into the labels 0 and 1."""

import operator
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Ints
from engine.axes import Names
from engine.model import LessonError
from engine.progress import Progress
from engine.tables.cells import in_brackets, normalised, numeral, quoted, short_list, tidy
from engine.tables.choices import AmbiguousTable
from engine.tables.columns import Columns, with_location
from engine.tables.gap_codes import without_codes
from engine.tables.numbers import NumberFormat
from engine.tables.values import YES, Values, is_yes_no, label_key

GAP = -1
_Y_NAMES = {"y"} | {f"y{gap}{part}" for gap in ("", "_") for part in ("train", "val", "test")}
# Such a column's name says nothing about what its 1 means.
GENERIC_LABEL_NAMES = (
    frozenset({"label", "labels", "class", "target", "outcome", "result"}) | _Y_NAMES
)
_RULE = re.compile(r"(>=|<=|==|!=|[<>=≥≤≠])\s*(.+)")
_SPELLINGS = {">=": "≥", "<=": "≤", "==": "=", "!=": "≠"}
_COMPARISONS = {
    ">": (operator.gt, "≤"),
    "≥": (operator.ge, "<"),
    "<": (operator.lt, "≥"),
    "≤": (operator.le, ">"),
    "=": (operator.eq, "≠"),
    "≠": (operator.ne, "="),
}


class Labelling(NamedTuple):
    # For each row: 0, 1 or GAP.
    labels: Ints
    names: Names
    remarks: list[str]


def label(columns: Columns, positive: str | None, progress: Progress) -> Labelling:
    coded, table = columns.words[columns.roles.label], columns.table
    cells = coded.distinct
    column = table.headings[columns.roles.label].name_and_unit[0]
    title = quoted(table.title(columns.roles.label))
    rule = _RULE.fullmatch(tidy(positive or ""))
    # A value may look like a rule, as “>50K” does.
    if rule and not any(
        normalised(cell) == normalised(rule[0]) for cell in _with_progress(cells, progress)
    ):
        return _by_rule(columns, _SPELLINGS.get(rule[1], rule[1]), rule[2], column, progress)
    keys = [label_key(cell) for cell in _with_progress(cells, progress)]
    values = Values(cells, table.options.gap_codes, keys, kept=label_key(positive or ""))
    found = values.found
    if not found:
        raise AmbiguousTable(f"the column {title} has no values; choose another label", "label")
    listed = short_list([quoted(value) for value in list(found.values())[:1000]])
    if len(found) > 1000:
        listed = f"{len(found):,} values"
    if is_yes_no(found) and (positive is None or label_key(positive) in YES):
        chosen = set(found) & YES
    elif positive is not None and label_key(positive) in found:
        chosen = {label_key(positive)}
    else:
        lacks = "" if positive is None else f", but no {quoted(positive)}"
        if not listed.isascii():  # a wrong encoding may be the cause
            lacks += in_brackets(table.source.remarks)
        raise AmbiguousTable(
            f"the column {title} holds {listed}{lacks}; choose the positive value, or a rule "
            "such as >0",
            "positive",
        )
    labels = np.array([int(key in chosen) if key in found else GAP for key in keys])
    remarks = values.remarks(table.title(columns.roles.label), coded.counts)
    negatives = [quoted(cell) for key, cell in found.items() if key not in chosen]
    if len(negatives) > 1 and not is_yes_no(found):
        remarks.append(f"Counted as negative: {short_list(negatives)}.")
    return Labelling(labels[coded.codes], _names(found, chosen, column), remarks)


def _with_progress(cells: Sequence[str], progress: Progress) -> Iterator[str]:
    """Yields the cells and reports progress, since a column may have millions of them."""
    for start in range(0, len(cells), 10_000):
        progress(start / len(cells))
        yield from cells[start : start + 10_000]


def _names(found: dict[str, str], chosen: set[str], column: str) -> Names:
    is_descriptive = bool(column) and normalised(column) not in GENERIC_LABEL_NAMES
    if is_descriptive and is_yes_no(found) and chosen <= YES:
        return Names(positive=column, negative=f"not {column}", point="point")

    def name(keys: Collection[str], otherwise: str) -> str:
        if len(keys) != 1:
            return otherwise
        (key,) = keys
        # In a legend, “y 1” would seem to be about the upright axis.
        noun = "label" if not column or normalised(column) in _Y_NAMES else column
        return f"{noun} {key}" if numeral(key) else found[key]

    positive, negative = name(chosen, "positive"), name(found.keys() - chosen, "other")
    return Names(positive=positive, negative=negative, point="point")


def _by_rule(columns: Columns, sign: str, text: str, column: str, progress: Progress) -> Labelling:
    table, index = columns.table, columns.roles.label
    words = columns.words[index]
    typed = numeral(text)
    if typed is None:
        raise AmbiguousTable(
            f"a rule compares with a number, not {quoted(text)}; type >0", "positive"
        )
    if None not in typed and "," in text:
        raise AmbiguousTable(
            f"{quoted(text)} has two readings; type it without a comma", "positive"
        )
    threshold = NumberFormat(True, True, typed.symbol).read(text)
    notation = table.number_format(index)
    distinct = np.empty(len(words.distinct))
    for code, cell in enumerate(_with_progress(words.distinct, progress)):
        try:
            distinct[code] = notation.read(cell)
        except LessonError as error:
            line = int(columns.lines[np.argmax(words.codes == code)])
            raise with_location(error, table, line, index) from None
    declared = table.options.gap_codes
    values, remarks = without_codes(distinct[words.codes], table.title(index), declared)
    compare, opposite = _COMPARISONS[sign]
    positive, negative = (f"{column} {s} {text}".strip() for s in (sign, opposite))
    return Labelling(
        np.where(np.isnan(values), GAP, compare(values, threshold)),
        Names(positive=positive, negative=negative, point="point"),
        remarks,
    )

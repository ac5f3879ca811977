"""First guesses at the columns and the positive label, for a person to correct."""

import math
import re
from statistics import median

from engine.hypotheses.bit_matrix import MOST_BITS
from engine.model import LessonError
from engine.tables.attributes import likely_attributes, split, value_count, word_columns
from engine.tables.cells import is_gap_among_numbers, is_number, normalised
from engine.tables.choices import ColumnRoles
from engine.tables.dates import are_dates
from engine.tables.labels import GENERIC_LABEL_NAMES
from engine.tables.numbers import are_numbers, split_unit, usual_unit
from engine.tables.table import Table
from engine.tables.values import YES, Values, is_yes_no

_BOOKKEEPING = re.compile(
    r"(.*[ _.-])?(ids?|no|nr|index|idx|key|code|zip|row(name)?s?|date|year|month|day|time(stamp)?"
    r"|station|stn|yyyy(mm)?(dd)?)\.?"
    r"|id[ _.-].*|#|unnamed: 0|(student|user|patient|customer|sample|serial|case|record|roll)"
    r"[ _.-]?(id|no|num(ber)?)|matrikel.*|.*(学号|编号|序号|番号|번호)"
)
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
# A species is more often the point of a table than the sex that follows it.
_LIKELY_LABEL_NAMES = frozenset({"species", "type", "category", "diagnosis"})
_MOST_LABEL_VALUES = 12


def guess_roles(table: Table) -> ColumnRoles:
    columns = table.used_columns
    values = {c: Values(table.sample(c), table.options.gap_codes).found for c in columns}
    names = {
        column: normalised(_CAMEL_HUMP.sub(" ", table.headings[column].name_and_unit[0]))
        for column in columns
    }
    words = word_columns(table)
    others = [c for c in columns if c not in table.layout.numeric and c not in words]
    dates = {c for c in others if are_dates(table.sample(c))}
    amounts = {c for c in others if are_numbers(table.sample(c))}
    numeric = sorted({*table.layout.numeric, *dates, *amounts}.intersection(columns))
    if len(numeric) < 2 and len(likely_attributes(table, ())) < 3:
        raise LessonError("the table needs two columns of numbers, or three of a few words each")
    bookkeeping = dates | {
        c for c in columns if _BOOKKEEPING.fullmatch(names[c]) or _identifies_rows(table, c)
    }
    last = max(set(columns) - bookkeeping, default=columns[-1])

    def label_rank(column: int) -> tuple[bool | int, ...]:
        """The signs that a column is the label, the strongest first."""
        found = values[column]
        repeats = 2 <= len(found) <= min(_MOST_LABEL_VALUES, len(table.head) // 2 + 1)
        is_binary = len(found) == 2
        says_yes_or_no = is_binary and is_yes_no(found)
        return (
            len(set(numeric) - {column}) >= 2,
            table.headings[column].is_label,
            names[column] in GENERIC_LABEL_NAMES and is_binary,
            column == last and says_yes_or_no,
            names[column] in GENERIC_LABEL_NAMES | _LIKELY_LABEL_NAMES and repeats,
            column == last and is_binary,
            says_yes_or_no,
            repeats and column not in bookkeeping,
            repeats and column not in numeric,
            column in numeric or repeats,
            column not in bookkeeping,
            column,
        )

    label = max(columns, key=label_rank)
    if len(numeric) < 2:
        return guess_attributes(table, label)
    x, y, *_ = sorted(numeric, key=lambda c: (c == label, c in bookkeeping, len(values[c]) <= 2, c))
    return ColumnRoles(x, y, label)


def guess_attributes(table: Table, label: int) -> ColumnRoles:
    """The first columns of a few values each, as many as conjunctions can take."""
    columns = likely_attributes(table, {label})[:12]
    sizes = [value_count(table, column) for column in columns]
    while len(sizes) > 2 and math.prod(sizes) * (math.prod(n + 1 for n in sizes) + 1) > MOST_BITS:
        sizes.pop()
    return split(table, columns[: len(sizes)], label, None)


def _identifies_rows(table: Table, column: int) -> bool:
    """Whether a column counts the rows or holds serial numbers, whatever it is called."""
    cells = [cell.strip() for cell in table.sample(column)]
    if len(cells) < 4 or not all(cell.isdecimal() and len(cell) < 19 for cell in cells):
        return False
    numbers = list(map(int, cells))
    if len(numbers) >= 10:  # fewer may be a shuffled count by chance
        numbers.sort()
    is_count = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    is_row_names = bool(table.layout.header) and not table.headings[0].text
    is_serial = (
        len(set(cells)) == len(cells) and len(set(map(len, cells))) == 1 and len(cells[0]) > 5
    )
    return is_count or (column == 0 and (is_row_names or is_serial))


def suggest_positives(table: Table, column: int) -> list[str]:
    """Values or rules that could mean label 1, the likeliest first."""
    found = Values(table.sample(column), table.options.gap_codes).found
    if is_yes_no(found):
        keys = sorted(found, key=lambda key: key not in YES)
        values = [key if is_number(key) else found[key] for key in keys]
        # The first rows may all say no; an empty choice leaves it to the usual meaning.
        return values if found.keys() & YES else ["", *values]
    if len(found) > _MOST_LABEL_VALUES and usual_unit(found.values()):
        found = {key: split_unit(cell)[0] for key, cell in found.items()}
    words = [cell for cell in found.values() if not (is_number(cell) or is_gap_among_numbers(cell))]
    # A column of amounts may have the odd word in it, such as “trace”.
    if 3 * len(words) > len(found):
        return list(found.values())[:100]
    try:
        read = table.number_format(column).read
        cells = [cell for cell in table.sample(column) if is_number(split_unit(cell)[0])]
        numbers = sorted(map(read, cells))
    except LessonError:
        return ["> 0"]  # applying the rule reports the error, with its line
    if not numbers:
        return list(found.values())
    rules = ["> 0"] if numbers[0] <= 0 < numbers[-1] else []
    if len(found) <= _MOST_LABEL_VALUES and all(number.is_integer() for number in numbers):
        keys = sorted((key for key in found if is_number(found[key])), key=float, reverse=True)
        return [*rules, *(found[key] for key in keys), *words]
    return list(dict.fromkeys([*rules, f"> {median(numbers):.4g}"]))

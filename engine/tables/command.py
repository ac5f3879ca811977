"""`vslab import`. The readers are imported only when it runs."""

import argparse
from dataclasses import fields
from pathlib import Path

from engine.lesson import files
from engine.model import LessonError
from engine.progress import Progress
from engine.results.reports import Report
from engine.tables.choices import (
    DATE_ORDERS,
    DECIMALS,
    NO_HEADER,
    SEPARATORS,
    AmbiguousTable,
    GapCodes,
    ReadOptions,
)

_FORMATS_HELP = (
    "CSV or other text, a workbook, JSON, Parquet, .mat, .npz, ARFF or LIBSVM; it may be packed"
)


def _separator(text: str) -> str:
    mark = SEPARATORS.get(text.lower(), "\t" if text == r"\t" else text)
    if mark not in SEPARATORS.values() and (len(mark) != 1 or mark in '"\r\n'):
        raise argparse.ArgumentTypeError(f"give one character, or one of {', '.join(SEPARATORS)}")
    return mark


def _decimal(text: str) -> str:
    if (mark := DECIMALS.get(text.lower(), text)) not in DECIMALS.values():
        raise argparse.ArgumentTypeError("give point or comma")
    return mark


def _count(text: str) -> int:
    if not text.isdecimal() or len(text) > 18:
        raise argparse.ArgumentTypeError("give a whole number, 0 or more")
    return int(text)


def _header(text: str) -> int:
    if text.lower() != "none" and not text.isdecimal():
        raise argparse.ArgumentTypeError("give the number of a line, or none")
    return _count(text) if text.isdecimal() else NO_HEADER


def add_flags(parser: argparse.ArgumentParser) -> None:
    flag = parser.add_argument
    flag("table", type=Path, metavar="TABLE", help=_FORMATS_HELP)
    flag("--x", metavar="C", help="a column, by name or by number from 1; or attributes: A,B,C")
    flag("--y", metavar="C", help="the same for the upright axis; a table of words needs neither")
    flag("--label", required=True, metavar="C", help="the column of the labels")
    flag("--positive", metavar="V", help='the value that means 1, or a rule such as ">0"')
    flag("--group", metavar="C", help="a column that sorts the points into groups")
    flag("-o", "--output", type=Path, required=True, metavar="LESSON", help="the file to write")
    flag("--overwrite", action="store_true", help="replace that file if it exists")
    flag("--shuffle", action="store_true", help="put the points in a random order")
    flag("--seed", type=_count, default=0, metavar="N", help="of the shuffle and of a sample")
    flag = parser.add_argument_group("where the table leaves it unclear").add_argument
    flag("--member", metavar="FILE", help="the table in a zip archive that holds several")
    flag("--sheet", metavar="S", help="of a workbook, or a set of arrays; by name or number")
    flag("--encoding", metavar="E", help="such as cp1250 or shift_jis")
    flag("--separator", type=_separator, metavar="S", help=f"{', '.join(SEPARATORS)} or a sign")
    flag("--decimal", type=_decimal, metavar="D", help="point or comma")
    flag("--header", type=_header, metavar="LINE", help="the line of the names, or none")
    flag("--dates", type=str.lower, choices=DATE_ORDERS, help="the order of day, month and year")
    codes_help = "more values that mean missing, as --gap-codes=-9,99; none guesses no codes"
    flag("--gap-codes", type=GapCodes.parse, default=GapCodes(), metavar="V", help=codes_help)
    flag("--skip-words", action="store_true", help="skip a row that has a word for a number")


def _check_output(given: argparse.Namespace) -> None:
    if not given.output.is_file():
        return
    if given.table.exists() and given.table.samefile(given.output):
        raise LessonError(f"{given.table}: the lesson would replace the table; choose another file")
    if not given.overwrite:
        raise LessonError(f"{given.output} exists; choose another name, or add --overwrite")


def run(given: argparse.Namespace, progress: Progress) -> Report:
    _check_output(given)
    from engine.tables.importing import Request, import_table

    reading = ReadOptions(**{each.name: getattr(given, each.name) for each in fields(ReadOptions)})
    columns = given.x, given.y, given.label, given.group
    request = Request(*columns, given.positive, given.shuffle, given.seed, reading)
    try:
        imported = import_table(given.table, request, progress)
    except LessonError as error:
        flag = f" (--{error.setting})" if isinstance(error, AmbiguousTable) else ""
        raise LessonError(f"{given.table}: {error}{flag}") from None
    _check_output(given)  # a long import leaves time to make the file
    files.save(imported.lesson, given.output)

    points = imported.points
    read_as = points.columns.table.description()
    rows, positives = len(points.labels), int(points.labels.sum())
    data = {
        "rows": rows,
        "positives": positives,
        "skipped": points.skipped,
        "usable": points.usable,
        "fits": imported.fits,
        "remarks": points.remarks(),
        "read_as": read_as,
    }
    lines = [f"Wrote {given.output}. {points.summary()}", read_as, *points.remarks()]
    return Report(data, "\n".join([*lines, imported.verdict]))

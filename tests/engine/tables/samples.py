"""One small table, and the means to import it."""

from xlsxwriter import Workbook

from engine.tables.choices import ReadOptions
from engine.tables.importing import Request, import_table

POINTS = [
    (80.5, 12.25, 1),
    (35, -3.5, 0),
    (90.1, 9, 1),
    (52.4, 28.7, 0),
    (71, 14.1, 1),
    (44.8, 5.6, 0),
]
HEADER = "humidity,temperature,rain\n"
ROWS = "80.5,12.25,yes\n35,-3.5,no\n90.1,9,yes\n52.4,28.7,no\n71,14.1,yes\n44.8,5.6,no\n"
CLEAN = HEADER + ROWS


def read(origin, x="humidity", y="temperature", label="rain", positive=None, **options):
    return import_table(
        origin, Request(x, y, label, None, positive, reading=ReadOptions(**options))
    )


def points(imported):
    return [(point.x, point.y, point.label) for point in imported.lesson.scenes[0].points]


def write_workbook(path, more, rows=POINTS, form=0):
    """An xlsx file of the rows, and of `more` cells by place, in the number format `form`."""
    with Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([HEADER.strip().split(","), *rows]):
            sheet.write_row(number, 0, row)
        for place, value in more.items():
            sheet.write(place, value, book.add_format({"num_format": form}))
    return path

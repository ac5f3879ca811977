"""Numbers with units, and dates, as the coordinates of an axis."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.model import LessonError
from engine.progress import no_progress
from engine.tables.choices import AmbiguousTable, ColumnRoles, ReadOptions
from engine.tables.drafts import open_table
from engine.tables.guess import suggest_positives
from tests.engine.tables.samples import points, read


def table_of(cells, heading="a", separator=";"):
    rows = [(heading, "b", "c"), *((cell, f"{n}.5", "ny"[n % 2]) for n, cell in enumerate(cells))]
    return "".join(separator.join(row) + "\n" for row in rows)


def axis_of(cells, heading="a", **options):
    imported = read(table_of(cells, heading), "1", "2", "3", **options)
    return [x for x, _, _ in points(imported)], imported.lesson.scenes[0].space.x.title


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["55 kg", "56kg", "-1.5\xa0kg"], [55, 56, -1.5], "kg"),
        (["55,5 kg/m²", "1.250 kg/m²"], [55.5, 1250], "kg/m²"),
        (["2 days", "1 day", "3 days"], [2, 1, 3], "days"),
        (["5 mm", "0", "NA", "7 mm", "-999"], [5, 0, 7], "mm"),
        (["1e3 sq ft", "20 sq ft"], [1000, 20], "sq ft"),
        (["CHF 12.50", "CHF 1'300"], [12.5, 1300], "CHF"),
        (["20℃", "21℃"], [20, 21], "℃"),
    ],
)
def test_a_unit_in_the_cells_becomes_the_unit_of_the_axis(cells, values, unit):
    assert axis_of(cells) == (values, f"a ({unit})")


@pytest.mark.parametrize(
    ("heading", "title"), [("Rain (mm)", "Rain (mm)"), ("Rain (daily)", "Rain (daily) (mm)")]
)
def test_the_cells_have_the_last_word_on_the_unit(heading, title):
    assert axis_of(["5 mm", "7 mm"], heading)[1] == title


@pytest.mark.parametrize("odd", ["120 lb", "1.8", "5 ms", "5%"])
@pytest.mark.parametrize("skip_words", [False, True])
def test_units_are_never_mixed(odd, skip_words):
    with pytest.raises(LessonError, match=f"line 3, a: “{odd}” has another unit .* “m”"):
        axis_of(["55 m", odd, "57 m"], skip_words=skip_words)


def test_without_a_header_the_first_row_of_units_and_dates_is_kept():
    text = "55 kg,2021-05-01,no\n56 kg,2021-05-03,yes\n57 kg,2021-05-04,yes\n"
    assert points(read(text, "1", "2", "3")) == [(55, 0, 0), (56, 2, 1), (57, 3, 1)]


def test_columns_with_units_are_guessed_and_take_a_rule():
    rows = "".join(f"{50 + n} kg,{160 + 2 * n} cm,{n * n} mm\n" for n in range(15))
    text = "mass,height,rain\n" + rows
    opened = open_table(text, ReadOptions(), no_progress)
    assert opened.roles == ColumnRoles(0, 1, 2)
    assert suggest_positives(opened.table, 2) == ["> 0", "> 49"]
    assert read(text, "1", "2", "3", "> 49").points.labels.tolist() == [0] * 8 + [1] * 7


@settings(max_examples=60, deadline=None)
@given(
    st.lists(st.dates(date(1970, 1, 1), date(2060, 1, 1)), min_size=1, max_size=5, unique=True),
    st.sampled_from(
        [
            *("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d.%m.%y", "%d/%m/%Y", "%m/%d/%Y", "%m/%d/%y"),
            *("%d-%m-%Y", "%d %B %Y", "%b %d, %Y", "%d-%b-%y", "%Y-%m-%dT00:00:00Z"),
        ]
    ),
)
def test_dates_become_days_since_the_earliest(days, form):
    days = [*days, date(1999, 12, 31)]  # it shows the order
    cells, first = [day.strftime(form) for day in days], min(days)
    assert axis_of(cells) == ([(day - first).days for day in days], f"a (days since {first})")


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["2021-05-01 06:00", "2021-05-02T12:00:00.000"], [0.25, 1.5]),
        (["5/13/2021 12:00 AM", "5/13/2021 6:00 PM"], [0, 0.75]),
        (["2021-05-01T12:00+00:00", "2021-05-01T12:00-06:00"], [0.5, 0.75]),
        (["2021-01", "NA", "2021-03"], [0, 59]),
        (["1. März 2021", "2 avril 2021", "2021年3月3日"], [0, 32, 2]),
        (["2000-01-01", "2000-01-02", "2027-05-18"], [0, 1, 9999]),
    ],
)
def test_times_zones_and_months(cells, values):
    assert axis_of(cells)[0] == values


def test_day_and_month_are_never_guessed():
    cells = ["01/02/2024", "01/03/2024"]
    with pytest.raises(AmbiguousTable, match="2 January 2024 or 1 February 2024") as refusal:
        axis_of(cells)
    assert refusal.value.setting == "dates"
    assert axis_of(cells, dates="dmy") == ([0, 29], "a (days since 2024-02-01)")
    assert axis_of(cells, dates="mdy") == ([0, 1], "a (days since 2024-01-02)")
    with pytest.raises(AmbiguousTable, match="21 May 2001 or 1 May 2021"):
        axis_of(["21-05-01", "21-05-02"])


def test_a_late_row_settles_the_order_and_the_report_says_so():
    days = [date(2024, 2, 1) + timedelta(n // 100) for n in range(1300)]
    imported = read(table_of([f"{day:%d/%m/%Y}" for day in days]), "1", "2", "3")
    assert [x for x, _, _ in points(imported)] == [n // 100 for n in range(1300)]
    assert imported.points.remarks() == [
        "The dates in a, read as day/month/year, are counted in days since 2024-02-01."
    ]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["13/01/2024", "01/13/2024"], "line 3, a: .* not a date in the order day/month/year"),
        (["2024-02-27", "2024-02-28", "2024-02-30"], "line 4, a: .* is not a date"),
        (["08:30", "09:15", "10:00"], "“a” holds no numbers, but cells such as “08:30”"),
    ],
)
def test_what_is_no_date_is_refused_by_name(cells, message):
    with pytest.raises(LessonError, match=message):
        axis_of(cells)

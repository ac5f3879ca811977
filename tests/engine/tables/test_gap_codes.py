"""Codes for missing values, and real data that look like them."""

import json

import pytest

from engine.progress import no_progress
from engine.tables.choices import GapCodes, ReadOptions
from engine.tables.drafts import open_table
from engine.tables.guess import suggest_positives
from main import main
from tests.engine.tables.samples import points, read

REMEDY = " If that is real data, set the gap codes to none."
AGES, INCOMES, DEGREES = [19, 23, 31, 37, 44], [18876, 46816, 77944], [-15, -9, 0, 7, 16]


def with_values(values):
    return "a,b,c\n" + "".join(f"{value},{n},{n % 2}\n" for n, value in enumerate(values))


def with_labels(cells):
    return "a,b,c\n" + "".join(f"{n}.5,{n},{cell}\n" for n, cell in enumerate(cells))


def column(text, index, positive=None, **options):
    imported = read(text, "a", "b", "c", positive, **options)
    return [point[index] for point in points(imported)], imported.points.remarks()


@pytest.mark.parametrize(
    ("real", "code"),
    [
        *((INCOMES, code) for code in (-999, -9999, -99)),
        *((DEGREES, code) for code in (-99, -99.9, 999.9)),
        *((AGES, code) for code in (888888, 9999, -777, 99999)),
    ],
)
def test_a_plain_code_is_a_gap_that_is_named_and_can_be_kept(real, code):
    text = with_values([*real, code, code])
    values, remarks = column(text, 0)
    assert (values, remarks[1]) == (real, f"Read as missing in a: {code} (2 rows).{REMEDY}")
    assert column(text, 0, gap_codes=GapCodes(guesses=False)) == ([*real, code, code], [])


@pytest.mark.parametrize("code", [99, 999, -9, -1])
def test_a_doubtful_code_is_kept_and_named_and_can_be_made_a_gap(code):
    text = with_values([*AGES, code])
    values, (remark,) = column(text, 0)
    assert values == [*AGES, code]
    assert remark.startswith(f"Kept in a: {code} (1 row).")
    values, remarks = column(text, 0, gap_codes=GapCodes((str(code),)))
    assert (values, remarks[1]) == (AGES, f"Read as missing in a: {code} (1 row).")


@pytest.mark.parametrize(
    "values", [DEGREES, [62, 99, 85, 77], [8500, 9999, 12000], [-120, -99, -60], [-1, 0, 1]]
)
def test_a_code_among_like_values_is_a_value(values):
    assert column(with_values(values), 0) == (values, [])


@pytest.mark.parametrize("positive", [None, "1"])
@pytest.mark.parametrize("code", ["-999", "-9", "99", "unknown"])
def test_a_code_is_no_label(code, positive):
    labels, remarks = column(with_labels(["1", code, "0", code]), 2, positive)
    assert (labels, remarks[1]) == ([1, 0], f"Read as missing in c: {code} (2 rows).{REMEDY}")


def test_a_code_is_not_suggested_and_no_rule_counts_it():
    text = with_labels(["1", "-999", "0", "1"])
    assert suggest_positives(open_table(text, ReadOptions(), no_progress).table, 2) == ["1", "0"]
    labels, remarks = column(text, 2, "<1")
    assert (labels, remarks[1]) == ([0, 1, 0], f"Read as missing in c: -999 (1 row).{REMEDY}")


def test_the_values_that_share_label_0_are_named():
    assert column(with_labels("1029"), 2, "1") == (
        [1, 0, 0, 0],
        ["Counted as negative: “0”, “2”, “9”."],
    )


@pytest.mark.parametrize("word", ["NA", "missing", "-999"])
def test_a_word_that_looks_like_a_gap_is_named_and_can_be_a_label(word):
    text = with_labels(["EU", word, "AS"])
    labels, remarks = column(text, 2, "EU")
    assert (labels, remarks[1]) == ([1, 0], f"Read as missing in c: {word} (1 row).{REMEDY}")
    assert column(text, 2, "EU", gap_codes=GapCodes(guesses=False))[0] == [1, 0, 0]
    assert column(text, 2, word)[0] == [0, 1, 0]


def test_a_listed_code_joins_the_guessed_ones_unless_the_list_says_none():
    text = with_values([*AGES, -1, -999])
    assert column(text, 0, gap_codes=GapCodes.parse("-1"))[0] == AGES
    assert column(text, 0, gap_codes=GapCodes.parse("none, -1"))[0] == [*AGES, -999]
    text = with_labels(["1", "0", "8", "-999"])
    assert column(text, 2, gap_codes=GapCodes.parse("8"))[0] == [1, 0]


WORDS = "gene,test,c\nAA,+,yes\nAa,-,no\nbb,+,no\n-999,-,yes\nbb,-,yes\nAA,+,no\n"


def test_attributes_have_codes_too_and_say_what_they_merge():
    imported = read(WORDS, "gene", "test", "c")
    attributes = imported.lesson.scenes[0].space.attributes
    assert [each.values for each in attributes] == [("AA", "bb"), ("+", "-")]
    assert imported.points.remarks()[:3] == [
        "Skipped 1 row for a gap: line 5 (gene).",
        f"Read as missing in gene: -999 (1 row).{REMEDY}",
        "Read as one value in gene: “AA” = “Aa”.",
    ]


def test_the_command_takes_codes_and_words(tmp_path, capsys):
    (table := tmp_path / "t.csv").write_text(with_values([*AGES, -9, "refused"]))
    words = ["import", str(table), "--x=a", "--y=b", "--label=c", "-o", str(tmp_path / "t.vslab")]
    assert main([*words, "--gap-codes=-9,refused", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["rows"], report["skipped"]) == (5, 2)


MAY = [f"{day}/05/2024" for day in range(13, 25)]


@pytest.mark.parametrize(
    ("cells", "named"),
    [
        (["01/01/1900", "31/12/9999"], "1900-01-01 (1 row), 9999-12-31 (1 row)"),
        (["31/12/9999 23:59:59"], "9999-12-31 (1 row)"),
        (["1899-12-30"] * 2, "1899-12-30 (2 rows)"),
    ],
)
def test_a_placeholder_date_is_a_gap_that_is_named_as_a_date_and_can_be_kept(cells, named):
    text = with_values([*MAY, *cells])
    values, remarks = column(text, 0)
    assert (values, remarks[1]) == (list(range(12)), f"Read as missing in a: {named}.{REMEDY}")
    assert len(column(text, 0, gap_codes=GapCodes(guesses=False))[0]) == 12 + len(cells)


@pytest.mark.parametrize("code", ["01/01/1970", "1970-01-01"])
def test_a_doubtful_date_is_kept_and_named_and_can_be_made_a_gap(code):
    text = with_values([*MAY, "01/01/1970"])
    values, remarks = column(text, 0)
    assert len(values) == 13
    assert remarks[0].startswith("Kept in a: 1970-01-01 (1 row).")
    assert column(text, 0, gap_codes=GapCodes((code,)))[0] == list(range(12))


def test_a_series_may_begin_on_a_placeholders_day():
    values, remarks = column(with_values([f"{year}-01-01" for year in (1900, 1901, 1902)]), 0)
    assert (values, len(remarks)) == ([0, 365, 730], 1)


def test_a_far_date_is_pointed_out_as_a_date():
    _, remarks = column(with_values([*MAY, "13/05/2204"]), 0)
    assert remarks[-1] == (
        "Line 14: a is 2204-05-13, where most lie between 2024-05-14 and 2024-05-24. It is kept."
    )


def test_a_code_beside_a_huge_label_causes_no_overflow():
    labels, _ = column(with_labels(["1e308", "2", "999", "2"]), 2, "2")
    assert labels == [0, 1, 0, 1]

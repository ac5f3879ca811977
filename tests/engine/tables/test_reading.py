"""One small table, in the many forms in which people have it."""

from pathlib import Path

import pytest

from engine.model import LessonError
from engine.tables.choices import NO_HEADER, AmbiguousTable
from engine.tables.header import Heading
from tests.engine.tables.samples import CLEAN, HEADER, POINTS, ROWS, points, read

FIXTURES = Path(__file__).parent / "fixtures"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
LINES = ROWS.splitlines(keepends=True)


def each_line(text, form):
    return "".join(form.format(line, n) + "\n" for n, line in enumerate(text.splitlines(), 1))


def interrupted_by(text):
    return HEADER + "".join(LINES[:2]) + text + "".join(LINES[2:])


SAME = {
    "clean": CLEAN,
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "colons": CLEAN.replace(",", ":"),
    "spaces": CLEAN.replace(",", "   "),
    "decimal commas": EUROPEAN,
    "decimal commas and spaces": EUROPEAN.replace(";", " "),
    "decimal commas in quotes": each_line(EUROPEAN.replace(";", '","'), '"{}"'),
    "stray spaces and case": CLEAN.upper().replace(",", " , "),
    "comma and space": CLEAN.replace(",", ", "),
    "comma and space, and names with spaces": "city, "
    + (HEADER + each_line(ROWS, "New York,{}").replace("New York", "Reno", 3)).replace(",", ", "),
    "semicolon and space": EUROPEAN.replace(";", "; "),
    "aligned, with spaces in cells": "the city  "
    + (HEADER + each_line(ROWS, "New York,{}").replace("New York", "Reno", 3)).replace(",", "  "),
    "spaces and a last tab": each_line(CLEAN.replace(",", "  "), '{}\t"a b"'),
    "spaces and times": each_line(CLEAN.replace(",", " "), "{} 10:15:00"),
    "long comment": "# Some words on how it was made\n" * 40 + CLEAN.replace(",", "|"),
    "note far to the right": CLEAN + "\n,,,,,,checked\n",
    "a zero byte in a note": HEADER[:-1] + ",note\n" + each_line(ROWS, "{},a\0b") + "End\n",
    "long introduction": "These were read on our roof in 2024\n" * 20 + EUROPEAN,
    "typographic minus": CLEAN.replace("-", "−"),
    "markdown": each_line((HEADER + "---,---,---\n" + ROWS).replace(",", " | "), "| {} |"),
    "separator at the end": each_line(CLEAN, "{},"),
    "separator after rows only": HEADER + each_line(ROWS, "{},"),
    "title": "Readings, May 2024\n\n" + CLEAN,
    "title and spaces": "Readings of May 2024 at 12 m\n" + CLEAN.replace(",", " "),
    "commented header": "# made up\n# " + CLEAN.replace(",", " "),
    "units and spaces": "humidity (%) temperature (°C) rain\n" + ROWS.replace(",", " "),
    "block of numbers above": "latitude,longitude,height\n52.5,13.4,38\n\n" + CLEAN,
    "units row": HEADER + "%,°C,\n" + ROWS,
    "units that look like gaps": HEADER + "mm,-,-\n" + ROWS,
    "group names": "Air,Air,Sky\n" + CLEAN,
    "notes below": CLEAN + "\nSource: our roof,,\nChecked by,Ana\n",
    "table below": CLEAN + "\nmonth,days,wet\n5,31,1\n6,30,0\n",
    "totals": "day," + HEADER + each_line(ROWS, "{1},{0}") + "Total,373.8,66.15,yes\n",
    "repeated header": interrupted_by("\n" + HEADER),
    "note between rows": interrupted_by("sensor replaced\n"),
    "row names": HEADER + each_line(ROWS, '"{1}",{0}'),
    "row names and spaces": (HEADER + each_line(ROWS, "{1},{0}")).replace(",", " "),
    "lines within a cell": HEADER[:-1] + ",note\n" + each_line(ROWS, '{},"wind,\nthen calm"'),
    "orange": (HEADER + "continuous,c,no yes\n,,class\n" + ROWS).replace(",", "\t"),
    "orange in one line": ("C#humidity,C#temperature,cD#rain\n" + ROWS).replace(",", "\t"),
    "arff": "% days\n@RELATION d\n@attribute 'humidity' real\n@ATTRIBUTE temperature numeric\n"
    "@attribute rain {no, yes}\n@DATA\n{0 80.5, 1 12.25, 2 yes}\n{0 35, 1 -3.5}\n% more\n"
    + "".join(LINES[2:]).replace("yes", "'yes'"),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_every_form_gives_the_same_points(text):
    imported = read(text)
    assert points(imported) == POINTS
    assert imported.points.skipped == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_usual_encodings_need_no_choice(tmp_path, encoding):
    path = tmp_path / "days.csv"
    path.write_bytes(CLEAN.replace("temperature", "Température (°C)").encode(encoding))
    axis = read(path, y="température").lesson.scenes[0].space.y
    assert (axis.name, axis.unit) == ("Température", "°C")


@pytest.mark.parametrize(
    ("encoding", "names", "yes", "no", "called"),
    [
        ("gbk", "空气湿度,最高温度,天气", "有雨", "多云", "Chinese"),
        ("gbk", "密度,含糖率,好瓜", "是", "否", "Chinese"),
        ("cp932", "身長②,体重(㎏),判定", "合格", "不合格", "Japanese"),
        ("cp950", "相對濕度,平均氣溫,天氣", "下雨", "晴天", "Big5"),
        ("cp949", "습도,기온,날씨", "비", "맑음", "Korean"),
        ("cp950", "身高,體重,性別", "男", "女", "Big5"),
        ("cp949", "키,몸무게,성별", "남", "여", "Korean"),
        ("cp1252", "Größe,b,c", "yes", "no", "1252"),
        ("cp1252", "a,T °C,b", "yes", "no", "1252"),
        ("cp1252", "µg/m³,Größe,Güte", "süß", "übel", "1252"),
    ],
)
@pytest.mark.parametrize("copies", [1, 200])
def test_excel_code_pages_are_read_and_named(tmp_path, encoding, names, yes, no, called, copies):
    path = tmp_path / "days.csv"
    rows = ROWS.replace("yes", yes).replace("no", no)
    path.write_bytes(f"{names}\n{rows * copies}".encode(encoding))
    imported = read(path, *names.split(","), yes)
    assert points(imported) == POINTS * copies
    assert called in imported.points.remarks()[0]


def test_shift_jis_means_the_variant_that_windows_writes(tmp_path):
    path = tmp_path / "days.csv"
    path.write_bytes(CLEAN.replace("rain", "雨①").encode("cp932"))
    imported = read(path, label="雨①", encoding="Shift-JIS")
    assert (points(imported), imported.points.remarks()) == (POINTS, [])


@pytest.mark.parametrize(
    ("word", "request_"), [("rain", {"label": "дождь"}), ("yes", {"positive": "дождь"})]
)
def test_a_name_lost_to_a_wrong_guess_blames_the_encoding(tmp_path, word, request_):
    path = tmp_path / "days.csv"
    path.write_bytes(CLEAN.replace(word, "дождь").encode("cp1251"))
    with pytest.raises(AmbiguousTable, match="The encoding was guessed"):
        read(path, **request_)


def test_one_sign_is_enough_to_tell_utf_8(tmp_path):
    path = tmp_path / "days.csv"
    path.write_bytes(CLEAN.replace("-", "−").encode())
    assert points(read(path)) == POINTS


def test_another_encoding_is_a_choice(tmp_path):
    path = tmp_path / "days.csv"
    path.write_bytes(CLEAN.replace("rain", "дождь").encode("cp1251"))
    assert points(read(path, label="дождь", encoding="cp1251")) == POINTS
    for wrong in "utf-8", "klingon":
        with pytest.raises(AmbiguousTable, match="encoding"):
            read(path, encoding=wrong)


@pytest.mark.parametrize("text", [ROWS, "Days\n" + ROWS, "0,1,2\n" + ROWS, ROWS.replace(",", " ")])
def test_columns_without_names_go_by_number(text):
    assert points(read(text, "1", "2", "3")) == POINTS


def test_a_chosen_header_picks_its_block():
    text = CLEAN + "\nmonth,days,wet\n5,31,1\n6,30,0\n"
    assert read(text).points.remarks() == ["Not part of the table: lines 9–11."]
    assert points(read(text, "month", "days", "wet", header=9)) == [(5, 31, 1), (6, 30, 0)]


def test_names_that_are_numbers_need_the_header_chosen():
    assert points(read("850,500,rain\n" + ROWS, "850", "500", header=1)) == POINTS


def test_years_are_names():
    assert points(read("2019,2020,rain\n" + ROWS, "2019", "2020")) == POINTS


def test_units_that_spaces_cannot_place_are_dropped():
    text = "day humidity temperature rain\n % °C\n" + each_line(ROWS, "{1},{0}").replace(",", " ")
    assert points(read(text)) == POINTS
    assert read(text).lesson.scenes[0].space.x.unit == ""


@pytest.mark.parametrize("mark", ["", "NA", "n/a", "NaN", "?", "-", "#N/A", "#DIV/0!", "M"])
def test_a_gap_skips_its_row_and_is_reported(mark):
    imported = read(HEADER + f"{mark},1,yes\n" + ROWS + "3,4,NA\n")
    assert points(imported) == POINTS
    assert imported.points.remarks() == ["Skipped 2 rows for gaps: lines 2 (humidity), 9 (rain)."]


def test_a_day_without_readings_is_counted():
    text = "date," + HEADER + "2024-05-00,,,\n" + each_line(ROWS, "2024-05-0{1},{0}")
    assert read(text + "2024-05-07,,,\n").points.skipped == 2


def test_a_gap_in_another_column_skips_nothing():
    assert points(read("wind," + HEADER + each_line(ROWS, "NA,{}"))) == POINTS


def test_a_gap_code_among_like_values_is_a_value():
    assert points(read(HEADER + "999.9,1,yes\n1013.2,2,no\n"))[0] == (999.9, 1, 1)


def test_a_label_may_be_called_average():
    text = "grade,a,b\ngood,1,2\naverage,3,4\npoor,5,6\naverage,7,8\n"
    assert [p[2] for p in points(read(text, "a", "b", "grade", "average"))] == [0, 1, 0, 1]


def test_an_ambiguous_number_is_settled_by_evidence_or_by_choice():
    text = "humidity;temperature;rain\n1,250;3;yes\n2,500;4;no\n"
    with pytest.raises(AmbiguousTable, match=r"line 2, humidity: “1,250” may be 1\.25 or 1250"):
        read(text)
    assert points(read(text, decimal=","))[0][0] == 1.25
    assert points(read(text, decimal="."))[0][0] == 1250
    assert points(read(text + "1;0,5;no\n"))[0][0] == 1.25
    assert points(read(text + "1;0.5;no\n"))[0][0] == 1250


def test_a_percent_sign_becomes_the_unit():
    imported = read(HEADER + "80%,1,yes\n35.5%,2,no\n")
    assert points(imported) == [(80, 1, 1), (35.5, 2, 0)]
    assert imported.lesson.scenes[0].space.x.unit == "%"


FAULTS = {
    "line 4, humidity: “about 5” is not a number": interrupted_by("about 5,1,no\n"),
    "line 4, temperature: “inf” is not a number": interrupted_by("5,inf,no\n"),
    "may be negative; if so": interrupted_by("(2.5),1,no\n"),
    "“2.5-” may be negative": interrupted_by("2.5-,1,no\n"),
    "line 4 has 4 cells where the table has 3": interrupted_by("5,5,1,no\n"),
    "line 4 has words": interrupted_by("damp,warm,no\n"),
    "line 4: a cell does not end": interrupted_by('5,1,"no\n'),
    "spaces do not show which is missing": interrupted_by("5,1\n").replace(",", " "),
    "line 1 has 3 names, but the rows have 5 cells": HEADER + "80,5,12,2,yes\n35,1,3,5,no\n",
    "the names may have slipped": HEADER[:-1] + ",\n" + each_line(ROWS, "{1},{0}"),
    "columns 1, 4 are all called": "humidity,temperature,rain,humidity\n" + each_line(ROWS, "{},1"),
    "no column “rain”; choose one of 1 “humidity”": CLEAN.replace("rain", "sky"),
    "no row of data": HEADER,
    "empty": "",
}


@pytest.mark.parametrize(("message", "text"), FAULTS.items(), ids=FAULTS)
def test_what_is_unclear_is_refused_by_name(message, text):
    with pytest.raises(LessonError, match=message):
        read(text)


def test_a_header_that_does_not_match_can_be_passed_over():
    assert points(read("a,b\n" + ROWS, "1", "2", "3", header=NO_HEADER)) == POINTS


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_workbooks(suffix):
    path = FIXTURES / f"stations.{suffix}"
    assert points(read(path, sheet="north")) == POINTS
    assert points(read(path, "2", "3", "4")) == POINTS
    assert points(read(path, sheet="3")) == [(10, 20, 0), (30, 40, 1)]
    with pytest.raises(AmbiguousTable, match=r"several sheets .* “North”, “South”"):
        read(path)


def test_the_content_tells_the_kind_and_not_the_suffix(tmp_path):
    text, book = tmp_path / "text.xls", tmp_path / "book.csv"
    text.write_text(CLEAN)
    book.write_bytes((FIXTURES / "days.xlsx").read_bytes())
    assert points(read(text)) == points(read(book)) == POINTS


def test_a_cut_workbook_is_refused(tmp_path):
    path = tmp_path / "cut.xlsx"
    path.write_bytes((FIXTURES / "days.xlsx").read_bytes()[:2000])
    with pytest.raises(LessonError, match="damaged"):
        read(path)


def test_a_file_past_the_limit_is_refused(tmp_path):
    path = tmp_path / "large.csv"
    with path.open("wb") as stream:
        stream.truncate(101 * 2**20)
    with pytest.raises(LessonError, match="at most 100 MB"):
        read(path)


def test_a_word_among_the_numbers_is_skipped_on_request():
    table = interrupted_by("trace,1,no\n")
    with pytest.raises(AmbiguousTable) as refusal:
        read(table)
    assert refusal.value.setting == "skip-words"
    imported = read(table, skip_words=True)
    assert points(imported) == POINTS
    assert imported.points.remarks() == ["Skipped 1 row for a gap: line 4 (humidity)."]


def test_a_value_far_from_the_others_is_kept_and_pointed_out():
    assert read(HEADER + 5 * ROWS).points.remarks() == []
    imported = read(HEADER + 5 * ROWS + "780,10,yes\n")
    assert points(imported)[-1] == (780, 10, 1)
    assert imported.points.remarks() == [
        "Line 32: humidity is 780, where most lie between 35 and 90.1. It is kept."
    ]


def test_a_short_table_has_its_far_value_pointed_out_too():
    assert read(HEADER + 2 * ROWS).points.remarks() == []
    assert "humidity is 780" in read(HEADER + 2 * ROWS + "780,10,yes\n").points.remarks()[0]


def test_the_report_says_how_the_file_was_read():
    assert read("Days\n" + EUROPEAN).points.columns.table.description() == (
        "Read with the encoding UTF-8, the separator semicolon, the names in line 2."
    )
    table = read(FIXTURES / "stations.xlsx", "2", "3", "4").points.columns.table
    assert table.description().startswith("Read with the sheet “North”, the names in row")


def test_weights_in_an_arff_file_are_not_dropped_in_silence():
    text = "@attribute a real\n@attribute b real\n@attribute c {0,1}\n@data\n1,2,0,{5}\n3,4,1\n"
    assert "weights are not read" in read(text, "a", "b", "c").points.remarks()[0]


@pytest.mark.parametrize("heading", ["湿度（%）", "湿度 【%】", "湿度 (%)"])
def test_a_unit_may_stand_in_full_width_brackets(heading):
    axis = read(CLEAN.replace("humidity", heading), x="湿度").lesson.scenes[0].space.x
    assert (axis.name, axis.unit) == ("湿度", "%")


def test_an_endless_name_is_not_searched_for_a_unit():
    assert Heading("a (cm)").name_and_unit == ("a", "cm")
    assert Heading(name := "a" + "_" * 1000 + " (cm)").name_and_unit == (name, "")

"""Labels, axes, guesses, and the lesson that the command writes."""

import json
import re

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.axes import Names
from engine.lesson import files
from engine.progress import Cancelled, no_progress
from engine.tables.choices import AmbiguousTable, ColumnRoles, ReadOptions
from engine.tables.drafts import draft_lesson, open_table
from engine.tables.guess import suggest_positives
from engine.tables.importing import Request, import_table
from engine.tables.scenes import round_axis
from engine.topics.online.result import report as run_report
from main import main


def with_labels(cells):
    return "a\tb\tSky\n" + "".join(f"{i}\t{i}.5\t{cell}\n" for i, cell in enumerate(cells))


def scene_of(text, **choices):
    return import_table(text, Request("1", "2", "3", **choices)).lesson.scenes[0]


@pytest.mark.parametrize(
    ("cells", "positive", "labels", "names"),
    [
        (["Yes", "no", "YES "], None, [1, 0, 1], ("Sky", "not Sky")),
        (["-1", "+1", "1.0"], None, [0, 1, 1], ("Sky", "not Sky")),
        (["+", "-", "+"], None, [1, 0, 1], ("Sky", "not Sky")),
        (["true", "false"], "false", [0, 1], ("false", "true")),
        (["M", "F", "m"], "M", [1, 0, 1], ("M", "F")),
        (["rain", "none", "fog", "rain."], "Rain", [1, 0, 0, 1], ("rain", "other")),
        ([">50K", "<=50K"], ">50K", [1, 0], (">50K", "<=50K")),
        (["0", "2.5", "-999", "0.5"], ">= 0,5", [0, 1, 1], ("Sky ≥ 0,5", "Sky < 0,5")),
    ],
)
def test_labels_and_their_names(cells, positive, labels, names):
    scene = scene_of(with_labels(cells), positive=positive)
    assert [point.label for point in scene.points] == labels
    assert (scene.names.positive, scene.names.negative) == names


@pytest.mark.parametrize(
    ("cells", "positive"),
    [(["1", "2"], None), (["-1", "0", "1"], None), (["yes", "no", "yse"], None), (["a", "b"], "c")],
)
def test_unclear_labels_are_asked_about(cells, positive):
    with pytest.raises(AmbiguousTable, match=f"holds “{cells[0]}”, “{cells[1]}”"):
        scene_of(with_labels(cells), positive=positive)


def test_axes_are_round_and_no_finer_than_the_data():
    whole = round_axis("n", "", np.array([1.0, 4, 9]), 100)
    assert (whole.min, whole.max, whole.cells) == (1, 10, 9)
    fine = round_axis("h", "%", np.array([33.9, 91.3]), 100)
    assert (fine.min, fine.max, fine.cells) == (30, 95, 65)
    assert round_axis("h", "%", np.array([0.5, 100]), 100).max == 100


@given(st.lists(st.floats(-1e89, 1e89), min_size=1, max_size=4), st.sampled_from([36, 100, 512]))
def test_an_axis_holds_its_values(values, most):
    axis = round_axis("x", "", np.array(values), most)
    assert axis.cells <= most
    assert all(map(axis.holds, values))


def test_the_grid_is_refined_where_that_lets_a_rectangle_fit():
    scene = scene_of("0,0,no\n50.2,1,no\n50.7,1,yes\n90,2,yes\n")
    assert 100 < scene.space.x.cells <= 512
    assert run_report(scene).data["stopped"] == "finished"


def test_noisy_data_open_on_a_sample_and_show_no_bound():
    imported = import_table("0,0,1\n50,50,0\n99.5,99.5,1\n", Request("1", "2", "3"))
    batch, online = imported.lesson.scenes
    assert "holds 1 negative point." in imported.verdict
    assert online.learner.kind == "weighted-majority"
    assert online.space.grid.shape == (100, 100)
    assert len(run_report(online).data["rounds"]) == 3
    assert (batch.view, batch.points) == ("erm", online.points)
    assert batch.chosen_steps[:2] == ("sample", "fit")
    assert batch.hide == online.hide == ("bound",)


@pytest.mark.parametrize(("middle", "views"), [(0, ["erm", "online"]), (1, ["online", "erm"])])
def test_both_scenes_share_their_axes(middle, views):
    text = f"0.3,11,1\n50,50,{middle}\n93.5,87.5,1\n97,3,0\n"
    first, second = import_table(text, Request("1", "2", "3")).lesson.scenes
    assert [first.view, second.view] == views
    assert first.space == second.space


def test_a_shuffle_depends_on_the_seed_alone():
    text = with_labels("01" * 10)
    first, again, other = (scene_of(text, shuffle=True, seed=seed).points for seed in (1, 1, 2))
    assert first == again != other
    assert tuple(sorted(first, key=lambda point: point.x)) == scene_of(text).points != first


def test_a_long_table_is_sampled_in_its_order():
    text = "".join(f"{i},{i % 7},{i % 2}\n" for i in range(120_000))
    points = import_table(text, Request("1", "2", "3")).points
    xs = points.places[:, 0]
    assert len(xs) == 100_000
    assert (np.diff(xs) > 0).all()
    assert xs[-1] > 119_900
    assert points.remarks() == [
        "Took a random sample of 100,000 from 120,000 usable rows (seed 0)."
    ]


def test_reading_can_be_cancelled_midway():
    def cancel(share):
        if 0.2 < share < 0.8:
            raise Cancelled

    with pytest.raises(Cancelled):
        import_table("1,2,0\n" * 50_000, Request("1", "2", "3"), cancel)


@pytest.mark.parametrize(
    ("text", "roles", "positive"),
    [
        ("id,wet,a,b\n1,0,2.5,7\n2,1,3.5,9\n3,0,1.5,8\n4,1,2,3\n", ColumnRoles(2, 3, 1), "1"),
        (
            "year,a,b,mm\n2020,1.5,4,0\n2020,2,5,2.5\n2021,3,7,1\n2021,4,9,3\n",
            ColumnRoles(1, 2, 3),
            "> 0",
        ),
        (
            "a,b,mm\n9,4,0\n2,5,2.5\n3,7,trace\n4,9,3\n5,1,0.2\n6,2,0\n7,3,0\n8,8,0\n",
            ColumnRoles(0, 1, 2),
            "> 0",
        ),
        ("kind,a,b,c\ncat,1,5,2\ndog,3,4,9\ncat,2,8,4\ndog,7,1,6\n", ColumnRoles(1, 2, 0), "cat"),
        ("a,b,c\n9,2,0\n2.5,7,1\n3.5,1,2\n4.5,8,3\n5,5,5%.\n6,1,0\n", ColumnRoles(0, 1, 2), "> 0"),
    ],
)
def test_first_guesses(text, roles, positive):
    opened = open_table(text, ReadOptions(), no_progress)
    assert opened.roles == roles
    assert suggest_positives(opened.table, roles.label)[0] == positive


STUDENTS = (
    "{},8.2,67,0,{yes}\n{},4.1,91,1,{no}\n{},9.1,63,0,{yes}\n{},5.6,47,1,{no}\n{},7,72,1,{yes}\n"
)


@pytest.mark.parametrize(
    ("name", "identifiers"),
    [
        *((name, [17, 4, 95, 23, 61]) for name in ("Student ID", "PassengerId", "studentid")),
        *((name, [17, 4, 95, 23, 61]) for name in ("Roll No.", "id_student", "学号", "#")),
        ("Who", [3, 4, 5, 6, 7]),
        ("Who", [2024117, 2023004, 2024095, 2022023, 2024061]),
    ],
)
@pytest.mark.parametrize(("yes", "no"), [(1, 0), ("pass", "fail"), (2, 1)])
def test_neither_an_id_nor_a_yes_no_feature_is_guessed(name, identifiers, yes, no):
    text = f"{name},Hours,Attendance,Grant,Exam\n" + STUDENTS.format(*identifiers, yes=yes, no=no)
    assert open_table(text, ReadOptions(), no_progress).roles == ColumnRoles(1, 2, 4)


@pytest.mark.parametrize(("first", "last", "label"), [("species", "sex", 0), ("class", "alive", 3)])
def test_a_telling_name_outranks_the_last_column_unless_that_is_yes_or_no(first, last, label):
    a, b = ("m", "f") if last == "sex" else ("yes", "no")
    rows = f"p,1.5,4,{a}\nq,2,9,{b}\nr,7,1,{a}\np,3,3,{b}\nq,4,8,{a}\n"
    opened = open_table(f"{first},a,b,{last}\n{rows}", ReadOptions(), no_progress)
    assert opened.roles == ColumnRoles(1, 2, label)


def test_a_shuffled_count_is_an_id():
    rows = "".join(f"{7 * n % 12},{n}.5,{n * n},{n % 2}\n" for n in range(12))
    assert open_table(rows, ReadOptions(), no_progress).roles == ColumnRoles(1, 2, 3)


CELLS = ["1", "0", "2.5", "3,5", "1,250", "-999", "", "NA", "yes", "a", "c", "#", "%", '"', "Total"]


@settings(max_examples=400)
@example([["1", "1"], ["1", "yes"], ["1", "", ""]], ",")
@example([["1"], ["3,5"], ["1", "yes"], ["1", "3,5"]], ",")
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=6), st.sampled_from(",;\t "))
def test_any_table_ends_in_a_lesson_or_a_message(rows, separator):
    text = "\n".join(separator.join(cells) for cells in rows)
    for header in None, 0, 2:
        opened = open_table(text, ReadOptions(header=header), no_progress)
        assert opened.roles or opened.error
        if opened.roles:
            positive = suggest_positives(opened.table, opened.roles.label)[0] or None
            result = draft_lesson(
                opened.table, opened.roles, None, positive, False, 0, "", (), no_progress
            )
            assert result.imported or result.error


def run(table, output, *flags):
    columns = ["--x", "a", "--y", "b", "--label", "sky"]
    return main(["import", str(table), *columns, "-o", str(output), *flags])


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "days.csv"
    path.write_text("a,b,sky,site\n1,2,rain,North\n3,4,sun,\n,6,sun,South\n7,8,sun,north\n")
    return path


def test_the_command_writes_a_lesson_that_outlives_the_table(table, capsys):
    output = table.with_suffix(".vslab")
    assert run(table, output, "--positive", "rain", "--group", "site", "--json") == 0
    table.unlink()
    report = json.loads(capsys.readouterr().out)
    assert [report[key] for key in ("rows", "positives", "skipped")] == [3, 1, 1]
    assert report["remarks"] == ["Skipped 1 row for a gap: line 4 (a)."]
    assert [point.group for point in files.load(output).scenes[0].points] == ["North", "", "North"]


def test_the_command_names_the_flag_that_settles_a_fault(table, capsys):
    assert run(table, table.with_suffix(".vslab")) == 2
    assert re.search(r"days\.csv: .*“rain”, “sun”.*\(--positive\)", capsys.readouterr().err)
    assert not table.with_suffix(".vslab").exists()


def test_the_command_never_writes_over_the_table(table, capsys):
    assert run(table, table, "--positive", "rain", "--overwrite") == 2
    assert "would replace the table" in capsys.readouterr().err
    assert table.read_text().startswith("a,b,sky")


def test_the_command_replaces_a_file_only_on_request(table, capsys):
    (output := table.with_suffix(".vslab")).write_text("a finished lecture")
    # Without --positive, reading the table would end in another message.
    assert run(table, output) == 2
    assert "days.vslab exists; choose another name, or add --overwrite" in capsys.readouterr().err
    assert run(table, output, "--positive", "rain") == 2
    assert output.read_text() == "a finished lecture"
    assert run(table, output, "--positive", "rain", "--overwrite") == 0
    assert len(files.load(output).scenes[0].points) == 3


def test_a_file_that_appears_during_the_import_is_kept(table, monkeypatch):
    output = table.with_suffix(".vslab")

    def slow_import(*arguments):
        output.write_text("saved meanwhile")
        return import_table(*arguments)

    monkeypatch.setattr("engine.tables.importing.import_table", slow_import)
    assert run(table, output, "--positive", "rain") == 2
    assert output.read_text() == "saved meanwhile"


def test_a_table_past_the_limit_is_refused_unread(table, capsys):
    with table.open("r+b") as file:
        file.truncate(100 * 2**20 + 1)
    assert run(table, table.with_suffix(".vslab"), "--positive", "rain") == 2
    assert "at most 100 MB" in capsys.readouterr().err


def test_groups_that_would_make_the_lesson_unsavable_are_refused():
    text = "a,b,wet,remark\n" + f"1,2,yes,{'w' * 1300}\n" * 10_000
    with pytest.raises(AmbiguousTable, match="groups are too long"):
        import_table(text, Request("a", "b", "wet", "remark"))


@pytest.mark.parametrize(
    ("dates", "groups"),
    [
        (["2025-01-31", "2025-07-01 00:00:00", "NA"], ["January", "July", ""]),
        (["31.01.2025", "1.7.25", "02.07.2025"], ["January", "July", "July"]),
        (["1/31/2025", "7/1/2025", "7/2/2025"], ["January", "July", "July"]),
        (["31/1/2025", "1/7/2025", "2/7/2025"], ["January", "July", "July"]),
        (["1/2/2025", "1/3/2025", "1/4/2025"], None),
        (["2025-01-31"] * 2 + ["2025-02-01"] * 2, None),
    ],
    ids=["iso", "european", "american", "british", "ambiguous", "several rows a day"],
)
def test_dates_are_grouped_by_month_where_that_is_clear(dates, groups):
    rows = "".join(f"{date},{n}.5,{2 * n},{n % 2}\n" for n, date in enumerate(dates))
    imported = import_table("date,a,b,wet\n" + rows, Request("a", "b", "wet", "date"))
    assert [point.group for point in imported.lesson.scenes[0].points] == (groups or dates)
    assert ("The dates are grouped by their month." in imported.points.remarks()) == bool(groups)


@pytest.mark.parametrize(
    ("heading", "cells", "positive", "words"),
    [
        ("Spam", "10", None, ("spam", "ham", "mail")),
        ("spam", "00", None, ("spam", "ham", "mail")),
        ("'+ve (PCR)", "10", "1", ("+ve (PCR)", "-ve", "swab")),
        ("kind", ["spam", "ham"], "spam", ("spam", "ham", "mail")),
        ("spam", "10", "0", ("spam 0", "spam 1", "point")),
        ("urgent", "10", None, ("urgent", "not urgent", "point")),
    ],
)
def test_points_take_the_words_of_the_lesson_that_they_match(heading, cells, positive, words):
    known = [
        Names(positive="spam", negative="ham", point="mail"),
        Names(positive="+ve (PCR)", negative="-ve", point="swab"),
    ]
    table = open_table(with_labels(cells).replace("Sky", heading), ReadOptions(), no_progress).table
    roles = ColumnRoles(0, 1, 2)
    result = draft_lesson(table, roles, None, positive, False, 0, "", known, no_progress)
    for scene in result.imported.lesson.scenes:
        assert (scene.names.positive, scene.names.negative, scene.names.point) == words

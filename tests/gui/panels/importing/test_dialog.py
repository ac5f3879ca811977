import threading
from pathlib import Path
from zipfile import ZipFile

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QDialog

from engine.progress import Cancelled
from engine.tables import drafts
from gui.panels.importing.dialog import ImportDialog
from tests.gui.driving import spin

FIXTURES = Path(__file__).parents[3] / "engine" / "tables" / "fixtures"
PASTED = "Wind (km/h)\tHeat\tmm\n10.5\t3\t0\n20\t8\t2.5\n\t4\t1\n30\t6\t7.5\n45\t1\t0\n"


@pytest.fixture
def opened(qtbot):
    def open_dialog(source):
        dialog = ImportDialog(source, None)
        qtbot.addWidget(dialog)
        dialog.show()
        return dialog

    return open_dialog


def accept(qtbot, dialog):
    qtbot.waitUntil(dialog.go.isEnabled)
    qtbot.mouseClick(dialog.go, Qt.MouseButton.LeftButton)
    assert dialog.result() == QDialog.DialogCode.Accepted
    return [(point.x, point.y, point.label) for point in dialog.lesson.scenes[0].points]


def test_a_pasted_table_needs_one_click(qtbot, opened):
    dialog = opened(PASTED)
    qtbot.waitUntil(dialog.go.isEnabled)
    assert dialog.remarks.text() == "Skipped 1 row for a gap: line 4 (Wind (km/h))."
    assert dialog.verdict.text().startswith("A rectangle fits")
    assert [dialog.rows.item(row, 1).font().strikeOut() for row in (1, 2)] == [False, True]
    assert not dialog.plot.pixmap().isNull()
    assert dialog.width() <= 1024
    assert dialog.height() <= 700
    assert accept(qtbot, dialog) == [(10.5, 3, 0), (20, 8, 1), (30, 6, 1), (45, 1, 0)]
    assert dialog.lesson.scenes[0].space.x.unit == "km/h"


def test_a_tick_gets_past_a_word_among_the_numbers(qtbot, opened):
    dialog = opened(PASTED.replace("\n\t4", "\ncalm\t4"))
    qtbot.waitUntil(lambda: "“calm” is not a number" in dialog.plot.text())
    qtbot.keyClick(dialog.reading.skip_words, Qt.Key.Key_Space)
    assert accept(qtbot, dialog) == [(10.5, 3, 0), (20, 8, 1), (30, 6, 1), (45, 1, 0)]


def test_a_typed_rule_relabels_the_points(qtbot, opened):
    dialog = opened(PASTED)
    qtbot.waitUntil(dialog.go.isEnabled)
    qtbot.keyClick(dialog.positive, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClicks(dialog.positive, "<b>")
    qtbot.waitUntil(lambda: "“b>”" in dialog.plot.text())
    assert dialog.plot.textFormat() == Qt.TextFormat.PlainText
    assert not dialog.go.isEnabled()
    qtbot.keyClick(dialog.positive, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClicks(dialog.positive, ">5")
    assert [label for _, _, label in accept(qtbot, dialog)] == [0, 0, 1, 0]


def test_the_decimal_mark_is_asked_for_and_settled(qtbot, opened):
    dialog = opened("a;b;wet\n1,250;3;yes\n2,500;4;no\n")
    qtbot.waitUntil(lambda: "may be 1.25 or 1250" in dialog.plot.text())
    assert not dialog.go.isEnabled()
    qtbot.keyClick(dialog.reading.decimal, Qt.Key.Key_End)
    assert accept(qtbot, dialog) == [(1.25, 3, 1), (2.5, 4, 0)]


def test_a_code_is_named_and_can_be_kept(qtbot, opened):
    dialog = opened(PASTED.replace("\n\t4", "\n-999\t4"))
    qtbot.waitUntil(dialog.go.isEnabled)
    assert "Read as missing in Wind (km/h): -999 (1 row)." in dialog.remarks.text()
    dialog.reading.gap_codes.setFocus()
    qtbot.keyClicks(dialog.reading.gap_codes, "none")
    qtbot.waitUntil(dialog.go.isEnabled)
    qtbot.keyClick(dialog.reading.gap_codes, Qt.Key.Key_Return)
    assert dialog.isVisible()
    assert dialog.remarks.text() == "No row was skipped."
    assert (-999, 4, 1) in accept(qtbot, dialog)


def test_the_order_of_dates_is_asked_for_and_settled(qtbot, opened):
    dialog = opened("day,mass,wet\n1/2/2024,3 kg,yes\n1/3/2024,4 kg,no\n1/4/2024,6 kg,no\n")
    qtbot.waitUntil(lambda: "1 February 2024" in dialog.plot.text())
    assert dialog.reading.dates.isVisible()
    qtbot.keyClick(dialog.reading.dates, Qt.Key.Key_Down)
    assert accept(qtbot, dialog) == [(3, 0, 1), (4, 29, 0), (6, 60, 0)]


def test_a_workbook_opens_on_its_first_table_and_offers_the_others(qtbot, opened):
    dialog = opened(FIXTURES / "stations.xlsx")
    qtbot.waitUntil(dialog.go.isEnabled)
    assert dialog.reading.sheet.currentText() == "North"
    qtbot.keyClick(dialog.reading.sheet, Qt.Key.Key_Down)
    assert accept(qtbot, dialog) == [(10, 20, 0), (30, 40, 1)]


def test_an_archive_offers_its_files_even_if_the_first_is_no_table(qtbot, opened, tmp_path):
    with ZipFile(path := tmp_path / "course.zip", "w") as archive:
        archive.writestr("about.txt", "Nothing but words.\n" * 999)
        archive.write(FIXTURES / "stations.xlsx", "stations.xlsx")
        archive.writestr("days.csv", "a,b,wet\n1,2,yes\n3,4,no\n")
    dialog = opened(path)
    qtbot.waitUntil(lambda: "two numbers" in dialog.plot.text())
    qtbot.keyClick(dialog.reading.member, Qt.Key.Key_Down)
    qtbot.waitUntil(dialog.go.isEnabled)
    assert (dialog.reading.sheet.isVisible(), dialog.reading.encoding.isVisible()) == (True, False)
    qtbot.keyClick(dialog.reading.member, Qt.Key.Key_Down)
    assert not dialog.reading.sheet.value()
    assert accept(qtbot, dialog) == [(1, 2, 1), (3, 4, 0)]


@pytest.mark.parametrize(
    ("content", "message", "offered"),
    [(b"%PDF-1.7", "PDF document", False), (PASTED.encode("utf_16_le"), "UTF-16 text", True)],
)
def test_a_refusal_offers_the_encoding_only_if_it_may_help(
    qtbot, opened, tmp_path, content, message, offered
):
    (path := tmp_path / "days.csv").write_bytes(content)
    dialog = opened(path)
    qtbot.waitUntil(lambda: message in dialog.plot.text())
    assert dialog.reading.encoding.isVisible() == offered


def test_a_missing_file_is_explained(qtbot, opened, tmp_path):
    dialog = opened(tmp_path / "gone.csv")
    qtbot.waitUntil(lambda: "No such file" in dialog.plot.text())
    assert not dialog.go.isEnabled()


def test_a_long_read_shows_progress_and_stops_at_cancel(qtbot, opened, monkeypatch):
    stopped, over = threading.Event(), threading.Event()

    def endless(table, roles, progress):
        try:
            while not over.wait(0.001):
                progress(0.5)
        except Cancelled:
            stopped.set()
            raise

    monkeypatch.setattr(drafts, "read_columns", endless)
    try:
        dialog = opened(PASTED)
        qtbot.waitUntil(lambda: dialog.progress.isVisible() and dialog.progress.value() == 450)
        assert dialog.rows.rowCount() == 5
        qtbot.mouseClick(dialog.cancel_button, Qt.MouseButton.LeftButton)
        qtbot.waitUntil(stopped.is_set)
    finally:
        over.set()
    assert not dialog.isVisible()


@pytest.mark.parametrize("name", ["Day", "The day of the measurement " * 6], ids=["few", "many"])
def test_remarks_stay_clear_of_the_plot_and_can_all_be_read(qtbot, opened, name):
    rows = [f"{day}/05/2024;{2 * day};{day % 2}" for day in range(13, 20)]
    rows += ["01/01/1900;3;1", "20/05/2024;-999;0", "21/05/2024;999;-9", "01/01/1970;;0"]
    dialog = opened("\n".join([f"{name};Temperature at noon;Rain", *rows]))
    qtbot.waitUntil(dialog.go.isEnabled)
    spin(20)
    plot, remarks = dialog.plot, dialog.remarks
    assert dialog.summary.mapTo(dialog, QPoint()).y() > plot.geometry().bottom()
    assert remarks.height() >= remarks.heightForWidth(remarks.width())
    assert dialog.height() <= 700

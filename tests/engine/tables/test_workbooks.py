"""Workbooks with cells that their library cannot take as they are."""

import zipfile
from pathlib import Path

import pytest
from xlsxwriter import Workbook

from engine.model import LessonError
from engine.progress import no_progress
from engine.tables.choices import ReadOptions
from engine.tables.drafts import open_table
from tests.engine.tables.samples import POINTS, points, read, write_workbook

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.mark.parametrize("value", ["x", 1])
@pytest.mark.parametrize("place", ["Z1048576", "XFD1048576", "Z5000"])
def test_a_stray_far_cell_is_left_out_under_its_own_row(tmp_path, place, value):
    imported = read(write_workbook(tmp_path / "far.xlsx", {place: value}))
    assert points(imported) == POINTS
    assert imported.points.remarks() == [f"Not part of the table: row {place.lstrip('ZXFD')}."]


def test_rows_beyond_a_wide_gap_keep_their_data_and_their_numbers(tmp_path):
    far = {"A900000": 1, "B900000": 2, "C900000": 1, "A900001": 3, "C900001": 0, "XFD2": "note"}
    imported = read(write_workbook(tmp_path / "far.xlsx", far))
    assert points(imported) == [*POINTS, (1, 2, 1)]
    assert imported.points.remarks() == ["Skipped 1 row for a gap: row 900001 (temperature)."]


def test_a_note_beside_a_late_row_is_no_fault(tmp_path):
    path = write_workbook(tmp_path / "long.xlsx", {"F1100": "check this"}, POINTS * 200)
    assert points(read(path)) == POINTS * 200


@pytest.mark.parametrize("form", [46, "[h]:mm", "[mm]:ss"])
def test_a_huge_duration_loses_no_row(tmp_path, form):
    path = write_workbook(
        tmp_path / "long.xlsx", {"D1": "took", "D3": 1e10, "D5": -1e15}, form=form
    )
    assert points(read(path)) == POINTS


def with_ods_rows(path, rows):
    """The stations, with more rows at the end of each sheet."""
    with zipfile.ZipFile(FIXTURES / "stations.ods") as book, zipfile.ZipFile(path, "w") as copy:
        for name in book.namelist():
            copy.writestr(
                name, book.read(name).replace(b"</table:table>", rows + b"</table:table>")
            )
    return path


def test_a_stray_far_cell_of_an_open_document_is_left_out_under_its_own_row(tmp_path):
    gap = b'<table:table-row table:number-rows-repeated="%d"><table:table-cell/></table:table-row>'
    stray = (
        b'<table:table-row><table:table-cell table:number-columns-repeated="1000"/>'
        b'<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
    )
    remarks = []
    for count in 1, 1_000_001:
        imported = read(with_ods_rows(tmp_path / "far.ods", gap % count + stray), sheet="North")
        assert points(imported) == POINTS
        remarks.append(imported.points.columns.left_out[-1])
    assert remarks[1] == remarks[0] + 1_000_000


def test_scattered_far_cells_are_refused_by_name(tmp_path):
    with Workbook(path := tmp_path / "scattered.xlsx") as book:
        sheet = book.add_worksheet()
        for step in range(160):
            sheet.write(100 * step, 100 * step, 1)
    with pytest.raises(LessonError, match="a cell far outside of its table"):
        read(path)


def test_a_table_of_words_is_found_between_a_cover_and_an_empty_sheet(tmp_path):
    with Workbook(path := tmp_path / "words.xlsx") as book:
        book.add_worksheet("Cover").write("A1", "Tasting")
        sheet = book.add_worksheet("Tea")
        for row, line in enumerate(
            ["leaf cup good", "black tin y", "green china n", "black china y"]
        ):
            sheet.write_row(row, 0, line.split())
        book.add_worksheet("Sheet3")
    assert open_table(path, ReadOptions(), no_progress).source.sheet == "Tea"

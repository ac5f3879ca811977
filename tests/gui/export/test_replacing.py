"""Which existing files the command line replaces, and which it spares."""

import os

import pytest
from PIL import Image

from engine.lesson import files
from gui.export.destination import FilesExist
from gui.export.formats import export
from gui.export.options import Options
from main import main
from tests.gui.picture_samples import with_metadata

SMALL = "--step", "2", "--size", "64x64", "--fps", "1"


@pytest.fixture(autouse=True)
def in_a_new_folder(qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def status(name, *flags):
    return main(["export", "twenty-thresholds", "-o", name, *flags])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_table_is_replaced_only_on_request(tmp_path, capsys):
    (tmp_path / "t.csv").write_bytes(b"mine")
    assert status("t.csv") == 2
    assert (
        "already holds t.csv. Write to another place, or give --overwrite"
        in capsys.readouterr().err
    )
    assert contents(tmp_path) == {"t.csv": b"mine"}
    assert status("t.csv", "--overwrite") == 0
    assert (tmp_path / "t.csv").read_text("utf-8-sig").startswith("scene,")


def test_a_table_that_appears_meanwhile_is_spared(lesson, tmp_path):
    with pytest.raises(FilesExist):
        export(lesson, path := tmp_path / "t.csv", Options(), lambda _: path.write_bytes(b"mine"))
    assert contents(tmp_path) == {"t.csv": b"mine"}


@pytest.mark.parametrize("suffix", [".mp4", ".gif", ".png", ".svg", ".pdf", ".pptx", ".html"])
def test_a_rendered_file_is_replaced(tmp_path, suffix):
    (path := tmp_path / f"a{suffix}").write_bytes(b"older")
    assert status(path.name, *SMALL) == 0
    assert path.read_bytes() != b"older"


@pytest.mark.parametrize(("name", "flag"), [("a.mp4", "--subtitles"), ("a.png", "--sequence")])
def test_a_script_can_be_run_again(tmp_path, name, flag):
    assert status(name, flag, *SMALL) == 0
    first = contents(tmp_path)
    assert status(name, flag, *SMALL, "--language", "de") == 0
    assert all(content != first[name] for name, content in contents(tmp_path).items())


@pytest.mark.parametrize(
    ("name", "flag", "other", "content"),
    [
        ("a.mp4", "--subtitles", "a.vtt", b"WEBVTT\n\n00:01.000 --> 00:02.000\nMine"),
        ("a.png", "--sequence", "a-0.png", b"mine"),
        ("a.png", "--sequence", "a-0.png", with_metadata("PNG")),
    ],
    ids=["subtitles", "no picture", "another program's picture"],
)
def test_another_file_beside_the_named_one_is_spared(tmp_path, name, flag, other, content):
    (tmp_path / other).write_bytes(content)
    assert status(name, flag, *SMALL) == 2
    assert contents(tmp_path) == {other: content}
    assert status(name, flag, *SMALL, "--overwrite") == 0
    assert contents(tmp_path)[other] != content


def test_pictures_that_count_from_1_are_spared():
    Image.new("RGB", (64, 64)).save("a-1.png")
    assert status("a.png", "--sequence", *SMALL, "--fps", "3") == 2


def test_corrected_subtitles_are_spared(tmp_path):
    assert status("a.mp4", "--subtitles", *SMALL) == 0
    os.utime("a.vtt", (later := (tmp_path / "a.mp4").stat().st_mtime + 300, later))
    assert status("a.mp4", "--subtitles", *SMALL) == 2


def test_older_files_that_would_pass_for_new_ones_are_named(tmp_path, capsys):
    for name in "a.vtt", "a-99.png":
        (tmp_path / name).touch()
    assert status("a.mp4", *SMALL) == status("a.png", "--sequence", *SMALL) == 0
    video, pictures = capsys.readouterr().out.splitlines()
    assert "a.vtt is older" in video
    assert "also holds 1 older picture" in pictures


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("a.html", ["export", "-o", "a.html"]),
        ("a.csv", ["export", "-o", "a.csv"]),
        ("a.vtt", ["export", "-o", "a.mp4", "--subtitles"]),
        ("a-0.png", ["export", "-o", "a.png", "--sequence", *SMALL]),
        ("key-01.vslab", ["worksheet", "-o", "."]),
    ],
)
def test_the_lesson_is_never_replaced(lesson, tmp_path, capsys, name, command):
    files.save(lesson, tmp_path / name)
    assert main([*command, name, "--overwrite"]) == 2
    assert "is the lesson itself" in capsys.readouterr().err
    assert contents(tmp_path) == {name: files.serialise(lesson)}


@pytest.mark.skipif(os.name == "nt", reason="links as POSIX has them")
def test_nor_is_it_replaced_through_a_link(lesson, tmp_path):
    files.save(lesson, path := tmp_path / "a.vslab")
    (tmp_path / "a.svg").symlink_to(path)
    assert main(["export", "a.vslab", "-o", "a.svg"]) == 2
    assert files.load(path) == lesson

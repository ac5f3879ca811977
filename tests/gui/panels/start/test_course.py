"""The course on the start page agrees with the built-in lectures."""

import threading

import pytest

from engine.lesson import files
from gui.panels.start import course
from tests.gui.driving import lecture
from tests.gui.panels.start.test_start_page import visit

NAMES = [name for name in files.built_ins() if name.startswith("lecture-")]


def test_every_lecture_is_in_it_after_those_that_it_needs():
    assert sorted(course.lectures()) == NAMES
    for name, entry in course.lectures().items():
        assert all(course.number_of(needed) < course.number_of(name) for needed in entry.needs)


@pytest.mark.parametrize("name", NAMES)
def test_its_picture_is_a_scene_of_the_lesson(name):
    entry, lesson = course.lectures()[name], files.load(files.find(name))
    assert entry.pictured_scene(lesson).title == entry.picture


def test_the_page_tells_of_each_lecture_and_reads_none_on_the_windows_thread(window, monkeypatch):
    opened, threads, load = window(lecture()), set(), files.load
    monkeypatch.setattr(files, "load", lambda p: threads.add(threading.current_thread()) or load(p))
    _, *parts, _ = visit(opened)
    assert threads
    assert threading.main_thread() not in threads
    assert [path.stem for part in parts for path in part.paths] == list(course.lectures())
    assert [(part.heading.text(), part.paths[0].stem) for part in parts[:2]] == [
        ("Part 1: Learning from examples", "lecture-concepts"),
        ("Part 2: Learning online", "lecture-halving"),
    ]
    lectures = parts[0]
    title, _, length, needs, reading = lectures.tiles[2].lines
    assert (title, needs) == ("3  Why PAC holds", "Needs lecture 2")
    assert length.startswith(f"{len(load(lectures.paths[2]).scenes)} scenes  ·  about ")
    assert course.needs_of(course.lectures()["lecture-bias"]) == "Needs lectures 2 and 6"
    assert reading == "SSBD 2, 3, 4, 5  ·  Mitchell 7"

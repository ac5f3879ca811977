import json
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.lesson import files
from engine.model import LessonError
from engine.recording import cuts, sound, writing
from engine.recording.cuts import Span
from engine.recording.events import Event, Place, ShownScene, State
from engine.recording.reading import Recording
from engine.recording.records import OPENING, Kind, packed, read_records
from engine.setups.ink import InkStroke
from tests.engine.recording.talks import Talk, drifting, first_beep
from tests.gui.driving import lecture
from tests.sound_server import pitch, tone


@pytest.fixture
def path(tmp_path):
    return tmp_path / "talk.vsrec"


def three_scenes(path):
    return Talk(path).show(1, 2, 400).show(2, 2, 800).show(3, 2, 1200).finish()


def heard_and_seen(recording):
    """The scene and the pitch in the middle of each second."""
    samples = np.hstack([*recording.sound(recording.spans)])
    assert len(samples) == cuts.length(recording.spans) * 48
    ends = [(end, state.scene.number) for end, state in recording.states(recording.spans)]
    middles = range(500, cuts.length(recording.spans), 1000)
    return [
        (next(n for end, n in ends if end > ms), pitch(samples[48 * ms :][:4800])) for ms in middles
    ]


def test_it_holds_the_lesson_but_not_the_notes(path):
    lesson = lecture()
    live = lesson.scenes[0].revised(notes="A live secret", seed=3)
    recording = Talk(path).show(1, 1, scene=ShownScene.of(lesson, 1, live)).finish()
    assert recording.lesson.scenes[1:] == lesson.scenes[1:]
    ((_, state),) = recording.states(recording.spans)
    assert state.scene.scene_in(recording.lesson) == live.revised(notes="")
    assert b"slowly" not in path.read_bytes()
    assert b"secret" not in path.read_bytes()


def test_any_scene_can_be_told_as_a_change_of_another():
    scenes = [files.load(path).scenes[-1] for path in files.built_ins().values()]
    for own, live in pairwise(scenes):
        lesson = lecture().model_copy(update={"scenes": (own,)})
        written = ShownScene.of(lesson, 1, live).model_dump_json(exclude_unset=True)
        read = ShownScene.model_validate_json(written).scene_in(lesson)
        assert read == live.revised(notes=own.notes)


_STROKE = st.lists(st.sampled_from(["1,2", "1,23", "3,4"]), min_size=1, max_size=3).map(
    lambda points: InkStroke(points=" ".join(points))
)


@settings(max_examples=40)
@given(st.lists(st.tuples(st.lists(_STROKE, max_size=4), st.none() | _STROKE), max_size=6))
def test_events_rebuild_the_ink(changes):
    written, read = None, State()
    for strokes, pen in changes:
        state = State(pen=pen).model_copy(update={"strokes": tuple(strokes)})
        content = Event.between(written, state).model_dump_json(exclude_unset=True).encode()
        written, read = state, Event.model_validate_json(content).after(read)
        assert (read.strokes, read.pen) == (state.strokes, pen)


def test_a_pause_leaves_no_trace(path):
    talk = Talk(path).show(1, 1, 400)
    talk.take.toggle_pause()
    talk.show(2, 5, 800).take.toggle_pause()
    assert heard_and_seen(talk.show(3, 1, 1200).finish()) == [(1, 400), (3, 1200)]


def test_a_scene_is_recorded_again_and_the_ends_are_trimmed_and_both_are_undone(path):
    recording = three_scenes(path)
    original = heard_and_seen(recording)
    assert original == [(1, 400)] * 2 + [(2, 800)] * 2 + [(3, 1200)] * 2
    recording = Talk(path, again=recording.chapters(recording.spans)[1]).show(2, 3, 600).finish()
    assert heard_and_seen(recording) == [*original[:2], *[(2, 600)] * 3, *original[4:]]
    writing.trim(recording, 1000, 6000)
    trimmed = Recording(path)
    assert heard_and_seen(trimmed) == [(1, 400), *[(2, 600)] * 3, (3, 1200)]
    assert trimmed.chapters(trimmed.spans) == [(1, 0, 1000), (2, 1000, 4000), (3, 4000, 5000)]
    with pytest.raises(LessonError, match="has changed meanwhile"):
        writing.undo(recording)
    writing.undo(trimmed)
    writing.undo(Recording(path))
    assert (heard_and_seen(Recording(path)), Recording(path).can_undo) == (original, False)


def test_a_false_start_leaves_the_old_take_and_the_trim_before_it(path):
    writing.trim(three_scenes(path), 1000)
    before = Recording(path)
    after = Talk(path, again=before.chapters(before.spans)[1]).show(2, 0.8, 600).finish()
    assert (after.spans, heard_and_seen(after)) == (before.spans, heard_and_seen(before))
    writing.undo(after)
    assert not Recording(path).can_undo


def test_playing_can_begin_anywhere(path):
    talk, strokes = Talk(path), ()
    for click in range(12):
        strokes += (InkStroke(points=f"{click},0"),)
        talk.show(1, 12, place=Place(click=click), strokes=strokes)
    recording = talk.finish()
    whole = [state for _, state in recording.states(recording.spans)]
    moments = [Span(12_000 * click, 12_000 * click + 1) for click in reversed(range(12))]
    assert [state for _, state in recording.states(moments)] == whole[::-1]
    assert whole[-1].strokes == strokes


def test_a_scene_that_was_only_passed_gets_no_chapter(path):
    recording = Talk(path).show(1, 0.2).show(2, 2).show(3, 0.2).show(2, 1).show(1, 2).finish()
    assert recording.chapters(recording.spans) == [(2, 0, 3400), (1, 3400, 5400)]


def test_an_existing_file_is_replaced_only_when_asked(path):
    path.write_text("mine")
    with pytest.raises(LessonError, match="exists already"):
        Talk(path)
    assert path.read_text() == "mine"
    writing.Take.first(path, lecture(), replaces=True).finish()
    assert path.read_bytes().startswith(OPENING)


@pytest.mark.parametrize("tail", [b"", bytes(5000)])
def test_a_file_that_ends_anywhere_keeps_all_its_whole_records(path, tail):
    three_scenes(path)
    whole = path.read_bytes()
    with path.open("rb") as file:
        sounds = [record for record in read_records(file) if record.kind == Kind.SOUND]
    for size in range(sounds[0].end, sounds[-1].end, 997):
        path.write_bytes(whole[:size] + tail)
        assert Recording(path).end >= max(each.time for each in sounds if each.end <= size)
        assert not Recording(path).is_finished
    writing.trim(Recording(path), 0, 1000)
    assert heard_and_seen(Recording(path)) == [(1, 400)]


_FULL_DISK = """
import pathlib, resource, signal, sys
from tests.engine.recording.talks import Talk
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))
talk = Talk(pathlib.Path(sys.argv[1])).show(1, 20, 400)
talk.take.finish()
print(talk.take.failure)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on a file's size")
def test_a_full_disk_ends_the_take_with_its_reason_and_loses_nothing_written(path, pytestconfig):
    command = [sys.executable, "-B", "-c", _FULL_DISK, path]
    said = subprocess.check_output(command, text=True, cwd=pytestconfig.rootpath)
    assert (said.strip(), path.stat().st_size) == ("File too large", 40_000)
    assert Recording(path).size > 37_000
    assert set(heard_and_seen(Recording(path))) == {(1, 400)}


def test_a_changed_byte_is_reported(path):
    three_scenes(path)
    whole = path.read_bytes()
    for place in range(len(OPENING), len(whole) - 100, 499):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :])
        with pytest.raises(LessonError, match="damaged at byte"):
            Recording(path)


def event(**keys):
    return packed(Kind.EVENT, 10, json.dumps(keys).encode())


@pytest.mark.parametrize(
    ("added", "cause"),
    [
        (event(scene={"number": 4}), "there is no scene 4"),
        (event(zoom=[0.5, 0.5, 0, 1]), "zoom: it must show"),
        (event(progress="x"), "progress"),
        (event(run="this"), "run: unknown key"),
        (event(ink={"first": 3}), "more of a list than there is"),
        (event(ink={"new": [{"points": "1,1"}] * 5001}), "more than 5,000 strokes"),
        (event(pen={"points": "1,1"}) + event(pen_points=" 1,1" * 1000), "1 to 1,000 points"),
        (event(scene={"changes": {"seed": -1}}), "seed"),
        (packed(Kind.EVENT, 0, b"[" * 100_000), "recursion limit"),
        (packed(Kind.CUT, 0, b'{"spans": [[0, 99999999999]]}'), "should be at most"),
        (packed(Kind.CUT, 0, b'{"spans": []}'), "nothing is recorded"),
        (packed(Kind.UNDO, 0), "makes no sense"),
        (packed(Kind.SOUND, 500, b"\xff" * 30), "sound is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_senseless_record_is_named(path, added, cause):
    def play():
        recording = Recording(path)
        for _, state in recording.states(recording.spans):
            state.scene.scene_in(recording.lesson)
        list(recording.sound(recording.spans))

    Talk(path).show(1, 1).finish()
    path.write_bytes(path.read_bytes() + added)
    with pytest.raises(LessonError, match=cause):
        play()


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"{}", "not a recording"), (OPENING, "no lesson"), (OPENING[:8] + b"\2\0\0\0", "update")],
)
def test_another_kind_of_file_is_refused(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(LessonError, match=cause):
        Recording(path)


@pytest.mark.parametrize("drift", [-0.001, 0.0005])
def test_the_sound_keeps_up_with_the_picture_for_ninety_minutes(path, drift):
    recording, beep = drifting(path, 90, drift, lost=3)
    (blanked, _), _ = recording.states(recording.spans)
    assert blanked == round(1000 * beep)
    spans = [Span(blanked - 60_000, recording.end)]
    assert first_beep(recording.sound(spans)) == pytest.approx(60, abs=0.04)


def test_a_drifting_clock_is_followed_without_a_click():
    packets = [packet for _, packet in sound.Encoder().packets(tone(36, 200), 0)]
    starts = sound.packet_starts(120.12 * np.arange(1, len(packets) + 1))
    samples = np.hstack([*sound.between(starts, packets.__getitem__, 500, 35_000)])
    assert np.abs(np.diff(samples)).max() < 0.02

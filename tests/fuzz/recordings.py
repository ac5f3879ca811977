"""Recordings with damaged bytes, or with damaged records whose checksums are right."""

import json
import tempfile
from copy import deepcopy
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from engine.model import LessonError
from engine.progress import Cancelled
from engine.recording import cuts, writing
from engine.recording.reading import Recording
from engine.recording.records import LONGEST_MS, OPENING, Kind, packed, read_records
from engine.recording.sound import RATE
from gui.export.options import Options
from gui.export.recorded import chapter_title
from gui.export.replay import Replay
from tests.fuzz.damaging import any_extreme, damaged, extreme_like, places
from tests.fuzz.lessons import one_scene_lessons
from tests.fuzz.staging import application, impatient_progress, paint

_FIXTURE = Path(__file__).parents[1] / "gui/recording/format-1.vsrec"
_DRAWN = {"rows": 4, "runs": [[0, 3], [9, 14]], "border": [[0, 0, 2, 3]], "name": ["$x > 1$"]}
_SURFACES = "stage", "plane", "chart", "evidence", "page", "picture", "text", "title", "caption"
_STROKES = [
    {"on": on, "number": 0, "letter": 2, "size": [20, 20], "points": "1,2 30,40,0.9"}
    for on in _SURFACES
]
# What the fixture's own events lack.
_MORE_KEYS = (
    *({"inquiry": {"plane": 0, "hypothesis": each}} for each in (_DRAWN, {"box": [0, 2, 1, 3]})),
    *({"shows_truth": True, "new_truth": each} for each in (_DRAWN, {"box": [0, 2, 1, 3]})),
    {"inquiry": {"plane": 1, "point": 2, "even_cells": True, "pointer": [0, 30.0, 20.0]}},
    {"inquiry": {"point": 1}},
    {"progress": 0.5, "place": {"step": "vote", "round": 2, "click": 1, "number": 3}},
    {"scene": {"number": 1, "message": "No result", "removed": ["title"]}, "mark": "Changed"},
    {"zoom": [0.5, 0.52, 0.0, 1.0]},
    *({key: each} for key, each in zip(["pen", "spotlight"] * 5, _STROKES, strict=False)),
    {"ink": {"new": _STROKES}},
)


@cache
def _records():
    with _FIXTURE.open("rb") as file:
        return [[Kind(kind), time, content] for kind, time, content, _ in read_records(file)]


def _with_a_wrong_value(value, random):
    holder, key = random.choice(list(places(value)))
    holder[key] = (
        extreme_like(holder[key], random) if random.random() < 0.9 else any_extreme(random)
    )
    return value


def _change(records, random):
    record = random.choice(records)
    events = [each for each in records if each[0] == Kind.EVENT]
    match random.choices(range(8), [5, 6, 3, 2, 2, 1, 1, 1])[0]:
        case 0:
            record = random.choice([each for each in records if each[0] in (Kind.EVENT, Kind.CUT)])
            record[2] = json.dumps(_with_a_wrong_value(json.loads(record[2]), random)).encode()
        case 1:
            keys = deepcopy(random.choice(_MORE_KEYS))
            keys = _with_a_wrong_value(keys, random) if random.random() < 0.7 else keys
            for event in events:
                event[2] = json.dumps(json.loads(event[2]) | keys).encode()
        case 2:  # The events then speak of steps, planes and points that the lesson lacks.
            lesson = random.choice(one_scene_lessons())
            records[0][2] = json.dumps(lesson | {"scenes": lesson["scenes"] * 3}).encode()
        case 3:
            record[2] = damaged(record[2], random, is_text=record[0] != Kind.SOUND)
        case 4:
            record[1] = random.choice([0, 1, record[1] + 500, LONGEST_MS - 1, LONGEST_MS])
        case 5:
            record[0] = random.choice(list(Kind))
        case 6:
            records.insert(random.randrange(1, len(records)), records.pop(records.index(record)))
        case _:
            at = records.index(record)
            records[at : at + 1] = [record] * random.choice([0, 2, 1500])


def make(random):
    if random.random() < 0.1:
        return damaged(_FIXTURE.read_bytes(), random, is_text=False)
    records = deepcopy(_records())
    for _ in range(random.choice([1, 1, 2, 3])):
        try:
            _change(records, random)
        except (ValueError, TypeError, IndexError):  # An earlier change has left no JSON.
            break
    return OPENING + b"".join(packed(*record) for record in records)


def _play(recording, random):
    spans = recording.spans
    chapters, length = recording.chapters(spans), cuts.length(spans)
    assert (chapters[0].start, chapters[-1].end) == (0, length)
    assert all(chapter_title(recording.lesson, chapter.scene_number) for chapter in chapters)
    ends, states = zip(*recording.states(spans), strict=True)
    assert (list(ends), ends[-1]) == (sorted(ends), length)
    replay, progress = Replay(recording.lesson, Options()), impatient_progress()
    for state in random.choices(states, k=3):
        paint(replay.frame(state, progress))
    heard = cuts.part(spans, 0, 10_000)
    samples = np.hstack([*recording.sound(heard)])
    assert len(samples) == cuts.length(heard) * RATE // 1000
    assert np.isfinite(samples).all()


def _trim_and_undo(recording, random):
    length = cuts.length(recording.spans)
    writing.trim(recording, start := random.randrange(length))
    trimmed = Recording(recording.path)
    assert cuts.length(trimmed.spans) == length - start
    writing.undo(trimmed)
    assert Recording(recording.path).spans == recording.spans


def use(content):
    application()
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "talk.vsrec")).write_bytes(content)
        try:
            recording = Recording(path)
        except LessonError:
            return "refused"
        _trim_and_undo(recording, Random(content))
        try:
            _play(recording, Random(content))
        except LessonError:
            return "refused in playing"
        except Cancelled:
            return "cancelled"
    return "opened"

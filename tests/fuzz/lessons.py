"""Lessons with wrong, extreme and misplaced values, and with damaged bytes."""

import json
from collections import defaultdict
from functools import cache
from pathlib import Path
from random import Random

from engine.lesson import files
from engine.model import LessonError
from tests.fuzz.damaging import any_extreme, damaged, extreme_like, places
from tests.fuzz.staging import stage

_FIXTURES = Path(__file__).parents[1] / "engine/lesson/fixtures"
_MOST_POINTS = 60


@cache
def one_scene_lessons():
    """Each scene of the built-in lessons and the fixtures, as a lesson of its own."""
    paths = *files.built_ins().values(), *sorted(_FIXTURES.glob("*.vslab"))
    lessons = [json.loads(path.read_bytes()) for path in paths]
    for scene in (scene for lesson in lessons for scene in lesson["scenes"]):
        del scene.get("points", [])[_MOST_POINTS:]
        scene["trials"] = min(scene.get("trials", 10), 10)
    return [lesson | {"scenes": [scene]} for lesson in lessons for scene in lesson["scenes"]]


@cache
def _known_values():
    """What each key holds in any lesson. Such a value gets past the first checks."""
    known = defaultdict(dict)
    for holder, key in places({"all": dict(enumerate(one_scene_lessons()))}):
        if isinstance(key, str):
            known[key][json.dumps(holder[key])] = None
    return {key: list(values) for key, values in known.items()}


def _change(lesson, random):
    holder, key = random.choice(list(places(lesson)))
    old, known = holder[key], _known_values()
    match random.choices(range(6), [8, 1, 4, 4, 1, 1])[0]:
        case 0:
            holder[key] = extreme_like(old, random)
        case 1:
            holder[key] = any_extreme(random)
        case 2 if key in known:
            holder[key] = json.loads(random.choice(known[key]))
        case 3 | 2:
            other = random.choice(one_scene_lessons())["scenes"][0]
            if isinstance(scenes := lesson.get("scenes"), list) and scenes:
                key = random.choice(list(other))
                if isinstance(scenes[0], dict):
                    scenes[0][key] = json.loads(json.dumps(other[key]))
        case 4 if isinstance(old, list) and key != "scenes":
            holder[key] = json.loads(json.dumps(old[:20] * random.choice([2, 30])))
        case _:
            del holder[key]


def make(random):
    text = json.dumps(random.choice(one_scene_lessons()), indent=1)
    if random.random() < 0.15:
        return damaged(text.encode(), random)
    lesson = json.loads(text)
    for _ in range(random.choice([1, 1, 2, 3])):
        _change(lesson, random)
    return json.dumps(lesson).encode()


def use(content):
    try:
        lesson = files.parse(content)
    except LessonError:
        return "refused"
    assert files.parse(files.serialise(lesson)) == lesson
    return stage(lesson.scenes[0], Random(content))

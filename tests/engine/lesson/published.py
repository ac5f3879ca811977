"""What format 1 promises: the JSON Schema, and the runs of the fixtures.

    uv run python -m tests.engine.lesson.published

rewrites the schema, and records the run of each new fixture scene. A recorded run never changes.
"""

import json
from pathlib import Path

from engine.hypotheses.box import Box
from engine.lesson import files, reports
from engine.lesson.schema import Lesson
from engine.online.dimensions import labellings
from engine.progress import no_progress
from engine.setups.worlds import CellsTarget
from engine.topics.erm import result as erm
from engine.topics.erm.result import ErmResult
from engine.topics.online import result as online
from engine.topics.race import result as races
from engine.topics.shatter import result as shatter

SCHEMA = Path(__file__).parents[3] / "docs" / "lesson.schema.json"
FIXTURES = sorted((Path(__file__).parent / "fixtures").glob("*.vslab"))


def schema():
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | Lesson.model_json_schema()


def recorded(fixture):
    """One line of JSON for each scene."""
    path = fixture.with_suffix(".jsonl")
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    return [json.loads(line) for line in lines]


def run_of(scene):
    by_view = {"online": _online, "tree": _online, "erm": _erm, "race": _race, "shatter": _shatter}
    if scene.view == "text":
        return {}
    return json.loads(json.dumps(by_view.get(scene.view, _reported)(scene)))


def _reported(scene):
    return reports.of_scene(scene).data


def _online(scene):
    return online.report(scene).data


def _cells_of(hypothesis, scene):
    """A box's edges, and the picture of any other hypothesis."""
    if hypothesis is None or isinstance(hypothesis, Box):
        return hypothesis
    return CellsTarget.of(hypothesis.mask(scene.space.grid.shape)).rows


def _erm(scene):
    study = ErmResult(scene)
    guess = study.guessed(study.sample)
    return erm.report(scene, trials=scene.trials if study.sampler else None).data | {
        "places": study.sample.places.tolist(),
        "labels": study.sample.labels.tolist(),
        "box": _cells_of(study.fit.chosen.hypothesis, scene),
        "guess": guess and [guess.errors, str(guess.true_risk)],
        "beside": study.other and _erm(study.other.scene),
    }


def _race(scene):
    traces = races.run_race(scene, no_progress)
    run = {"mistakes": [trace.mistakes_after.tolist() for trace in traces]}
    if scene.environment.kind == "world":
        run["spread"] = races.mistake_spread(scene, no_progress).tolist()
    return run


def _shatter(scene):
    grid = scene.space.grid
    cells = grid.cells_of([p.x for p in scene.points], [p.y for p in scene.points])
    boxes = labellings(scene.hypotheses.on(grid), cells).values()
    return shatter.analysis(scene).data | {"labellings": [_cells_of(box, scene) for box in boxes]}


if __name__ == "__main__":
    SCHEMA.write_text(json.dumps(schema(), indent=2, ensure_ascii=False) + "\n", "utf-8")
    for fixture in FIXTURES:
        new = files.load(fixture).scenes[len(recorded(fixture)) :]
        with fixture.with_suffix(".jsonl").open("a", encoding="utf-8") as runs:
            runs.writelines(json.dumps(run_of(scene)) + "\n" for scene in new)

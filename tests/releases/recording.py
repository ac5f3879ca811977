"""The numbers that a release gave for each scene of its built-in lessons and of the fixtures.

    uv run python -m tests.releases.recording

records each lesson in `lessons/` and each fixture that has no record yet. A record never changes.
"""

import gzip
import json
from pathlib import Path

from engine.lesson import files
from tests.engine.lesson import published

HERE = Path(__file__).parent
LESSONS = [*sorted((HERE / "lessons").glob("*.vslab.gz")), *published.FIXTURES]


def name_of(path):
    return path.name.split(".")[0]


def content_of(path):
    content = path.read_bytes()
    return gzip.decompress(content) if path.suffix == ".gz" else content


def lesson_in(path):
    return files.parse(content_of(path))


def record_path(path):
    return HERE / "records" / f"{name_of(path)}.json.gz"


def recorded(path):
    return json.loads(gzip.decompress(record_path(path).read_bytes()))


if __name__ == "__main__":
    for path in LESSONS:
        if not record_path(path).exists():
            records = [published.run_of(scene) for scene in lesson_in(path).scenes]
            record_path(path).write_bytes(gzip.compress(json.dumps(records).encode(), mtime=0))

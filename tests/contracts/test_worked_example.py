"""The class, the learner and the view of docs/developers/extending.md work as that page says."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine.lesson.views import VIEWS

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "developers" / "extending.md").read_text("utf-8")


@pytest.fixture
def source(tmp_path):
    """A copy of the source and the tests."""
    for name in "engine", "gui", "resources", "tests":
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(ROOT / "docs" / "developers", tmp_path / "docs" / "developers")
    for name in "main.py", "pyproject.toml":
        shutil.copy(ROOT / name, tmp_path)
    return tmp_path


def passed(source, *arguments):
    """What pytest prints of the tests that pass in the copy, where none may fail."""
    command = [sys.executable, "-m", "pytest", "-rp", *arguments]
    environment = os.environ | {"PYTHONPATH": str(source)}
    done = subprocess.run(command, cwd=source, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    return done.stdout


def test_one_file_and_one_line_each_add_a_class_and_a_learner_to_every_view(source):
    pattern = r"```python\n# (\S+)\n(.*?)```\n\nIn `(\S+)`, add `(\S+)` to `(\w+)`"
    examples = re.findall(pattern, PAGE, re.DOTALL)
    assert len(examples) == 2
    for path, code, table, line, name in examples:
        (source / path).write_text(code, "utf-8")
        package, module = path.removesuffix(".py").replace("/", ".").rsplit(".", 1)
        text = (source / table).read_text("utf-8")
        listed = rf"from {package} import {module}\n\1{line}\n\2"
        text = re.sub(rf"(?ms)^({name}:.*?\n)(\))$", listed, text, count=1)
        (source / table).write_text(text, "utf-8")

    said = passed(source, "tests/contracts", "-k", "discs or nearest")
    for view, traits in VIEWS.items():
        assert f"[{view}-discs-{'nearest' if traits.runs else 'halving'}]" in said


def test_two_folders_and_one_entry_add_a_view_that_is_presented_and_exported(source):
    files = re.findall(r"```python\n# (\S+/unseen/\S+)\n(.*?)```", PAGE, re.DOTALL)
    assert sum(code.count("\n") for _, code in files) < 150
    for path, code in files:
        (source / path).parent.mkdir(exist_ok=True)
        (source / path).write_text(code, "utf-8")
    table = source / "engine" / "lesson" / "views.py"
    entry = "from engine.topics.unseen.setup import UnseenSetup\nclass AllSetups(UnseenSetup,"
    table.write_text(table.read_text("utf-8").replace("class AllSetups(", entry), "utf-8")

    said = passed(
        source, "tests/contracts/with_new_view.py", "tests/contracts/test_views.py", "-k", "unseen"
    )
    assert "test_the_unseen_view_is_presented" in said
    assert "[unseen-rectangles-halving]" in said

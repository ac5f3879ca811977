"""Everything that a lecturer can do to a scene. Each edit returns a new, validated scene."""

# ruff: noqa: F403
from engine.lesson.edits.classes import *
from engine.lesson.edits.points import *
from engine.lesson.edits.views import *
from engine.lesson.edits.worlds import *

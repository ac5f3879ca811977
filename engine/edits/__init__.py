"""Everything that a lecturer can do to a scene. Each edit returns a new, validated scene."""

# ruff: noqa: F403
from engine.edits.attributes import *
from engine.edits.classes import *
from engine.edits.draws import *
from engine.edits.points import *
from engine.edits.remedies import *
from engine.edits.views import *
from engine.edits.worlds import *

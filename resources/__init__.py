"""The files that ship with the app."""

from pathlib import Path

_HERE = Path(__file__).parent

LESSONS = _HERE / "lessons"
COURSE = _HERE / "course.toml"
FONTS = _HERE / "fonts"
ICON = _HERE / "icon.svg"
PLAYER = _HERE / "player"
TRANSLATIONS = _HERE / "translations"
SAMPLE_TABLE = _HERE / "Penguins.csv"
# A wheel carries docs/ inside this package, and a checkout has it at the top.
MANUAL = _HERE / "docs" if (_HERE / "docs").is_dir() else _HERE.parent / "docs"
TUTORIAL = MANUAL / "guide.md"
CREDITS = MANUAL / "credits.md"


def version() -> str:
    from importlib import metadata  # would slow every start

    return metadata.version("version-space-lab")

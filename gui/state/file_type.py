"""Registers lesson files with the desktop, for this user, so that a double click opens them.

On macOS there is nothing to do, because the .app declares the type itself.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import resources
from engine.lesson.files import SUFFIX

_NAME = "Version Space Lab"
_MIME_TYPE = "application/x-vslab"
_MIME_PACKAGE = f"""<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{_MIME_TYPE}">
    <comment>{_NAME} lesson</comment>
    <icon name="vslab"/>
    <glob pattern="*{SUFFIX}"/>
  </mime-type>
</mime-info>
"""


def command() -> list[str]:
    """What starts this copy of the app."""
    program = str(Path(sys.argv[0]).absolute())
    return [sys.executable, program] if program.endswith(".py") else [program]


if sys.platform == "win32":
    import ctypes
    import winreg

    _ASSOCIATIONS_CHANGED = 0x08000000

    def register(words: list[str]) -> None:
        kind = "VersionSpaceLab.Lesson"
        values = {
            SUFFIX: kind,
            kind: f"{_NAME} lesson",
            rf"{kind}\DefaultIcon": f"{words[0]},0",
            rf"{kind}\shell\open\command": " ".join(f'"{word}"' for word in (*words, "%1")),
        }
        for key, text in values.items():
            winreg.SetValue(
                winreg.HKEY_CURRENT_USER, rf"Software\Classes\{key}", winreg.REG_SZ, text
            )
        ctypes.windll.shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)

else:

    def register(words: list[str]) -> None:
        data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
        if "%" in words[0]:  # GLib looks for the program before it turns %% back into %.
            words = ["env", *words]
        entry = (
            f"[Desktop Entry]\nType=Application\nName={_NAME}\nIcon=vslab\n"
            f"Exec={' '.join(map(_quoted, words))} %f\nMimeType={_MIME_TYPE};\n"
            "Categories=Education;Science;Math;\nStartupWMClass=vslab\n"
        )
        files = {
            "applications/vslab.desktop": entry,
            "mime/packages/vslab.xml": _MIME_PACKAGE,
            "icons/hicolor/scalable/apps/vslab.svg": resources.ICON.read_text("utf-8"),
        }
        for name, text in files.items():
            (data / name).parent.mkdir(parents=True, exist_ok=True)
            (data / name).write_text(text, "utf-8", "surrogateescape")
        indexes = {"update-mime-database": "mime", "update-desktop-database": "applications"}
        for program, folder in indexes.items():
            if shutil.which(program):  # A desktop that lacks the program reads no such index.
                subprocess.run([program, data / folder], capture_output=True, check=False)

    def _quoted(word: str) -> str:
        """A desktop entry is unescaped twice: as a text, and then as a command."""
        for sign in '\\"`$':
            word = word.replace(sign, f"\\{sign}")
        return '"' + word.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n") + '"'

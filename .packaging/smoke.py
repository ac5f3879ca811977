"""Runs a built bundle as a lecturer would, from a path with spaces and accents.

    python .packaging/smoke.py [--wine] [--only CHECK ...]

docs/developers/bundles.md lists what it needs.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import av
import minimal_root
import numpy as np
import pypdf
import wine
from PIL import Image
from scipy.io import savemat
from systems import HERE, LINUX, NAME, ROOT, WINDOWS, System, this_system

from engine.lesson import files
from tests import sound_server

_SMALL = "--size", "320x180", "--rounds", "1", "--fps", "2"
_LESSON = "Leçon für heute.vslab"


@dataclass
class Bundle:
    system: System
    folder: Path
    # Where the programs run, and the only place that they may write to.
    documents: Path
    # What comes before a program in its command.
    prefix: list[str]
    environment: dict[str, str]
    has_microphone: bool

    def run(self, name: str, *arguments: str, status: int = 0) -> str:
        done = subprocess.run(
            [*self.prefix, self.folder / self.system.program(name), *arguments],
            cwd=self.documents,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=600,
        )
        said = done.stdout + done.stderr
        assert done.returncode == status, f"{name} {arguments}: status {done.returncode}\n{said}"
        return done.stderr if status else done.stdout

    def vslab(self, *arguments: str, status: int = 0) -> str:
        return self.run("vslab", *arguments, status=status)


def command_line(bundle: Bundle) -> None:
    assert bundle.vslab("--version").startswith("vslab ")
    listed = bundle.vslab("examples")
    assert all(path.stem in listed for path in (ROOT / "resources/lessons").glob("*.vslab"))
    assert "égaré" in bundle.vslab("run", "égaré.vslab", status=2)


def _write_slide(path: Path, text: str = r"$\mathfrak{R} \leadsto 1$") -> None:
    path.write_text(json.dumps({"format": 1, "scenes": [{"view": "text", "text": text}]}))


def formula(bundle: Bundle) -> None:
    _write_slide(bundle.documents / "good.vslab")
    bundle.vslab("check", "good.vslab")
    _write_slide(bundle.documents / "bad.vslab", r"$\frac{1$")
    bundle.vslab("check", "bad.vslab", status=1)


def tables(bundle: Bundle) -> None:
    columns = {"a": [1.0, 2.0, 3.0], "b": [4.0, 6.0, 5.0], "c": [0, 1, 1]}
    savemat(bundle.documents / "données.mat", columns)
    text = "Température;Humidité;Pluie\n1,0;4,0;0\n2,0;6,0;1\n3,0;5,0;1\n"
    (bundle.documents / "données.csv").write_text(text, "cp1252")
    for name in "données.mat", "données.csv":
        flags = "--x", "1", "--y", "2", "--label", "3"
        bundle.vslab("import", name, *flags, "-o", f"{name}.vslab")
        scene = files.load(bundle.documents / f"{name}.vslab").scenes[0]
        rows = [(point.x, point.y, point.label) for point in scene.points]
        assert rows == list(zip(*columns.values(), strict=True)), rows


def _frames(path: Path) -> int:
    with av.open(path) as video:
        return sum(1 for _ in video.decode(video=0))


def exports(bundle: Bundle) -> None:
    is_right: dict[str, Callable[[Path], bool]] = {
        "mp4": lambda path: _frames(path) > 1,
        "gif": lambda path: _frames(path) > 1,
        "png": lambda path: Image.open(path).size == (320, 180),
        "svg": lambda path: "<path" in path.read_text("utf-8"),
        "pdf": lambda path: "Runde" in pypdf.PdfReader(path).pages[-1].extract_text(),
        "pptx": lambda path: "ppt/slides/slide1.xml" in zipfile.ZipFile(path).namelist(),
        "html": lambda path: "Nächster Schritt" in path.read_text("utf-8"),
        "csv": lambda path: len(path.read_bytes().splitlines()) == 2,
    }
    for suffix, check in is_right.items():
        name = f"Übung 1.{suffix}"
        bundle.vslab("export", "twenty-thresholds", "-o", name, "--language", "de", *_SMALL)
        assert check(bundle.documents / name), name
    bundle.vslab("worksheet", "twenty-thresholds", "-o", "Blätter", "--variants", "1", "--simplify")
    assert list((bundle.documents / "Blätter").glob("*.pdf"))


def pdf_slides(bundle: Bundle) -> None:
    Image.linear_gradient("L").save(bundle.documents / "dégradé.pdf")
    bundle.vslab("slides", "dégradé.pdf", "-o", "slides.vslab")
    bundle.vslab("export", "slides.vslab", "-o", "page.png", "--size", "320x180")
    middle = np.asarray(Image.open(bundle.documents / "page.png").convert("L"))[:, 160]
    assert middle[30] + 40 < middle[90] < middle[150] - 40


def _open(bundle: Bundle, *arguments: str, status: int = 0) -> None:
    """Starts the windowed program, in which `smoke_window.py` then acts as the user."""
    (driver := bundle.folder / bundle.system.python / "smoke").mkdir(exist_ok=True)
    shutil.copy(HERE / "smoke_window.py", driver / "launch.py")
    (paths,) = driver.parent.glob("**/*._pth")
    first = os.path.relpath(driver, paths.parent)
    paths.write_text(f"{first}\n{paths.read_text().removeprefix(first).lstrip()}")
    (outcome := bundle.documents / "outcome.txt").write_text("The window never opened.")
    try:
        bundle.run(NAME, *arguments, status=status)
    finally:
        assert outcome.read_text("utf-8") == "done", outcome.read_text("utf-8")


def window(bundle: Bundle) -> None:
    shutil.copy(ROOT / "resources/lessons/first-points.vslab", bundle.documents / _LESSON)
    _write_slide(bundle.documents / "good.vslab")
    _open(bundle, _LESSON)
    assert len(files.load(bundle.documents / _LESSON).scenes[0].points) == 1
    assert _frames(bundle.documents / "from the window.mp4") > 1


def recording(bundle: Bundle) -> None:
    """Where the test has a microphone of its own, a tone sounds throughout the talk."""
    with ExitStack() as stack:
        if bundle.has_microphone:
            (tone := bundle.documents / "tone").write_bytes(sound_server.tone(300).tobytes())
            player = stack.enter_context(subprocess.Popen([*sound_server.SoundServer.PLAYER, tone]))
            stack.callback(player.terminate)
        _open(bundle, "twenty-thresholds", "--present", "--record", "exposé.vsrec")
    bundle.vslab("export", "exposé.vsrec", "-o", "exposé.mp4", "--size", "320x180")
    assert _frames(bundle.documents / "exposé.mp4") > 1
    if bundle.has_microphone:
        with av.open(bundle.documents / "exposé.mp4") as video:
            sound = np.hstack([frame.to_ndarray()[0] for frame in video.decode(audio=0)])
        assert abs(sound_server.pitch(sound) - 1000) < 5


def refusal(bundle: Bundle) -> None:
    (bundle.documents / "damaged.vslab").write_text("{")
    _open(bundle, "damaged.vslab", status=2)


CHECKS = {
    check.__name__: check
    for check in (command_line, formula, tables, exports, pdf_slides, window, recording, refusal)
}


def main(names: list[str], under_wine: bool) -> None:
    system = WINDOWS if under_wine else this_system()
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        if has_microphone := sys.platform == "linux":
            stack.enter_context(sound_server.sound_server())
        folder, documents = Path(scratch, "Clé USB de Zoë"), Path(scratch, "Mes données")
        shutil.copytree(system.folder, folder, symlinks=True)
        documents.mkdir()
        # The bundle must ignore what the computer says about its own Python.
        environment = os.environ | {"PYTHONHOME": scratch, "PYTHONPATH": str(ROOT)}
        prefix: list[str] = []
        if under_wine:
            prefix, environment = ["wine"], environment | wine.prepare()
        elif system is LINUX:
            prefix = minimal_root.command(folder, documents)
        bundle = Bundle(system, folder, documents, prefix, environment, has_microphone)
        for name in names:
            began = time.monotonic()
            CHECKS[name](bundle)
            print(f"smoke: {name}: passed in {time.monotonic() - began:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--wine", action="store_true", help="the Windows bundle, on Linux")
    parser.add_argument("--only", nargs="+", choices=CHECKS, default=list(CHECKS))
    given = parser.parse_args()
    main(given.only, given.wine)

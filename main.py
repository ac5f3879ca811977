"""The `vslab` command line. Each command imports only what it needs."""

# ruff: noqa: E402
import argparse
import gc
import io
import json
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path

# Several BLAS threads would fight the painter. This must be set before numpy is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Pydantic would search every installed package for plugins.
os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
# Modules leave no garbage, and looking for it while they load would take a tenth of the start.
gc.disable()

import resources
from engine.lesson import files, reports
from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.progress import Cancelled, Progress
from engine.results.reports import Report
from gui.export.options import PAPERS, SIZES, Options

gc.freeze()
gc.enable()

_LESSON_HELP = "a lesson file, or the name of a built-in"


@contextmanager
def _needing_qt() -> Iterator[None]:
    """On Linux, Qt's wheel leaves some libraries to the system."""
    try:
        yield
    except ImportError as error:
        remedy = "docs/installing.md lists the system packages that it needs"
        raise LessonError(f"Qt could not be loaded ({error}); {remedy}") from None


def _window(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="vslab", allow_abbrev=False)
    parser.add_argument("lesson", nargs="*", metavar="LESSON", help=_LESSON_HELP)
    parser.add_argument("--present", action="store_true", help="start presenting at once")
    parser.add_argument("--record", type=Path, metavar="FILE.vsrec", help="also record the talk")
    given = parser.parse_args(arguments)
    paths = [files.find(name) for name in given.lesson if name]
    if len(paths) > 1:
        raise LessonError(f"{len(paths)} files were given: open one at a time")
    with _needing_qt():
        from gui.app import open_window

    return open_window(paths[0] if paths else None, given.present, given.record)


def _examples(given: argparse.Namespace, progress: Progress) -> Report:
    return reports.examples()


def _run(given: argparse.Namespace, progress: Progress) -> Report:
    from engine.topics.online import result as online

    scene = files.load(files.find(given.lesson)).scene_for("online", given.scene)
    return online.report(scene, progress, given.boundaries)


def _erm(given: argparse.Namespace, progress: Progress) -> Report:
    from engine.topics.erm import result as erm

    scene = files.load(files.find(given.lesson)).scene_for("erm", given.scene)
    return erm.report(scene, progress, given.trials, given.union, given.sample)


def _bound(given: argparse.Namespace, progress: Progress) -> Report:
    return reports.bound(given.hypotheses, given.epsilon, given.delta)


def _scene(given: argparse.Namespace) -> Scene:
    return files.load(files.find(given.lesson)).scene(1 if given.scene is None else given.scene)


def _analyse(given: argparse.Namespace, progress: Progress) -> Report:
    from engine.topics.shatter import result as shatter

    return shatter.analysis(_scene(given), progress)


def _report(given: argparse.Namespace, progress: Progress) -> Report:
    scene = _scene(given)
    if given.trials is None:
        return reports.of_scene(scene, progress)
    if scene.view != "bandit":
        raise LessonError(f"--trials is for the view “bandit”, and this scene has “{scene.view}”")
    return reports.of_scene(scene.revised(trials=given.trials), progress, trials=given.trials)


def _import(given: argparse.Namespace, progress: Progress) -> Report:
    from engine.tables import command as table

    return table.run(given, progress)


def _slides(given: argparse.Namespace, progress: Progress) -> Report:
    from engine.pdf import command

    return command.run(given, progress)


def _slides_flags(parser: argparse.ArgumentParser) -> None:
    flag = parser.add_argument
    flag("pdf", type=Path, metavar="FILE.pdf")
    flag("-o", "--output", type=Path, required=True, metavar="LESSON", help="the file to write")
    flag("--pages", metavar="A-B", help="only these, such as 2-5 or 1-4,9")
    flag = parser.add_mutually_exclusive_group().add_argument
    flag("--update", action="store_true", help="replace the pages in LESSON, and keep the rest")
    flag("--overwrite", action="store_true", help="replace that file if it exists")


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    """A progress bar, which shows only on a terminal."""
    from tqdm import tqdm

    layout = "{percentage:3.0f}% |{bar}| {remaining} left; Ctrl+C cancels"
    with tqdm(total=1000, bar_format=layout, disable=None, leave=False, delay=0.5) as bar:

        def progress(share: float) -> None:
            bar.update(round(1000 * share) - bar.n)

        yield progress


def _class_size(text: str) -> int:
    if not (match := re.fullmatch(r"(2\^)(\d{1,7})|(\d[\d,_]{0,4000})", text)):
        raise argparse.ArgumentTypeError("give a whole number, or a power such as 2^4096")
    return 1 << int(match[2]) if match[1] else int(re.sub(r"\D", "", text))


def _export(given: argparse.Namespace, progress: Progress) -> Report:
    source = files.find(given.lesson)
    lesson = source if source.suffix.lower() == files.RECORDING_SUFFIX else files.load(source)
    options = Options(**{field.name: getattr(given, field.name) for field in fields(Options)})
    with _needing_qt():
        from gui.export.headless import export_headless

    sentence = export_headless(lesson, given.output, options, progress, source)
    return Report({"output": str(given.output), "message": sentence}, sentence)


def _worksheet(given: argparse.Namespace, progress: Progress) -> Report:
    lesson = files.load(source := files.find(given.lesson))
    with _needing_qt():
        from gui.export.headless import without_window
        from gui.export.worksheets.folder import Request, write

    chosen = {field.name: getattr(given, field.name) for field in fields(Request)}
    request = Request(**{name: value for name, value in chosen.items() if value is not None})
    with without_window(progress) as watch:
        sentence = write(lesson, given.output, request, watch, source)
    return Report({"output": str(given.output), "message": sentence}, sentence)


def _worksheet_flags(parser: argparse.ArgumentParser) -> None:
    flag = parser.add_argument
    flag("-o", "--output", type=Path, required=True, metavar="FOLDER", help="made if missing")
    flag("--variants", type=int, metavar="K", help="how many different sheets, by default 4")
    flag("--seed", type=int, metavar="S", help="another seed gives other sheets")
    flag("--paper", type=str.capitalize, metavar="P", help="A4 or Letter")
    flag("--language", metavar="L", help="in place of the lesson's, such as de")
    flag("--simplify", action="store_true", help="take the offer for a scene that does not fit")
    flag("--moodle", action="store_true", help="also write the variants as a quiz for Moodle")
    flag("--overwrite", action="store_true", help="replace the sheets and key in the folder")


def _check(given: argparse.Namespace, progress: Progress) -> Report:
    lesson = files.load(files.find(given.lesson))
    with _needing_qt():
        from gui.export.headless import without_window
        from gui.proofreading.lessons import report

    with without_window(progress) as watch:
        return report(lesson, watch)


def _size(text: str) -> tuple[int, int]:
    for name, size in SIZES.items():
        if name.lower() == text.lower():
            return size
    if not (match := re.fullmatch(r"(\d+)[xX×](\d+)", text)):
        raise argparse.ArgumentTypeError(
            f"give WxH, such as 1280x720, or one of {', '.join(SIZES)}"
        )
    return int(match[1]), int(match[2])


def _rounds(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d+)(?:-(\d+))?", text)):
        raise argparse.ArgumentTypeError("give a round or a range, such as 3 or 2-5")
    return int(match[1]), int(match[2] or match[1])


def _export_flags(parser: argparse.ArgumentParser) -> None:
    flag = parser.add_argument
    kinds = "mp4, gif, png, svg, pdf, pptx, html or csv"
    flag("-o", "--output", type=Path, required=True, metavar="FILE", help=kinds)
    flag("--rounds", type=_rounds, metavar="A-B", help="only these rounds of the scene")
    flag("--step", type=int, metavar="N", help="only this step of the scene, from 1")
    flag("--size", type=_size, metavar="WxH", help=f"in pixels, or one of {', '.join(SIZES)}")
    flag("--fps", type=int, metavar="N", help="frames a second")
    flag("--speed", type=float, default=1.0, metavar="X", help="2 plays twice as fast")
    flag("--theme", default="light", help="light, dark or high-contrast")
    flag("--text-size", default="normal", metavar="S", help="normal, large or largest")
    flag("--language", metavar="L", help="the language of every scene, such as de")
    flag("--no-captions", dest="captions", action="store_false", help="leave out the caption")
    flag("--no-ink", dest="ink", action="store_false", help="leave out the ink and its boards")
    flag("--plane-only", action="store_true", help="only the plane, its axes and its legend")
    flag("--all-rounds", action="store_true", help="also play the rounds that a long run skims")
    flag("--animated", action="store_true", help="pptx: each step plays on its click")
    flag("--handout", action="store_true", help="pdf: a few steps of each scene, for printing")
    flag("--paper", type=str.capitalize, choices=PAPERS, help="handout: by default A4")
    flag("--subtitles", action="store_true", help="mp4: also write the captions as a .vtt file")
    flag("--sequence", action="store_true", help="png: write every frame, numbered")
    flag("--videos", action="store_true", help="pptx: a slide with a video for each scene")
    flag("--notes", action="store_true", help="html, pptx: include the speaker's notes")
    flag("--table", choices=["rounds", "points", "charts"], help="csv: which table")
    flag(
        "--overwrite",
        dest="replaces",
        action="store_const",
        const="anything",
        default=Options.replaces,
        help="replace a CSV file, or files beside FILE that no export wrote",
    )


_COMMANDS = {
    "examples": (_examples, "list the built-in lessons"),
    "run": (_run, "play an online scene, and print its rounds"),
    "erm": (_erm, "fit an ERM scene, and print its risks"),
    "bound": (_bound, "the sample size that the PAC bounds ask for"),
    "analyse": (_analyse, "measure a scene's class: its size and its dimensions"),
    "report": (_report, "print the numbers of a scene in any view"),
    "check": (_check, "list what would go wrong on stage"),
    "import": (_import, "make a lesson of a table"),
    "slides": (_slides, "make a lesson of a PDF's pages"),
    "export": (_export, "render a lesson, or a recording, to a file"),
    "worksheet": (_worksheet, "write worksheets and their key"),
}


def _parser() -> argparse.ArgumentParser:
    from engine.tables import command as table

    parser = argparse.ArgumentParser(
        prog="vslab",
        usage="vslab [LESSON] [--present] [--record FILE.vsrec] | vslab COMMAND ...",
        description="Teach learning theory. With a LESSON or with nothing, it opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"vslab {resources.version()}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="vslab")

    def command(name: str, lesson: bool = True) -> argparse.ArgumentParser:
        act, text = _COMMANDS[name]
        added = commands.add_parser(name, help=text, description=text, allow_abbrev=False)
        added.set_defaults(act=act)
        if lesson:
            added.add_argument("lesson", metavar="LESSON", help=_LESSON_HELP)
            added.add_argument("--scene", type=int, metavar="N", help="counted from 1")
        added.add_argument("--json", action="store_true", help="print one JSON object")
        return added

    command("examples", lesson=False)
    run = command("run")
    run.add_argument("--boundaries", action="store_true", help="also print S and G at the end")
    fit = command("erm")
    fit.add_argument("--trials", type=int, metavar="K", help="also fit K samples")
    fit.add_argument("--union", action="store_true", help="also sum the union bound exactly")
    fit.add_argument("--sample", action="store_true", help="also list the points and weights")
    bound = command("bound", lesson=False)
    bound.add_argument("--hypotheses", type=_class_size, required=True, metavar="N", help="|H|")
    bound.add_argument("--epsilon", type=float, default=0.1, metavar="E", help="the accuracy")
    bound.add_argument(
        "--delta", type=float, default=0.05, metavar="D", help="the chance of failure"
    )
    command("analyse")
    report = command("report")
    report.add_argument("--trials", type=int, metavar="K", help="for a bandit: also play K runs")
    check = command("check", lesson=False)
    check.add_argument("lesson", metavar="LESSON", help=_LESSON_HELP)
    table.add_flags(command("import", lesson=False))
    _slides_flags(command("slides", lesson=False))
    _export_flags(command("export"))
    _worksheet_flags(command("worksheet"))
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in sys.stdout, sys.stderr:
        # On Windows a pipe gets a legacy code page, which lacks signs such as ≥ and ⟨.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if not arguments or arguments[0] not in (*_COMMANDS, "-h", "--help", "--version"):
            return _window(arguments)
        given = _parser().parse_args(arguments)
        with _progress_bar() as progress:
            report = given.act(given, progress)
        print(json.dumps(report.data) if given.json else report.text, flush=True)
        if given.act is _check and report.data["problems"]:
            return 1
    except LessonError as error:
        print(f"vslab: {error}", file=sys.stderr)
        return 2
    except (Cancelled, KeyboardInterrupt):
        print("vslab: cancelled", file=sys.stderr)
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


if __name__ == "__main__":
    sys.exit(main())

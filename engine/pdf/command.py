"""`vslab slides`."""

import argparse

from engine.lesson import files
from engine.model import LessonError
from engine.pdf import reading, scenes
from engine.progress import Progress
from engine.results.reports import Report


def run(given: argparse.Namespace, progress: Progress) -> Report:
    output = given.output
    if output.is_file() and given.pdf.exists() and given.pdf.samefile(output):
        raise LessonError(f"{given.pdf}: the lesson would replace the PDF; choose another file")
    if output.is_file() and not (given.overwrite or given.update):
        raise LessonError(
            f"{output} exists; choose another name, add --update to replace only its pages, "
            "or add --overwrite"
        )
    chosen = None if given.pages is None else reading.page_numbers(given.pages)
    pages = reading.read_file(given.pdf, chosen, progress)
    if not given.update:
        files.save(scenes.new_lesson(pages), output)
        return Report({"pages": len(pages)}, f"Wrote {output}, with a scene for each page.")
    done = scenes.replace(files.load(output), pages, takes_all=chosen is not None)
    files.save(done.lesson, output)
    numbers = {key: value for key, value in done._asdict().items() if key != "lesson"}
    return Report(numbers, f"Wrote {output}. {done.summary()}")

"""The messages in the source, and the `.po` files that translate them.

    uv run python -m tests.catalogues [AREA ...] [--language L]

adds new messages to the files of every language, and drops those that the source no longer has.
`--language` starts a new one. An area is a folder of `gui/views`, or `engine`, or `stage`.
"""

import argparse
from copy import deepcopy
from functools import cache
from pathlib import Path

from babel.messages import Catalog, extract, pofile

import resources
from engine.language import LANGUAGES

ROOT = Path(__file__).parents[1]
_KEYWORDS = {"say": (1,), "say_n": (1, 2), "say_in": ((1, "c"), 2), "message": (1,)}


def _area_of(path):
    parts = path.relative_to(ROOT).parts
    if parts[:2] == ("gui", "views"):
        return parts[2].removesuffix(".py")
    return "engine" if parts[0] == "engine" else "stage"


@cache
def templates():
    """Each area's messages. A message that two areas use is in both, and must read the same."""
    found = {}
    for path in sorted([*ROOT.glob("engine/**/*.py"), *ROOT.glob("gui/**/*.py")]):
        if "from engine.language import" not in path.read_text("utf-8"):
            continue
        with path.open("rb") as file:
            messages = list(extract.extract("python", file, _KEYWORDS, ["Translators:"]))
        for _, text, comments, context in messages:
            template = found.setdefault(_area_of(path), Catalog())
            template.add(text, auto_comments=comments, context=context)
    return found


def path_of(language, area):
    return resources.TRANSLATIONS / language / f"{area}.po"


def read(language, area):
    with path_of(language, area).open("rb") as file:
        return pofile.read_po(file, language)


def write(language, area, catalogue):
    path = path_of(language, area)
    path.parent.mkdir(exist_ok=True)
    forms = catalogue.plural_forms
    header = (
        f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n"Plural-Forms: {forms}\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n\n'
    )
    for entry in catalogue:
        entry.flags.clear()
    with path.open("wb") as file:
        file.write(header.encode())
        pofile.write_po(file, catalogue, width=0, omit_header=True, ignore_obsolete=True)


def update(language, areas):
    """A message that has moved to another area keeps its translation."""
    stored = [path.stem for path in (resources.TRANSLATIONS / language).glob("*.po")]
    known = {(e.id, e.context): e.string for area in stored for e in read(language, area)}
    for area in areas or templates():
        catalogue = read(language, area) if area in stored else Catalog(language)
        catalogue.update(deepcopy(templates()[area]), no_fuzzy_matching=True)
        for entry in catalogue:
            if entry.id and not any(entry.string or ""):
                entry.string = known.get((entry.id, entry.context), entry.string)
        write(language, area, catalogue)
    for area in set() if areas else {*stored} - {*templates()}:
        path_of(language, area).unlink()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("areas", nargs="*")
    parser.add_argument("--language")
    given = parser.parse_args()
    for language in [given.language] if given.language else LANGUAGES[1:]:
        update(language, given.areas)

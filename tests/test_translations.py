"""Every language has every message. `python -m tests.catalogues` brings the files up to date."""

import shutil
from collections import defaultdict
from string import Formatter

import pytest
from babel.messages import Catalog

import resources
from engine import language
from engine.language import LANGUAGES, say, say_n, speaking
from tests import catalogues

TRANSLATED = LANGUAGES[1:]
FILES = [(code, area) for code in TRANSLATED for area in catalogues.templates()]


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def entries(catalogue):
    return {(entry.context, forms(entry.id)): entry for entry in catalogue if entry.id}


def fields(text):
    """Each field with any format after it, which a field cannot have, as it is text by then."""
    return {part[1:] for part in Formatter().parse(text) if part[1] is not None}


def test_the_languages_that_the_docs_promise_are_there():
    assert {"de", "es", "fr", "zh"} <= set(TRANSLATED)


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_language_has_a_file_for_each_area_and_no_other(code):
    found = {path.stem for path in (resources.TRANSLATIONS / code).glob("*.po")}
    assert found == set(catalogues.templates())


@pytest.mark.parametrize(("code", "area"), FILES)
def test_no_message_is_missing_or_obsolete(code, area):
    catalogue = catalogues.read(code, area)
    assert entries(catalogue).keys() == entries(catalogues.templates()[area]).keys()
    assert not catalogue.obsolete


@pytest.mark.parametrize(("code", "area"), FILES)
def test_each_form_is_translated_and_has_the_fields_of_the_english(code, area):
    catalogue, wrong = catalogues.read(code, area), []
    assert catalogue.num_plurals == Catalog(code).num_plurals
    for (_, english), entry in entries(catalogue).items():
        written, each = forms(entry.string), [fields(text) for text in english]
        # A form has the fields of the singular or of the plural, where the two differ.
        is_whole = all(text.strip() and fields(text) in each for text in written)
        wanted = catalogue.num_plurals if entry.pluralizable else 1
        if entry.fuzzy or len(written) != wanted or not is_whole:
            wrong.append((english[0], written))
    assert wrong == []


@pytest.mark.parametrize(("code", "area"), FILES)
def test_no_file_has_a_form_too_many(code, area):
    """Babel drops such a form as it reads."""
    text = catalogues.path_of(code, area).read_text("utf-8")
    assert f"msgstr[{Catalog(code).num_plurals}]" not in text


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_message_reads_the_same_in_every_area(code):
    """Only the first file's translation is used. `say_in` tells two meanings apart."""
    found = defaultdict(dict)
    for area in catalogues.templates():
        for (context, english), entry in entries(catalogues.read(code, area)).items():
            found[context, english[0]][area] = forms(entry.string)
    assert {key: each for key, each in found.items() if len(set(each.values())) > 1} == {}


@pytest.fixture
def correct(tmp_path, monkeypatch):
    """Replaces some bytes in a copy of the German engine.po."""
    shutil.copytree(resources.TRANSLATIONS / "de", tmp_path / "de")
    monkeypatch.setattr(resources, "TRANSLATIONS", tmp_path)

    def replace(old, new):
        path = tmp_path / "de" / "engine.po"
        assert old in path.read_bytes()
        path.write_bytes(path.read_bytes().replace(old, new))

    language._translations.cache_clear()
    language._warn.cache_clear()
    yield replace
    language._translations.cache_clear()


def test_a_correction_needs_no_build_step(correct):
    correct(b"{first} und {second}", b"{first} sowie {second}")
    with speaking("de"):
        assert say("{first} and {second}", first=1, second=2000) == "1 sowie 2.000"


@pytest.mark.parametrize(
    "slip", [b"{tief}", b"{first", b"{}", b"{first.x}", b"{first:d}", b"{first[a]}"]
)
def test_a_wrong_field_leaves_only_that_message_english(correct, caplog, slip):
    correct(b"{first} und {second}", slip + b" und {second}")
    with speaking("de"):
        assert {say("{first} and {second}", first=1, second=2) for _ in range(2)} == {"1 and 2"}
        assert say("never") == "nie"
    (warning,) = caplog.messages
    assert "{first} and {second}" in warning


@pytest.mark.parametrize(
    "slip",
    [(b'msgstr "nie"', b'mgsstr "nie"'), (b'"nie"', b'"\xfc"'), (b"(n != 1)", b"(n !! 1)")],
)
def test_a_broken_file_is_named_and_leaves_the_others_in_use(correct, caplog, slip):
    correct(*slip)
    with speaking("de"):
        assert say_n("{n} day", "{n} days", 2) == "2 days"
        assert say("Shattering") == "Zerschmettern"
    assert "engine.po cannot be read" in caplog.text

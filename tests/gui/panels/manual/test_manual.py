"""The manual's window, by keys and clicks."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

import resources
from gui.panels.manual import pages
from tests.gui.driving import click, named, press, spin, type_text, until


def active_manual(editor):
    manual = editor.commands.help.manual
    until(lambda: QApplication.activeWindow() is manual)
    return manual


@pytest.fixture
def editor(window):
    opened = window("twenty-thresholds")
    yield opened
    if opened.commands.help.manual:
        opened.commands.help.manual.close()


@pytest.fixture
def manual(editor):
    press("Shift+F1")
    return active_manual(editor)


def place_of(browser, words):
    """Where some words begin in the viewport."""
    cursor = browser.document().find(words, 0, QTextDocument.FindFlag.FindCaseSensitively)
    cursor.setPosition(cursor.selectionStart() + 1)
    return browser.cursorRect(cursor).center()


def follow_link(manual, words):
    browser, bar = manual.browser, manual.browser.verticalScrollBar()
    bar.setValue(bar.value() + place_of(browser, words).y() - 200)
    click(browser.viewport(), place_of(browser, words))


def choose(manual, name):
    listed = manual.page_list
    (item,) = (each for row in range(listed.count()) if (each := listed.item(row)).text() == name)
    listed.scrollToItem(item)
    click(listed.viewport(), listed.visualItemRect(item).center())


def title(manual):
    return manual.windowTitle().removesuffix(f" — Manual of vslab {resources.version()}")


def pictures(browser):
    document = browser.document()
    names = [each.toImageFormat().name() for each in document.allFormats() if each.isImageFormat()]
    return [document.resource(QTextDocument.ResourceType.ImageResource, name) for name in names]


def test_a_link_leads_to_its_heading_and_back_returns_to_the_same_place(manual):
    follow_link(manual, "Share a lesson")
    assert title(manual) == manual.page_list.currentItem().text() == "Share a lesson"
    follow_link(manual, "all the flags")
    assert title(manual) == "Exported files"
    assert 0 <= place_of(manual.browser, "Flags").y() < 60

    click(named(manual, "Back"))
    assert title(manual) == "Share a lesson"
    assert manual.browser.viewport().rect().contains(place_of(manual.browser, "all the flags"))
    press("Alt+Left")
    assert (title(manual), manual.back.isEnabled()) == (pages.read(pages.CONTENTS).title, False)
    press("Alt+Right")
    assert title(manual) == "Share a lesson"


def test_every_page_opens_from_the_list_with_its_pictures_and_fits_the_width(manual):
    manual.resize(1110, 690)
    for part in pages.contents().values():
        for path, name in part.items():
            choose(manual, name)
            assert title(manual) == pages.read(path).title
            widths = [picture.width() for picture in pictures(manual.browser)]
            assert len(widths) == path.read_text("utf-8").count("![")
            assert all(width > 600 for width in widths)
            assert manual.browser.horizontalScrollBar().maximum() == 0, name


def test_pictures_shrink_with_the_window(manual):
    choose(manual, "Your first lesson in ten minutes")
    manual.resize(700, 500)
    spin()
    room = manual.browser.viewport().width()
    assert all(room - 60 < picture.width() < room for picture in pictures(manual.browser))
    assert manual.browser.horizontalScrollBar().maximum() == 0


def test_a_search_finds_sections_and_marks_the_words(manual):
    press("Ctrl+F")
    type_text("two SCREENS")
    press("Return")
    assert manual.page_list.currentItem().text() == "Present a lesson › Use two screens"
    assert manual.browser.viewport().rect().contains(place_of(manual.browser, "Use two screens"))
    marks = manual.browser.extraSelections()
    assert {mark.cursor.selectedText().lower() for mark in marks} == {"two", "screens"}
    row, found = manual.page_list.currentRow(), manual.page_list.count() - 1
    press("Return")
    assert manual.page_list.currentRow() == row % found + 1
    assert manual.page_list.currentItem().text().startswith(title(manual))

    type_text(" zebras")
    assert manual.page_list.item(0).text() == "No section has all these words"
    press("Return", "Esc")
    assert (manual.page_list.item(0).text(), manual.browser.extraSelections()) == ("Start here", [])
    press("Esc")
    assert not manual.isVisible()


def test_it_reopens_where_the_reader_left_it_and_follows_the_theme(editor, manual):
    choose(manual, "The lectures")
    press("PgDown", "Ctrl+W")
    scrolled = manual.browser.verticalScrollBar().value()
    editor.preferences.choose_theme("dark")
    editor.activateWindow()
    until(editor.isActiveWindow)
    press("Shift+F1")
    assert active_manual(editor) is manual
    assert title(manual) == "The lectures"
    assert manual.browser.verticalScrollBar().value() == scrolled > 0
    assert manual.browser.grab().toImage().pixelColor(QPoint(5, 5)).lightness() < 80


def test_the_start_page_leads_to_the_tutorial(editor):
    press("Ctrl+Shift+O")
    buttons = editor.start_page.findChildren(QPushButton)
    click(next(button for button in buttons if "first lesson" in button.text()))
    assert active_manual(editor).browser.path == resources.TUTORIAL


def test_about_shows_the_credits(editor):
    menu = editor.commands.help
    menu.popup(editor.pos())
    QTest.keyClick(menu, "a")
    page = active_manual(editor).browser.toPlainText()
    for credit in "Kristen Gorman", "Hadley Wickham", "Manjesh Hanawal", "Inter", "pyqtgraph":
        assert credit in page


def test_a_link_to_anything_but_a_local_file_does_nothing(manual, tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A page\n\n[Elsewhere](https://example.invalid/) [Lost](lost.md)", "utf-8")
    manual.open(page)
    for words in "Elsewhere", "Lost":
        assert QUrl(manual.browser.anchorAt(place_of(manual.browser, words))).isLocalFile()
        follow_link(manual, words)
        assert title(manual) == "A page"


def test_the_manual_is_not_loaded_at_the_start():
    code = "import sys, gui.window; sys.exit('gui.panels.manual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

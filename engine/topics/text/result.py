"""A slide of text, which has nothing to compute."""

from engine.progress import Progress, no_progress
from engine.results.reports import Report
from engine.setups.words import Words


def report(setup: Words, progress: Progress = no_progress) -> Report:
    page = {"page": {"title": setup.page.title, "text": setup.page.text}} if setup.page else {}
    return Report.of({"title": setup.title, "text": setup.text} | page)

"""The table of views, in the order of the menu."""

from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from engine.setups.view import View
from engine.topics.boosting import setup as boosting
from engine.topics.growth import setup as growth
from engine.topics.pac import setup as pac
from engine.topics.perceptron import setup as perceptron
from engine.topics.selection import setup as selection

_ROUND = "point", "vote", "predict", "label", "eliminate"
_STUDIES = "spread", "regret", "rates"
_FIT = "world", "sample", "guess", "search", "fit", "sample-error", "truth", "true-error"
_ONLINE = View(
    "Online rounds",
    "Online learning",
    "online",
    (*_ROUND, *_STUDIES),
    optional_steps=_STUDIES,
    slow_steps=_STUDIES,
    runs="one",
)

VIEWS = {
    "online": _ONLINE,
    "erm": View(
        "ERM on a sample",
        "ERM",
        "erm",
        (*_FIT, "growth", "redraw", "repeats", "worst", "bound", "failures"),
        optional_steps=("search", "growth", "redraw", "worst", "bound", "failures"),
        slow_steps=("growth", "redraw", "repeats", "worst", "failures"),
        fits_sample=True,
    ),
    "race": View(
        "A race of learners",
        "A race",
        "race",
        ("rounds", "spread", "scaling"),
        optional_steps=("spread", "scaling"),
        slow_steps=("spread", "scaling"),
        runs="several",
    ),
    "tree": replace(_ONLINE, label="Mistake tree", short_label="Mistake tree", walks_tree=True),
    "shatter": View(
        "Shattering", "Shattering", "shatter", ("points", "labellings", "dimensions"), most_points=6
    ),
    "growth": growth.VIEW,
    "pac": pac.VIEW,
    "selection": selection.VIEW,
    "perceptron": perceptron.VIEW,
    "boosting": boosting.VIEW,
    "text": View("A slide of text", "Text", "text", ("text",), has_plane=False),
}

if TYPE_CHECKING:
    ViewName = str
else:
    ViewName = Literal[*VIEWS]

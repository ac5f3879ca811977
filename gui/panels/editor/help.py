"""The lists of shortcuts and of symbols."""

from collections.abc import Mapping, Sequence
from html import escape

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTabWidget, QTextBrowser, QWidget

from gui.panels.widgets.dialogs import fit_to_screen
from gui.panels.widgets.layouts import vbox

Rows = Sequence[tuple[str, str]]

_SYMBOLS: dict[str, Rows] = {
    "Hypotheses": (
        ("<i>h</i>", "A hypothesis: it gives each cell of the plane the label 1 or 0"),
        ("<i>H</i>, |<i>H</i>|", "The hypothesis class, and how many different members it has"),
        ("<i>h</i>*", "The hidden member of the class that gives every label, if there is one"),
        ("Realizable", "Some member of the class makes no error"),
        ("VC", "The VC dimension: the most points that the class labels in every possible way"),
        ("Ldim", "The Littlestone dimension: the most mistakes that can be forced on any learner"),
    ),
    "Voting": (
        ("<i>t</i>, <i>T</i>", "The round, and the number of rounds"),
        ("<i>x<sub>t</sub></i>", "The point of round <i>t</i>"),
        ("<i>ŷ<sub>t</sub></i>, <i>y<sub>t</sub></i>", "The prediction, and the label after it"),
        ("<i>V<sub>t</sub></i>", "The version space: the hypotheses that fit all earlier rounds"),
        ("<i>M</i>", "The learner’s mistakes"),
        ("<i>N</i>", "The number of hypotheses that Weighted Majority weighs"),
        ("<i>k</i>", "The mistakes of the best hypothesis in hindsight"),
        ("Regret", "<i>M</i> − <i>k</i>"),
        ("<i>β</i>", "The factor by which each error multiplies a hypothesis’s weight"),
        ("SOA", "The Standard Optimal Algorithm: it predicts the side with the larger Ldim"),
    ),
    "Learning from a sample": (
        ("<i>D</i>, <i>f</i>", "The distribution of the points, and the truth that labels them"),
        ("<i>S</i>, <i>m</i>", "The sample, and its size"),
        ("i.i.d.", "Drawn independently, each from <i>D</i>"),
        ("<i>L<sub>S</sub></i>(<i>h</i>)", "The sample error: the share of <i>S</i> that is wrong"),
        ("<i>L<sub>D</sub></i>(<i>h</i>)", "The true error: the chance that a new point is wrong"),
        ("ERM", "Empirical risk minimization: take a hypothesis with the least sample error"),
        ("<i>h<sub>S</sub></i>", "The hypothesis that ERM takes for the sample <i>S</i>"),
        ("<i>ε</i>", "The true error that is still good enough"),
        ("<i>δ</i>", "The accepted chance of a sample that leads to more error than that"),
    ),
    "On the stage": (
        ("●, ▲", "A point with the label 1, and one with the label 0"),
        ("A ring", "A point that was predicted wrongly"),
        ("Red hatching", "Where a hypothesis and the truth differ"),
        ("×, ?", "On the timeline, a mistake and a question for the audience"),
    ),
}


def _tables(sections: Mapping[str, Rows], term: str = "b") -> str:
    """Sections of terms and meanings, which are HTML already."""
    rows = "".join(
        f"<tr><td colspan=2><h3 style='margin-top: 14px'>{title}</h3></td></tr>"
        + "".join(
            f"<tr><td width=190><{term}>{a}</{term}></td><td valign=middle>{b}</td></tr>"
            for a, b in entries
        )
        for title, entries in sections.items()
    )
    return f"<table cellpadding=3 width='100%'>{rows}</table>"


class Help(QDialog):
    def __init__(self, shortcuts: Mapping[str, Rows], page: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Help")
        self.pages = QTabWidget(documentMode=True)
        self.pages.tabBar().setAccessibleName("Help pages")
        self.pages.tabBar().setExpanding(False)
        keys = {title: [(escape(a), escape(b)) for a, b in shortcuts[title]] for title in shortcuts}
        for title, content in ("Shortcuts", _tables(keys)), ("Symbols", _tables(_SYMBOLS, "big")):
            browser = QTextBrowser()
            browser.setAccessibleName(title)
            browser.document().setDocumentMargin(16)
            browser.setHtml(content)
            self.pages.addTab(browser, title)
            if title == page:
                self.pages.setCurrentWidget(browser)
        buttons = QDialogButtonBox()
        vbox(self.pages, buttons, on=self)
        buttons.setContentsMargins(12, 0, 12, 8)
        buttons.addButton("Close", QDialogButtonBox.ButtonRole.RejectRole)
        buttons.rejected.connect(self.reject)
        fit_to_screen(self, 780, 700)
        self.finished.connect(self.deleteLater)

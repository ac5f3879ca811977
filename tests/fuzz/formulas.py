"""Random, damaged, deep, huge and recursive formulas, given straight to the typesetter."""

import json
import math
import re
from functools import cache
from pathlib import Path

from PySide6.QtGui import QColor, QImage, QPainter

from gui.export.web.mathml import mathml
from gui.stage import svg_shapes, typeset, typesetter
from tests.fuzz.damaging import damaged
from tests.fuzz.staging import application
from tests.fuzz.texts import FORMS, definitions, formula

_REAL = Path(__file__).parents[1] / "gui/stage/formulas.tex"
_LENGTHS = "0pt", "-3em", "1e9em", "99999em", "-99999em", "9" * 400 + "pt", ".00001pt", "90em", "x"
# Each @ stands for a length, and each # for a formula.
_SIZED = (
    *(r"\rule{@}{@}", r"\rule[@]{@}{@}", r"\hspace{@}#", r"\kern@ #", r"\raise@{#}", r"#\\[@]#"),
    *(r"\left(\rule{@}{@}\right\}", r"\sqrt{\rule{@}{@}}", r"\overbrace{\hspace{@}}^{#}"),
    *(r"\genfrac[]{@}{0}{#}{#}", r"{# \above@ #}", r"\xrightarrow{\hspace{@}}", r"\boxed{\kern@}"),
    *(r"\cancel{\rule{@}{@}}", r"\colorbox{red}{$\kern@ #$}", r"\smash{\rule{@}{@}}"),
    r"\begin{array}{c:c}\rule{@}{@}&#\\\hdashline\hspace{@}\end{array}",
    r"\begin{array}{p{@}|c}#&#\end{array}",
    r"\begin{alignedat}{99999}#&#\end{alignedat}",
)
_RECURSIVE = (
    *(r"\def\a{\a}", r"\def\a{\a\a}", r"\def\a{{\a}}", r"\def\a#1{\a{#1#1}}", r"\let\a\a"),
    *(r"\def\a{\b x}\def\b{\frac{\a}{\a}}", r"\def\a{\text{$\a$}}", r"\def\a{\def\a{\a x}\a}"),
    r"\newenvironment{e}{\begin{e}}{\end{e}}\def\a{\begin{e}x\end{e}}",
    r"\def\c{xxxxxxxx}\def\b{\c\c\c\c\c\c\c\c}\def\a{\b\b\b\b}",
    r"\DeclareMathOperator{\a}{\a}",
    r"\DeclarePairedDelimiter{\a}{\a}{\a}",
)
_PLAIN = r"\frac{x}{2} \le \log\alpha"


@cache
def _real():
    macros, formulas = _REAL.read_text("utf-8").split("\n\n")
    return macros.splitlines()[1:], [line for line in formulas.splitlines() if line[0] != "%"]


def _damaged_real(random):
    macros, formulas = _real()
    tex = random.choice(formulas)
    words = set(re.findall(r"\w+", tex))
    used = "\n".join(line for line in macros if re.findall(r"\w+", line)[1] in words)
    if used and random.random() < 0.3:
        return tex, damaged(used.encode(), random).decode(errors="replace")
    return damaged(tex.encode(), random).decode(errors="replace"), used


def _nested(random):
    before, _, after = random.choice(FORMS).partition("#")
    depth = random.choices([3, 8, 30, 150], [8, 8, 2, 1])[0]
    return before * depth + "x" + after.replace("#", "y") * depth, ""


def _sized(random):
    tex = re.sub("@", lambda _: random.choice(_LENGTHS), random.choice(_SIZED))
    return re.sub("#", lambda _: formula(random, 0), tex), ""


def _recursive(random):
    return random.choice(FORMS).replace("#", r"\a x"), random.choice(_RECURSIVE)


def _random(random):
    return formula(random), definitions(random) if random.random() < 0.3 else ""


def make(random):
    (kind,) = random.choices(
        [_damaged_real, _random, _sized, _nested, _recursive], [9, 6, 4, 1, 0.4]
    )
    return json.dumps([*kind(random), random.random() < 0.5]).encode()


def _plain():
    return typesetter.to_svg(_PLAIN, True, svg_shapes.foreign_width)


_plain_at_first = cache(_plain)


def use(content):
    tex, macros, inline = json.loads(content)
    application()
    _plain_at_first()
    fault = typeset.fault(tex, inline, macros)
    assert _plain() == _plain_at_first(), "it has changed how later formulas are read"
    if fault is not None:
        assert re.search("[a-z]{2}", fault), fault
        assert "typesetter fails" not in fault, fault
        return "refused for a limit" if re.search("too |longer|larger", fault) else "refused"
    outline = typeset.outline(tex, inline, macros)
    assert all(map(math.isfinite, [outline.width, *outline.inked.getCoords()]))
    image = QImage(320, 180, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.translate(0, 90)
        outline.paint(painter, QColor("black"), QColor("white"), bold=inline)
    mathml(macros + tex, not inline, "#ffffff")
    return "opened"

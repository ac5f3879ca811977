"""A lecturer's own text: where its formulas are, and how much room it needs."""

import math
import re
from collections.abc import Mapping

# As in Pandoc, "$5 or $10" is no formula: the signs must hug it, with no digit after the second.
FORMULA = re.compile(r"(?<!\\)\$(?=\S)([^$]*[^\s$\\])\$(?!\d)")
_DOUBLED = re.compile(r"(?<![\\$])\$\$\s*([^$]*[^\s$])\s*\$\$")
PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")
# A formula keeps its own braces.
_FORMULA_OR_PLACEHOLDER = re.compile(f"{FORMULA.pattern}|{PLACEHOLDER.pattern}")
_LETTERS_A_LINE = 42


def _with_single_dollars(text: str) -> str:
    return _DOUBLED.sub(lambda found: f"${' '.join(found[1].split())}$", text)


def placeholders(text: str) -> list[str]:
    return PLACEHOLDER.findall(FORMULA.sub("", _with_single_dollars(text)))


def filled(text: str, results: Mapping[str, str]) -> str:
    r"""As it goes on stage.

    >>> filled(r"With {m} and {k}: $$ \frac{1}{m} $$", {"m": "30"})
    'With 30 and {k}: $\\frac{1}{m}$'
    """
    return _FORMULA_OR_PLACEHOLDER.sub(
        lambda found: results.get(found[2], found[0]), _with_single_dollars(text)
    )


def pieces(paragraph: str) -> list[tuple[str, bool]]:
    r"""Each stretch, and whether it is a formula.

    >>> pieces(r"So $M \le 4$, at $5 or \$6.")
    [('So ', False), ('M \\le 4', True), (', at $5 or $6.', False)]
    """
    found = enumerate(FORMULA.split(paragraph))
    return [(text if i % 2 else text.replace("\\$", "$"), bool(i % 2)) for i, text in found if text]


def formulas(text: str) -> list[str]:
    lines = _with_single_dollars(text).splitlines()
    return [tex for line in lines for tex, is_formula in pieces(line) if is_formula]


def height(text: str) -> float:
    """In the column of evidence. It is a guess from the letters; the painter shrinks to fit."""
    seen = re.sub(r"\\(mathcal|mathrm|text)|[${}^_]", "", text)
    paragraphs = filter(str.strip, re.sub(r"\\[a-zA-Z]+", "xx", seen).splitlines())
    tall = len(re.findall(r"\\(d?frac|sum|prod|int|binom)", text))
    return 10 * tall + sum(
        31.5 * math.ceil(len(line) / _LETTERS_A_LINE) + 10 for line in paragraphs
    )

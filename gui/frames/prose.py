"""A lecturer's text as it was typed: its formulas, its placeholders and its limits."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice

from gui.frames.listings import masked

# The stage has room for about 3,000 characters.
MAX_TEXT_LENGTH = 10_000
MAX_FORMULAS = 200
# It ends a text that was cut at a limit.
CUT = "\ue000"

DISPLAYED = "align|aligned|alignat|flalign|eqnarray|equation|gather|multline|displaymath"
# A sign of a formula on one line. An escaped dollar sign, or one within \text, does not end it.
_SIGN = r"(?>\\(?:text[a-z]*|mbox)\{(?:[^{}\n]|\{[^{}\n]*\})*+\}|\\[^\n]|[^$\n\\])"
# As in Pandoc, "$5 or $10" is no formula: the signs hug it, with no digit after the second.
# One with a command may run over the end of a line, as in the source of a paper.
_HUGGED = rf"(?=\S)(?:(?=[^$\n]*\\[a-zA-Z]){_SIGN}*+\n)?{_SIGN}++(?<!\s)(?=\$(?!\d))"
# So may any other with a sign of TeX, over a few lines, unless a dollar sign looks like money.
_WRAPPED = (
    r"(?<!\d\s\$)(?<![\w$]\$)(?![),]|\s*+[^\W\d_]{2,}\s|\s*+[\d.,]++(?! *[-+=<>\\^/]))"
    rf"(?=[^$]*[\\^_=<>]){_SIGN}*+(?:\n(?![ \t]*\n){_SIGN}*+){{1,6}}(?=\$(?![\w\\(\[{{|]))"
)
# With spaces inside the signs it must look like one, unlike "$5 to $ 10" or "5 $ or 6 $".
_PADDED = (
    r"(?![\s\d.,]*+[^\W\d_]{2,}\s)(?=[^$\n]*[a-zA-Z])"  # no word at its start, but a letter
    r"(?:(?=[^$\n]*[\\^_=<>])|(?![^$\n]*[^\W\d_]{2}))"  # a sign of TeX, or no word at all
    rf"{_SIGN}++(?=\$(?![a-zA-Z\d\\]))"
)
# Before a digit it must be a lone sign or hold a command, unlike "$5-$10" or "\emph{$5}/\emph{$8}".
_BALANCED = r"(?=(?:[^$\n{}]|\{(?:[^$\n{}]|\{[^$\n{}]*\})*+\})*+\$)"
_BEFORE_A_DIGIT = (
    rf"(?:[-+<>=]|(?=[^$\n]*\\[a-zA-Z]){_BALANCED}"
    rf"(?:(?=\S){_SIGN}++(?<!\s)|(?<!\d\$)(?= *\\){_SIGN}++))(?=\$\d)"
)
FORMULA = re.compile(
    r"\\[\\$]"  # an escaped sign, which opens nothing
    r"|\$\$(?!\s*+\$)(?P<doubled>(?:\\.|[^$\\]|\$(?!\$))++)\$\$"
    r"|\\\[(?P<bracketed>(?>\\\\|(?!\\\[).)+?)\\\]"
    rf"|\\begin\{{(?P<name>(?:{DISPLAYED})\*?)\}}(?:(?<=at\}}|t\*\}})\{{\d\}})?"
    r"(?P<lines>.{1,4000}?)\\end\{(?P=name)\}"
    r"|\\\((?P<round>(?>\\\\|(?!\\[\[(]).)+?)\\\)"
    rf"|\$(?P<single>{_HUGGED}|{_PADDED}|{_WRAPPED}|{_BEFORE_A_DIGIT})\$",
    re.DOTALL,
)
# In the name of an axis or a label. Stricter, so that "Price ($) across, Cost ($) up" has none.
NAMED_FORMULA = re.compile(r"(?<![\w$])\$(?![\s\d),./\]])([^$]{0,60}[^\s$(\[/])\$(?![\w$])")
_STEP = re.compile(r"(?P<step>[a-zA-Z-]+)[\s,]*(?:round\s*)?(?P<number>\d{1,6})?")
CUE = re.compile(rf"\\from\{{\s*{_STEP.pattern}\s*\}}")
VALUE = re.compile(r"\\val\{([a-z_]+)\}")
# A formula and a command keep their own braces.
_FILLED = re.compile(
    rf"(?P<formula>{FORMULA.pattern})|\\val\{{(?P<value>[a-z_]+)\}}"
    r"|\\(?i:function|procedure|call)\s*\{(?:[^{}]|\{[^{}]*\})*+\} *\{"
    r"|\\(?:textcolor(?:\[\w+\])?\{[^{}]*\}|begin\{(?:[a-z]*block|tabular)\}(?:\[\w\])?)\s*\{"
    r"|\\[a-zA-Z]+<[^<>\n]*>\s*\{"
    r"|\\(?i:if|else?if|for|forall|while|until|comment)(?:\[[^\]]*\])? *\{|\\[a-zA-Z]*\{"
    r"|\{(?P<placeholder>[a-z_]+)\}",
    re.DOTALL,
)
_NUMBER = re.compile(r"[<>]?[−+]?[\d.,\s]+%?|[∞?]")


@lru_cache(maxsize=64)
def within_limits(text: str) -> str:
    """The text, or past a limit its start and `CUT`."""
    kept = text.removesuffix(CUT)[:MAX_TEXT_LENGTH]
    formulas = (found for found in FORMULA.finditer(masked(kept)) if found.lastgroup)
    if surplus := next(islice(formulas, MAX_FORMULAS, None), None):
        return kept[: surplus.start()] + CUT
    return kept + CUT * (len(text) > MAX_TEXT_LENGTH or text.endswith(CUT))


@lru_cache(maxsize=64)
def placeholders(text: str) -> Sequence[str]:
    return [
        name
        for found in _FILLED.finditer(masked(within_limits(text)))
        for name in VALUE.findall(found[0]) or filter(None, [found["placeholder"]])
    ]


def cues(text: str) -> list[tuple[str, int | None]]:
    r"""The step and the round of each \from."""
    found = CUE.finditer(masked(within_limits(text)))
    return [cue for each in found for cue in steps_named(each[0].removeprefix(r"\from"))]


def steps_named(names: str) -> list[tuple[str, int | None]]:
    """Each step, with its round if it has one.

    >>> steps_named("vote, Label 3")
    [('vote', None), ('label', 3)]
    """
    return [
        (step.lower(), int(number) if number else None) for step, number in _STEP.findall(names)
    ]


def escaped(words: str) -> str:
    """Words that stay as they are among markup. A name keeps its formula."""
    pieces = NAMED_FORMULA.split(words)
    return "".join(
        f"${piece}$"
        if index % 2
        else re.sub(r"[\\$|`#]|~(?=~)|\*(?=\S|$)|(?<!\w)_", r"\\\g<0>", piece)
        for index, piece in enumerate(pieces)
    )


def as_tex(value: str) -> str:
    if not _NUMBER.fullmatch(value):
        words = re.sub(r"[%&#_]", r"\\\g<0>", re.sub(r"[\\{}$^~]", " ", value))
        return rf"\text{{{words}}}"
    signs = {",": "{,}", "%": r"\%", "−": "-", "∞": r"\infty", "?": r"\text{?}"}
    return "{" + re.sub(r"\s", r"\\,", "".join(signs.get(sign, sign) for sign in value)) + "}"


def filled(text: str, results: Mapping[str, str]) -> str:
    r"""The text as it goes on stage, with each known placeholder replaced by its result.

    >>> print(filled(r"With {m} and {k}: $\frac{1}{m} = 1/\val{m}$", {"m": "3,000"}))
    With 3,000 and {k}: $\frac{1}{m} = 1/{3{,}000}$
    """

    def value(found: re.Match[str]) -> str:
        return as_tex(results[found[1]]) if found[1] in results else found[0]

    def piece(found: re.Match[str]) -> str:
        if found["formula"]:
            return VALUE.sub(value, found[0])
        name = found["value"] or found["placeholder"]
        return escaped(results[name]) if name in results else found[0]

    text = within_limits(text)
    for found in reversed(list(_FILLED.finditer(masked(text)))):
        if (new := piece(found)) != found[0]:
            text = text[: found.start()] + new + text[found.end() :]
    return text

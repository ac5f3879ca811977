"""Finds the TeX that is left among a text's words once all that is understood has been read."""

import re
from collections.abc import Collection, Iterator

from gui.frames import pasted, prose

# After a word and a backslash, these are commands and not folders.
_SYMBOLS = (
    "(?:var)?(?i:alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho"
    "|sigma|tau|upsilon|phi|chi|psi|omega)|[lgn]eq?|approx|sim|equiv|propto|times|cdots?|pm|circ"
    "|in|notin|su[bp]set(?:eq)?|cup|cap|setminus|emptyset|land|lor|neg|forall|exists|mid|to|mapsto"
    "|(?i:left|right|leftright)arrow|implies|iff|infty|ell|nabla|prime|ast|sqrt|frac|q?quad"
)
_PATH = (
    r"\b[A-Za-z]:(?:\\[^\\\n]*[^\\\s](?=\\))*+\\\S*"
    r"|(?:\\\\[\w.-]+|(?<!\w)\.\.?|(?<!\S)~|%\w+%|\\(?:Users|Windows)"
    rf"|\b[^\W\d]\w++(?!\\(?:{_SYMBOLS})(?![a-zA-Z])))"
    r"(?:\\[\w.-]++(?![{<]))+|(?:\\[\w-]+)+\.[a-z]{2,4}\b"
)
# How a formula starts and a price does not.
_MATHEMATICS = r"[-+(\[{|]*+(?:[\d.]*+(?:\\[a-zA-Z]|\^)|\\[{|]|[a-zA-Z] ?[_^=<>+\\]|[a-zA-Z]\b)"
# "$k" and "$M" are units of money after an amount, or where they end a phrase such as "in $M".
_UNIT = r"\$[kKmMB]\b(?! ?[_^=<>+\\])"
_MONEY = (
    rf"(?:(?<=[\dA-Z])|(?<=\d\s)){_UNIT}"
    rf"|(?:(?<=\b[IiEe]n )|(?<=[(\[])|(?<=, )){_UNIT}(?! (?!per\b)\w)"
)
# What a formula without its end may hold is passed over, since it has the same cause.
_LEFT_OVER = (
    r"\\(?P<opened>[\[(]).*|\\(?P<closed>[\])])"
    rf"|{_MONEY}"
    rf"|(?P<uneven>\$(?={pasted.FORMULA})|(?<={pasted.FORMULA})\$)"
    rf"|(?P<dollars>\$\$(?=\s*{_MATHEMATICS})|\$(?={_MATHEMATICS}| \\[a-zA-Z])).*"
    r"|(?P<unopened>[_^](?:\w|\{[^{}\n]*\})\$)"
    rf"|(?P<begin>\\begin\{{(?:{prose.DISPLAYED})\*?\}})"
    r"(?s:.*?)(?:(?P<end>\\end\{(?!\w*matrix|cases|array|split)\w+\*?\})|\Z)"
    rf"|(?P<unclosed>{pasted.STYLE.pattern})"
    r"|(?P<name>\\(?:(?:begin|end)\{\w{1,30}\*?\}|[a-zA-Z]{1,30}))|\\[\\$]"
)
_IN_TEX, _IN_WORDS = re.compile(_LEFT_OVER), re.compile(f"(?P<path>{_PATH})|{_LEFT_OVER}")
_UNKNOWN = "is not known outside a formula"
_CAUSES = {
    r"\item": "stands in no list",
    r"\begin{tabular}": r"needs its columns and its \end, with no \pause between them",
    **{f"\\{name}": "must hold whole lines outside a formula" for name in pasted.OVERLAYS},
}
_LONGEST_QUOTE = 24


def faults(text: str, is_tex: bool = False, macros: Collection[str] = ()) -> Iterator[str]:
    r"""A sentence for each command and each lone delimiter. A text that `is_tex` has no paths.

    >>> list(faults(r"See \cite{a} in C:\Users for $5"))
    ['\\cite is not known outside a formula, and shows as typed.']
    """
    for found in (_IN_TEX if is_tex else _IN_WORDS).finditer(text):
        if fault := _fault(found):
            yield fault
        elif found.lastgroup == "path":  # A macro such as \beq may stand right after a word.
            for name in filter(macros.__contains__, re.findall(r"\\[a-zA-Z]+", found[0])):
                yield f"{name} {_UNKNOWN}, and shows as typed."


def _fault(found: re.Match[str]) -> str:
    quote = re.split("[\ue000-\uf8ff\n]", found[0])[0][:_LONGEST_QUOTE].rstrip()
    if found["opened"]:
        return f"The formula “{quote}” has no closing \\{']' if found['opened'] == '[' else ')'}."
    if found["closed"]:
        return f"{quote} closes a formula that was never opened."
    if found["uneven"]:
        return "A formula has $$ at one end and $ at the other."
    if found["dollars"]:
        return f"The formula “{quote}” has no closing {found['dollars']}."
    if found["unopened"]:
        return f"The formula that ends in “{quote}” has no opening $."
    if found["begin"]:
        end = (
            f"is ended by {found['end']}, which does not match" if found["end"] else r"has no \end"
        )
        return f"{found['begin']} {end}."
    if found["unclosed"]:
        return f"{quote} has no closing brace."
    if found["name"] in (None, r"\val"):
        return ""
    if quote.startswith(r"\end{"):
        return f"{quote} has no \\begin."
    return f"{found['name']} {_CAUSES.get(found['name'], _UNKNOWN)}, and shows as typed."


def distinct(found: list[str]) -> list[str]:
    r"""Each once, and without the \end of an environment whose \begin is among them."""
    begun = (fault.split()[0] for fault in found if fault.startswith(r"\begin{"))
    ends = tuple(name.replace("begin", "end", 1) for name in begun)
    return [fault for fault in dict.fromkeys(found) if not fault.startswith(ends)]

"""TeX as text: groups, definitions, and the places where a formula may be cut."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, reduce
from typing import NamedTuple

_COMMAND = r"\\(?:[a-zA-Z]+|.)"
_TOKEN = re.compile(rf"\\(?:begin|end)\{{[a-zA-Z*]+\}}|{_COMMAND}|.", re.DOTALL)
_NAME = re.compile(rf"{_COMMAND}|\w+")
_MOST_EXPANSIONS, _LONGEST_EXPANSION = 200, 4000
# How many arguments follow the name and the options.
_DEFINING = {
    "newcommand": 1,
    "renewcommand": 1,
    "providecommand": 1,
    "def": 1,
    "let": 1,
    "DeclareMathOperator": 1,
    "DeclarePairedDelimiter": 2,
    "newenvironment": 2,
    "definecolor": 2,
    "colorlet": 1,
}
_DEFINITION = re.compile(
    r"(?:\\(?:global|long)\s*){0,2}"
    rf"\\(?P<how>{'|'.join(_DEFINING)})(?![a-zA-Z])\*?\s*"
    rf"(?>\{{\s*(?P<braced>{_NAME.pattern})\s*\}}|(?P<bare>{_COMMAND}))\s*"
    r"(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^\]]*)\])?"
    r"|(?P<listed>[^{}\n#]{0,9}#[^{}\n]*)|=)?"
)
_INNER_ROWS = re.compile(
    r"\s*\\begin\{(aligned|split|gathered|(?:align|multline)\*?)\}(?:\[[tbc]\])?(.*)\\end\{\1\}\s*",
    re.DOTALL,
)
_ROW_GAP = re.compile(r"^\*?\s*\[\s*-?[\d.]*\s*(?:pt|e[mx]|[cm]m|in|(?<=\d)\w\w|\\[a-z]+)\s*\]|^\*")
_UNCOVERING = re.compile(r"\\(?:uncover|visible|onslide|only)\s*<[^<>]*->\s*(?=\{)")
_RELATION = re.compile(r"[=<>]|\\(leq?|geq?|neq?|approx|implies|iff|to)")
_PLAIN_WORDS = re.compile(r"\\text\{[^\\${}~]*\}(?!\s*[_^'])")
_BINDS_THE_NEXT = "_", "^", ":", "<", ">", r"\not", r"\centernot"
# These act on the rest of their group, or take overlays between < and >.
_FAR_REACHING = re.compile(
    r"\\(color|[a-z]+style|rm|bf|it|sf|tt|cal|over|atop|choose|tiny|small|[a-z]+size|[lL]arge|LARGE"
    r"|[hH]uge|alert|structure|only|alt|temporal|uncover|(in)?visible|onslide)(?![a-zA-Z])"
)


class Macro(NamedTuple):
    """A command, an environment or a colour that a lecturer has defined."""

    definition: str
    # Such as "{x}{x}", to try it with.
    arguments: str


def group_end(text: str, start: int) -> int | None:
    """The place after the brace that closes the one at `start`."""
    depth = 0
    for sign in re.compile(r"\\.|[{}]", re.DOTALL).finditer(text, start):
        depth += {"{": 1, "}": -1}.get(sign[0], 0)
        if not depth:
            return sign.end()
    return None


def uncommented(tex: str) -> str:
    r"""The TeX without its comments. One that no line follows stays, as it may be meant as a sign.

    >>> uncommented("a % b\n+ 5\\% % c")
    'a  + 5\\% % c'
    """
    return re.sub(r"(\\.)|%.*\n", lambda found: found[1] or " ", tex)


def _arguments_end(text: str, start: int, count: int) -> int | None:
    """The place after that many groups or single tokens."""
    for _ in range(count):
        found = re.compile(rf"\s*({_COMMAND}|\S)").match(text, start)
        end = found and (group_end(text, found.start(1)) if found[1] == "{" else found.end())
        if not end:
            return None
        start = end
    return start


def definition_end(text: str, start: int) -> int | None:
    """The place after the definition at `start`, if any. An unfinished one takes all the rest."""
    if not (found := _DEFINITION.match(text, start)):
        return None
    return _arguments_end(text, found.end(), _DEFINING[found["how"]]) or len(text)


def definitions(text: str) -> tuple[dict[str, Macro], str]:
    r"""The macros that a text defines, and the text without them.

    >>> definitions(r"\def\abs#1{|#1|} So")
    ({'\\abs': Macro(definition='\\def\\abs#1{|#1|}', arguments='{x}')}, ' So')
    """
    macros, kept, done = dict[str, Macro](), [], 0
    while (found := _DEFINITION.search(text, done)) and (
        end := _arguments_end(text, found.end(), _DEFINING[found["how"]])
    ):
        name = found["braced"] or found["bare"]
        count = int(found["count"] or found["how"] == "DeclarePairedDelimiter")
        arguments = re.sub(r"#\d", "{x}", found["listed"] or "#1" * count)
        if found["how"] != "providecommand" or name not in macros:
            macros[name] = Macro(uncommented(text[found.start("how") - 1 : end]), arguments)
        kept.append(text[done : found.start()])
        done = end
    return macros, "".join(kept) + text[done:]


def used(tex: str, macros: Mapping[str, Macro]) -> dict[str, Macro]:
    """The macros that a text uses, directly or through another, in the order of `macros`."""
    names, unread = set[str](), [tex]
    while unread:
        new = (macros.keys() & _NAME.findall(unread.pop())) - names
        names |= new
        unread += (macros[name].definition for name in new)
    return {name: macro for name, macro in macros.items() if name in names}


def needed(tex: str, macros: Mapping[str, Macro]) -> str:
    r"""The definitions that a formula needs. So a faulty one spoils only the formulas that use it.

    >>> print(needed(r"\b", definitions(r"\def\a{1} \def\b{\a} \def\c{2}")[0]))
    \def\a{1}\def\b{\a}
    """
    # A \let ends in a command, which must not run into the formula.
    chosen = (macro.definition for macro in used(tex, macros).values())
    return "".join(each if each.endswith("}") else f"{each} " for each in chosen)


def _unbraced(argument: str) -> str:
    argument = argument.strip()
    return argument[1:-1] if argument.startswith("{") else argument


def meaning(definition: str) -> tuple[str, int, str | None] | None:
    """A command's body, how many arguments it takes, and the default of an optional first."""
    found = _DEFINITION.match(definition)
    if not found or re.sub(r"#\d|\s", "", found["listed"] or ""):
        return None
    body = _unbraced(definition[found.end() :])
    if found["how"] == "DeclareMathOperator":
        return rf"\operatorname{{{body}}}", 0, None
    if _DEFINING[found["how"]] > 1:
        return None
    return body, int(found["count"] or (found["listed"] or "").count("#")), found["default"]


def replaced(rest: str, body: str, count: int, default: str | None) -> list[str]:
    """The pieces of a body, with the arguments that `rest` starts with, and then what is left."""
    given = []
    if default is not None:
        option = re.match(r"\s*\[([^\]]*)\]", rest)
        given.append(option[1] if option else default)
        rest = rest[option.end() :] if option else rest
    while len(given) < count and (end := _arguments_end(rest, 0, 1)):
        given.append(_unbraced(rest[:end]))
        rest = rest[end:]
    # A definition within the body doubles the signs of its own parameters.
    parts = re.split(r"(?<!#)#([1-9])", body)
    parts[::2] = (part.replace("##", "#") for part in parts[::2])
    parts[1::2] = ("".join(given[int(number) - 1 : int(number)]) for number in parts[1::2])
    return [*parts, rest]


def _joined(first: str, second: str) -> str:
    """A command at the end of the first must not run into a letter."""
    runs_on = second[:1].isalpha() and re.search(r"\\[a-zA-Z]+$", first[-40:])
    return f"{first} {second}" if runs_on else first + second


def joined(pieces: Iterable[str]) -> str:
    return reduce(_joined, pieces)


@lru_cache(maxsize=1024)
def expanded(tex: str, macros: str) -> str:
    r"""A formula for a reader who lacks its macros. If they expand too far, it stays as it is.

    >>> print(expanded(r"\abs\Hc", r"\def\abs#1{|#1|}\newcommand{\Hc}{\mathcal{H}}"))
    |\mathcal{H}|
    """
    defined = definitions(macros)[0]
    meanings = {name: meaning(macro.definition) for name, macro in defined.items()}
    done, rest = "", tex
    for _ in range(_MOST_EXPANSIONS):
        found = next((m for m in re.finditer(_COMMAND, rest) if meanings.get(m[0])), None)
        if not (found and (meant := meanings[found[0]])):
            return _joined(done, rest)
        done = _joined(done, rest[: found.start()])
        pieces = replaced(rest[found.end() :], *meant)
        if sum(map(len, pieces)) > _LONGEST_EXPANSION:
            break
        rest = joined(pieces)
    return tex


def _outer_tokens(tex: str) -> Iterator[re.Match[str]]:
    """The tokens that lie in no group, environment or pair of \\left and \\right."""
    depth = 0
    for token in _TOKEN.finditer(tex):
        if token[0] in ("{", r"\left") or token[0].startswith(r"\begin{"):
            depth += 1
        elif token[0] in ("}", r"\right") or token[0].startswith(r"\end{"):
            depth -= 1
        elif not depth:
            yield token


def split(tex: str, sign: str) -> list[str]:
    r"""Splits at a sign, except within a group or an environment.

    >>> split(r"a & \begin{matrix} b & c \end{matrix}", "&")
    ['a ', ' \\begin{matrix} b & c \\end{matrix}']
    """
    cuts = [token.span() for token in _outer_tokens(tex) if token[0] == sign]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(tex)]
    return [tex[start:end] for start, end in zip(starts, ends, strict=True)]


def rows(tex: str) -> list[str]:
    r"""The rows of a displayed formula, which the stage sets one by one.

    >>> rows(r"\begin{aligned}a &= b\\[2pt] \uncover<2->{&= c\\}\end{aligned}")
    ['a &= b', ' &= c']
    """
    inner = _INNER_ROWS.fullmatch(tex)
    if inner and f"\\end{{{inner[1]}}}" not in inner[2]:
        tex = inner[2]
    # Beamer's overlays may hold whole cells and rows.
    for found in reversed(list(_UNCOVERING.finditer(tex))):
        if end := group_end(tex, found.end()):
            held = tex[found.end() + 1 : end - 1]
            if any(token[0] in ("&", "\\\\") for token in _outer_tokens(held)):
                tex = tex[: found.start()] + held + tex[end:]
    first, *others = split(tex, "\\\\")
    return list(filter(str.strip, [first, *(_ROW_GAP.sub("", row) for row in others)]))


def as_aligned(eqnarray: str) -> str:
    r"""The rows of an `eqnarray`, whose relations have a column of their own, in two columns.

    >>> print(as_aligned(r"\lefteqn{a} \\ &\le& b"))
    &{a} \\ &\le  b
    """
    joined = []
    for row in rows(eqnarray.replace(r"\lefteqn", "&")):
        left, *others = split(row, "&")
        joined.append(f"{left}&{' '.join(others)}" if others else left)
    return "\\\\".join(joined)


def between_rows(tex: str) -> list[str]:
    r"""Rows of a formula and the words of an \intertext in turn.

    >>> between_rows(r"a \\ \intertext{so} b")
    ['a \\\\ ', 'so', ' b']
    """
    pieces, done = list[str](), 0
    for token in _outer_tokens(tex) if "intertext" in tex else ():
        is_words = token[0] in (r"\intertext", r"\shortintertext")
        if is_words and (end := _arguments_end(tex, token.end(), 1)):
            pieces += tex[done : token.start()], _unbraced(tex[token.end() : end])
            done = end
    return [*pieces, tex[done:]]


def untagged(row: str) -> tuple[str, str]:
    r"""A row without its tag, and the tag.

    >>> untagged(r"a \tag*{A} = b")
    ('a  = b', '\\tag*{A}')
    """
    for token in _outer_tokens(row):
        start = token.end() + row.startswith("*", token.end())
        if token[0] == r"\tag" and (end := _arguments_end(row, start, 1)):
            return row[: token.start()] + row[end:], row[token.start() : end]
    return row, ""


def breakable(tex: str, macros: str = "") -> Iterator[tuple[str, bool]]:
    r"""A formula in pieces that may go on different lines, each with whether it is plain words.

    >>> list(breakable(r"a = b \text{ or else } c"))
    [('a ', False), ('{}= b ', False), (' or else ', True), (' c', False)]
    """
    outer = list(_outer_tokens(tex))
    if _FAR_REACHING.search(" ".join([macros, *(token[0] for token in outer)])):
        yield tex, False
        return
    done, lead = 0, ""
    for token in outer:
        is_words = bool(_PLAIN_WORDS.match(tex, token.start()))
        is_bound = tex[: token.start()].rstrip().endswith(_BINDS_THE_NEXT)
        if (is_words or _RELATION.fullmatch(token[0])) and not is_bound:
            if tex[done : token.start()].strip():
                yield lead + tex[done : token.start()], False
            done, lead = token.start(), "{}"
            if is_words and (end := group_end(tex, token.end())):
                yield tex[token.end() + 1 : end - 1], True
                done, lead = end, ""
    if tex[done:].strip():
        yield lead + tex[done:], False

"""Random Markdown, TeX and macros, in every place where a lecturer can type them."""

# ruff: noqa: SIM905

import json
from random import Random

from engine.lesson import files
from engine.model import LessonError
from gui.frames import markup
from gui.proofreading import texts
from tests.fuzz.staging import stage
from tests.gui.driving import online

_WORDS = (
    *"a word Halving 42. 3,000 2*3 h* * ** *** _ __ | - + 1. # > ` ~ % & <b> &amp; { } [ ]".split(),
    *r"\ \\ \$ $ $$ \( \) \[ \] \pause \item \emph{ \textbf{ \section{ \cite{a} \url{b}".split(),
    *r"\from{vote,2} \from{x} \from{start,999999} {mistakes} {x} \val{mistakes} \a \b".split(),
    *("\n", "\n", "\n\n", "\r", "\r\n", "\t", "    ", "\n- ", "\n  - ", "\n1. ", "\n|--|:-:|\n"),
    *(
        "中文，",
        "עברית",
        "عربى",
        "😀",
        "e\u0301",
        "\u200b",
        "\u202e",
        "\u2028",
        "\xa0",
        "\0",
        "\x0c",
    ),
    *("\ue000", "\ue001", "\ufffe", "٣", "²", "&#xe001;", "\x85"),
)
_BOXES = "theorem", "proof", "definition", "itemize", "enumerate", "center", "tabular", "frame"
_DISPLAYS = "align", "align*", "eqnarray", "equation", "gather"
_SYMBOLS = (
    *"x y H 0 1 12 + - = < > ( ) [ ] | , . ' * & # #1 #2 % ~ ^ _ { } é 中 😀 \0".split(),
    *r"\\ \, \! \{ \le \in \sum \int \alpha \infty \log \max \quad \ldots \not \limits".split(),
    *r"\left \right \middle| \big( \Bigg \over \choose \displaystyle \bf \hline \a \b \c".split(),
    *r"\hspace{9999em} \hspace{-5em} \kern1e9pt \rule{1em}{0pt} \color{red} \val{mistakes}".split(),
    *r"\tag{1} \label{a} \Huge \tiny \text{or} \text{} \mathbb{1} \\[2pt] \mspace{nan}".split(),
)
# Each # stands for a formula.
FORMS = (
    *r"{#} #^{#} #_{#} #_{#}^{#} \frac{#}{#} \binom{#}{#} \sqrt{#} \sqrt[#]{#} \hat{#}".split(),
    *r"\left(#\right) \left\{#\right. \widehat{#} \overline{#} \underbrace{#}_{#} \a{#}".split(),
    *r"\text{#} \mathcal{#} \operatorname{#} \overset{#}{#} \boxed{#} \phantom{#} \b{#}{#}".split(),
    *r"\xrightarrow{#} \substack{#\\#} \begin{cases}#&#\\#\end{cases} \sum_{#}^{#}".split(),
    *r"\begin{pmatrix}#&#\\#&#\end{pmatrix} \begin{array}{c|l}#&#\end{array}".split(),
    *r"\begin{aligned}#&=#\\&#\end{aligned} \genfrac(){0pt}{}{#}{#} \pmod{#}".split(),
)
_DEFINERS = (
    *r"\newcommand{\a} \newcommand{\a}[1] \renewcommand\b[2] \def\c \def\b#1#2".split(),
    *r"\DeclareMathOperator{\c} \newcommand{\a}[9] \newcommand{\frac}".split(),
    r"\newcommand{\b}[1][x]",
)


def formula(random, depth=3):
    pieces = []
    for _ in range(random.choice([1, 1, 2, 3])):
        if depth and random.random() < 0.4:
            first, *rest = random.choice(FORMS).split("#")
            pieces.append(first + "".join(formula(random, depth - 1) + part for part in rest))
        else:
            pieces.append(random.choice(_SYMBOLS[: random.choice([12, None])]))
    return " ".join(pieces)


def definitions(random):
    count = random.choice([0, 1, 2, 4])
    return "\n".join(f"{random.choice(_DEFINERS)}{{{formula(random, 2)}}}" for _ in range(count))


def _piece(random, depth):
    match random.choices(range(7), [12, 3, 1, 1, bool(depth), 0.5 * bool(depth), 0.3])[0]:
        case 0:
            return random.choice(_WORDS) + random.choice(["", " "])
        case 1:
            return f"${formula(random)}$ "
        case 2:
            return random.choice(["$$%s$$", r"\[%s\]", r"\(%s\)"]) % formula(random)
        case 3:
            name = random.choice(_DISPLAYS)
            return rf"\begin{{{name}}}{formula(random)} &= {formula(random)}\end{{{name}}}"
        case 4:
            name, title = random.choice(_BOXES), random.choice(["", f"[{_text(random, 0)}]"])
            return rf"\begin{{{name}}}{title}{_text(random, depth - 1)}\end{{{name}}}"
        case 5:
            cells = [_piece(random, 0) for _ in range(4)]
            return "\n| {} | {} |\n|--|--:|\n| {} | {} |\n".format(*cells)
        case _:
            return definitions(random)


def _text(random, depth=2):
    text = "".join(_piece(random, depth) for _ in range(random.choice([1, 2, 4, 10])))
    start = random.randrange(len(text) + 1)
    stop = start + random.choice([1, 2, 8, 30])
    # A slip of the hand, or a key that was held down.
    times = random.choices([1, 0, 2, 15, 3000], [20, 4, 1, 1, 0.5 * (depth == 2)])[0]
    return text[:start] + text[start:stop] * times + text[stop:]


def make(random):
    text = _text(random)
    keys = random.choice(
        [
            *[{"view": "text", "text": text}] * 4,
            {"text": text},
            {"title": text},
            {"questions": [{"ask": text, "answer": text}]},
            {"annotations": [{"text": text, "at": [50, 20]}]},
            {"names": {"positive": text[:30], "negative": text[30:60]}},
        ]
    )
    return json.dumps({"text": text, "keys": keys | {"macros": definitions(random)}}).encode()


def use(content):
    text, keys = json.loads(content).values()
    scene = online("A title", (50, 10, 0)) | keys
    try:
        lesson = files.parse(json.dumps({"format": 1, "scenes": [scene]}).encode())
    except LessonError:
        return "refused"
    assert stage(lesson.scenes[0], Random(content)) == "opened"
    markup.plain(text, keys["macros"])
    faults = list(texts.faults(text, keys["macros"], ["mistakes"]))
    assert all(fault.message and fault.span.stop <= len(text) for fault in faults)
    return "opened, with a fault named" if faults else "opened"

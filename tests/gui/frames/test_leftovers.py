"""What is reported of the TeX that is left among a text's words."""

import pytest

from gui.frames import markup

UNKNOWN = "is not known outside a formula, and shows as typed."


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (
            r"the rate $\eta is small and $T$ large",
            r"The formula “$\eta is small and” has no closing $.",
        ),
        ("$x_{t+1} = x_t and so", "The formula “$x_{t+1} = x_t and so” has no closing $."),
        ("Let $x be large", "The formula “$x be large” has no closing $."),
        ("With $m samples", "The formula “$m samples” has no closing $."),
        ("At most $M", "The formula “$M” has no closing $."),
        ("in $k rounds", "The formula “$k rounds” has no closing $."),
        ("($m+1)", "The formula “$m+1)” has no closing $."),
        ("So x_t$ is", "The formula that ends in “_t$” has no opening $."),
        ("$$a+b$", "A formula has $$ at one end and $ at the other."),
        ("$a+b$$", "A formula has $$ at one end and $ at the other."),
        ("$$ a+b", "The formula “$$ a+b” has no closing $$."),
        (r"\[ a+b", r"The formula “\[ a+b” has no closing \]."),
        (r"\(\eta", r"The formula “\(\eta” has no closing \)."),
        (r"a+b \]", r"\] closes a formula that was never opened."),
        (r"The rate \alpha is", rf"\alpha {UNKNOWN}"),
        (r"The rate\alpha is", rf"\alpha {UNKNOWN}"),
        (r"size\leq5", rf"\leq {UNKNOWN}"),
        (r"its\Delta_t", rf"\Delta {UNKNOWN}"),
        (r"\itme One", rf"\itme {UNKNOWN}"),
        (r"In C:\Users the rate \alpha is", rf"\alpha {UNKNOWN}"),
        (r"\begin{figure} A \end{figure}", rf"\begin{{figure}} {UNKNOWN}"),
        (r"\item A", r"\item stands in no list, and shows as typed."),
        (r"\textbf{unclosed \emph{a}", r"\textbf{ has no closing brace."),
        (
            "\\begin{align*}\na &\\le b\n\\end{align}",
            r"\begin{align*} is ended by \end{align}, which does not match.",
        ),
        (r"\begin{align*} a \le b", r"\begin{align*} has no \end."),
        (r"a \end{align}", r"\end{align} has no \begin."),
    ],
)
def test_a_slip_is_reported_once_with_its_cause(text, fault):
    assert markup.read(text).faults == (fault,)


@pytest.mark.parametrize(
    "text",
    [
        "From $5 to $ 10",
        "$5 or $10, $5-$10, $5k/$8k",
        "5$ each",
        "In $M",
        "Sales ($m)",
        "5 $k each",
        "US$m a year",
        "Costs in $B per year",
        r"runs\alpha\set.csv, data\input and my\tools",
        "Price ($)",
        r"\textbf{$5}/\textbf{$10} and $5 \emph{or} $10",
        "Rated $$ or $ here",
        r"C:\Users\me, C:\Program Files\My App\run.exe and D:\alpha",
        r"..\data\set.csv, data\train, \\server\share, %APPDATA%\vslab and \Users\me",
    ],
)
def test_prices_and_paths_are_neither_formulas_nor_faults(text):
    document = markup.read(text)
    assert (document.faults, [span for span in document.spans() if span.typed]) == ((), [])


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        (r"$\pm$1, $\sim$100 days", [r"\pm", r"\sim"]),
        (r"$2\times$10", [r"2\times"]),
        (r"$ \pm $1 or $<$5", [r"\pm", "<"]),
    ],
)
def test_a_formula_may_stand_before_a_digit(text, formulas):
    document = markup.read(text)
    assert [span.text for span in document.spans() if span.typed] == formulas
    assert not document.faults

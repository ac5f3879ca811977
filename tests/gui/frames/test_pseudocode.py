"""Algorithms in both spellings of `algorithmic`."""

import re

import pytest

from gui.frames import markup, prose

SOURCE = r"""
\Require arms $K$
\Procedure{Play}{arms}
  \For{$t = 1$ \TO $T$} \Comment{each round}
    \If {lucky \AND \NOT done} % Never shown.
      \State{draw}~again
    \ElsIf{late}
      \State \Call{Update}{w}
    \Else
      \Repeat \State wait \Until{sure}
    \EndIf
  \EndFor
  \While{open} \Loop \ForAll{h} \EndFor \EndLoop \EndWhile
  \Return $w$
\EndProcedure
\Function{Stop}{} \State \Return \TRUE \EndFunction
\Ensure {\bfseries a} policy
"""
PRINTED = """Require: arms $K$
procedure Play(arms)
    for $t = 1$ to $T$ do ▷ each round
        if lucky and not done then
            draw again
        else if late then
            Update(w)
        else
            repeat
                wait
            until sure
        end if
    end for
    while open do
        loop
            for all h do
            end for
        end loop
    end while
    return $w$
end procedure
function Stop
    return true
end function
Ensure: a policy"""


def algorithmic(source, option=""):
    return f"\\begin{{algorithmic}}{option}\n{source}\n\\end{{algorithmic}}"


@pytest.mark.parametrize("spelling", [str, str.upper])
def test_both_spellings_print_the_same(spelling):
    text = algorithmic(re.sub(r"\\[A-Z]\w+", lambda found: spelling(found[0]), SOURCE))
    document = markup.read(text)
    assert (document.words(), document.faults) == (PRINTED, ())
    assert prose.placeholders(text) == []
    assert [span.text for span in document.lines[3].cells[0] if span.bold] == [
        "if",
        "and",
        "not",
        "then",
    ]


@pytest.mark.parametrize(
    ("option", "numbers"),
    [
        ("", ["", "", "", "", ""]),
        ("[1]", ["", "1:", "", "2:", "3:"]),
        ("[2]", ["", "", "", "2:", ""]),
    ],
)
def test_lines_are_numbered_as_the_option_says(option, numbers):
    text = algorithmic(r"\Require a \State b \Statex c \pause \State d \State e", option)
    lines = markup.read(text).lines
    assert [line.marker for line in lines] == numbers
    assert [line.portion for line in lines] == [0, 0, 0, 1, 1]


@pytest.mark.parametrize("inner", ["{caption}\n{body}", "\\small {body}{caption}\\label{{a}}"])
def test_a_float_is_one_box_with_its_caption(inner):
    inner = inner.format(caption=r"\caption{\textsc{Exp3} for $K$}", body=algorithmic(r"\State a"))
    document = markup.read(f"So\n\\begin{{algorithm}}[tb]\n{inner}\n\\end{{algorithm}}\nDone")
    assert document.words() == "So\nAlgorithm (Exp3 for $K$)\na\nDone"
    assert ([line.box for line in document.lines], document.faults) == ([None, 0, None], ())


def test_a_keyword_can_be_renamed_in_the_lesson_or_the_text():
    text = r"\algrenewcommand\algorithmicensure{Out:}" + algorithmic(r"\REQUIRE a \ENSURE b")
    macros = r"\renewcommand{\algorithmicrequire}{\textbf{In:}}"
    assert markup.read(text, macros).words() == "In: a\nOut: b"


def test_a_line_names_its_steps():
    text = algorithmic(r"\For{x} \at{point} \State a \at{vote, label 3}\at{end} \EndFor")
    assert [line.cues for line in markup.read(text).lines] == [
        (("point", None),),
        (("vote", None), ("label", 3), ("end", None)),
        (),
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (algorithmic(r"\For{kept}"), r"\For is never ended."),
        (algorithmic(r"\FOR{a} \IF{kept} \ENDFOR"), r"\IF is never ended."),
        (algorithmic(r"\State kept \EndWhile"), r"\EndWhile has no “while” before it."),
        (algorithmic(r"\Else kept"), r"\Else has no “if” before it."),
        (algorithmic(r"\If kept \EndIf"), r"\If needs an argument in braces."),
        (algorithmic(r"\State \Break kept"), r"\Break is not known"),
        (algorithmic(r"\State a \Comment{\foo{kept}}"), r"\foo is not known"),
        (algorithmic(r"\at{vote} \State kept"), r"\at needs"),
        (r"\begin{algorithmic} \State kept", r"\begin{algorithmic} has no \end."),
        (r"\begin{algorithm} \KwIn{kept} \end{algorithm}", r"\KwIn is not known"),
        (r"kept \end{algorithmic}", r"\end{algorithmic} has no \begin."),
    ],
)
def test_what_is_wrong_is_reported_and_no_word_is_lost(text, fault):
    document = markup.read(text)
    assert [found[: len(fault)] for found in document.faults] == [fault]
    assert "kept" in document.words()

"""The report of an online run."""

import math
from typing import Any

from engine import words
from engine.axes import AxisSpec
from engine.hypotheses import boundaries
from engine.hypotheses.hypothesis import CellSet, Hypothesis
from engine.hypotheses.version_space import VersionSpace
from engine.language import say_n
from engine.model import LessonError
from engine.online.record import Question
from engine.online.trace import Trace
from engine.progress import Progress, no_progress
from engine.results.reports import Report, listed, table
from engine.results.runs import run_online
from engine.results.scripts import hardest_order
from engine.setups.plane import PlaneSetup
from engine.setups.runs import RunSetup
from engine.setups.worlds import CellsTarget
from engine.topics.online import regret
from engine.topics.online.setup import LearnerSetup

_MOST_PRINTED_CELLS = 100_000_000


def own_columns(trace: Trace) -> list[str]:
    """The keys that the feedback and the learner add to each round."""
    return list(own_numbers(trace, 0)) if trace.rounds else []


def own_numbers(trace: Trace, t: int) -> dict[str, float]:
    found = dict[str, float]()
    if trace.game.is_one_sided:
        found["seen"] = trace.rounds[t].is_seen
    if trace.learner.restarts:
        found["restart"] = trace.rounds[t].restarts
    return found | trace.learner.report_round(trace, t)


def cost_numbers(setup: RunSetup, trace: Trace) -> dict[str, Any]:
    """The two kinds of mistake, in a scene that has costs."""
    if setup.costs.are_plain:
        return {}
    misses = int(trace.misses_after[-1])
    false_alarms = int(trace.mistakes_after[-1]) - misses
    false_alarm, miss = setup.costs.by_label
    cost = float(misses * miss + false_alarms * false_alarm)
    return {"misses": misses, "false_alarms": false_alarms, "cost": cost}


def order_numbers(setup: RunSetup) -> dict[str, str]:
    if setup.order != "hardest":
        return {}
    return {"hardest": "exact" if hardest_order(setup)[1] else "greedy"}


def numbers(trace: Trace) -> dict[str, Any]:
    """A run as the command line gives it."""
    data: dict[str, Any] = {
        "hypotheses": trace.hypotheses.size,
        "mistakes": int(trace.mistakes_after[-1]),
        "bound": trace.bound,
        "stopped": trace.stopped,
        "conflict": [t + 1 for t in trace.conflict],
        "rounds": [
            _question(played.question)
            | {"label": played.label, "mistake": played.mistake, "survivors": played.survivors}
            | own_numbers(trace, t)
            for t, played in enumerate(trace.rounds)
        ],
    }
    data |= trace.learner.report(trace)
    if trace.learner.restarts:
        data["restarts"] = len(trace.restarts)
    if trace.strategy:
        data["adversary"] = trace.strategy
    if trace.waiting:
        data["waiting"] = _question(trace.waiting)
    return data


def report(
    setup: LearnerSetup, progress: Progress = no_progress, with_boundaries: bool = False
) -> Report:
    trace = run_online(setup, progress, setup.learner)
    data, own = numbers(trace) | cost_numbers(setup, trace), own_columns(trace)
    data |= order_numbers(setup) | regret.numbers(setup, trace, progress)
    names, x, y, rows = setup.names, setup.space.x, setup.space.y, []
    axes = (name for axis in (x, y) for name in (axis.columns if axis.attributes else [axis.name]))
    votes = f"votes {names.negative}", f"votes {names.positive}"
    header = "round", *axes, *votes, "predicted", "label", "mistake", "survivors", *own
    for t, row in enumerate(data["rounds"], 1):
        place = *_coordinate(x, row["x"]), *_coordinate(y, row["y"])
        labels = names.of(row["prediction"]), names.of(row["label"])
        outcome = "yes" if row["mistake"] else "", row["survivors"]
        rows.append((t, *place, *row["votes"], *labels, *outcome, *(row[key] for key in own)))
    summary = {key: value for key, value in data.items() if key not in ("rounds", "waiting")}
    text = f"{table(header, rows)}\n\n{listed(summary)}"
    if not with_boundaries:
        return Report(data, text)
    more = _boundaries(setup, trace.last_survivors)
    return Report(data | more.data, f"{text}\n\n{more.text}")


def name_of(setup: PlaneSetup, member: Hypothesis) -> str:
    """A member by its conditions, or by its size if it is nothing but a set of cells."""
    mask = member.mask(setup.space.grid.shape)
    if member == CellSet.of(mask) and 0 < (cells := int(mask.sum())) < mask.size:
        return say_n("{n} cell", "{n} cells", cells)
    return words.all_of(member.conditions(setup.space))


def _boundaries(setup: PlaneSetup, V: VersionSpace) -> Report:
    data, lines = {}, []
    most = _MOST_PRINTED_CELLS // (V.shape[0] * V.shape[1])
    for key, letter, boundary in (
        ("specific", "S", boundaries.specific(V)),
        ("general", "G", boundaries.general(V)),
    ):
        if boundary.size > most:
            raise LessonError(
                f"{letter} has {boundary.size:,} members, and on this grid at most {most:,} can be "
                "printed. Use a coarser grid."
            )
        members = boundary.members()
        data[key] = [list(CellsTarget.of(member.mask(V.shape)).rows) for member in members]
        lines += [f"{letter}  {name_of(setup, member)}" for member in members]
    return Report(data, "\n".join(lines) or "S and G are empty.")


def _question(question: Question) -> dict[str, Any]:
    return {
        "x": question.point.x,
        "y": question.point.y,
        "votes": list(question.shares or question.votes),
        "prediction": question.guess.label if question.guess else None,
    }


def _coordinate(axis: AxisSpec, value: float) -> tuple[str, ...]:
    """The attributes' values, or six digits: more on an axis that is far from 0 for its length."""
    shared = math.log10(max(abs(axis.min), abs(axis.max)) / (axis.max - axis.min))
    return axis.values_at(value) or (f"{value:.{6 + max(int(shared), 0)}g}",)

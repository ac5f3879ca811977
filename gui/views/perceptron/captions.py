"""The sentences of the perceptron view."""

import math
from collections.abc import Sequence

from engine import words
from engine.language import say, say_n
from engine.topics.perceptron.convergence import Convergence
from gui.show.slide import Moment
from gui.views.perceptron.known import Known, OnStage


def rounded(value: float) -> str:
    return words.number(float(f"{value:.3g}"))


def caption(known: Known, now: OnStage | None, at: Moment) -> str:
    if not now:
        return say(
            "The Perceptron keeps three weights w. At 0, they predict {label} everywhere.",
            label=at.scene.names.of(1),
        )
    run = now.played.run
    if at.name == "orders":
        return _of_orders([each.run for each in now.runs[: now.reached]])
    if at.name in ("wide", "narrow"):
        return _of_margin(run)
    return _outcome(run, known.is_separable) if at.name == "run" else _of_proof(at.name, run)


def _outcome(run: Convergence, is_separable: bool | None = None) -> str:
    numbers = {"passes": words.count(run.passes), "mistakes": words.count(run.mistakes)}
    if run.settled:
        return say("Pass {passes} has no mistake, so the line stays: M = {mistakes}.", **numbers)
    if run.margin or is_separable:
        return say("The run is cut off after pass {passes}, at M = {mistakes}.", **numbers)
    return say(
        "No line separates these points, so there is no bound. "
        "After pass {passes}, M = {mistakes}, and it would never settle.",
        **numbers,
    )


def _of_proof(step: str, run: Convergence) -> str:
    if not (margin := run.margin):
        return _outcome(run)
    if step == "margin":
        return say(
            "The unit vector w* separates the z with margin γ ≈ {gamma}, in three dimensions. "
            "The longest z has length R ≈ {radius}.",
            gamma=rounded(margin.gamma),
            radius=rounded(run.radius),
        )
    if step == "along":
        return say(
            "Each mistake adds at least γ to w·w*. It ends at {value}, and γM ≈ {limit}.",
            value=rounded(run.along[-1]),
            limit=rounded(margin.gamma * run.mistakes),
        )
    if step == "length":
        return say(
            "Each mistake adds at most R² to ‖w‖². The length ends at {value}, and R√M ≈ {limit}.",
            value=rounded(run.lengths[-1]),
            limit=rounded(run.radius * math.sqrt(run.mistakes)),
        )
    return say(
        "Both curves must stay between γM and R√M, which meet. "
        "So M ≤ {bound}; here M = {mistakes}.",
        bound=words.at_most(margin.bound),
        mistakes=words.count(run.mistakes),
    )


def _of_margin(run: Convergence) -> str:
    if not (run.margin and run.settled):
        return _outcome(run)
    return say_n(
        "With margin γ ≈ {gamma} the Perceptron makes {n} mistake. The bound is {bound}.",
        "With margin γ ≈ {gamma} the Perceptron makes {n} mistakes. The bound is {bound}.",
        run.mistakes,
        gamma=rounded(run.margin.gamma),
        bound=words.at_most(run.margin.bound),
    )


def _of_orders(runs: Sequence[Convergence]) -> str:
    unsettled = [run for run in runs if not run.settled]
    if unsettled or len(runs) == 1:
        return _outcome((unsettled or runs)[-1])
    return say(
        "In each of {orders} orders the last line gets every point right. "
        "M runs from {fewest} to {most}.",
        orders=len(runs),
        fewest=words.count(min(run.mistakes for run in runs)),
        most=words.count(max(run.mistakes for run in runs)),
    )

"""The report of a bandit scene."""

import math
from typing import Any

import numpy as np

from engine.progress import Progress, no_progress, piece_of
from engine.results.reports import Report, listed, rounded, table
from engine.topics.bandit.arms import arms_of
from engine.topics.bandit.experiments import runs_of
from engine.topics.bandit.runs import Run, bound, run_of
from engine.topics.bandit.setup import BanditSetup


def _rounds(run: Run) -> list[dict[str, Any]]:
    columns = {
        "arm": (run.pulled + 1).tolist(),
        "reward": [int(r) if r % 1 == 0 else r for r in run.rewards.tolist()],
    }
    if run.policy.shows == "probability":
        columns["probability"] = [*map(rounded, run.probabilities.tolist())]
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def report(
    setup: BanditSetup, progress: Progress = no_progress, trials: int | None = None
) -> Report:
    arms, policy = arms_of(setup), setup.policy
    playing = piece_of(progress, 0, 2 if trials else 1)
    run = run_of(arms, policy, setup.seed, arms.horizon, progress=playing)
    limit, rounds = bound(arms, policy, run.rounds), _rounds(run)
    facts: dict[str, Any] = {
        "means": arms.overall(run.rounds).tolist(),
        "pulls": np.bincount(run.pulled, minlength=arms.count).tolist(),
        "regret": float(run.regret_after[-1]),
        "bound": None if limit is None else rounded(limit),
    }
    if policy.seeks_best_arm:
        facts["recommended"] = int(policy.answer(run.tally_after(run.rounds))[0]) + 1 or None
    summary: dict[str, Any] = {}
    if trials:
        regrets = runs_of(arms, policy, trials, setup.seed, piece_of(progress, 1, 2)).regret[:, -1]
        error = rounded(regrets.std(ddof=1) / math.sqrt(trials)) if trials > 1 else None
        summary = {
            "count": trials,
            "mean_regret": rounded(regrets.mean()),
            "standard_error": error,
        }
    rows = [(number, *row.values()) for number, row in enumerate(rounds, 1)]
    lines = table(("round", *(rounds[0] if rounds else ())), rows)
    text = listed(facts | {key.replace("count", "trials"): value for key, value in summary.items()})
    data = facts | {"rounds": rounds} | ({"trials": summary} if summary else {})
    return Report(data, f"{lines}\n\n{text}")

"""The one loop that owns the order of a round."""

from dataclasses import replace

from engine.hypotheses.version_space import VersionSpace
from engine.online.conflict import minimal_conflict
from engine.online.environments import Environment
from engine.online.learners import Learner
from engine.online.trace import Question, Round, Trace
from engine.progress import Progress, unwatched
from engine.randomness import Dice, Stream


def play(
    H: VersionSpace,
    learner: Learner,
    environment: Environment,
    seed: int = 0,
    progress: Progress = unwatched,
) -> Trace:
    V = H
    rounds: list[Round] = []
    waiting = None
    for t in range(environment.rounds):
        progress(t / environment.rounds)
        x = environment.offer(t, V)
        prediction = learner.predict(V, x.cell, Dice(seed, Stream.LEARNER, t))
        question = Question(x, V.votes(x.cell), prediction)
        y = environment.label(t, V, prediction.label)
        if y is None:
            waiting = question
            break
        rounds.append(Round(question, y))
        V = V.after(x.cell, y)
        if V.size == 0:
            break
    trace = Trace(H, learner, environment.rounds, tuple(rounds), waiting)
    return trace if V.size else replace(trace, conflict=minimal_conflict(trace, progress))

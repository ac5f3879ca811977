"""What a run asks: the labels that its learner chooses, and the survivors' vote on new points."""

from engine.hypotheses.version_space import Votes
from gui.views.online.concepts.drawing import drawing_after
from gui.views.online.known import Run


def queries_among(run: Run, t: int) -> int:
    """How many of the first t rounds are queries."""
    return max(t - len(run.scene.points_before_queries), 0) if run.scene.has_queries else 0


def is_query(run: Run, t: int) -> bool:
    return queries_among(run, t + 1) > 0


def poll_votes(run: Run) -> dict[str, Votes]:
    """The votes on the points of a poll, by their letters, once they are cast."""
    if not (run.poll and run.votes):
        return {}
    V, grid = drawing_after(run, run.t).voters, run.scene.space.grid
    return {letter: V.votes(grid.cell_of(p.x, p.y)) for letter, p in run.poll.items()}

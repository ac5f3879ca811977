"""The race of several learners, with their mistakes and bounds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from engine import words
from engine.arrays import Ints
from engine.language import message, say, say_in, say_n
from engine.lesson.schema import Scene
from engine.online.learners.contract import Learner
from engine.online.learners.oracle import Oracle
from engine.progress import Progress
from engine.topics.race import result as races
from engine.topics.race.result import Standing, WorstCases
from gui.frames import points
from gui.frames.blocks import Row, figures, table
from gui.frames.column import Block
from gui.frames.geometry import Rect
from gui.frames.motion import eased
from gui.frames.parts import Figure, Ink, Part, Stroke, Swatch, Text
from gui.frames.titles import TITLE, title
from gui.show.rounds import OPENING, skim_steps, skims
from gui.show.slide import Moment, Slide
from gui.show.steps import Step
from gui.views.common.placeholders import NO_VALUE
from gui.views.common.plane import Keys, hidden_key
from gui.views.online import rules
from gui.views.online.captions import mistakes_counted
from gui.views.online.curves import are_worth_charting
from gui.views.online.display_table import display_of
from gui.views.online.evidence import Blocks
from gui.views.online.history import History
from gui.views.race import charts
from gui.views.race.lanes import Lane, LaneSlides, Race, Racer, Result, class_examples, lanes_slide

# Width and dashes differ too, so that the lines read in greyscale.
_STROKES = Stroke(Ink.ERROR, 5), Stroke(Ink.TEXT, 2.6), Stroke(Ink.POSITIVE, 4, dashed=True)
_ORACLE = Stroke(Ink.CHOSEN, 2.6, dashed=True)
_ERM = Stroke(Ink.MUTED, 4, dashed=True)
_PICKS = (
    message("smallest"),
    message("largest"),
    message("random"),
    message("tuned"),
    message("doubling"),
)
_STRETCHES = 4
# What a lane's figure means: with room to spare, and among three lanes or more.
_MEAN = message("mean, {learner}"), message("{learner}: mean")
_REGRET = message("regret, {learner}"), message("{learner}: regret")
_BOUND = message("bound, {learner}"), message("{learner}: bound")
_MEAN_BOUND = message("mean bound, {learner}"), _BOUND[1]


class LearnerRaceSlides(LaneSlides[Ints]):
    reveals = {"spread": ("means",)}

    def work_out(self, progress: Progress) -> Result[Ints]:
        scene, traces = self.scene, races.run_race(self.scene, progress)
        learners = scene.race.learners
        names = (_name(learner, learners, len(traces) > 2) for learner in learners)
        looks = [*zip(names, _STROKES, strict=False)]
        if scene.race.oracle:
            looks.append((Oracle.title(), _ORACLE))
        looks.append((say("ERM"), (*_STROKES, _ERM)[len(learners)]))
        # The frames of a step ask for the same round.
        self._standings_after = lru_cache(maxsize=4)(self._standings)
        racers = [
            Racer(*look, History(scene, trace, display_of(scene, trace.learner), progress))
            for trace, look in zip(traces, looks, strict=False)
        ]
        return Result(racers)

    def _standings(self, t: int) -> list[Standing | None]:
        return [races.standing(self.scene, trace, t, self.traces[-1]) for trace in self.traces]

    def known(self, at: Moment) -> Race[Ints]:
        race = super().known(at)
        if not self.scene.race.erm:
            return race
        if race.scaling or race.spread is not None:
            return replace(race, lanes=race.lanes[:-1])
        # They take a map of each learner, which is too slow for every round of a skim.
        t = race.t if at.progress == 1 else min(max(at.step.first_round, 0), race.t)
        return replace(race, standings=self._standings_after(t))

    def applies(self, name: str) -> bool:
        return name not in races.left_out(self.scene)

    def experiment(self, name: str, progress: Progress) -> Mapping[str, Any]:
        if name == "spread":
            return {"spread": races.mistake_spread(self.scene, progress)}
        return {"scaling": races.worst_cases(self.scene, progress)} if name == "scaling" else {}

    def round_by_round(self) -> Iterator[Step]:
        most = _STRETCHES if skims(self.scene, self.planned_rounds) else self.length + 1
        # A stride begins after the first round.
        first = min(self.scene.stride - 1, 1, self.length)
        played = np.arange(self.length + 1)
        each = [lane.trace.mistakes_after.take(played, mode="clip") for lane in self.histories]
        mistakes = np.sum(each, axis=0).tolist()
        for rounds in range(first), range(first, self.length):
            for step in skim_steps(self.scene, rounds, most):
                erred = mistakes[step.anchor.round + 1] > mistakes[step.first_round]
                yield step._replace(mistake=True) if erred else step

    @staticmethod
    def slide(known: Race[Ints], at: Moment) -> Slide:
        source = say("One shared sequence")
        if at.scene.has_adversary:
            source = say("Each against its own adversary")
        caption, keys = _caption(known, at), partial(_keys, known.lanes[0])
        return lanes_slide(known, at, caption, _evidence(known, at), source, keys, _lane_scores)

    def placeholders_after(self, lanes: Sequence[Lane], t: int) -> dict[str, str]:
        results = {
            "hypotheses": words.count(lanes[0].run.hypotheses.size),
            "rounds": words.count(t),
            "mistakes": _scores(lanes),
        }
        if self.result.spread is not None:
            results["means"] = _means(lanes[: len(self.result.spread)], self.result.spread)
        return results


def _setting(value: object) -> str:
    if value in _PICKS:
        return say(str(value))
    return words.number(value) if isinstance(value, float) else str(value)


def _told_apart(key: str, value: object) -> str:
    if key == "restart":
        return say("with restarts") if value else say("no restarts")
    return f"p = {_setting(value)}" if key == "explore" else _setting(value)


def _name(racer: Learner, racers: tuple[Learner, ...], crowded: bool) -> str:
    """A lane's name. It has the settings that change its bound, or that tell it from its kind."""
    twins = [other for other in racers if other.kind == racer.kind]
    name = racer.short_title() if crowded or len(twins) > 1 else racer.brief_name()
    own = racer.model_dump(exclude={"kind"})
    keys = [
        key
        for key, value in own.items()
        if (value and key in ("restart", "explore")) or any(getattr(t, key) != value for t in twins)
    ]
    if len(twins) > 1 and not keys:
        keys = [*own][:1]
    return " ".join([name, *(f"({_told_apart(key, own[key])})" for key in keys)])


def _keys(lane: Lane) -> Keys:
    keys: Keys = [*lane.run.drawings[1].keys[:2]]
    if lane.run.scene.is_one_sided:
        keys = [hidden_key()]
    if not points.are_ringed(lane.run.point_count):
        return keys
    ringed = say("a mistake") if lane.run.scene.passes == 1 else say("wrong last time")
    return [(Swatch(Ink.ERROR, "ring"), ringed), *keys]


def _lane_scores(lane: Lane) -> tuple[str, str]:
    if lane.is_out:
        return say("nobody left"), say_in("score", "out")
    return mistakes_counted(lane.run.mistakes), words.count(lane.run.mistakes)


def _evidence(race: Race[Ints], at: Moment) -> Blocks:
    lanes, scene, is_bounded = race.lanes, at.scene, "bound" not in at.hidden
    if race.scaling:
        return [charts.scaling(lanes, race.scaling, at.progress)]
    if race.spread is not None:
        arrived = max(1, round(eased(at.progress) * scene.trials))
        means = (
            _figure(words.decimal(mean, ".2f"), _MEAN, lane, lanes)
            for lane, mean in zip(lanes, race.spread[:, :arrived].mean(axis=1), strict=True)
        )
        chart = charts.spread(lanes, race.spread, arrived / scene.trials)
        return [chart, figures(*means, content="means")]
    if race.standings or not scene.costs.are_plain:
        return [_table(race)]
    last = figures(*_yardsticks(lanes, scene.race.oracle)) if is_bounded else None
    if are_worth_charting(max(lane.run.mistakes for lane in lanes), race.t):
        return [charts.mistakes(tuple(lanes), race.t, is_bounded), last]
    # A question may be asking for a learner's rule.
    if any(question.before == "rounds" for question in scene.questions):
        return [*class_examples(scene), last]
    least, most = (TITLE + pitch * len(lanes) for pitch in (44, 70))
    return [Block("chart", max(least, 160), most, partial(_rules, lanes), "rules"), last]


def _table(race: Race[Ints]) -> Block:
    """The mistakes on the way, and with ERM how well each lane's present predictions fit."""
    scene, runs = race.lanes[0].run.scene, [lane.run for lane in race.lanes]
    columns = {say("mistakes"): [words.count(run.mistakes) for run in runs]}
    if not scene.costs.are_plain:
        columns = {
            say_n("miss", "misses", 2): [words.count(run.misses) for run in runs],
            say_n("false alarm", "false alarms", 2): [
                words.count(run.false_alarms) for run in runs
            ],
            say("total cost"): [rules.cost_of(run) for run in runs],
        }
    if race.standings:
        columns[say("sample errors now")] = [
            words.count(each.sample_errors) if each else NO_VALUE for each in race.standings
        ]
    if race.standings and scene.labelled_by_world:
        risks = (each.true_risk if each else None for each in race.standings)
        columns[say("true error")] = [NO_VALUE if r is None else words.percent(r) for r in risks]
    rows = (
        Row(lane.name, values, lane.stroke.ink, is_strong=True)
        for lane, *values in zip(race.lanes, *columns.values(), strict=True)
    )
    return table(say("So far"), *rows, header=[*columns], room_for="0" * 13)


def _rules(lanes: Sequence[Lane], area: Rect) -> Iterator[Part]:
    yield title(area, say("The learners"))
    pitch = (area.height - TITLE) / len(lanes)
    for index, lane in enumerate(lanes):
        row = area.row(TITLE + index * pitch, pitch)
        sentence = lane.run.learner.describe()
        yield Text(row.inset(0, 2, 0, 2), sentence, 20, lane.stroke.ink, wraps=True)


def _figure(value: str, meaning: tuple[str, str], lane: Lane, lanes: Sequence[Lane]) -> Figure:
    return Figure(value, say(meaning[len(lanes) >= 3], learner=lane.name), lane.stroke.ink)


def _yardsticks(lanes: Sequence[Lane], has_oracle: bool) -> Iterator[Figure]:
    """Each learner's regret against the oracle, or without one its bound."""
    if has_oracle:
        oracle = lanes[-1].run.mistakes_after
        for lane in lanes[:-1]:
            regret = lane.run.mistakes - int(oracle.take(lane.run.t, mode="clip"))
            yield _figure(words.signed(regret), _REGRET, lane, lanes)
        return
    for lane in lanes:
        bound, guarantee = lane.run.bound, lane.run.learner.guarantee
        value = NO_VALUE if guarantee else say_in("bound", "none")
        meaning = _MEAN_BOUND if guarantee and guarantee.in_expectation else _BOUND
        yield _figure(value if bound is None else words.at_most(bound), meaning, lane, lanes)


def _scores(lanes: Sequence[Lane]) -> str:
    def score(lane: Lane) -> str:
        standing = f"{lane.name} {words.count(lane.run.mistakes)}"
        if not lane.is_out:
            return standing
        # Translators: {standing} is a learner and its mistakes, such as "Halving 3".
        return say("{standing} (out since round {round})", standing=standing, round=lane.run.t)

    return words.listing(list(map(score, lanes)))


def _means(lanes: Sequence[Lane], spread: Ints) -> str:
    means = zip(lanes, spread.mean(axis=1), strict=True)
    return words.listing([f"{lane.name} {words.decimal(mean, '.2f')}" for lane, mean in means])


def _caption(race: Race[Ints], at: Moment) -> str:
    scene, lanes = at.scene, race.lanes
    if race.scaling:
        return _scaled(scene, lanes, race.scaling)
    if race.spread is not None:
        return say_n(
            "Mean mistakes, estimated from {n} random sequence: {means}.",
            "Mean mistakes, estimated from {n} random sequences: {means}.",
            scene.trials,
            means=_means(lanes, race.spread),
        )
    if at.step != OPENING:
        return say_n(
            "Mistakes after {n} round: {scores}.",
            "Mistakes after {n} rounds: {scores}.",
            race.t,
            scores=_scores(lanes),
        )
    if scene.race.erm:
        told = say("It is told every label.") if scene.is_one_sided else ""
        return words.sentences(lanes[-1].run.learner.describe(), told)
    if scene.is_one_sided or not scene.costs.are_plain:
        return rules.introduction(lanes[0].run)
    if not scene.has_adversary:
        # Translators: {points} is the lecturer's plural, of any gender.
        return say(
            "Every learner meets the same {points}, in the same order.",
            points=scene.names.noun(),
        )
    strategies = {lane.run.strategy for lane in lanes}
    if "free" in strategies:
        return say("Each learner meets an adversary that contradicts whatever it predicts.")
    if strategies == {"exact"}:
        return say("Each learner meets its own worst case, found by exact search.")
    greedy = [lane.name for lane in lanes if lane.run.strategy == "greedy"]
    return say(
        "Each meets its own adversary. Against {learners} it is greedy, so worse may exist.",
        learners=words.listing(greedy),
    )


def _scaled(scene: Scene, lanes: Sequence[Lane], cases: WorstCases) -> str:
    sizes, mistakes, _ = cases
    pairs = zip(lanes, mistakes, strict=False)
    scores = [f"{lane.name} {words.count(forced[-1])}" for lane, forced in pairs]
    return say(
        "Forced on {hypotheses}: {scores}. Dashed: the bounds of Consistent and Halving.",
        hypotheses=scene.hypotheses.counted(sizes[-1]),
        scores=words.listing(scores),
    )

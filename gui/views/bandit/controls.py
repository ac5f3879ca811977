"""The controls of a bandit scene: its arms, its policy and its experiments."""

from collections.abc import Iterable, Iterator

from engine import words
from engine.edits import bandits
from engine.language import message, say
from engine.lesson.schema import Scene
from engine.model import LessonError
from engine.setups.view import View
from engine.topics.bandit.arms import arms_of
from engine.topics.bandit.policies.table import AUTOMATIC, POLICIES
from engine.topics.bandit.setup import EXPERIMENTS, MOST_POLICIES
from gui.show.rounds import OPENING, end_of
from gui.views.bandit.slides import experiment_step
from gui.views.controls.classes import CLASS
from gui.views.controls.experiments import TRIALS, experiments
from gui.views.controls.items import (
    Button,
    Control,
    Group,
    Named,
    Section,
    ViewControls,
    WhatIf,
    group,
    has,
    key,
    kind,
    main,
    only,
    read_path,
    row,
)
from gui.views.controls.settings import settings
from gui.views.controls.what_ifs import of_settings, of_world, slider
from gui.views.controls.world import SEED, WORLD

_KINDS = {"hypotheses": "The hypotheses", "means": "Typed means", "table": "A table of rewards"}
_COLUMNS = {"regret": "Numbers and regret", "rewards": "The latest rewards"}
_VARIED = {
    "setting": "The policy’s setting",
    "arms": "The number of arms",
    "rounds": "The number of rounds",
}
_MEASURES = {"regret": "The regret", "errors": "Wrong answers"}
_POLICY_NAMES = {kind: policy.name for kind, policy in POLICIES.items()}
_ROUND_STOPS = 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000
# A digit chooses among them.
_MOST_OFFERED = 10
_STEPS = {
    "scores": Named("The arms’ scores", "An average, an interval, a posterior or a chance."),
    "choice": Named("The choice", "The policy pulls one arm."),
    "reward": Named("The reward", "It hears only what that arm pays."),
    "update": Named("The update", "It learns from the reward."),
    "regret": Named("Mean regret", "Of many runs, with its 95% interval and its bound."),
    "spread": Named("Spread of the regret", "How the runs differ at the end."),
    "pulls": Named("Pulls and error rate", "The pulls of each arm, and wrong answers."),
    "sweep": Named("Vary one number", "The regret against a setting, K or T."),
}


def _written(values: Iterable[float], between: str = ", ") -> str:
    return between.join(f"{value:.12g}" for value in values)


def _numbers(name: str, path: str) -> Control:
    typed = key(name, "text", path)
    return typed._replace(
        read=lambda scene: _written(typed.read(scene)),
        write=lambda scene, text: typed.write(scene, bandits.typed_numbers(text)),
    )


def _changes(scene: Scene) -> str:
    changes = read_path(scene, "arms.changes")
    return "\n".join(f"{each.round}: {_written(each.means)}" for each in changes)


def _rewards(scene: Scene) -> str:
    return "\n".join(_written(each, "\t") for each in read_path(scene, "arms.rewards"))


def _other(index: int) -> Group:
    path, name = f"bandit.others.{index}", f"Policy {index + 2}"
    choice = kind(name, path, {None: "None"} | {each: _POLICY_NAMES[each] for each in AUTOMATIC})
    return only(
        lambda scene: index <= len(scene.bandit.others),
        row(name, choice, about="The experiments compare it, on the same rewards."),
        *settings(AUTOMATIC, path, f" of policy {index + 2}", may_be_main=False),
    )


def _left_out(scene: Scene) -> str:
    if not scene.policies:
        return "The audience cannot play many runs. Add a policy to compare."
    if "sweep" in scene.chosen_steps and not scene.can_sweep:
        return "This policy has no setting to vary."
    return ""


def _forget_calls(scene: Scene) -> Scene:
    return scene.revised(policy={"kind": "audience"})


def _vary(scene: Scene, over: str) -> Scene:
    """The values that were typed for another number do not carry over."""
    return _OVER.write(_VALUES.write(scene, ""), over)


_KIND = kind("Kind of arms", "arms", _KINDS)._replace(write=bandits.change_arms)
_MEANS = _numbers("Means", "arms.means")
_CHANGES = Control("Later means", "lines", _changes, bandits.type_changes, 2)
_REWARDS = Control("Rewards", "lines", _rewards, bandits.type_rewards, 6)
_HIDE = key("Hide the means", "tick", "bandit.hides_means", "Hide the means")
_ARMS = group(
    Section("Arms"),
    main(row("The arms are", _KIND, about="Regions of the plane, coins, or fixed rewards.")),
    only(
        has("arms", "means"),
        main(row("Means", _MEANS, about="Each arm’s chance to pay. You can drag the rings too.")),
        row("Later means", _CHANGES, about="A line for each change, as in “500: 0.2, 0.8”."),
    ),
    only(
        has("arms", "table"),
        main(
            row("Rewards", _REWARDS, about="Paste a row for each round, with numbers from 0 to 1.")
        ),
    ),
    only(has("arms", "hypotheses"), CLASS),
    row(None, _HIDE, about="They and the regret show only at the end."),
)

_OWN_POLICY = kind("Policy", "policy", _POLICY_NAMES)
_ROUNDS = key("Rounds of the bandit", "count", "rounds")
_BESIDE = key("Beside the arms", "choice", "bandit.beside", _COLUMNS)
_POLICY = group(
    Section("Policy"),
    main(row("Policy", _OWN_POLICY, about="The rule that chooses an arm in each round.")),
    *settings(POLICIES, "policy"),
    only(
        lambda scene: bool(bandits.calls_of(scene)),
        main(Button("Forget the calls", "Forget the calls made so far", _forget_calls)),
    ),
    main(row("Rounds", _ROUNDS, about="How many pulls there are in all.")),
    row("Beside the arms", _BESIDE, about="What the column shows during the rounds."),
)

_LOG = key("Logarithmic rounds", "tick", "bandit.log_rounds", "Rounds on a log scale")
_LOWER = key("Lower bound", "tick", "bandit.lower_bound", "Lai and Robbins’s line")
_OVER = key("What varies", "choice", "bandit.sweep.over", _VARIED)
_VALUES = _numbers("Values of the sweep", "bandit.sweep.values")
_MEASURE = key("What is measured", "choice", "bandit.sweep.measure", _MEASURES)
_COMPARED = group(
    *map(_other, range(MOST_POLICIES - 1)),
    only(
        lambda scene: "regret" in scene.chosen_steps,
        row(None, _LOG, about="A regret that grows like ln T is then a straight line."),
        row(None, _LOWER, about="What no policy can beat in the long run."),
    ),
    only(
        lambda scene: "sweep" in scene.chosen_steps,
        row("Vary", _OVER._replace(write=_vary), about="What runs along the horizontal axis."),
        row("Its values", _VALUES, about="Leave it empty for the usual ones."),
        row("Measure", _MEASURE, about="What runs up the chart."),
    ),
)


def _of_policy(scene: Scene) -> Iterator[WhatIf]:
    names = {kind: say(name) for kind, name in _POLICY_NAMES.items()}
    yield WhatIf(say("Policy"), "M", names, [scene.policy.kind], _OWN_POLICY.write)
    yield from of_settings(scene, scene.policy, "policy", "J")
    if (t := bandits.calls_of(scene)) is None:
        return
    try:
        count = min(arms_of(scene).count, _MOST_OFFERED)
    except LessonError:
        return  # The stage says why.
    pulls = {arm: words.count(arm) for arm in range(1, count + 1)}
    yield WhatIf(say("Pull an arm"), "J", pulls, [], bandits.call_arm, lambda _: end_of(t))


def _of_game(scene: Scene) -> Iterator[WhatIf]:
    most = len(scene.arms.rewards) if scene.arms.kind == "table" else _ROUND_STOPS[-1]
    stops = [stop for stop in (*_ROUND_STOPS, most) if stop <= most]
    name, phrase = say("Planned rounds"), message("{value} rounds")
    yield slider(name, "Shift+J", stops, scene.rounds, _ROUNDS.write, words.count, phrase)
    is_comparing = {*scene.chosen_steps} & {*EXPERIMENTS}

    def compare(scene: Scene, kind: str) -> Scene:
        steps = scene.steps if is_comparing else (*scene.chosen_steps, "regret")
        return bandits.toggle_other(scene, kind).revised(steps=steps)

    others = {each: say(_POLICY_NAMES[each]) for each in AUTOMATIC if each != scene.policy.kind}
    after = None if is_comparing else lambda _: experiment_step("regret").anchor
    chosen, phrase = [each.kind for each in scene.bandit.others], message("against {value}")
    yield WhatIf("Compare with", "V", others, chosen, compare, after, toggles=True, phrase=phrase)
    if scene.shows_plane:
        yield from of_world(scene)


def controls(view: View) -> ViewControls:
    studies = experiments(
        view, _left_out, lambda view, name: experiment_step(name).anchor, steps=_STEPS
    )
    world = only(has("arms", "hypotheses"), WORLD), only(has("arms", "means", "table"), SEED)
    return ViewControls(
        (_ARMS, _POLICY, studies, _COMPARED, TRIALS, *world),
        ("hypothesis", "truth"),
        "Space plays. Drag a ring to change a typed mean, or click an arm when the audience pulls.",
        OPENING.anchor,
        what_ifs=(_of_policy, _of_game),
        beside_stage=(_of_policy,),
        steps=_STEPS,
    )

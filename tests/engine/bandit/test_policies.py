"""The policies against plain implementations, known values, river, and their bounds."""

import math
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from engine.randomness import RandomStream, Stream
from engine.topics.bandit.arms import arms_of
from engine.topics.bandit.policies.ucb import largest_mean
from engine.topics.bandit.result import report
from engine.topics.bandit.runs import bound, lai_robbins
from tests.engine.bandit import plain
from tests.engine.bandit.building import KNOWN_TABLE, many_runs, on_means, on_table, one_run

TEN_ARMS = [0.9] + [0.6] * 9
randoms = st.randoms(use_true_random=True)


def some_table(random, rounds=60, parts=0):
    """Rewards that are 0 or 1, or tenths, whose sums a float does not hold exactly."""
    means = [random.choice([0, 1, random.random()]) for _ in range(random.randint(2, 6))]
    parts = parts or random.choice([1, 10])
    return [
        [sum(random.random() < mean for _ in range(parts)) / parts for mean in means]
        for _ in range(rounds)
    ]


def pulls_and_answer(table, policy):
    data = report(on_table(table, policy)).data
    return [each["arm"] - 1 for each in data["rounds"]], (data.get("recommended") or 0) - 1


@pytest.mark.parametrize("kind", plain.INDICES)
@settings(max_examples=15)
@given(random=randoms)
def test_an_index_policy_pulls_as_its_definition_says(kind, random):
    # After rewards such as 0.99, KL-UCB's indices are closer to 1 than a float can tell.
    table = some_table(random, 40, parts=1 if kind == "kl-ucb" else 0)
    assert pulls_and_answer(table, kind)[0] == list(plain.by_index(table, kind))


@settings(max_examples=25)
@given(random=randoms)
def test_the_policies_with_phases_pull_as_their_definitions_say(random):
    table, m = some_table(random, random.randint(18, 200)), random.randint(1, 8)
    committing = {"kind": "explore-then-commit", "pulls": m}
    assert pulls_and_answer(table, committing)[0] == plain.explore_then_commit(table, m)
    assert pulls_and_answer(table, "sequential-halving") == plain.sequential_halving(table)
    pulled, answer = plain.successive_elimination(table, 0.5)
    eliminating = {"kind": "successive-elimination", "delta": 0.5}
    assert pulls_and_answer(table, eliminating) == (pulled, -1 if answer is None else answer)


@pytest.mark.parametrize(("kind", "bias"), [("exp3", 0), ("exp3-ix", 0.5)])
@settings(max_examples=10)
@given(random=randoms)
def test_exp3_has_the_probabilities_of_its_estimated_losses(kind, bias, random):
    table = some_table(random)
    count, eta = len(table[0]), random.choice(["tuned", 0.3])
    rate = math.sqrt(2 * math.log(count) / (60 * count)) if eta == "tuned" else eta
    losses = [0] * count
    for row, played in zip(
        table, report(on_table(table, {"kind": kind, "eta": eta})).data["rounds"], strict=True
    ):
        weights, arm = [math.exp(-rate * loss) for loss in losses], played["arm"] - 1
        chance = weights[arm] / sum(weights)
        assert (played["reward"], played["probability"]) == (row[arm], pytest.approx(chance))
        losses[arm] += (1 - row[arm]) / (chance + bias * rate)


@pytest.mark.parametrize(
    ("policy", "pulls", "reward", "recommended"),
    [
        ("ucb", [27, 32, 856, 85], 754, None),
        ("kl-ucb", [10, 4, 980, 6], 809, None),
        ("greedy", [2, 1, 996, 1], 819, None),
        ("explore-then-commit", [10, 10, 970, 10], 809, None),
        ("sequential-halving", [125, 125, 375, 375], 608, 3),
        ({"kind": "successive-elimination", "delta": 0.1}, [168, 278, 277, 277], 564, None),
    ],
)
def test_the_known_runs_on_a_table(policy, pulls, reward, recommended):
    data = report(on_table(KNOWN_TABLE, policy)).data
    assert data["means"] == [0.367, 0.473, 0.821, 0.534]
    assert (data["pulls"], sum(each["reward"] for each in data["rounds"])) == (pulls, reward)
    assert (data["regret"], data["bound"], data.get("recommended")) == (
        821 - reward,
        None,
        recommended,
    )


def test_ucb_pulls_as_that_of_river():
    from river import bandit

    # Rewards that are all different leave river no tie to break at random.
    table = (np.random.default_rng(0).random((400, 4)) * [0.5, 0.7, 1, 0.8]).round(9).tolist()
    theirs, pulled = bandit.UCB(delta=1, seed=0), []
    for t, row in enumerate(table):
        pulled.append(arm := t if t < 4 else theirs.pull(list(range(4))))
        theirs.update(arm, row[arm])
    assert pulls_and_answer(table, "ucb")[0] == pulled


@pytest.mark.parametrize(
    ("means", "limit", "constant"),
    [([0.9, 0.6], 246.9, 0.964), ([0.9, 0.8], 737.3, 2.252), (TEN_ARMS, 2222.1, 8.675)],
)
def test_the_known_bounds(means, limit, constant):
    scene = on_means(means, rounds=10_000)
    assert round(bound(arms_of(scene), scene.policy, 10_000), 1) == limit
    assert round(lai_robbins(arms_of(scene)), 3) == constant


@pytest.mark.parametrize(
    ("policy", "means", "regret", "error"),
    [
        ("ucb", [0.9, 0.6], 46.7, 0.3),
        ("ucb", TEN_ARMS, 413.5, 1),
        ("thompson", TEN_ARMS, 47.2, 0.7),
    ],
)
def test_the_known_mean_regrets(policy, means, regret, error):
    found = report(on_means(means, policy, 10_000, steps=["regret"]), trials=30).data["trials"]
    assert abs(found["mean_regret"] - regret) < 3 * math.hypot(error, found["standard_error"])


@given(pulls=st.integers(1, 10**5), share=st.floats(0, 1), more=st.integers(1, 10**5))
def test_the_index_of_kl_ucb_is_that_of_a_bisection(pulls, share, more):
    mean, n = round(share * pulls) / pulls, pulls + more
    found = largest_mean(np.array([mean]), np.array([math.log(n) / pulls]))
    assert found[0] == pytest.approx(plain.kl_index(mean, pulls, n), abs=1e-10)


@pytest.mark.parametrize(("a", "b"), [(1, 1), (1, 7), (30, 1), (2, 2), (1.3, 4.5), (9000, 1000)])
def test_the_draws_of_thompson_sampling_follow_the_beta_distribution(a, b):
    shape = 20_000, 2
    drawn = RandomStream(1, Stream.LEARNER, 5).betas(
        range(shape[0]), np.full(shape, a), np.full(shape, b)
    )
    assert stats.kstest(drawn.ravel(), stats.beta(a, b).cdf).pvalue > 0.001
    assert abs(np.corrcoef(drawn.T)[0, 1]) < 0.03


def test_epsilon_greedy_explores_as_often_as_it_says():
    runs = many_runs(on_means([1, 0, 0, 0], {"kind": "epsilon-greedy", "epsilon": 0.2}, 504), 200)
    assert runs.pulls[:, 1:].mean(axis=0) == pytest.approx([1 + 500 * 0.2 / 4] * 3, rel=0.05)


@pytest.mark.parametrize("policy", ["ucb", "explore-then-commit", "exp3"])
@settings(max_examples=5, derandomize=True)
@given(means=st.lists(st.sampled_from([0, 0.1, 0.5, 0.6, 0.9, 1]), min_size=2, max_size=5))
def test_the_mean_regret_stays_under_the_bound(policy, means):
    scene = on_means(means, policy, 800)
    regret = many_runs(scene, 200).regret[:, -1]
    assert regret.mean() - regret.std() / 5 <= bound(arms_of(scene), scene.policy, 800) + 1e-9


@settings(max_examples=5, derandomize=True)
@given(seed=st.integers(0, 99))
def test_only_the_bound_of_exp3_holds_on_a_table(seed):
    table = some_table(Random(seed), 300)
    scene = on_table(table, "exp3")
    limit = math.sqrt(2 * 300 * len(table[0]) * math.log(len(table[0])))
    assert bound(arms_of(scene), scene.policy, 300) == pytest.approx(limit)
    assert many_runs(scene, 200).regret[:, -1].mean() <= limit
    assert report(on_table(table, "ucb")).data["bound"] is None


def test_elimination_is_right_as_often_as_it_promises_and_never_ends_on_two_best_arms():
    policy = {"kind": "successive-elimination", "delta": 0.2}
    runs = many_runs(on_means([0.3, 0.8, 0.5], policy, 3000), 200)
    assert (runs.named >= 0).all()
    assert runs.is_wrong.mean() <= 0.2
    assert (many_runs(on_means([0.7, 0.7, 0.1], policy, 1500), 50).named == -1).all()


@pytest.mark.parametrize("policy", [{"kind": "exp3", "eta": 1e6}, {"kind": "exp3-ix", "eta": 1e6}])
def test_a_huge_learning_rate_does_not_overflow(policy):
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        run = one_run(on_means([0.2, 0.5], policy, 2000))
    assert ((run.probabilities > 0) & (run.probabilities <= 1)).all()

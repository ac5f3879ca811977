"""The worksheet on a few rounds of UCB."""

from engine import words
from engine.language import say
from engine.topics.bandit.policies.ucb import Ucb
from engine.worksheets.bandit import ARMS, PLAYED, BanditVariant
from gui.views.worksheet import wording as sheet
from gui.views.worksheet.wording import Column, Exercise, Solution, Wording


def wording(variant: BanditVariant) -> Wording:
    start, policy, count = variant.start, variant.scene.policy, len(variant.pulled)
    assert isinstance(policy, Ucb)
    setting = say(
        "A bandit has {arms} arms, and {rounds} rounds have been played. In their order, the arms "
        "have had {pulls} pulls, and have paid {totals} in all. The table says what each arm would "
        "pay in the next rounds. The learner hears only the reward of the arm that it pulls.",
        arms=ARMS,
        rounds=PLAYED,
        pulls=words.listing([int(each) for each in start.pulls[0]]),
        totals=words.listing([int(each) for each in start.totals[0]]),
    )
    rule = say(
        "UCB pulls the arm with the highest index. An arm’s index is its average reward plus "
        "√({alpha} ln(n) / k), where k counts its own pulls so far, and n those of all arms.",
        alpha=words.number(policy.alpha),
    )
    columns = (
        sheet.round_column(count, PLAYED + 1),
        *(
            Column(say("Arm {arm} pays", arm=arm), [str(reward) for reward in rewards], True)
            for arm, rewards in enumerate(variant.rewards.T, 1)
        ),
        *(
            Column(say("Index {arm}", arm=arm), [*map(_index, indices.tolist())], letters=8)
            for arm, indices in enumerate(variant.indices.T, 1)
        ),
        Column(say("Pulled arm"), [sheet.counted(arm + 1) for arm in variant.pulled]),
    )
    questions = (
        Exercise(say("Fill in the table, with each index to three places."), None),
        Exercise(
            say("What is UCB’s total reward in these rounds?"),
            sheet.counted(sum(variant.paid), " + ".join(map(str, variant.paid))),
        ),
        Exercise(
            say("In how many of them does another arm have a better average than the pulled one?"),
            sheet.counted(variant.mistakes),
        ),
    )
    return Wording(setting, rule, columns, questions)


def _index(value: float) -> Solution:
    return Solution(words.decimal(value, ".3f"), [value])

"""One sentence for each step of an ERM scene, with the actual numbers."""

from collections.abc import Callable

from engine import words
from engine.batch.trials import FailureCurve, Trials, tolerated_risk
from engine.language import message, say, say_n
from engine.topics.erm.result import ErmResult
from engine.words import percent
from gui.views.common import phrases, placeholders
from gui.views.erm import wording
from gui.views.erm.moment import Moment

_TIED = {
    "smallest": message("Of {ties} tied fits, ERM takes the smallest region: {rule}."),
    "largest": message("Of {ties} tied fits, ERM takes the largest region: {rule}."),
    "worst": message("Of {ties} tied fits, ERM takes the worst: {rule}."),
    "random": message("Of {ties} tied fits, ERM takes one at random: {rule}."),
}


def _world(moment: Moment) -> str:
    scene, world = moment.scene, moment.result.world
    assert scene.world
    assert world
    if scene.world_is_table:
        rows = scene.names.counted(len(world.labels))
        return say("The world is {points}. Their labels are hidden.", points=rows)
    if scene.world.distribution.kind == "uniform":
        # Translators: {plural} is the lecturer's word for points, with no number before it.
        where = say("{plural} fall evenly over the plane.", plural=scene.names.noun())
    else:
        where = say(
            "{plural} fall more often where the plane is shaded.", plural=scene.names.noun()
        )
    return words.sentences(words.opening(where), say("The rule that labels them is hidden."))


def _sample(moment: Moment) -> str:
    if not moment.sample.size:
        return say(
            "The sample is empty, so every hypothesis fits it. Click points in, or draw some."
        )
    return phrases.the_sample(moment.result)


def _errors(moment: Moment, of_fit: bool) -> str:
    subject = moment.subject
    assert subject
    if subject.empirical_risk is None:
        return say("With no sample there is no sample error, and nothing to tell hypotheses apart.")
    if of_fit:
        right = message("The fit makes no error on {points}: its sample error is 0%.")
        wrong = message("The fit is wrong on {errors} of {points}: a sample error of {risk}.")
    else:
        right = message("The guess makes no error on {points}: its sample error is 0%.")
        wrong = message("The guess is wrong on {errors} of {points}: a sample error of {risk}.")
    return say(
        wrong if subject.errors else right,
        errors=subject.errors,
        points=moment.scene.names.counted(moment.sample.size),
        risk=percent(subject.empirical_risk),
    )


def _search(moment: Moment) -> str:
    fit, members = moment.result.fit, moment.scene.hypotheses.counted(moment.result.erm.size)
    counting = say("ERM counts the errors of each member of the class: {members}.", members=members)
    if moment.progress < 1:
        return counting
    fewest = say(
        "The fewest is {errors}, reached by {ties}.", errors=fit.chosen.errors, ties=fit.minimisers
    )
    return words.sentences(counting, fewest)


def _fit(moment: Moment) -> str:
    chosen, tied, _ = moment.result.fit
    forecast = wording.forecast(moment.result, chosen)
    if chosen.hypothesis is None:
        return say("The memoriser says {rule}.", rule=forecast)
    if tied == 1:
        return say("One hypothesis fits best: {rule}.", rule=forecast)
    return say(_TIED[moment.scene.erm.pick], ties=words.count(tied), rule=forecast)


def _verdict(result: ErmResult) -> str:
    # The class is named, since another may stand beside it.
    name = result.scene.hypotheses.title()
    if result.realizable:
        return say("For {hypotheses} it is realizable: the best never errs.", hypotheses=name)
    return say(
        "For {hypotheses} it is not realizable: the best errs on {risk}.",
        hypotheses=name,
        risk=percent(result.erm.least_risk),
    )


def _truth(moment: Moment) -> str:
    result, world = moment.result, moment.result.world
    assert world
    noise = percent(world.noise)
    if world.truth is None:
        share, label = percent(world.labels.mean()), moment.scene.names.of(1)
        shown = say("The whole table: {share} {label}.", share=share, label=label)
    elif moment.subject is None:
        truth = wording.truth_in_words(result)
        if world.noise:
            return say("The truth: {rule}, with {noise} label noise.", rule=truth, noise=noise)
        return say("The truth: {rule}.", rule=truth)
    elif world.noise:
        shown = say("The world is revealed, with {noise} label noise.", noise=noise)
    else:
        shown = say("The world is revealed.")
    return words.sentences(shown, _verdict(result))


def _true_error(moment: Moment) -> str:
    subject, guess, result = moment.subject, moment.guess, moment.result
    assert subject
    assert subject.true_risk is not None
    fields = {"risk": percent(subject.true_risk), "plural": moment.scene.names.noun()}
    if guess and guess.true_risk is not None and moment.chosen:
        return say(
            "ERM’s fit is wrong on {risk} of all {plural}, and the guess on {guessed}.",
            guessed=percent(guess.true_risk),
            **fields,
        )
    if subject.empirical_risk is None:
        return say("With nothing to learn from, it is wrong on {risk} of all {plural}.", **fields)
    if subject.empirical_risk == 0 < subject.true_risk:
        if result.sampler is not None and not result.fair:
            return say(
                "No error on this biased sample, yet wrong on {risk} of all {plural}.", **fields
            )
        return say("No error on the sample, yet wrong on {risk} of all {plural}.", **fields)
    fields["sampled"] = percent(subject.empirical_risk)
    if moment.scene.world_is_table:
        return say(
            "Wrong on {sampled} of the sample, and wrong on {risk} of all {plural}: the bold ones.",
            **fields,
        )
    return say("Wrong on {sampled} of the sample, and wrong on {risk} of all {plural}.", **fields)


def _growth(moment: Moment) -> str:
    subject = moment.subject
    assert subject
    if moment.progress < 1:
        if moment.chosen:
            return say("ERM refits as the sample grows.")
        return say("The hypothesis stays as the sample grows.")
    return say(
        "After {sample}: sample error {sampled}, true error {risk}.",
        sample=phrases.sample(moment.result, moment.sample.size),
        sampled=percent(subject.empirical_risk or 0),
        risk=percent(subject.true_risk or 0),
    )


def _redraw(moment: Moment) -> str:
    assert moment.chosen
    return say(
        "A new sample from the same world gives its own fit, with a true error of {risk}.",
        risk=percent(moment.chosen.true_risk or 0),
    )


def _worst(moment: Moment) -> str:
    assert moment.chosen
    result, risk = moment.result, moment.chosen.true_risk or 0
    if risk <= tolerated_risk(result.erm, moment.scene.epsilon):
        cause = say("Even that is within {limit}.", limit=wording.limit(result))
    else:
        cause = say("It was drawn fairly, so no bias is to blame.") if result.fair else ""
    worst = say("The worst of these samples gives a true error of {risk}.", risk=percent(risk))
    return words.sentences(worst, cause)


def _bound(moment: Moment) -> str:
    result, scene = moment.result, moment.scene
    if not result.fair:
        sentence = message(
            "The theorem asks for {count} fair {points}. These are not fair, "
            "so no number of them is enough for it."
        )
    elif result.realizable:
        sentence = message(
            "With {count} fair {points}, every best fit has a true error at most {epsilon}, "
            "with probability at least {confidence}."
        )
    else:
        sentence = message(
            "With {count} fair {points}, every best fit has a true error above the best "
            "by at most {epsilon}, with probability at least {confidence}."
        )
    return say(
        sentence,
        count=words.count(result.needed_size),
        points=scene.names.noun(result.needed_size),
        epsilon=placeholders.epsilon(scene),
        confidence=placeholders.confidence(scene),
    )


def repeats(result: ErmResult, own: Trials, fair: Trials | None) -> str:
    count, limit = len(own.failed), wording.limit(result)
    if fair is None:
        return say_n(
            "Of {samples}, {n} gives a true error above {limit}.",
            "Of {samples}, {n} give a true error above {limit}.",
            own.failures,
            samples=say_n("{n} fair sample", "{n} fair samples", count),
            limit=limit,
        )
    return say_n(
        "Above {limit}: {biased} of {n} biased sample, and {fair} of as many fair ones.",
        "Above {limit}: {biased} of {n} biased samples, and {fair} of as many fair ones.",
        count,
        limit=limit,
        biased=own.failures,
        fair=fair.failures,
    )


def failures(result: ErmResult, curve: FailureCurve) -> str:
    enough = curve.sufficed(result.scene.delta)
    if enough is None:
        return say_n(
            "At the largest size tried, {size}, the failure rate in {n} trial is still above δ.",
            "At the largest size tried, {size}, the failure rate in {n} trials is still above δ.",
            curve.trials,
            size=curve.sizes[-1],
        )
    asks = say("The bound asks for {size}.", size=result.needed_size)
    sufficed = say_n(
        "Of the sizes tried, in {n} trial each, {size} sufficed.",
        "Of the sizes tried, in {n} trials each, {size} sufficed.",
        curve.trials,
        size=enough,
    )
    return words.sentences(asks if result.fair else say("No bound applies."), sufficed)


def on_side(side: str, sample: str) -> str:
    return say("{side}: {sample}", side=side, sample=sample)


def compared(
    first: Moment, second: Moment, names: tuple[str, str], sides: tuple[str, str]
) -> str | None:
    """The sentence for two planes side by side, or None where one plane's own will do."""
    if first.name == "sample":
        one, other = (phrases.sample(m.result, m.sample.size) for m in (first, second))
        both = say(
            "{first}. {second}.", first=on_side(sides[0], one), second=on_side(sides[1], other)
        )
        repeated = say("Rows repeat.") * bool(first.result.repeats or second.result.repeats)
        return None if one == other else words.sentences(both, repeated)
    if not (first.subject and second.subject):
        return None
    if first.name == "fit":
        return say("Each side takes a hypothesis with the fewest errors on its sample.")
    if first.name == "guess" and first.scene.sample == second.scene.sample:
        return None
    if first.name not in ("guess", "sample-error", "true-error"):
        return None
    truly = first.name == "true-error"
    risks = (s.true_risk if truly else s.empirical_risk for s in (first.subject, second.subject))
    one, other = (say("undefined") if risk is None else percent(risk) for risk in risks)
    fields = {"one": one, "first": names[0], "other": other, "second": names[1]}
    if first.name == "guess":
        return say(
            "The guess’s sample error: {one} for {first}, and {other} for {second}.", **fields
        )
    if truly:
        return say("True error: {one} for {first}, and {other} for {second}.", **fields)
    return say("Sample error: {one} for {first}, and {other} for {second}.", **fields)


PLAIN: dict[str, Callable[[Moment], str]] = {
    "world": _world,
    "sample": _sample,
    "guess": lambda moment: _errors(moment, of_fit=False),
    "search": _search,
    "fit": _fit,
    "sample-error": lambda moment: _errors(moment, of_fit=bool(moment.chosen)),
    "truth": _truth,
    "true-error": _true_error,
    "growth": _growth,
    "redraw": _redraw,
    "worst": _worst,
    "bound": _bound,
}

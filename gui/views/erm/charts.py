"""The charts of an ERM scene: the search, the growing sample, and the rate of failure."""

from collections.abc import Iterator

import numpy as np

from engine import bounds, words
from engine.batch.erm import ScoredFit
from engine.batch.trials import FailureCurve
from engine.language import say, say_in
from engine.topics.erm.experiments import LONGEST_LINEAR, Growth
from engine.topics.erm.result import ErmResult
from gui.frames import scales
from gui.frames.geometry import Rect
from gui.frames.marks import Series
from gui.frames.parts import Ink, Packed, Part, Stroke, Swatch
from gui.frames.plots import Chart
from gui.frames.scales import Scale
from gui.frames.titles import titled
from gui.views.common.plane import Keys

_BOUND = Stroke(Ink.TEXT, 2.2, dashed=True)
_DELTA = Stroke(Ink.CHOSEN, 1.6)


def search(result: ErmResult, members: list[ScoredFit], tried: int, area: Rect) -> Iterator[Part]:
    errors = np.array([member.errors for member in members])
    ranks = np.arange(1, tried + 1)
    bars = np.column_stack([ranks - 0.5, ranks + 0.5, errors[:tried]])
    least = errors[:tried] == errors[:tried].min()
    across = scales.linear(0.5, len(members) + 0.5, 6, say("member of the class"), whole=True)
    if (spec := result.scene.hypotheses).is_nested:
        names = spec.card_names([m.hypothesis for m in members if m.hypothesis], result.scene.space)
        across = across._replace(ticks=tuple((v, names[int(v) - 1]) for v, _ in across.ticks))
    keys: Keys = [(Swatch(Ink.POSITIVE), say("fewest")), (Swatch(Ink.MUTED, "hollow"), say("more"))]
    parts, room = titled(area, say("Errors on the sample"), keys)
    yield from parts
    marks = np.column_stack([ranks, errors[:tried]])[errors[:tried] == 0]
    series = (
        Series("hollow bars", Packed.of(bars[~least]), Stroke(Ink.MUTED)),
        Series("bars", Packed.of(bars[least]), Stroke(Ink.POSITIVE)),
        Series("dots", Packed.of(marks), Stroke(Ink.POSITIVE, 5)),
    )
    yield Chart(room, across, scales.up_to(max(errors.max(), 1), 4), series)


def _sizes(largest: float) -> Scale:
    powers = range(1, int(np.log10(largest)) + 1, 1 if largest < 10**7 else 3)
    ticks = (
        (10.0**n, words.count(10**n) if n < 5 else "10" + words.superscript(n)) for n in powers
    )
    return Scale(2, largest, ((2.0, "2"), *ticks), say("sample size m"), log=True)


def growth(own: Growth, fair: Growth | None, stage: int, area: Rect) -> Iterator[Part]:
    lines = [
        (
            Stroke(Ink.ERROR if fair else Ink.TEXT, 3.5),
            say_in("error", "true"),
            own.risks[:, [0, 2]],
        ),
        (Stroke(Ink.POSITIVE, 2.2), say_in("error", "sample"), own.risks[:, [0, 1]]),
    ]
    if fair:
        lines.append(
            (Stroke(Ink.TEXT, 2.2, dashed=True), say("true, if fair"), fair.risks[:, [0, 2]])
        )
        lines.append((Stroke(Ink.FAINT, 1.6), say("sample, if fair"), fair.risks[:, [0, 1]]))
    across = _sizes(int(own.sizes[-1]))
    highest = max(0.1, *(values[:, 1].max() for _, _, values in lines))
    parts, room = titled(area, say("Error as the sample grows"), [line[:2] for line in lines])
    yield from parts
    series = (Series("line", Packed.of(v[: stage + 1]), stroke) for stroke, _, v in reversed(lines))
    yield Chart(room, across, scales.percents(scales.up_to(highest, 5, whole=False)), tuple(series))


def failures(
    result: ErmResult, curve: FailureCurve | None, share: float, area: Rect
) -> Iterator[Part]:
    """The theorem's curve, and once it is measured, what really happens."""
    scene, needed = result.scene, result.needed_size
    if needed <= LONGEST_LINEAR:
        across = scales.linear(0, largest := 1.12 * needed, 5, say("sample size m"), whole=True)
        sizes = np.linspace(0, largest, 200)
    else:
        across = _sizes(largest := 2.0 * min(needed, 10**15))
        sizes = np.geomspace(2, largest, 300)
    chances = [
        bounds.failure_chance(result.erm.size, scene.epsilon, m, result.realizable) for m in sizes
    ]
    keys: Keys = [(_DELTA, f"δ = {words.decimal(scene.delta)}")]
    series = [Series("line", Packed.of([(0, scene.delta), (largest, scene.delta)]), _DELTA)]
    if result.fair:
        keys.append((_BOUND, say("bound")))
        series.append(Series("line", Packed.of(np.column_stack([sizes, chances])), _BOUND))
    if curve:
        measured, shown = Stroke(Ink.ERROR, 3), max(1, round(share * len(curve.sizes)))
        keys.append((measured, say("measured, with 95% band")))
        band = np.column_stack([curve.sizes, *curve.band])[:shown]
        series.append(Series("band", Packed.of(band), measured))
        rates = np.column_stack([curve.sizes, curve.rates])[:shown]
        series.append(Series("line", Packed.of(rates), measured))
        if share == 1 and (enough := curve.sufficed(scene.delta)):
            mark = Packed.of([(enough, 0.72)])
            series.append(
                Series(
                    "rule", mark, Stroke(Ink.ERROR, 1.5), text=say("{size} sufficed", size=enough)
                )
            )
    if result.fair and needed <= largest:
        mark = Packed.of([(needed, 0.42)])
        series.append(Series("rule", mark, Stroke(Ink.TEXT, 1.5), text=words.signed(needed)))
    parts, room = titled(area, say("The chance that ERM fails"), keys)
    yield from parts
    up = scales.percents(scales.linear(0, 1, 4))
    yield Chart(room, across, up, tuple(series))

"""Which evidence stands beside the plane at each step of an ERM scene."""

from collections.abc import Callable, Iterable
from functools import partial

from gui.frames import examples
from gui.frames.column import ROOMY, Block, column_width
from gui.frames.geometry import Rect
from gui.frames.layout import Layout
from gui.frames.parts import Formula, Part
from gui.views.common.blocks import figures_block, meters_block
from gui.views.erm import evidence
from gui.views.erm.moment import Moment
from gui.views.erm.steps import fits

Painted = Callable[[Rect], Iterable[Part]]
# The steps that have a chart. Those with one name share it.
CHARTS = {
    "search": "search",
    "growth": "growth",
    "repeats": "histogram",
    "worst": "histogram",
    "bound": "failures",
    "failures": "failures",
}


def blocks_of(moment: Moment, layout: Layout, chart: Painted, has_text: bool) -> list[Block]:
    """Only what has something to say. `chart` gives the parts of the step's chart, if any."""
    scene, blocks = moment.scene, []
    is_fitted, has_chart = fits(scene), moment.name in CHARTS
    if figures := (evidence.figures if is_fitted or scene.guess else evidence.counts)(moment):
        blocks.append(figures_block(*figures))
    elif not has_text:
        blocks.append(Block("figures", 96, 110, partial(evidence.world, moment), "world"))
    if has_chart:
        blocks.append(Block("chart", 220, 480, chart, CHARTS[moment.name], is_subject=True))
    else:
        blocks += _without_chart(moment, is_fitted)
    if (not has_chart or moment.name == "search") and (definition := evidence.definition(moment)):
        tex, ink = definition
        blocks.append(
            Block("figures", 44, 44, lambda area: [Formula(area, tex, ink=ink)], "formula")
        )
    if is_fitted and moment.result.world and moment.knows("true-error"):
        height = 70 if column_width(layout) >= ROOMY else 84
        guarantee = partial(evidence.guarantee, moment)
        blocks.append(Block("bound", height, height, guarantee, is_note=not moment.result.fair))
    return blocks


def _without_chart(moment: Moment, is_fitted: bool) -> list[Block]:
    """The errors so far. Until the true error is known, the sample and the class fill the rest."""
    rows = evidence.risk_meters(moment)
    errors = meters_block(len(rows), partial(evidence.meters, moment, rows), "errors")
    blocks = [errors] if rows else []
    if moment.knows_true_error:
        return blocks
    if moment.knows("sample") and moment.sample.size and not (rows and is_fitted):
        blocks.append(meters_block(2, partial(evidence.label_shares, moment), "labels"))
    return blocks + examples.blocks(moment.scene) * is_fitted

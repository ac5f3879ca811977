"""The painter of each part."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.language import speaking
from gui.frames import (
    concept_parts,
    crowds,
    expert_parts,
    ink,
    parts,
    plane_parts,
    plots,
    weighted_points,
)
from gui.frames.frame import Frame
from gui.frames.geometry import WHOLE
from gui.stage import (
    paint_attributes,
    paint_chart,
    paint_concepts,
    paint_dimensions,
    paint_experts,
    paint_ink,
    paint_plane,
    paint_points,
    paint_prose,
    paint_text,
    paint_votes,
    paint_weighted_points,
    pictures,
)
from gui.stage.canvas import Canvas
from gui.theme import Theme

_PAINTERS: dict[type, Callable[[Any, Canvas], None]] = {
    parts.Text: paint_text.text,
    parts.Omission: paint_text.omission,
    **paint_prose.PAINTERS,
    plane_parts.Remark: paint_prose.remark,
    parts.Photo: pictures.photo,
    parts.PdfPage: pictures.pdf_page,
    parts.Formula: paint_text.formula,
    parts.Pills: paint_text.pills,
    parts.Figures: paint_text.figures,
    parts.Legend: paint_text.legend,
    parts.VoteBar: paint_votes.vote_bar,
    parts.Cards: paint_votes.cards,
    plots.Chart: paint_chart.chart,
    parts.Meters: paint_chart.meters,
    parts.Tree: paint_dimensions.tree,
    parts.Gallery: paint_dimensions.gallery,
    plane_parts.Density: paint_plane.density,
    plane_parts.Hatch: paint_plane.hatch,
    plane_parts.DensePoints: paint_points.dense_points,
    plane_parts.Tag: paint_points.tag,
    plane_parts.Axes: paint_plane.axes,
    plane_parts.Shading: paint_plane.shading,
    plane_parts.Lines: paint_plane.lines,
    plane_parts.Region: paint_plane.region,
    plane_parts.Patch: paint_plane.patch,
    plane_parts.Arrow: paint_plane.arrow,
    plane_parts.Points: paint_points.points,
    plane_parts.Ghosts: paint_points.ghosts,
    plane_parts.Spot: paint_points.spot,
    plane_parts.Callout: paint_points.callout,
    crowds.Counts: paint_attributes.counts,
    weighted_points.WeightedPoints: paint_weighted_points.weighted_points,
    concept_parts.Outlines: paint_concepts.outlines,
    concept_parts.NameTags: paint_concepts.name_tags,
    concept_parts.Evenness: paint_concepts.evenness,
    concept_parts.OrderDiagram: paint_concepts.order_diagram,
    expert_parts.AdviceTable: paint_experts.advice_table,
    expert_parts.Coin: paint_experts.coin,
    plane_parts.NumberedPoint: paint_points.numbered_point,
    parts.Note: paint_text.note,
    ink.PlaneInk: paint_ink.ink,
    ink.PlacedInk: paint_ink.ink,
    ink.Cover: paint_ink.cover,
}


def paint_part(part: parts.Part, canvas: Canvas) -> None:
    canvas.painter.save()
    try:
        plane = part.plane if isinstance(part, parts.OnPlane) else None
        if plane and plane.window != WHOLE and not isinstance(part, plane_parts.Axes):
            canvas.painter.setClipRect(QRectF(*plane.area))
        _PAINTERS[type(part)](part, canvas)
    finally:
        canvas.painter.restore()


def paint_ground(frame: Frame, painter: QPainter, theme: Theme, visible: QRectF) -> None:
    """The paper and the caption's band, which reach the edges of a screen of any shape."""
    painter.fillRect(visible, theme[parts.Ink.PAPER])
    if area := frame.band:
        band = QRectF(visible)
        band.setTop(min(max(area.top, visible.top()), visible.bottom()))
        painter.fillRect(band, theme[parts.Ink.BAND])


def paint_frame(frame: Frame, canvas: Canvas) -> None:
    """Every layer straight onto the canvas, with no picture kept in between."""
    for part, opacity in frame.layers:
        canvas.painter.setOpacity(opacity)
        with speaking(frame.language):
            paint_part(part, canvas)
    canvas.painter.setOpacity(1)

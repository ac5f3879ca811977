"""Where the heading, the plane, the evidence and the caption go on a screen of some shape."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from gui.frames.geometry import Rect

# The stage's shorter side, in its own units, whatever its shape.
SHORT_SIDE = 720
# 2.2% of that side, rounded up: the least that the back row can read.
SMALLEST_TEXT = 16
# A screen that is longer than this gets margins.
_LONGEST_SIDE = 1720
_LEAST_WIDTH_BESIDE = 890
# What the ticks and titles of a plane's axes take.
AXIS_LEFT, AXIS_BELOW = 100, 56
_LEGEND_BESIDE = 156


@dataclass(frozen=True)
class Layout:
    """The size of the stage, and the areas that follow from it."""

    width: int = 1280
    height: int = SHORT_SIDE
    # Where the evidence stands, seen from the plane.
    evidence_place: Literal["beside", "below", "nowhere"] = "beside"
    has_caption: bool = True
    # Whether the evidence shares its room with a lecturer's text or picture.
    has_words: bool = False
    # The scene's text with stand-ins for its results, by which its room is measured.
    measured_text: str = ""

    @classmethod
    def filling(cls, width: float, height: float) -> "Layout":
        """The layout that fills a screen or a picture of that size.

        >>> Layout.filling(1024, 768).stage
        Rect(left=0, top=0, width=960, height=720)
        """
        scale = SHORT_SIDE / max(min(width, height), 1)
        across, down = (
            min(max(round(side * scale), SHORT_SIDE), _LONGEST_SIDE) for side in (width, height)
        )
        return cls(across, down, "beside" if across >= _LEAST_WIDTH_BESIDE else "below")

    @cached_property
    def with_evidence_below(self) -> "Layout":
        return replace(self, evidence_place="below") if self.evidence_place == "beside" else self

    @property
    def is_wide(self) -> bool:
        """Whether the heading's facts fit on one line."""
        return self.width >= 1240

    @property
    def is_tall(self) -> bool:
        return self.height >= 940

    @cached_property
    def stage(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    @cached_property
    def caption(self) -> Rect:
        height = 112 if self.is_tall else 68 if self.width >= 1100 else 76
        height *= self.has_caption
        return self.stage.row(self.height - height, height)

    @cached_property
    def _page(self) -> Rect:
        """All above the caption, within the margins."""
        left, right = (40, 36) if self.is_wide else (24, 24)
        return self.stage.inset(left, 14, right, self.caption.height + 8)

    @cached_property
    def title(self) -> Rect:
        return self._page.row(0, 44 if self.is_wide else 42)

    @cached_property
    def facts(self) -> Rect:
        return self._page.row(self.title.height, 26 if self.is_wide else 40)

    @property
    def has_room_for_pills(self) -> bool:
        """Whether all the phases of a round can be named, and not only the current one."""
        return self.is_tall or self.width >= _LEAST_WIDTH_BESIDE

    @cached_property
    def pills(self) -> Rect:
        """The phases of a round: beside the title, or on a tall stage under the facts."""
        if self.is_tall:
            return self._page.row(self.facts.bottom - self._page.top + 2, 34)
        width = max(self._column_width, 384) if self.has_room_for_pills else 116
        return self.title.column(self.title.width - width, width).row(10, 33)

    @cached_property
    def title_beside_pills(self) -> Rect:
        return self.title.inset(0, 0, 0 if self.is_tall else self.pills.width + 14, 0)

    @cached_property
    def body(self) -> Rect:
        """All between the heading and the caption."""
        top = self.pills.bottom + 8 if self.is_tall else self.facts.bottom + 6 * self.is_wide
        return self._page.inset(0, top - self._page.top, 0, 0)

    @property
    def _column_width(self) -> int:
        return min(round(48 + 0.35 * self.width), 580)

    @cached_property
    def evidence(self) -> Rect:
        body = self.body
        if self.evidence_place == "beside":
            return body.column(body.width - self._column_width, self._column_width)
        height = round(body.height * (0.48 if self.is_tall else 0.54 if self.has_words else 0.39))
        height *= self.evidence_place == "below"
        return body.row(body.height - height, height)

    @cached_property
    def plane_room(self) -> Rect:
        """The area of the plane with its axes and its legend."""
        if self.evidence_place == "beside":
            return self.body.inset(0, 0, self.evidence.width + (32 if self.is_wide else 20), 0)
        return self.body.inset(0, 0, 0, self.evidence.height + 8)

    @property
    def _has_legend_beside(self) -> bool:
        """Under a low plane, the legend would take too much of its height."""
        return self.plane_room.height < 420

    def legend_under(self, room: Rect) -> Rect:
        """It has room for two rows. Where one is the rule, the second reaches into the margin."""
        return room.row(room.height - (32 if room.width > 860 or self.is_wide else 44), 40)

    @cached_property
    def legend(self) -> Rect:
        room = self.plane_room
        if self._has_legend_beside:
            beside = room.column(room.width - _LEGEND_BESIDE, _LEGEND_BESIDE)
            return beside.inset(0, 12, 0, AXIS_BELOW - 20)
        return self.legend_under(room)

    @cached_property
    def plane(self) -> Rect:
        room = self.plane_room
        right, below = 20.0, room.bottom - self.legend.top
        if self._has_legend_beside:
            right, below = _LEGEND_BESIDE + 22, 0
        return room.inset(AXIS_LEFT - room.left, 12, right, below + AXIS_BELOW)

    @cached_property
    def square_plane(self) -> Rect:
        plane = self.plane
        side = min(plane.width, plane.height)
        centred = plane.column((plane.width - side) // 2, side)
        return centred.row((plane.height - side) // 2, side)


WIDESCREEN = Layout()

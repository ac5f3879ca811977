"""The axes of a scene, and its words for labels and points, as a lesson holds them."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, ModelWrapValidatorHandler, model_validator

from engine.language import message, say, say_n
from engine.model import MAX_CELLS, Count, LessonError, Model, Number
from engine.space import Axis, Grid

AxisName = Literal["x", "y"]

# An axis works out its edges in exact arithmetic, which is worth doing only once.
_axis = lru_cache(maxsize=64)(Axis)


MOST_ATTRIBUTES = 9
_Word = Annotated[str, Field(min_length=1, max_length=200)]


def _refuse_repeats(names: Iterable[str], what: str) -> None:
    for name, times in Counter(names).items():
        if times > 1:
            raise ValueError(f"{what} “{name}” is there twice")


class Attribute(Model):
    name: _Word
    values: tuple[_Word, ...] = Field(min_length=1, max_length=MAX_CELLS)

    @model_validator(mode="after")
    def _has_distinct_values(self) -> Self:
        _refuse_repeats(self.values, "the value")
        if "?" in self.values:
            raise ValueError("“?” stands for any value, so it cannot be one")
        return self

    def index_of(self, value: str) -> int:
        """The place of a value as it was typed. Its case matters only where two differ in that."""
        for values, wanted in (
            (list(self.values), value),
            (list(self.values), value.strip()),
            ([each.casefold() for each in self.values], value.strip().casefold()),
        ):
            if wanted in values:
                return values.index(wanted)
        known = ", ".join(self.values[:12]) + ", …" * (len(self.values) > 12)
        raise LessonError(f"{self.name} has no value “{value.strip()[:40]}”; it has {known}")


class _Attributes(Model):
    """The attributes of one axis, checked before its other keys are worked out from them."""

    attributes: tuple[Attribute, ...] = Field(max_length=MOST_ATTRIBUTES)

    @model_validator(mode="after")
    def _fit_on_an_axis(self) -> Self:
        _refuse_repeats((each.name for each in self.attributes), "the attribute")
        sizes = [len(each.values) for each in self.attributes]
        if math.prod(sizes) > MAX_CELLS:
            raise ValueError(
                f"the attributes have {' × '.join(map(str, sizes))} = {math.prod(sizes):,} "
                f"combinations, and an axis holds {MAX_CELLS}"
            )
        return self


def _numbers_or_attributes(schema: dict[str, Any]) -> None:
    schema["anyOf"] = [{"required": schema.pop("required")}, {"required": ["attributes"]}]


class AxisSpec(Model):
    """A range of numbers, or attributes with a cell for each combination of their values.

    Attributes give the range and the cells, and the name unless it is given. Those are not saved.
    """

    model_config = ConfigDict(json_schema_extra=_numbers_or_attributes)

    name: str
    unit: str = ""
    min: Number
    max: Number
    cells: Annotated[Count, Field(ge=1, le=MAX_CELLS)]
    attributes: tuple[Attribute, ...] = ()

    @classmethod
    def of(cls, attributes: Sequence[Attribute]) -> Self:
        return cls.model_validate({"attributes": tuple(attributes)})

    @model_validator(mode="wrap")
    @classmethod
    def _follows_its_attributes(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        if not (isinstance(data, dict) and data.get("attributes")):
            return handler(data)
        attributes = _Attributes(attributes=data["attributes"]).attributes
        cells = math.prod(len(each.values) for each in attributes)
        implied = {"min": 0, "max": cells, "cells": cells, "unit": ""}
        for key, value in implied.items():
            if data.get(key, value) != value:
                raise ValueError(
                    f"an axis of attributes has a cell for each combination, and takes no “{key}”"
                )
        axis = handler({"name": ", ".join(each.name for each in attributes)} | implied | data)
        axis.model_fields_set.intersection_update(data.keys() - implied.keys())
        return axis

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        if self.min >= self.max:
            raise ValueError(f"min ({self.min:g}) must be below max ({self.max:g})")
        if self.max - self.min < 1e-9 * max(abs(self.min), abs(self.max), 1e-90):
            raise ValueError("min and max are too close to tell cells apart")
        return self

    @property
    def title(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name

    def holds(self, value: float) -> bool:
        return self.min <= value <= self.max

    def rounded(self, value: float, zoom: float = 1) -> float:
        """A value within the axis, with no more digits than a mouse can aim at.

        Among attributes, it is the middle of the cell.
        """
        if self.attributes:
            return min(max(math.floor(value), 0), self.cells - 1) + 0.5
        digits = math.ceil(-math.log10((self.max - self.min) / max(400 * zoom, 2 * self.cells)))
        return min(max(round(value, digits) + 0.0, self.min), self.max)

    @property
    def divided(self) -> Axis:
        sizes = tuple(len(each.values) for each in self.attributes)
        return _axis(self.min, self.max, self.cells, sizes)

    def values_at(self, place: float) -> tuple[str, ...]:
        """The value of each attribute at a coordinate."""
        cell, values = min(max(math.floor(place), 0), self.cells - 1), []
        for attribute in reversed(self.attributes):
            cell, index = divmod(cell, len(attribute.values))
            values.append(attribute.values[index])
        return tuple(reversed(values))

    def place_of(self, values: Sequence[str]) -> float:
        """The middle of the cell that has these values, one for each attribute."""
        if len(values) != len(self.attributes):
            names = ", ".join(each.name for each in self.attributes)
            raise LessonError(f"Give one value for each of {names}")
        cell = 0
        for attribute, value in zip(self.attributes, values, strict=True):
            cell = cell * len(attribute.values) + attribute.index_of(value)
        return cell + 0.5

    def with_cells(self, cells: int) -> Self:
        """The axis with another number of cells, unless attributes fix it."""
        return self if self.attributes else self.revised(cells=cells)

    def at_most(self, cells: int) -> Self:
        """The axis with no more cells than that. Attributes go from the last, but one stays."""
        if self.cells > cells and len(self.attributes) > 1:
            return self.revised(attributes=self.attributes[:-1]).at_most(cells)
        return self.with_cells(min(self.cells, cells))

    @property
    def columns(self) -> tuple[str, ...]:
        """Its headings in a table of points."""
        return tuple(each.name for each in self.attributes) or (self.title,)

    def entries(self, place: float) -> tuple[str | float, ...]:
        """A coordinate under those headings."""
        return self.values_at(place) or (place,)


class Space(Model):
    x: AxisSpec
    y: AxisSpec

    @property
    def grid(self) -> Grid:
        return Grid(self.x.divided, self.y.divided)

    @property
    def attributes(self) -> tuple[Attribute, ...]:
        """Those across, then those up."""
        return self.x.attributes + self.y.attributes

    def holds(self, x: float, y: float) -> bool:
        return self.x.holds(x) and self.y.holds(y)

    def square(self, cells: int) -> Self:
        """The same axes with that many cells on each. An axis of attributes refuses."""
        return self.revised(x=self.x.revised(cells=cells), y=self.y.revised(cells=cells))

    def at_most(self, cells: int) -> Self:
        """The same axes, with no more than that many cells on each."""
        return self.revised(x=self.x.at_most(cells), y=self.y.at_most(cells))


# The words that a new or an imported lesson starts with. They are the app's, so it translates them.
_STOCK_LABELS = message("dry"), message("rain"), message("positive"), message("other")


class Names(Model):
    """The lecturer's words for the two labels and for a point."""

    negative: str = Field(default="dry", min_length=1)
    positive: str = Field(default="rain", min_length=1)
    point: str = Field(default="day", min_length=1)
    # The plural of `point`. No language's rule could make it up.
    points: str = ""

    def of(self, label: int) -> str:
        """The word for a label. A lecturer's own stays as typed."""
        name = self.positive if label else self.negative
        if name == f"not {self.positive}":
            return say("not {label}", label=self.of(1))
        if numbered := re.fullmatch(r"label (-?\d+)", name):
            return say("label {number}", number=numbered[1])
        return say(name) if name in _STOCK_LABELS else name

    def noun(self, count: int = 2) -> str:
        """The word for that many points. Without the lecturer's plural, they are "points"."""
        if self._is_days:
            return say_n("day", "days", count)
        one = say_n("point", "points", 1) if self.point == "point" else self.point
        # Translators: keep the fields. They are the lecturer's singular and plural.
        return say_n(
            "{one}", "{many}", count, one=one, many=self.points or say_n("point", "points", 2)
        )

    def counted(self, count: int) -> str:
        """A number of points, such as "30 days"."""
        if self._is_days:
            return say_n("{n} day", "{n} days", count)
        return say("{count} {points}", count=count, points=self.noun(count))

    @property
    def _is_days(self) -> bool:
        return self.point == "day" and self.points in ("", "days")

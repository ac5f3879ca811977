"""The base of every part of a lesson, which is frozen and validated, and its error messages."""

from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

T = TypeVar("T")

MAX_CELLS = 512
MAX_POINTS = 100_000
MAX_SCENES = 500
MAX_BYTES = 50_000_000
# The kind of edit that would mend an error, for the window to offer: a coarser grid, the
# hypothesis class that a learner needs, axes of attributes, another number of blocks, a
# class with few enough members to be arms, or enough rounds for a policy.
Remedy = Literal["coarsen", "class", "attributes", "blocks", "arms", "rounds"]


class LessonError(Exception):
    """Bad input, with a message that names the cause in a lecturer's words."""

    def __init__(self, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.remedy = remedy


class TableInUse(LessonError):
    """An edit of drawn rows, which would replace the table that they are drawn from."""


def _ascending(pair: tuple[float, float]) -> tuple[float, float]:
    if pair[0] > pair[1]:
        raise ValueError("a range must run from low to high")
    return pair


def _between_0_and_1(share: Any) -> Any:
    if type(share) in (int, float) and (share <= 0 or share >= 1):
        raise ValueError(f"should lie between 0 and 1, both left out, not {share}")
    return share


# Sums and differences of numbers within this limit stay finite.
Number = Annotated[float, Field(strict=True, ge=-1e100, le=1e100, allow_inf_nan=False)]
Range = Annotated[tuple[Number, Number], AfterValidator(_ascending)]
Share = Annotated[Number, Field(ge=0, le=1)]
OpenShare = Annotated[Number, Field(gt=0, lt=1), BeforeValidator(_between_0_and_1)]
Count = Annotated[int, Field(strict=True, ge=0)]
Label = Annotated[Count, Field(le=1)]
Flag = Annotated[bool, Field(strict=True)]


def _stop_lists_at_first_fault(schema: Any) -> None:
    """Sets pydantic's `fail_fast` on every list. Listing a million faults would take gigabytes."""
    if isinstance(schema, dict):
        if "variadic_item_index" in schema:
            schema["fail_fast"] = True
        schema = list(schema.values())
    if isinstance(schema, list):
        for part in schema:
            _stop_lists_at_first_fault(part)


class Model(BaseModel):
    # With any constraint, pydantic refuses half of a surrogate pair, which could not be saved.
    # A validator takes time to build, and most parts are only ever validated within a lesson.
    model_config = ConfigDict(frozen=True, extra="forbid", str_min_length=0, defer_build=True)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        _stop_lists_at_first_fault(schema := handler(source))
        return schema

    def revised(self, **changes: Any) -> Self:
        """A changed copy. Unlike `model_copy`, it is validated."""
        given = {name: getattr(self, name) for name in self.model_fields_set}
        return validated(type(self), given | changes)


def validated(kind: type[T], keys: dict[str, Any]) -> T:
    """A part of a lesson with these keys. Any fault in them raises a LessonError."""
    try:
        return kind(**keys)
    except ValidationError as error:
        raise LessonError(explain(error, keys)) from None


def explain(error: ValidationError, data: Any) -> str:
    """The first few faults, each with its place in the data."""
    faults = error.errors()
    # A list whose only entry is faulty would also count as empty.
    places = {fault["loc"][:depth] for fault in faults for depth in range(len(fault["loc"]))}
    faults = [f for f in faults if not (f["type"] == "too_short" and f["loc"] in places)]
    lines = [_place(fault, data) + _cause(fault) for fault in faults[:3]]
    if len(faults) > 3:
        lines.append(f"and {len(faults) - 3:,} more")
    return "; ".join(lines)


def _place(fault: ErrorDetails, data: Any) -> str:
    path, named = "", None
    for key in fault["loc"]:
        if isinstance(key, int):
            path += f"[{key}]"
            data = data[key] if isinstance(data, list) and key < len(data) else None
        elif not key:
            continue  # the tag of an option that has no kind
        elif isinstance(data, dict) and key == data.get("kind") and data is not named:
            named = data  # pydantic's name for the chosen kind, which is no key of the file
        else:
            path += f".{key}"
            data = data.get(key) if isinstance(data, dict) else None
    return f"{path.removeprefix('.')}: " if path else ""


def _cause(fault: ErrorDetails) -> str:
    context = fault.get("ctx", {})
    match fault["type"]:
        case "extra_forbidden" | "unexpected_keyword_argument":
            return "unknown key"
        case "missing":
            return "this is missing"
        case "value_error":
            return str(context["error"])
        case "union_tag_not_found":
            return "it needs a “kind”"
        case "union_tag_invalid":
            return f"unknown kind “{context['tag']}”; use one of {context['expected_tags']}"
        case "too_long":
            return f"the limit is {context['max_length']:,}"
        case "too_short":
            return f"it needs at least {context['min_length']}"
        case "model_type" | "model_attributes_type" | "dataclass_type":
            return "should be an object, in { }"
        case "string_unicode":
            return "holds half of a character"
        case "tuple_type":
            return "should be a list, in [ ]"
        case "less_than_equal":
            return f"should be at most {context['le']:,g}, not {fault['input']}"
        case "greater_than":
            return f"should be above {context['gt']:,g}, not {fault['input']}"
        case "greater_than_equal":
            return f"should be at least {context['ge']:,g}, not {fault['input']}"
    return fault["msg"].removeprefix("Input ")

"""Results as the command line gives them: as data, and as a table for a person."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from engine.setups.plane import PlaneSetup


class Report(NamedTuple):
    data: dict[str, Any]
    text: str

    @classmethod
    def of(cls, data: dict[str, Any]) -> "Report":
        return cls(data, listed(data))


def class_count(setup: PlaneSetup, count: int) -> int | str:
    """A number of members. The largest have up to 80,000 digits, and are powers of two."""
    is_power = setup.hypotheses.is_unrestricted or count >= 10**15
    return f"2^{count.bit_length() - 1}" if is_power else count


def rounded(value: float) -> float:
    """Without the last digits, which differ between machines after a logarithm."""
    return float(f"{value:.12g}")


def as_float(risk: Fraction | None) -> float | None:
    return None if risk is None else float(risk)


def _written(value: object) -> str:
    match value:
        case int():
            return f"{value:,}"
        case float():
            return f"{value:g}"
        case list():
            return ", ".join(map(_written, value)) or "none"
        case dict():
            return " ".join(map(_written, value.values()))
    return "none" if value is None else str(value)


def listed(data: dict[str, Any]) -> str:
    first, *rest = ((key.replace("_", " "), _written(value)) for key, value in data.items())
    return table(first, rest, align="<")


def table(header: Sequence[str], rows: Sequence[Sequence[object]], align: str = ">") -> str:
    cells = [list(map(_written, row)) for row in [header, *rows]]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(
            f"{cell:{align}{width}}" for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in cells
    )


def table_of(records: Sequence[Mapping[str, object]], keys: Sequence[str] = ()) -> str:
    """A column for each of some keys, or else for each key of the first record."""
    keys = keys or list(records[0])
    rows = [[record.get(key) for key in keys] for record in records]
    return table([key.replace("_", " ") for key in keys], rows)

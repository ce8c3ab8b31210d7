"""Whether a cost axis is logarithmic, and what it is called."""

from ..formats import number

WIDE = 1e3  # a plain axis can't show costs that differ by more than this factor


def wants_log(asked: bool | None, least: float | None, low: float, high: float) -> bool:
    """For costs from low to high: as asked, or else if the least cost is known or the range is wide."""
    if asked is not None:
        return bool(asked)
    if least is not None:
        return True
    return bool(low >= 0 and high > WIDE * low)


def cost_label(least: float | None, log: bool) -> str:
    """The name of an axis that shows J minus `least`."""
    label = "cost J"
    if least:
        sign = "−" if least > 0 else "+"
        label = f"J {sign} {number(abs(least), 4)}"
    return f"{label} (log scale)" if log else label

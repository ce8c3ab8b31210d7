"""The cost of each run against the iteration: what its axis is, and its curves in matplotlib."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from ..arguments import Array
from ..formats import number
from .palette import GROUND
from .strokes import run_style

WIDE = 1e3  # a plain axis can't show costs that differ by more than this factor
# As multiples of the first height. Above, a diverging run would flatten the others. Below is only rounding.
CEILING = 1e8
LOG_FLOOR = 1e-12
LARGEST = 1e200  # matplotlib overflows on numbers much larger
MOST_MARKERS = 41  # on a longer curve they would merge
HELD_OUT_STYLE = {"ls": ":", "mfc": "none"}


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


def draw_cost_curves(
    ax: Axes, times: Sequence[Array], curves: Sequence[Array], held_out: Mapping[int, Array], log: bool
) -> None:
    """`held_out` has a second curve for some of the runs, by their place in `curves`."""
    start = max(abs(curve[0]) for curve in curves) or 1.0
    high = start * CEILING
    low = start * LOG_FLOOR if log else -high
    for chosen, changes in [(dict(enumerate(curves)), {}), (held_out, HELD_OUT_STYLE)]:
        for i, curve in chosen.items():
            if log:
                curve = np.maximum(curve, low)
            shown = _until_outside(curve, low, high)
            style: dict[str, Any] = run_style(i, markers=len(shown) <= MOST_MARKERS) | changes
            ax.plot(times[i][: len(shown)], np.clip(shown, -LARGEST, LARGEST), **style)

    everything = np.concatenate([*curves, *held_out.values()])
    everything = everything[~np.isnan(everything)]
    if log:
        ax.set_yscale("log")
    elif abs(everything).max() > WIDE * start:
        ax.set_yscale("symlog", linthresh=10 ** np.ceil(np.log10(start)), linscale=2)
    if everything.max() > high:
        bottom = max(low, everything.min())
        ax.set_ylim(bottom / 3 if log else bottom, high)
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    ax.grid(alpha=0.25)


def held_out_key() -> list[tuple[Line2D, str]]:
    return [(Line2D([], [], color=GROUND), "training"), (Line2D([], [], color=GROUND, ls=":"), "held out")]


def _until_outside(curve: Array, low: float, high: float) -> Array:
    outside = np.flatnonzero((curve < low) | (curve > high))
    return curve[: outside[0] + 1] if outside.size else curve

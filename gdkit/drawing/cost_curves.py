"""The cost of each run against the step: what its axis is, and its curves in matplotlib."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from ..arguments import Array
from ..formats import number
from ..run import Run
from .figures import run_style
from .palette import GROUND

WIDE = 1e3  # a plain axis can't show costs that differ by more than this factor
CEILING = 1e8  # times the first height. Above that, a diverging run would flatten the others.
FIRST_POINTS = 3  # of a run: these are on show, however wild it is
MOST_TICKS = 7
LARGEST = 1e200  # matplotlib overflows on numbers much larger
MOST_MARKERS = 41  # on a longer curve they would merge
HELD_OUT_STYLE = {"ls": ":", "mfc": "none"}
HELD_OUT_KEY = [
    (Line2D([], [], color=GROUND), "training"),
    (Line2D([], [], color=GROUND, ls=":"), "validation"),
]


def wants_log(asked: bool | None, least: float | None, low: float, high: float) -> bool:
    """For costs from low to high: as asked, or else if the least cost is known or the range is wide."""
    if asked is not None:
        return asked
    return least is not None or bool(low >= 0 and high > WIDE * low)


def cost_label(runs: Sequence[Run], least: float | None, log: bool) -> str:
    """The name of an axis that shows these runs' costs minus `least`."""
    label = "cost J"
    if any(map(has_penalty, runs)):
        label = "cost, no penalty"
    elif least:
        sign = "−" if least > 0 else "+"
        label = f"J {sign} {number(abs(least), 4)}"
    return f"{label} (log scale)" if log else label


def has_penalty(run: Run) -> bool:
    """Whether J holds more than the training cost, which is what is drawn beside a held-out one."""
    return not np.array_equal(run.training_costs, run.costs)


def zero_label(heights: Array) -> str:
    """A log axis has no place for 0, so one is made at its foot. This is its name, if it is needed."""
    if (heights < 0).any():
        return "≤ 0"
    return "0" if (heights == 0).any() else ""


def curves_of(run: Run) -> dict[str, Array]:
    """The training costs and any held-out ones, by the start of their styles' names in view.css."""
    return {"": run.training_costs} | ({} if run.held_out_costs is None else {"held-": run.held_out_costs})


def draw_cost_curves(ax: Axes, runs: Sequence[Run], least: float, log: bool, epochs: bool) -> None:
    start = max(abs(run.training_costs[0] - least) for run in runs) or 1.0
    firsts = np.concatenate([run.training_costs[:FIRST_POINTS] for run in runs])
    high = max(start * CEILING, 2 * abs(firsts - least).max())
    drawn: list[float] = []
    for i, run in enumerate(runs):
        times = run.epochs if epochs else range(run.steps + 1)
        for is_held_out, costs in curves_of(run).items():
            heights = np.clip(costs - least, -LARGEST, LARGEST)
            count = np.flatnonzero(abs(heights) <= high).max(initial=0) + 2  # until it has left for good
            style = run_style(
                i, len(heights[:count]) <= MOST_MARKERS, **(HELD_OUT_STYLE if is_held_out else {})
            )
            ax.plot(times[:count], heights[:count].clip(0 if log else -LARGEST), **style)
            drawn.extend(heights)

    bottom, top = np.nanmin(drawn), np.nanmax(drawn)
    reach = max(top, -bottom)
    if log:
        _make_logarithmic(ax, np.array(drawn), high)
    else:
        if reach > WIDE * start:
            ax.set_yscale("symlog", linthresh=10 ** np.ceil(np.log10(start)), linscale=2)
        if reach > high:
            ax.set_ylim(max(bottom, -high), min(top, high))
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    ax.grid(alpha=0.25)


def _make_logarithmic(ax: Axes, heights: Array, ceiling: float) -> None:
    low = max(heights[heights > 0].min(), 1 / LARGEST)
    high = min(np.nanmax(heights), ceiling)
    if zero := zero_label(heights):
        ends = np.floor(np.log10(low)), np.ceil(np.log10(high))
        powers = np.unique(np.round(MaxNLocator(MOST_TICKS, integer=True).tick_values(*ends)))
        gap = max(np.diff(powers), default=1)
        foot = 10 ** powers[0]
        # symlog is a log axis with a plain piece at its foot, which here is one tick long.
        ax.set_yscale("symlog", linthresh=foot, linscale=gap)
        ax.set_yticks([0, *10**powers], [zero, *(f"$10^{{{power:.0f}}}$" for power in powers)])
        ax.set_ylim(-foot / 5, high * 10 ** (gap / 3))
    else:
        ax.set_yscale("log")
        if high == ceiling:
            ax.set_ylim(low / 3, high)

"""The cost of each run against the iteration: what its axis is, and its curves in matplotlib."""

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
# As multiples of the first height. Above, a diverging run would flatten the others. Below is only rounding.
CEILING = 1e8
LOG_FLOOR = 1e-12
LARGEST = 1e200  # matplotlib overflows on numbers much larger
MOST_MARKERS = 41  # on a longer curve they would merge
HELD_OUT_STYLE = {"ls": ":", "mfc": "none"}
HELD_OUT_KEY = [
    (Line2D([], [], color=GROUND), "training"),
    (Line2D([], [], color=GROUND, ls=":"), "held out"),
]


def wants_log(asked: bool | None, least: float | None, low: float, high: float) -> bool:
    """For costs from low to high: as asked, or else if the least cost is known or the range is wide."""
    if asked is not None:
        return asked
    return least is not None or bool(low >= 0 and high > WIDE * low)


def cost_label(least: float | None, log: bool) -> str:
    """The name of an axis that shows J minus `least`."""
    label = "cost J"
    if least:
        sign = "−" if least > 0 else "+"
        label = f"J {sign} {number(abs(least), 4)}"
    return f"{label} (log scale)" if log else label


def curves_of(run: Run) -> dict[str, Array]:
    """The training costs and any held-out ones, by the start of their styles' names in view.css."""
    return {"": run.training_costs} | ({} if run.held_out_costs is None else {"held-": run.held_out_costs})


def draw_cost_curves(ax: Axes, runs: Sequence[Run], least: float, log: bool, epochs: bool) -> None:
    start = max(abs(run.training_costs[0] - least) for run in runs) or 1.0
    high = start * CEILING
    drawn: list[float] = []
    for i, run in enumerate(runs):
        times = run.epochs if epochs else range(run.steps + 1)
        for is_held_out, costs in curves_of(run).items():
            heights = np.clip(costs - least, start * LOG_FLOOR if log else -LARGEST, LARGEST)
            count = np.flatnonzero(abs(heights) > high).min(initial=run.steps) + 1  # until it has left
            changes = HELD_OUT_STYLE if is_held_out else {}
            ax.plot(times[:count], heights[:count], **run_style(i, count <= MOST_MARKERS, **changes))
            drawn.extend(heights)

    bottom, top = np.nanmin(drawn), np.nanmax(drawn)
    reach = max(top, -bottom)
    if log:
        ax.set_yscale("log")
    elif reach > WIDE * start:
        ax.set_yscale("symlog", linthresh=10 ** np.ceil(np.log10(start)), linscale=2)
    if reach > high:
        ax.set_ylim(bottom / 3 if log else max(bottom, -high), min(top, high))
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    ax.grid(alpha=0.25)

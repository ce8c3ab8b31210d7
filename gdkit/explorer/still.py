"""The still picture that stands in for `explore` in a saved lesson."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import plot
from ..advice.reason import account
from ..run import Run
from .run_panel import RunPanel
from .scene import Slider


def draw(panels: Sequence[RunPanel], runs: dict[str, Run]) -> None:
    axes = np.atleast_1d(plot.panels(len(panels)))
    for panel, ax in zip(panels, axes, strict=True):
        panel.draw_still(ax, runs)


def caption(sliders: Sequence[Slider], values: list[Any], runs: dict[str, Run]) -> str:
    """Where the sliders are and, for a lone run, how it ended."""
    chosen = ", ".join(f"{slider.label} = {value}" for slider, value in zip(sliders, values, strict=True))
    if len(runs) > 1:
        return f"At {chosen}."
    (run,) = runs.values()
    return f"At {chosen}. {account(run)}"

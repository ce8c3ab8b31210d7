"""What each panel of `explore` provides."""

from abc import ABC, abstractmethod

from matplotlib.axes import Axes

from ..arguments import Array
from ..run import Run
from .panel import Panel

Pieces = dict[str, list[str]]  # for each style in view.css, SVG path data with a piece for each step


class RunPanel(Panel, ABC):
    """A panel on which runs are drawn."""

    def trails(self, run: Run, count: int) -> Pieces:
        """What the first `count` points of a run leave behind them."""
        return {}

    @abstractmethod
    def positions(self, run: Run, steps: Array) -> Pieces:
        """What shows where the run is, at each of these steps."""

    @abstractmethod
    def draw_still(self, ax: Axes, runs: dict[str, Run]) -> None:
        """The same panel, drawn with matplotlib."""

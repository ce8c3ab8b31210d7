"""What a descent leaves behind."""

import math
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any

import numpy as np

from . import optimizers
from .arguments import Array, Function, Keywords, Point
from .formats import Table, as_typed, letter_of
from .gradients import Objective


@dataclass(repr=False, eq=False)
class Run:
    """Every point visited, with its cost and gradient. Row 0 is the start."""

    objective: Objective
    path: Array
    costs: Array
    grads: Array
    outcome: str  # one of "converged", "stuck", "oscillating", "diverged" and "unfinished"
    finding: str  # the measurement that decided the outcome
    distance: float  # from a converged run to its minimum, as far as the curvature shows
    settings: Keywords  # the keywords with which `descend` makes this run again
    note: str = ""  # how the steps of someone's own loop compare, or what a retry changed
    is_own_loop: bool = False

    @staticmethod
    def from_path(
        J: Function,
        path: Point,
        *,
        grad: Function | None = None,
        optimizer: Function = optimizers.plain,
        alpha: float | None = None,
    ) -> "Run":
        """Judge the points that your own loop visited, and compare its steps with those of `optimizer`."""
        from .advice.own_loop import judge

        return judge(J, path, grad, optimizer, alpha)

    @property
    def w(self) -> Point:
        return self.path[-1].copy() if self.path.ndim > 1 else float(self.path[-1])

    @property
    def rows(self) -> Array:
        """The path with a row for each point, even if w is one number."""
        return self.path.reshape(len(self.path), -1)

    @property
    def cost(self) -> float:
        return float(self.costs[-1])

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @property
    def alpha(self) -> Any:
        return self.settings["alpha"]

    @property
    def epochs(self) -> Array:
        """How many times the data had been read, at each point. With no batches, a step reads them all."""
        batch = self.settings["batch"]
        steps_an_epoch = 1 if batch is None else math.ceil(len(self.objective.J.y) / batch)
        return np.arange(len(self.path)) / steps_an_epoch

    @cached_property
    def held_out_costs(self) -> Array | None:
        """The cost of J's held-out data at each point, if it has any."""
        return self._along_the_path("held_out_cost", None)

    @cached_property
    def training_costs(self) -> Array:
        """What to compare the held-out costs with. Like them, it leaves out any penalty."""
        return self._along_the_path("training_cost", self.costs)

    def _along_the_path(self, method: str, otherwise: Any) -> Any:
        J = self.objective.J
        if getattr(J, "held_out", None) is None or not hasattr(J, method):
            return otherwise
        cost = Objective(getattr(J, method), self.path[0])
        with np.errstate(all="ignore"):
            return np.array([cost.height(w) for w in self.rows])

    @cached_property
    def reason(self) -> str:
        """What happened, in words."""
        from .advice.reason import reason

        return reason(self)

    def retry(self) -> "Run | None":
        """Search for settings that do better from the same start. Returns that run, or None."""
        from .advice.retry import retry

        return retry(self)

    def table(self) -> Table:
        """The run as you would work it by hand."""
        w = letter_of(self.objective.J)
        rows = zip(
            range(len(self.path)), self.path, self.grads, self.costs, [*self.path[1:], None], strict=True
        )
        return Table(["k", w, "gradient", "J", f"next {w}"], list(rows))

    def __repr__(self) -> str:
        return f"{self.outcome}: {self.reason}"

    def _repr_html_(self) -> str:
        return as_typed(f"<p><strong>{self.outcome}:</strong> {escape(self.reason)}</p>")

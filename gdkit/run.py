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
from .outcome import Ending, Record
from .training import Plan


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
    first_batch: Any = None  # the rows that the first step used, if it did not use them all
    note: str = ""  # how the steps of someone's own loop compare, or what a retry changed
    is_own_loop: bool = False

    @staticmethod
    def from_record(plan: Plan, record: Record, ending: Ending) -> "Run":
        """A finished descent, put back in the user's units."""
        path, costs, grads = record.rows()
        path, grads = path * plan.units, grads / plan.units
        path[0] = plan.given.start  # exactly as it was given
        if plan.given.shape == ():  # if w is one number, so is each row
            path, grads = path.ravel(), grads.ravel()
        distance = float(np.linalg.norm(ending.to_minimum * plan.units))
        verdict = ending.outcome, ending.finding, distance
        return Run(plan.given, path, costs.copy(), grads, *verdict, plan.settings, record.first_batch)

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
        """Where it ended, in the form that the start had."""
        return self.objective.shaped(self.rows[-1])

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
        """None for a run that had no learning rate, or whose own is unknown."""
        return self.settings["alpha"]

    @property
    def epochs(self) -> Array:
        """How many times the data had been read, at each point. With no batches, a step reads them all."""
        return np.arange(len(self.path)) / self.steps_an_epoch

    @cached_property
    def steps_an_epoch(self) -> int:
        keywords = getattr(self.settings.get("optimizer"), "keywords", {})
        rows = keywords.get("rows") or len(getattr(self.objective.J, "y", ()))
        if self.first_batch is None or not rows:
            return 1
        return math.ceil(rows / np.arange(rows)[self.first_batch].size)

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
        cost = Objective(getattr(J, method), self.objective.w0)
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

"""The record of one descent."""

from dataclasses import dataclass
from html import escape

import numpy as np

from . import inputs
from .gradients import Objective, Undefined
from .inputs import Array, Function, Point
from .outcome import Trail, Verdict, judge
from .text import Table, as_typed


@dataclass(frozen=True, repr=False, eq=False)
class Run:
    """Every point visited, with its cost and gradient. Row 0 is the start."""

    objective: Objective
    path: Array
    costs: Array
    grads: Array
    verdict: Verdict
    alpha: float | None = None

    @classmethod
    def from_trail(cls, trail: Trail, verdict: Verdict, alpha: float | None = None) -> "Run":
        shape = (len(trail.path), -1) if trail.objective.shape else (-1,)
        path, grads = trail.path.reshape(shape).copy(), trail.grads.reshape(shape).copy()
        return cls(trail.objective, path, trail.costs.copy(), grads, verdict, alpha)

    @classmethod
    def from_path(cls, J: Function, path: Point, *, grad: Function | None = None) -> "Run":
        """Judge the points that your own loop visited, so that they can be shown and plotted."""
        path = list(path) if np.iterable(path) else []
        if not path:
            raise ValueError("The path must be a list of the points that your loop visited, the start first.")
        objective = Objective(J, path[0], grad)
        rows, trouble = [], None
        with np.errstate(all="ignore"):
            rows.append(first_row(objective))
            for k, w in enumerate(path[1:], start=1):
                try:
                    w = objective.flat(w, f"Point {k} of the path")
                    row = (w, objective.cost(w), objective.grad(w))
                    if not np.isfinite(w @ w + row[2] @ row[2]):
                        raise Undefined("the numbers came out as inf")
                except Undefined as error:
                    trouble = str(error)
                    break
                rows.append(row)
            points, costs, grads = map(np.array, zip(*rows, strict=True))
            trail = Trail(objective, points, costs, grads)
            trail.plain_alpha = _alpha_if_plain(trail)
            return cls.from_trail(trail, judge(trail, trouble=trouble))

    @property
    def w(self) -> Point:
        return self.path[-1].copy() if self.path.ndim > 1 else float(self.path[-1])

    @property
    def cost(self) -> float:
        return float(self.costs[-1])

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @property
    def outcome(self) -> str:
        """One of "converged", "diverged", "oscillating", "stuck" and "unfinished"."""
        return self.verdict.outcome

    @property
    def reason(self) -> str:
        return f"{self.verdict.evidence} {self.verdict.advice}"

    def table(self) -> Table:
        """The run as you would work it by hand."""
        w = self.objective.names[0][0]
        rows = zip(
            range(len(self.path)), self.path, self.grads, self.costs, [*self.path[1:], None], strict=True
        )
        return Table(["k", w, "gradient", "J", f"next {w}"], list(rows))

    def __repr__(self) -> str:
        return f"{self.outcome}: {self.reason}"

    def _repr_html_(self) -> str:
        return as_typed(f"<p><strong>{self.outcome}:</strong> {escape(self.reason)}</p>")


def first_row(objective: Objective) -> tuple[Array, float, Array]:
    """The start, its cost and its gradient. Trouble here is bad input, not divergence."""
    w = objective.start
    try:
        return w, objective.cost(w), inputs.numbers(objective.grad(w), "The gradient at the start")
    except Undefined as error:
        raise ValueError(f"J fails at the start ({error}). Check J, or start somewhere else.") from error
    except (TypeError, IndexError) as error:
        form = f"an array of {w.size} numbers: w[0], w[1] and so on" if objective.shape else "a single number"
        error.add_note(f"J is called with one argument, w. Like your start, that is {form}.")
        raise


def _alpha_if_plain(trail: Trail) -> float | None:
    """α, if every step of the path was −α times the gradient."""
    slopes = np.linalg.norm(trail.grads[:-1], axis=1)
    if not slopes.size or not slopes[0]:
        return None
    alpha = trail.lengths[0] / slopes[0]
    miss = np.linalg.norm(trail.moves + alpha * trail.grads[:-1], axis=1)
    return float(alpha) if (miss <= 1e-5 * np.maximum(trail.lengths, trail.lengths[0])).all() else None

"""How a run ends. This file alone decides between the five outcomes.

converged    it has come to rest, and J rises on every side
stuck        it has come to rest somewhere else
oscillating  its path repeats
diverged     it is running away, or has stepped to where J has no value
unfinished   none of those, when its steps ran out
"""

import math
from typing import Any, NamedTuple

import numpy as np

from .arguments import Array, Point, Undefined
from .curvature import length, measure
from .gradients import Objective
from .rounding import EPS, EPS_32, fits_float32
from .surroundings import LOST, TOL, VALLEY, Surroundings

SAME = 1e-9  # numbers that differ by this share may differ only by rounding
FINEST_TOL = 30  # times the error of a central difference: a minimum found this finely always counts
LONGEST_PERIOD = 33
ENOUGH_STEPS = 16  # to tell a trend from momentum's swings, or from a few unlucky batches
EXPLODED = 1e3  # times the highest that J stood in the first quarter of the run
BLOWN_UP = 1e9  # times the first change in J
BOTTOMLESS = 1e6  # times as far as J fell during the run


class Record:
    """A row for each point so far, with its cost and its gradient. Rows are flat arrays."""

    def __init__(self, objective: Objective, max_steps: int) -> None:
        self.objective = objective
        self._path, self._grads = np.empty((2, max_steps + 1, objective.start.size))
        self._costs = np.empty(max_steps + 1)
        self.steps = -1
        self.steepest = 0.0
        self.next_look = 0  # the first step at which to ask again whether the run is at rest
        self.first_batch: Any = None  # the rows for which the optimizer first asked, if it uses batches
        self.keep(objective.start, *objective.evaluate_start())

    def keep(self, w: Array, cost: float, g: Array) -> None:
        slope = math.sqrt(g.dot(g))
        if not math.isfinite(slope) or (slope == 0 and not np.isfinite(w).all()):
            raise Undefined("the gradient or w is no longer a finite number")
        k = self.steps = self.steps + 1
        self._path[k] = self.w = w
        self._costs[k] = self.cost = cost
        self._grads[k] = self.g = g
        self.slope = slope
        if slope > self.steepest:
            self.steepest = slope

    def grad(self, at: Point, *rows: Any) -> Point:
        """What the optimizer gets as `grad`. It nearly always asks about the point just kept."""
        objective = self.objective
        if not rows and np.asarray(at).tobytes() == self.w.tobytes():  # bytes compare quickest
            return objective.shaped(self.g)
        if rows and self.first_batch is None:
            self.first_batch = rows[0]
        return objective.shaped(objective.grad(objective.flat(at, "The point given to grad"), *rows))

    def rows(self) -> tuple[Array, Array, Array]:
        """The path, the costs and the gradients."""
        filled = self.steps + 1
        return self._path[:filled], self._costs[:filled], self._grads[:filled]


class Ending(NamedTuple):
    outcome: str
    finding: str
    to_minimum: Point = 0.0


def reason_to_stop(record: Record, next_w: Array, tol: float | None, max_steps: int) -> Ending | None:
    """None if the run should go on, and take the step to next_w."""
    if record.steps == max_steps:
        return at_the_cap(record, next_w, tol)
    if tol is None or record.slope > tol * record.steepest or record.steps < record.next_look:
        return None
    # A look at the curvature costs gradients, so take about as many steps before the next look.
    record.next_look = record.steps + max(record.steps // 20, min(next_w.size, record.steps))
    return at_rest(record, next_w, tol)


def at_the_cap(record: Record, next_w: Array, tol: float | None) -> Ending:
    path, costs, _ = record.rows()
    if ending := at_rest(record, next_w, tol or TOL, is_last=True):
        return ending
    lengths = length(np.diff(path, axis=0))
    if steps := _period(path, lengths):
        return Ending("oscillating", f"It returns to the same point every {steps} steps.")
    if _climbs(costs, lengths):
        return Ending("diverged", "Its steps are growing, and they take it higher.")
    if _has_exploded(costs):
        return Ending("diverged", "J has grown by many powers of ten.")
    if _falls_for_ever(record, lengths):
        return Ending(
            "diverged", "Its steps are growing, and far ahead J is lower still: it may have no minimum."
        )
    return Ending("unfinished", "")


def with_no_next_step(record: Record, tol: float | None) -> Ending:
    """The points have run out. The last step stands in for the next one."""
    path, _, _ = record.rows()
    step = record.w - path[-2:][0]
    if not step.any() and fits_float32(path[1:]):  # the loop is as near as float32 lets it come
        tol = FINEST_TOL * EPS_32 ** (2 / 3)
    return at_the_cap(record, record.w + step, tol)


def no_value(record: Record, error: Exception) -> Ending:
    is_overflow = isinstance(error.__cause__ or error, OverflowError)
    cause = "the numbers grew too big to store" if is_overflow else error
    return Ending("diverged", f"Step {record.steps + 1} went to where J has no finite value ({cause}).")


def at_rest(record: Record, next_w: Array, tol: float, is_last: bool = False) -> Ending | None:
    """None if the run is still on its way. A small slope is not enough: see lesson 6."""
    objective, w, g = record.objective, record.w, record.g
    path, costs, grads = record.rows()
    step = next_w - w
    is_level = record.slope <= tol * record.steepest
    is_still = length(step) <= tol * length(np.diff(path, axis=0)).max(initial=0)
    if not (is_level and is_still) and not (is_last and _is_lost(record, step)):
        return None
    here = measure(objective, w, g, record.cost)
    if here is None or not (is_level or record.slope <= length(here.noise)):
        return None

    distance, blur = length(here.to_minimum), length(here.blur)
    travel = length(w - path[0])
    curves_up = here.values.min() > 0
    is_near = curves_up and distance <= max(tol * travel, blur) and (is_still or length(step) <= blur)
    # One steep parameter can make the whole gradient look small. Every slope must have vanished.
    largest = abs(grads[costs <= costs[0]]).max(axis=0)  # a wild swing is no measure
    has_vanished = (abs(g) <= tol * largest + here.noise).all()
    if not (is_near or has_vanished):
        return None
    around = Surroundings(objective, w, g, record.cost, here)
    if curves_up and not is_near:
        return Ending("stuck", VALLEY) if around.is_level_valley() else None
    if doubt := around.why_no_minimum():
        return Ending("stuck", doubt)
    size = max(travel, length(w), 1 if length(w) <= distance + blur else 0)  # a minimum at 0 has no size
    if blur > max(tol, FINEST_TOL * objective.eps ** (2 / 3)) * size:
        return Ending("stuck", "Rounding errors hide just where the minimum is.")
    return Ending("converged", "J rises on every side.", abs(here.to_minimum) + here.blur)


def _is_lost(record: Record, step: Array) -> bool:
    """A run that starts at the minimum can't improve on its first slope. Its steps are lost in rounding."""

    def is_lost_at(eps: float) -> bool:
        in_cost = abs(record.g @ step) <= LOST * eps * abs(record.cost)
        return bool(in_cost or length(step) <= max(SAME, LOST * eps) * length(record.w))

    return is_lost_at(EPS_32) and is_lost_at(record.objective.eps)  # the first costs no calls of J


def _period(path: Array, lengths: Array) -> int | None:
    """After how many steps the path repeats itself, if it does."""
    near = TOL * lengths[-LONGEST_PERIOD:].max(initial=0)
    # Each earlier point that the last one has come back to, from 2 steps ago, suggests a period.
    for steps in np.flatnonzero(length(path[-3 : -LONGEST_PERIOD - 2 : -1] - path[-1]) <= near) + 2:
        swing = lengths[-steps:].max()
        recent = path[-2 * steps :]
        gap = length(recent[steps:] - recent[:-steps]).max()
        if gap <= TOL * swing and swing > LOST * EPS * length(path[-1]):
            return int(steps)
    return None


def _climbs(costs: Array, lengths: Array) -> bool:
    """J rises on every late step, while the steps grow ever faster."""
    late = max(len(lengths) // 4, 4)
    is_rising = (np.diff(costs[-late - 2 :]) > 0).all()
    is_speeding_up = _lengthen(lengths[-late - 1 :]) and (np.diff(lengths[-late - 1 :], 2) > 0).all()
    return bool(len(lengths) > late and is_rising and is_speeding_up)


def _has_exploded(costs: Array) -> bool:
    """With batches or momentum, J grows in fits and starts."""
    heights = costs - costs.min()
    quarter = max(len(costs) // 4, 4)
    if (np.diff(costs[-quarter - 1 :]) < 0).all():  # however high it was thrown, it is coming down
        return False
    if heights[-1] > BLOWN_UP * heights[:2].max() > 0:
        return True
    early, late = heights[:quarter].max(), heights[-quarter:].min()
    return bool(len(costs) > ENOUGH_STEPS and late > EXPLODED * early > 0)


def _lengthen(lengths: Array) -> bool:
    return bool((lengths[1:] > (1 + SAME) * lengths[:-1]).all())


def _falls_for_ever(record: Record, lengths: Array) -> bool:
    """Ever longer steps, down a slope that has no foot."""
    path, costs, _ = record.rows()
    fall = costs[0] - record.cost
    if record.steps < ENOUGH_STEPS or fall <= 0 or not _lengthen(lengths[-record.steps // 4 - 1 :]):
        return False
    far_ahead = record.w + BOTTOMLESS**2 * (record.w - path[-2])
    return record.cost - record.objective.height(far_ahead) > BOTTOMLESS * fall

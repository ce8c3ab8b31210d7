"""How a run ends. This file alone decides between the five outcomes.

converged    it has come to rest, and J rises on every side
stuck        it has come to rest somewhere else
oscillating  its path repeats
diverged     it is running away, or has stepped to where J has no value
unfinished   none of those, when its steps ran out
"""

import math
from typing import NamedTuple

import numpy as np

from .arguments import Array, Point, Undefined
from .curvature import Curvature, length, measure
from .gradients import EPS, Objective, precision

TOL = 1e-6
SAME = 1e-9  # numbers that differ by this share may differ only by rounding
LOST = 100  # J is worked out in many operations, so it may be off by this many of its last digit
BEYOND = (4, 8, 16, 32, 64)  # where to look for lower ground, in multiples of the way to the bottom
FAR_LOWER = 10  # times the fall that the curvature predicts
FINEST_TOL = 30  # times the error of a central difference: a minimum found this finely always counts
LONGEST_PERIOD = 33
ENOUGH_STEPS = 16  # to tell a trend from momentum's swings, or from a few unlucky batches
EXPLODED = 1e3  # times the highest that J stood in the first half of the run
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
    if _falls_for_ever(record, lengths):
        return Ending(
            "diverged", "Its steps are growing, and far ahead J is lower still: it may have no minimum."
        )
    return Ending("unfinished", "")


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
    # A run that starts at the minimum can't improve on its first slope. All its steps are lost in rounding.
    is_lost = abs(g @ step) <= LOST * EPS * abs(record.cost) or length(step) <= SAME * length(w)
    if not (is_level and is_still) and not (is_last and is_lost):
        return None
    here = measure(objective, w, g, record.cost)
    if here is None or not (is_level or record.slope <= length(here.noise)):
        return None

    if here.values.min() <= 0:
        # One steep parameter can make the whole gradient look small. Every slope must have vanished.
        largest = abs(grads[costs <= costs[0]]).max(axis=0)  # a wild swing is no measure
        has_vanished = abs(g) <= tol * largest + here.noise
        return Ending("stuck", here.shape) if has_vanished.all() else None
    distance, blur = length(here.to_minimum), length(here.blur)
    travel = length(w - path[0])
    if distance > max(tol * travel, blur) or (not is_still and length(step) > blur):
        return None
    eps = precision(objective.height, w, record.cost)
    if not _rises_on_every_side(record, here, eps):
        return Ending("stuck", "Just beyond that point J is level or lower, so it may not be a minimum.")
    if blur > max(tol, FINEST_TOL * eps ** (2 / 3)) * max(travel, length(w), 1):
        return Ending("stuck", "Rounding errors hide just where the minimum is.")
    return Ending("converged", "J rises on every side.", abs(here.to_minimum) + here.blur)


def _rises_on_every_side(record: Record, here: Curvature, eps: float) -> bool:
    """Ask J itself. Curvature alone is fooled by an inflection, such as w³, and by a wrong gradient."""
    sizes = np.maximum(abs(record.w), abs(record.w - record.objective.start))
    least_fall = here.diagonal @ (TOL * (sizes if sizes.any() else sizes + 1)) ** 2 / 2
    # The fall that is left, and a little more: a smaller change in J would prove nothing.
    fall = -record.g @ here.to_minimum / 2 + least_fall + LOST * eps * abs(record.cost)
    moves = here.directions * np.sqrt(2 * fall / here.values)[:, None]  # over each, J should change by `fall`
    for move in [*moves, *-moves]:
        for times in BEYOND:
            rise = record.objective.height(record.w + times * move) - record.cost
            if not rise <= fall:  # a place where J has no value counts as a wall
                break
            if rise == 0 or rise < -FAR_LOWER * fall or times == BEYOND[-1]:
                return False
    return True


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
    """Either J has exploded, or it rises on every late step while the steps grow ever faster."""
    heights = costs - costs.min()
    steps = len(lengths)
    if heights[-1] > heights[:2].max() / EPS > 0 or EPS * costs[-1] > abs(costs[0]) > 0:
        return True  # all that J was at the start is lost in its last digit
    late = max(steps // 4, 4)
    if steps >= ENOUGH_STEPS and heights[-late:].min() > EXPLODED * heights[: steps // 2].max() > 0:
        return True
    is_rising = (np.diff(costs[-late - 2 :]) > 0).all()
    is_speeding_up = _lengthen(lengths[-late - 1 :]) and (np.diff(lengths[-late - 1 :], 2) > 0).all()
    return bool(steps > late and is_rising and is_speeding_up)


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

"""Judge a path. "converged" is a promise, so it takes three kinds of evidence: slope, step and curvature."""

import contextlib
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from . import curvature
from .curvature import Curvature
from .gradients import EPS, Objective, Undefined
from .inputs import Array
from .text import number, plural, vector

TOL = 1e-6


class Verdict(NamedTuple):
    outcome: str
    evidence: str
    advice: str


@dataclass
class Trail:
    """What a run left behind: one row for each point it visited."""

    objective: Objective
    path: Array
    costs: Array
    grads: Array
    next_step: float = 0.0  # the length of the step that would have come next
    plain_alpha: float | None = None  # α, if the rule was plain descent: only then is 2/L the limit

    @cached_property
    def moves(self) -> Array:
        return np.diff(self.path, axis=0)

    @cached_property
    def lengths(self) -> Array:
        return np.linalg.norm(self.moves, axis=1)

    @cached_property
    def travel(self) -> float:
        return float(np.linalg.norm(self.path[-1] - self.path[0]))

    @cached_property
    def size(self) -> float:
        return max(self.travel, float(np.linalg.norm(self.path[-1])))

    @cached_property
    def curvature(self) -> Curvature | None:
        return curvature.measure(self.objective, self.path[-1], self.size)

    @cached_property
    def noisy(self) -> bool:
        """Does the gradient answer differently each time that it is asked?"""
        again = self.objective.grad(self.path[-1])
        return bool(abs(again - self.grads[-1]).max() > 1e-9 * abs(again).max())

    @property
    def tail(self) -> int:
        """How many steps make the last quarter."""
        return max(2, len(self.moves) // 4)

    @property
    def zigzags(self) -> bool:
        turns = np.sum(self.moves[1:21] * self.moves[:-1][:20], axis=1) < 0
        return bool(turns.size and turns.mean() > 0.4)

    def place(self) -> str:
        """The last point, without the digits that are small beside the journey."""
        reach = np.maximum(abs(self.path[0]), abs(self.path[-1]))
        w = np.where(abs(self.path[-1]) < 1e-5 * np.maximum(reach, 1e-6 * self.size), 0, self.path[-1])
        cost = 0 if abs(self.costs[-1]) < 1e-10 * abs(self.costs[0]) else self.costs[-1]
        return f"{self.objective.names[0][0]} = {vector(w, 4)}, where J = {number(cost, 4)}"


def judge(trail: Trail, tol: float = TOL, trouble: str | None = None) -> Verdict:
    """The verdict on a finished run. `trouble` is why the next point had no cost, if it had none."""
    if trouble:
        return _ended_early(trail, trouble)
    return settled(trail, tol, final=True) or _repeating(trail) or _diverging(trail) or _unfinished(trail)


def settled(trail: Trail, tol: float, final: bool = False) -> Verdict | None:
    """ "converged" or "stuck" if the run has come to rest, and None if it has not."""
    slopes = np.linalg.norm(trail.grads, axis=1)
    level = slopes[-1] <= tol * slopes.max()
    resting = trail.next_step <= tol * trail.lengths.max(initial=0)
    if not (final or (level and resting)) or trail.noisy:
        return None
    here = trail.curvature
    if here is None:
        return None
    # A run that starts at the minimum, or is asked for more digits than floats have, can't improve on
    # its first gradient. It is enough that nothing but rounding is left.
    rounding = here.noise / max(here.flattest, here.blur, 1e-300) if final or slopes[-1] == 0 else 0.0
    if not ((level or slopes[-1] <= here.noise) and (resting or trail.next_step <= rounding)):
        return None
    flat = f"The slope vanished at {trail.place()}"
    if here.flattest < -here.blur:
        return Verdict("stuck", f"{flat}, but J curves downward there: it is not a minimum.", MOVE_START)
    if here.flattest <= here.blur and trail.objective.formula is None and abs(trail.costs[-1]) > 1e8:
        return Verdict("stuck", f"{flat}, but J is so large that rounding hides small slopes.", SHOW_SLOPE)
    if here.flattest <= here.blur:
        return Verdict("stuck", f"{flat}, but the ground is flat, so this may not be a minimum.", MOVE_START)
    if here.distance > max(tol * trail.travel, rounding):
        return None
    scale = max(trail.size, 1) if trail.objective.formula is None else trail.size
    if rounding > max(tol, 1e-9) * scale:
        return Verdict("stuck", f"{flat}, but rounding hides just where the minimum is.", SHOW_SLOPE)
    if trail.objective.formula and not _gradient_fits_cost(trail, here):
        evidence = f"The gradient that was given is zero at {trail.place()}, but J itself still slopes there."
        return Verdict("stuck", evidence, "Check the formula against gdkit.numerical_gradient.")
    return _converged(trail, here)


MOVE_START = "Try another start, or a smaller α if a long step threw it here."
SHOW_SLOPE = "Take any large constant out of J, rescale the parameters, or give the gradient with grad=."
NO_BOTTOM = "J seems to have no bottom in this direction: check its formula and its signs."


def _gradient_fits_cost(trail: Trail, here: Curvature) -> bool:
    """A wrong formula has zeros too. Ask J itself for the slope, in one arbitrary direction."""
    w, size = trail.path[-1], trail.size or 1
    way = np.cos(np.arange(1, w.size + 1)) / w.size**0.5
    try:
        up, down = (trail.objective.cost(w + side * 1e-4 * size * way) for side in (1, -1))
    except Undefined:
        return True
    miss = abs((up - down) / 2 - 1e-4 * size * trail.grads[-1] @ way)
    return bool(miss <= 1e-7 * here.steepest * size**2 + 100 * EPS * abs(up))


def _converged(trail: Trail, here: Curvature) -> Verdict:
    steps, alpha = len(trail.moves), trail.plain_alpha
    if trail.travel <= 1e-9 * trail.size:
        return Verdict("converged", f"The start is already a minimum: {trail.place()}.", "No step is needed.")
    manner, advice = "went", "Another start may find another minimum, if J has several."
    if len(getattr(trail.objective.J, "minima", ())) == 1:
        advice = "This cost has no other minimum."
    if trail.zigzags:
        manner, advice = "zigzagged", f"It overshoots, so a smaller α would be smoother{_limit(alpha, here)}."
    elif alpha and steps > 30 and alpha * here.steepest < 0.5:
        manner, advice = "crept slowly", f"A larger α would be quicker{_limit(alpha, here)}."
    evidence = f"In {plural(steps, 'step')} it {manner} to a minimum at {trail.place()}."
    return Verdict("converged", evidence, advice)


def _ended_early(trail: Trail, trouble: str) -> Verdict:
    step = len(trail.path)
    if abs(trail.costs[-1]) < 1e100 and "Overflow" not in trouble and not trouble.endswith("inf"):
        evidence = f"Step {step} landed where J has no value ({trouble})."
        return Verdict("diverged", evidence, "Lower α, so that the steps stay where J is defined.")
    advice = NO_BOTTOM if trail.costs[-1] < trail.costs[0] - 1e100 else _lower_alpha(trail)
    return Verdict("diverged", f"At step {step} the numbers grew too big for a computer to store.", advice)


def _repeating(trail: Trail) -> Verdict | None:
    path = trail.path
    returns = np.linalg.norm(path[-3:-34:-1] - path[-1], axis=1) <= 1e-6 * trail.lengths[-32:].max(initial=0)
    for period in np.flatnonzero(returns) + 2:
        swing = trail.lengths[-period:].max()
        recent = path[-2 * period :]
        gap = np.linalg.norm(recent[period:] - recent[:-period], axis=1).max()
        if gap <= 1e-6 * swing and swing > 1e3 * EPS * trail.size:
            evidence = f"It returns to the same point every {period} steps, and will never settle."
            return Verdict("oscillating", evidence, _lower_alpha(trail))
    return None


def _diverging(trail: Trail) -> Verdict | None:
    costs, steps, tail = trail.costs, len(trail.moves), trail.tail
    if steps < 2:
        return None
    growth = np.diff(trail.lengths[-tail - 1 :])
    lengthening = (growth > 1e-9 * trail.lengths[-1]).all()
    rising = (np.diff(costs[-tail - 1 :]) > 0).all()
    # Momentum's swings and a minibatch's bad luck also climb for a while, but don't keep gathering pace.
    gathering = lengthening and rising and (np.diff(growth) > 0).all()
    if gathering and (trail.plain_alpha is None or trail.noisy):
        gathering = steps >= 16 and costs[-tail:].min() > costs[:-tail].max()
    height = costs - costs.min()
    exploded = steps >= 16 and height[-tail:].min() > 1e3 * height[: steps // 2].max() > 0
    change = f"from {number(costs[0], 4)} to {number(costs[-1], 4)} in {plural(steps, 'step')}"
    if gathering or exploded:
        evidence = f"The steps keep growing and J keeps rising: it went {change}."
        return Verdict("diverged", evidence, _lower_alpha(trail))
    far = trail.travel > 1e3 * max(float(np.linalg.norm(trail.path[0])), 1)
    if lengthening and far and trail.curvature and trail.curvature.flattest < -trail.curvature.blur:
        return Verdict("diverged", f"It is running away downhill: J went {change}.", NO_BOTTOM)
    return None


def _unfinished(trail: Trail) -> Verdict:
    costs, steps, alpha = trail.costs, len(trail.moves), trail.plain_alpha
    after, cost = f"After {plural(steps, 'step')}", number(costs[-1], 4)
    here = None if trail.noisy else trail.curvature
    rises = np.diff(costs[-trail.tail - 1 :]) > 8 * EPS * abs(costs[-1])
    if steps == 0:
        evidence, advice = f"No step was taken, and J is {cost}.", "Allow some steps."
    elif rises.any():
        evidence = f"{after} J is {cost}, and it still rises on some steps."
        advice = _lower_alpha(trail) if alpha and here else "Allow more steps, or lower α to calm it."
    elif costs[-1] > costs[0]:
        evidence, advice = f"{after} J is {cost}, higher than at the start: a long step overshot.", "Lower α."
    elif here and here.flattest > -here.blur and here.steepest > 1e3 * max(here.flattest, here.blur):
        evidence = f"{after} J is {cost}, and it is crawling along a long, narrow valley."
        advice = f"Rescale the parameters (standardize the data), or use momentum{_limit(alpha, here)}."
    elif trail.zigzags and trail.moves[-1] @ trail.moves[-2] < 0:
        evidence = f"{after} J is {cost}, and the path is still zigzagging."
        advice = f"Allow more steps, or lower α{_limit(alpha, here)}."
    elif here and here.flattest > 0 and here.distance < 0.01 * trail.travel:
        evidence = f"{after} it is close to a minimum, at {trail.place()}, and still creeping in."
        advice = f"Allow more steps{_limit(alpha, here)}."
    else:
        evidence = f"{after} J has gone from {number(costs[0], 4)} to {cost}, and progress is slow."
        room = not (alpha and here and alpha * here.steepest > 1)
        advice = f"Allow more steps{', or raise α' if room else ''}{_limit(alpha, here)}."
    return Verdict("unfinished", evidence, advice)


def _lower_alpha(trail: Trail) -> str:
    best = trail.path[trail.costs.argmin()]
    alpha, objective = trail.plain_alpha, trail.objective
    if alpha and objective.formula and best.size <= curvature.DIRECTIONS:
        with contextlib.suppress(Undefined):
            slopes, errors = objective.differences(best)
            if (slopes * objective.grad(best) < 0)[abs(slopes) > 1e6 * errors].any() and not trail.noisy:
                return "The gradient disagrees with J about which way is down: check its signs."
    there = curvature.measure(trail.objective, best, float(np.linalg.norm(best))) if alpha else None
    if alpha and there and alpha * there.steepest < 1.99:
        return "Lower α: the ground is steeper where the steps land than where they set out."
    return f"Lower α{_limit(alpha, there)}."


def _limit(alpha: float | None, here: Curvature | None) -> str:
    if not (alpha and here and here.steepest > here.blur):
        return ""
    return f" (the curvature here sets the limit α < 2/L = {number(2 / here.steepest, 4)})"

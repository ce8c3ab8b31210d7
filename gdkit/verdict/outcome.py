"""Judge a path. "converged" is a promise, so it takes three kinds of evidence: slope, step and curvature."""

import contextlib
from typing import NamedTuple

import numpy as np

from ..gradients import EPS
from ..support.formats import number, plural
from ..support.user_cost import Undefined
from . import curvature
from .curvature import Curvature
from .history import History

TOL = 1e-6


class Verdict(NamedTuple):
    outcome: str
    evidence: str
    advice: str


def judge(history: History, tol: float = TOL, trouble: str | None = None) -> Verdict:
    """The verdict on a finished run. `trouble` is why the next point had no cost, if it had none."""
    if trouble:
        return _ended_early(history, trouble)
    return (
        settled(history, tol, final=True)
        or _repeating(history)
        or _diverging(history)
        or _unfinished(history)
    )


def settled(history: History, tol: float, final: bool = False) -> Verdict | None:
    """ "converged" or "stuck" if the run has come to rest, and None if it has not."""
    slopes = np.linalg.norm(history.grads, axis=1)
    level = slopes[-1] <= tol * slopes.max()
    resting = history.next_step <= tol * history.lengths.max(initial=0)
    if not (final or (level and resting)) or history.noisy:
        return None
    here = history.curvature
    if here is None:
        return None
    # A run that starts at the minimum, or is asked for more digits than floats have, can't improve on
    # its first gradient. It is enough that nothing but rounding is left.
    rounding = here.noise / max(here.flattest, here.blur, 1e-300) if final or slopes[-1] == 0 else 0.0
    if not ((level or slopes[-1] <= here.noise) and (resting or history.next_step <= rounding)):
        return None
    flat = f"The slope vanished at {history.place()}"
    if here.flattest < -here.blur:
        return Verdict("stuck", f"{flat}, but J curves downward there: it is not a minimum.", MOVE_START)
    if here.flattest <= here.blur and history.objective.formula is None and abs(history.costs[-1]) > 1e8:
        return Verdict("stuck", f"{flat}, but J is so large that rounding hides small slopes.", SHOW_SLOPE)
    if here.flattest <= here.blur:
        return Verdict("stuck", f"{flat}, but the ground is flat, so this may not be a minimum.", MOVE_START)
    if here.distance > max(tol * history.travel, rounding):
        return None
    scale = max(history.size, 1) if history.objective.formula is None else history.size
    if rounding > max(tol, 1e-9) * scale:
        return Verdict("stuck", f"{flat}, but rounding hides just where the minimum is.", SHOW_SLOPE)
    if history.objective.formula and not _gradient_fits_cost(history, here):
        evidence = (
            f"The gradient that was given is zero at {history.place()}, but J itself still slopes there."
        )
        return Verdict("stuck", evidence, "Check the formula against gdkit.numerical_gradient.")
    return _converged(history, here)


MOVE_START = "Try another start, or a smaller α if a long step threw it here."
SHOW_SLOPE = "Take any large constant out of J, rescale the parameters, or give the gradient with grad=."
NO_BOTTOM = "J seems to have no bottom in this direction: check its formula and its signs."


def _gradient_fits_cost(history: History, here: Curvature) -> bool:
    """A wrong formula has zeros too. Ask J itself for the slope, in one arbitrary direction."""
    w, size = history.path[-1], history.size or 1
    way = np.cos(np.arange(1, w.size + 1)) / w.size**0.5
    try:
        up, down = (history.objective.cost(w + side * 1e-4 * size * way) for side in (1, -1))
    except Undefined:
        return True
    miss = abs((up - down) / 2 - 1e-4 * size * history.grads[-1] @ way)
    return bool(miss <= 1e-7 * here.steepest * size**2 + 100 * EPS * abs(up))


def _converged(history: History, here: Curvature) -> Verdict:
    steps, alpha = len(history.moves), history.plain_alpha
    if history.travel <= 1e-9 * history.size:
        return Verdict(
            "converged", f"The start is already a minimum: {history.place()}.", "No step is needed."
        )
    manner, advice = "went", "Another start may find another minimum, if J has several."
    if len(getattr(history.objective.J, "minima", ())) == 1:
        advice = "This cost has no other minimum."
    if history.zigzags:
        manner, advice = "zigzagged", f"It overshoots, so a smaller α would be smoother{_limit(alpha, here)}."
    elif alpha and steps > 30 and alpha * here.steepest < 0.5:
        manner, advice = "crept slowly", f"A larger α would be quicker{_limit(alpha, here)}."
    evidence = f"In {plural(steps, 'step')} it {manner} to a minimum at {history.place()}."
    return Verdict("converged", evidence, advice)


def _ended_early(history: History, trouble: str) -> Verdict:
    step = len(history.path)
    if abs(history.costs[-1]) < 1e100 and "Overflow" not in trouble and not trouble.endswith("inf"):
        evidence = f"Step {step} landed where J has no value ({trouble})."
        return Verdict("diverged", evidence, "Lower α, so that the steps stay where J is defined.")
    advice = NO_BOTTOM if history.costs[-1] < history.costs[0] - 1e100 else _lower_alpha(history)
    return Verdict("diverged", f"At step {step} the numbers grew too big for a computer to store.", advice)


def _repeating(history: History) -> Verdict | None:
    path = history.path
    returns = np.linalg.norm(path[-3:-34:-1] - path[-1], axis=1) <= 1e-6 * history.lengths[-32:].max(
        initial=0
    )
    for period in np.flatnonzero(returns) + 2:
        swing = history.lengths[-period:].max()
        recent = path[-2 * period :]
        gap = np.linalg.norm(recent[period:] - recent[:-period], axis=1).max()
        if gap <= 1e-6 * swing and swing > 1e3 * EPS * history.size:
            evidence = f"It returns to the same point every {period} steps, and will never settle."
            return Verdict("oscillating", evidence, _lower_alpha(history))
    return None


def _diverging(history: History) -> Verdict | None:
    costs, steps, tail = history.costs, len(history.moves), history.tail
    if steps < 2:
        return None
    growth = np.diff(history.lengths[-tail - 1 :])
    lengthening = (growth > 1e-9 * history.lengths[-1]).all()
    rising = (np.diff(costs[-tail - 1 :]) > 0).all()
    # Momentum's swings and a minibatch's bad luck also climb for a while, but don't keep gathering pace.
    gathering = lengthening and rising and (np.diff(growth) > 0).all()
    if gathering and (history.plain_alpha is None or history.noisy):
        gathering = steps >= 16 and costs[-tail:].min() > costs[:-tail].max()
    height = costs - costs.min()
    exploded = steps >= 16 and height[-tail:].min() > 1e3 * height[: steps // 2].max() > 0
    change = f"from {number(costs[0], 4)} to {number(costs[-1], 4)} in {plural(steps, 'step')}"
    if gathering or exploded:
        evidence = f"The steps keep growing and J keeps rising: it went {change}."
        return Verdict("diverged", evidence, _lower_alpha(history))
    far = history.travel > 1e3 * max(float(np.linalg.norm(history.path[0])), 1)
    if lengthening and far and history.curvature and history.curvature.flattest < -history.curvature.blur:
        return Verdict("diverged", f"It is running away downhill: J went {change}.", NO_BOTTOM)
    return None


def _unfinished(history: History) -> Verdict:
    costs, steps, alpha = history.costs, len(history.moves), history.plain_alpha
    after, cost = f"After {plural(steps, 'step')}", number(costs[-1], 4)
    here = None if history.noisy else history.curvature
    rises = np.diff(costs[-history.tail - 1 :]) > 8 * EPS * abs(costs[-1])
    if steps == 0:
        evidence, advice = f"No step was taken, and J is {cost}.", "Allow some steps."
    elif rises.any():
        evidence = f"{after} J is {cost}, and it still rises on some steps."
        advice = _lower_alpha(history) if alpha and here else "Allow more steps, or lower α to calm it."
    elif costs[-1] > costs[0]:
        evidence, advice = f"{after} J is {cost}, higher than at the start: a long step overshot.", "Lower α."
    elif here and here.flattest > -here.blur and here.steepest > 1e3 * max(here.flattest, here.blur):
        evidence = f"{after} J is {cost}, and it is crawling along a long, narrow valley."
        advice = f"Rescale the parameters (standardize the data), or use momentum{_limit(alpha, here)}."
    elif history.zigzags and history.moves[-1] @ history.moves[-2] < 0:
        evidence = f"{after} J is {cost}, and the path is still zigzagging."
        advice = f"Allow more steps, or lower α{_limit(alpha, here)}."
    elif here and here.flattest > 0 and here.distance < 0.01 * history.travel:
        evidence = f"{after} it is close to a minimum, at {history.place()}, and still creeping in."
        advice = f"Allow more steps{_limit(alpha, here)}."
    else:
        evidence = f"{after} J has gone from {number(costs[0], 4)} to {cost}, and progress is slow."
        room = not (alpha and here and alpha * here.steepest > 1)
        advice = f"Allow more steps{', or raise α' if room else ''}{_limit(alpha, here)}."
    return Verdict("unfinished", evidence, advice)


def _lower_alpha(history: History) -> str:
    best = history.path[history.costs.argmin()]
    alpha, objective = history.plain_alpha, history.objective
    if alpha and objective.formula and best.size <= curvature.DIRECTIONS:
        with contextlib.suppress(Undefined):
            slopes, errors = objective.differences(best)
            if (slopes * objective.grad(best) < 0)[abs(slopes) > 1e6 * errors].any() and not history.noisy:
                return "The gradient disagrees with J about which way is down: check its signs."
    there = curvature.measure(history.objective, best, float(np.linalg.norm(best))) if alpha else None
    if alpha and there and alpha * there.steepest < 1.99:
        return "Lower α: the ground is steeper where the steps land than where they set out."
    return f"Lower α{_limit(alpha, there)}."


def _limit(alpha: float | None, here: Curvature | None) -> str:
    if not (alpha and here and here.steepest > here.blur):
        return ""
    return f" (the curvature here sets the limit α < 2/L = {number(2 / here.steepest, 4)})"

"""A quick look at an unknown cost: where its bottom is, and which values of α are worth a notch."""

import contextlib
import math
import time

import numpy as np

from ..descent import descend
from ..drawing.terrain import SECONDS, known_minima
from ..gradients import Objective
from ..support.arguments import Array
from ..support.user_cost import Undefined
from ..verdict import curvature

ROUND = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9)
MOST_TRIES = 300  # in the search for the bottom
FIRST_STEP = 0.01  # as a share of the start's size
LEVEL = 1e-9  # the search ends when the gradient is this share of the first
MEMORY = 5  # a step may climb, but not above all of this many costs before it
MOST_GROWTH = 100  # of α, in one step
FAR = 1e3  # a search that gets this many times the start's size away is falling for ever
KINK = 1e-3  # a limit under this share of the α that crosses the picture comes from a kink
SPREAD = 30  # the limits are kept within this factor of the likeliest
TRIAL_STEPS = 10
HEADROOM = 1.5  # the notches go on this far past an α that diverges


def bottom(objective: Objective) -> Array | None:
    """A low point to centre the picture on, or None if J seems to fall for ever."""
    w = objective.start
    known = known_minima(objective)
    if len(known):
        return min(known, key=objective.cost)
    deadline = time.perf_counter() + SECONDS
    size = max(float(np.linalg.norm(w)), 1)
    recent = [objective.cost(w)]
    g = objective.grad(w)
    if not g.any():
        return w
    first = np.linalg.norm(g)
    alpha = FIRST_STEP * (np.linalg.norm(w) or 1) / first
    for _ in range(MOST_TRIES):
        if np.linalg.norm(g) < LEVEL * first or time.perf_counter() > deadline:
            break
        try:
            ahead = w - alpha * g
            cost = objective.cost(ahead)
            if cost >= max(recent[-MEMORY:]):
                raise Undefined("uphill")
            slope = objective.grad(ahead)
        except Exception:  # too far, for whatever reason. The picture reports faults in J.
            alpha /= 4
            continue
        # Barzilai and Borwein's rule: set α from the curvature met on the last step.
        step = ahead - w
        bend = step @ (slope - g)
        alpha = min(step @ step / bend, MOST_GROWTH * alpha) if bend > 0 else 2 * alpha
        w = ahead
        g = slope
        recent.append(cost)
        if np.linalg.norm(w - objective.start) > FAR * size and bend <= 0:
            return None
    return w


def limits(objective: Objective, goal: Array | None) -> list[float]:
    """2/L at the start and at the bottom. Failing that, the α that crosses the picture in one step."""
    start = objective.start
    size = float(np.linalg.norm(start if goal is None else start - goal)) or 1.0
    crossing = size / (float(np.linalg.norm(objective.grad(start))) or size)
    found = []
    for w in [start] if goal is None else [start, goal]:
        with contextlib.suppress(Exception):
            here = curvature.measure(objective, w, objective.grad(w), np.full(w.size, size))
            if here and here.curves_up.any():
                found.append(2 / here.steepest)
    if not found:
        return [crossing]
    # A kink or a flat bottom has a curvature that says nothing about the way there.
    usual = min(found, key=lambda limit: abs(math.log(limit / crossing)))
    if not objective.formula and len(found) == 1 and usual < KINK * crossing:
        return [crossing]
    return [float(np.clip(limit, usual / SPREAD, usual * SPREAD)) for limit in found]


def too_large(objective: Objective, alpha: float) -> float:
    """An α that diverges, at or a little above this one. Just past 2/L, some costs only rattle about."""
    start = objective.shaped(objective.start)
    for factor in (1, 2, 4, 8):
        with contextlib.suppress(Exception):
            run = descend(objective.J, start, factor * alpha, grad=objective.formula, max_steps=TRIAL_STEPS)
            if run.outcome == "diverged":
                return HEADROOM * factor * alpha
    return HEADROOM * alpha


def notches(low: float, high: float) -> list[float]:
    """Round numbers from low to high, such as 0.1, 0.15, 0.2, 0.25, 0.3, 0.4."""
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    values = [float(f"{digits}e{power}") for power in powers for digits in ROUND]
    return [value for value in values if 0.999 * low <= value <= 1.001 * high]

"""Small experiments on the ground around a run's last point."""

import copy
import math
from typing import NamedTuple

import numpy as np

from ..support.arguments import Array
from .curvature import Curvature
from .history import ROUNDING, History, Trouble, length
from .settings import scale_of, unscaled

STRIDES = 40  # doublings along a line: a million million times the first stride
FADED = 1e-4  # a fall that only rounding ends has first faded to this share of the whole
GOLDEN = (math.sqrt(5) - 1) / 2
CORNER_PROBE = 1e-5  # as a share of the step that crossed it
FINE_PROBE = 1e-10
SHARP = 0.1  # the share of the step's change of slope that must happen at the corner itself
FLAT_WAYS = 3  # how many of the flattest directions to walk
VALLEY_STRIDES = 24  # each four times the last
FAR = 1e-2  # a valley must stay level for this share of the parameters' sizes
SETTLING_STEPS = 4


class Spot(NamedTuple):
    w: Array
    cost: float


def falls_for_ever(history: History) -> Spot | None:
    """The far end of a straight line from the last point along which J falls and never rises, if any."""
    if history.steps == 0 or history.cost > history.costs.min():
        return None
    for way in (history.moves[-1], history.w - history.path[0], history.w):
        if far := _follow(history, way):
            return far
    return None


def _follow(history: History, way: Array) -> Spot | None:
    here = Spot(history.w, history.cost)
    rounding = ROUNDING * max(abs(history.cost), abs(history.costs[0]))
    # Begin with a short stride, so as not to step over a hollow that is close by.
    stride = way * history.lengths[-1] / (length(way) or 1)
    reach = last_fall = 0.0
    for _ in range(STRIDES + int(math.log2(1 + history.size / (history.lengths[-1] or 1)))):
        w = here.w + stride
        cost = history.height(w)
        if math.isnan(cost):  # past the edge of where J exists: close in on that edge
            stride = stride / 2
            continue
        if cost > here.cost + rounding:
            return None
        if cost < here.cost:
            reach = length(w - history.w)
            last_fall = here.cost - cost
        elif cost == here.cost and last_fall > FADED * (history.cost - cost) > 0 and length(stride) > reach:
            return None  # it dropped onto a level floor, which is a minimum
        here = Spot(w, cost)
        stride = 2 * stride
    return here if reach > history.size and here.cost < history.cost - rounding else None


def corner(history: History) -> Array | None:
    """A point at which the slope jumps, if one of the last steps crossed such a point."""
    before = np.einsum("ij,ij->i", history.grads[:-1], history.moves)
    after = np.einsum("ij,ij->i", history.grads[1:], history.moves)
    crossings = np.flatnonzero((before < 0) & (after > 0))
    if not crossings.size or crossings[-1] < history.steps - history.tail:
        return None
    k = crossings[-1]
    w, move = history.path[k], history.moves[k]
    turn = after[k] - before[k]
    if_smooth = history.costs[k : k + 2].mean() - turn / 8  # halfway along a parabola with these end slopes
    if abs(history.height(w + move / 2) - if_smooth) < FINE_PROBE * turn + ROUNDING * abs(if_smooth):
        return None
    # From far enough away any sharp bend looks like a corner, so look as closely as rounding allows.
    rounding = ROUNDING * max(abs(history.costs[k]) / turn, length(w) / length(move))
    closeness = max(FINE_PROBE, 100 * rounding)
    bottom = _lowest_between(history, w, move, closeness / 10)
    return bottom if is_corner(history, bottom, move, turn, closeness) else None


def is_corner(history: History, w: Array, move: Array, turn: float, closeness: float = CORNER_PROBE) -> bool:
    """The slope along `move` changed by `turn` during it. Does a good part of that happen right at w?"""
    behind, here, ahead = (history.height(w + side * closeness * move) for side in (-1, 0, 1))
    bend = behind + ahead - 2 * here - ROUNDING * abs(here)
    return bool(bend / closeness > SHARP * turn > 0)


def _lowest_between(history: History, w: Array, move: Array, within: float) -> Array:
    """Golden-section search: each new point shrinks the interval that holds the bottom."""
    low, high = 0.0, 1.0
    best = GOLDEN
    least = history.height(w + best * move)
    while high - low > within:
        further_end = low if best - low > high - best else high
        other = best + (1 - GOLDEN) * (further_end - best)
        cost = history.height(w + other * move)
        if cost < least:
            best, other, least = other, best, cost
        if other > best:
            high = other
        else:
            low = other
    return w + best * move


class Surroundings(NamedTuple):
    lower: Spot | None  # reached without climbing
    as_good: Spot | None  # a good way off, and no higher


def surroundings(history: History, here: Curvature) -> Surroundings:
    """Walk the flattest directions from the last point, keeping to the floor of the valley, until J rises."""
    floor = _settled(history, here, history.w)
    margin = ROUNDING * max(abs(floor.cost), np.ptp(history.costs[[0, -1]])) + abs(history.cost - floor.cost)
    lower = as_good = None
    ways = [way for i, way in enumerate(here.directions[:FLAT_WAYS]) if i == 0 or not here.curves_up[i]]
    for way in [*ways, *np.negative(ways)]:
        unit = way / abs(way / history.sizes).max()
        for share in FAR * 4.0 ** np.arange(-2, VALLEY_STRIDES):
            spot = Spot(floor.w + share * unit, history.height(floor.w + share * unit))
            if spot.cost > floor.cost + margin:
                spot = _settled(history, here, spot.w)
            if not spot.cost <= (lower or floor).cost + margin:
                break
            if spot.cost < floor.cost - margin:
                lower = spot
            elif share == FAR:
                as_good = as_good or spot
            if lower and share > FAR:  # far enough to tell apart in print
                break
        if lower:
            return Surroundings(lower, None)
    return Surroundings(None, as_good)


def _settled(history: History, here: Curvature, w: Array) -> Spot:
    """The floor of the valley beside w, by a few of Newton's steps that leave the flattest way alone."""
    best = Spot(w, history.height(w))
    walls = here.curves_up.copy()
    walls[0] = False
    ways = here.directions[walls]
    for _ in range(SETTLING_STEPS if walls.any() else 0):
        try:
            w = w - (ways @ history.objective.grad(w) / here.values[walls]) @ ways
        except Exception:  # the run itself never went there
            break
        if not (cost := history.height(w)) < best.cost:
            break
        best = Spot(w, cost)
    return best


def overflowed(history: History, trouble: Trouble) -> bool:
    """Did the step that had no cost make a number too big to store? Take it again, with numpy watching."""
    if trouble.overflow or np.isinf(trouble.w).any():
        return True
    objective = copy.copy(unscaled(history.objective))
    if objective.shape == ():  # Python's own floats can overflow in silence, and numpy's can't
        objective.shaped = lambda w: w[0]
    try:
        with np.errstate(all="ignore", over="raise"):
            objective.evaluate(trouble.w * scale_of(history.objective))
    except Exception as error:
        return isinstance(error.__cause__ or error, FloatingPointError | OverflowError)
    return False

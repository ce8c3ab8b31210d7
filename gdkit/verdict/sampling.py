"""Measure second derivatives, from how the gradient changes over small nudges."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from ..gradients import Objective
from ..support.arguments import Array, Function
from ..support.nudge import EPS, NUDGE
from ..support.progress import tracked
from ..support.user_cost import Undefined
from .settings import scale_of

DIRECTIONS = 60  # with more parameters than this, only the most telling directions are probed
PROBE = 1e-4  # the nudge, as a share of a parameter's size
GOOD_PROBE = 1e-3  # the most that bending and rounding may add to what a probe measures
MISS = 1e-3  # about the chance that stopping early overlooks a direction that doesn't curve up


class Sample(NamedTuple):
    basis: Array  # perpendicular unit directions, a row each
    matrix: Array  # the second derivatives along them
    errors: Array  # how far rounding may have moved each of those
    noise: Array  # and each entry of the gradient
    nudges: Array  # the length of the probe along each direction
    bends: Array  # how much the curvature along each differs between one side of w and the other


class Probe(NamedTuple):
    change: Array  # in the gradient, for a unit move
    bend: Array  # half the difference between that on one side and on the other
    nudge: float


def sample(objective: Objective, w: Array, g: Array, sizes: Array, roughness: float) -> Sample:
    scale = scale_of(objective)
    noise = 8 * EPS * abs(g)
    gradient: Function = objective.grad
    if objective.formula is None and w.size > DIRECTIONS:
        # Choosing each of so many nudges anew for every probe would double the price. One will do for all.
        nudges = np.full(w.size, NUDGE * sizes.max())
        noise += (roughness + EPS * abs(objective.cost(w))) / nudges
        gradient = partial(_with_nudges, objective, nudges)
    elif objective.formula is None:
        noise += objective.differences(w)[1] + roughness * scale / (NUDGE * np.maximum(abs(w * scale), 1))
    exact = getattr(objective.J, "hessian", None)
    if isinstance(exact, np.ndarray):
        matrix = exact * np.outer(scale, scale)
        noise += 8 * EPS * abs(matrix) @ abs(w)
        return Sample(np.eye(w.size), matrix, 8 * EPS * abs(matrix), noise, PROBE * sizes, np.zeros(w.size))
    if w.size > DIRECTIONS:
        return _some_directions(gradient, w, g, noise, PROBE * float(np.linalg.norm(sizes)))
    return _every_parameter(gradient, w, g, noise, sizes)


def _with_nudges(objective: Objective, nudges: Array, w: Array) -> Array:
    slopes, _ = objective.differences(w, nudges)
    return slopes


def probe(gradient: Function, w: Array, g: Array, way: Array, nudge: float) -> Probe:
    ahead = gradient(w + nudge * way)
    behind = gradient(w - nudge * way)
    return Probe((ahead - behind) / (2 * nudge), (ahead + behind - 2 * g) / (2 * nudge), nudge)


def _every_parameter(gradient: Function, w: Array, g: Array, noise: Array, sizes: Array) -> Sample:
    probes = [_along(gradient, w, g, i, noise[i], sizes) for i in tracked(range(w.size), w.size, "curvature")]
    rows = np.array([each.change for each in probes])
    nudges = np.array([each.nudge for each in probes])
    noise = noise + 8 * EPS * abs(rows) @ abs(w)
    # Each mixed derivative was measured twice, once by each parameter's nudge. Keep the sharper.
    errors = np.outer(1 / nudges, noise)
    matrix = np.where(errors < errors.T, rows, rows.T)
    bends = np.array([abs(each.bend[i]) for i, each in enumerate(probes)])
    return Sample(np.eye(w.size), (matrix + matrix.T) / 2, np.minimum(errors, errors.T), noise, nudges, bends)


def _along(gradient: Function, w: Array, g: Array, i: int, noise: float, sizes: Array) -> Probe:
    """Probe at the parameter's own size. If that measures badly, try the others' size, and then 1."""
    way = np.zeros(w.size)
    way[i] = 1
    tried: list[tuple[float, Probe]] = []
    for size in dict.fromkeys([sizes[i], sizes.max(), max(sizes.max(), 1), abs(w[i]) or 1]):
        try:
            found = probe(gradient, w, g, way, PROBE * size)
        except Undefined:
            continue
        rounding = (noise + 8 * EPS * abs(found.change) @ abs(w)) / found.nudge
        doubt = (abs(found.bend[i]) + rounding) / abs(found.change[i]) if found.change[i] else math.inf
        if doubt < GOOD_PROBE:
            return found
        tried.append((doubt, found))
    return min(tried, key=lambda pair: pair[0])[1]


def _some_directions(gradient: Function, w: Array, g: Array, noise: Array, nudge: float) -> Sample:
    """Each new direction is the way that the gradient changed along the last one (Lanczos's idea).

    That soon finds the steepest and the flattest. It can stop once these directions are enough to solve
    H x = b for the random first one, b: a flat or downward direction would have left its part of b over.
    """
    way = _unit(np.random.default_rng(0).normal(size=w.size))
    way = _unit(way + _unit(g))
    basis = np.empty((0, w.size))
    probes: list[Probe] = []
    for _ in tracked(range(DIRECTIONS), DIRECTIONS, "curvature"):
        basis = np.vstack([basis, way])
        probes.append(probe(gradient, w, g, way, nudge))
        matrix = basis @ np.transpose([each.change for each in probes])
        matrix = (matrix + matrix.T) / 2
        new = probes[-1].change - (basis @ probes[-1].change) @ basis
        new -= (basis @ new) @ basis  # again, to remove what rounding left
        solution = np.linalg.lstsq(matrix, np.eye(len(basis))[0], rcond=None)[0]
        if np.linalg.norm(new) * abs(solution[-1]) < MISS / math.sqrt(w.size):
            break
        way = _unit(new)
    noise = noise + 8 * EPS * abs(matrix).max() * abs(w)
    errors = np.eye(len(basis)) * np.linalg.norm(noise) / nudge
    bends = np.array([np.linalg.norm(each.bend) for each in probes])
    return Sample(basis, matrix, errors, noise, np.full(len(basis), nudge), bends)


def _unit(vector: Array) -> Array:
    return vector / (np.linalg.norm(vector) or 1)

"""How fast the gradient changes around a point. It sets the limit on α, and tells a minimum from a saddle."""

from dataclasses import dataclass

import numpy as np

from ..gradients import EPS, Objective
from ..support.arguments import Array
from ..support.user_cost import Undefined

DIRECTIONS = 60  # with more parameters than this, only the most telling directions are probed


@dataclass(frozen=True)
class Curvature:
    steepest: float  # L
    flattest: float
    blur: float  # a curvature smaller than this can't be told from zero
    noise: float  # nor can a gradient smaller than this
    distance: float  # to the minimum, if J goes on curving as it does here


def measure(objective: Objective, w: Array, size: float) -> Curvature | None:
    """The curvature at w, in a problem about `size` across. None if J is undefined close by."""
    try:
        found = _probe(objective, w, 1e-4 * (size or 1))
        if 0 < size < 1 and found.blur > 1e-3 * abs(found.steepest):  # too fine a probe saw only rounding
            found = _probe(objective, w, 1e-4)
    except (Undefined, np.linalg.LinAlgError):
        return None
    return found if np.isfinite([found.steepest, found.flattest, found.noise]).all() else None


def _probe(objective: Objective, w: Array, h: float) -> Curvature:
    g = objective.grad(w)
    exact = getattr(objective.J, "hessian", None)
    known = isinstance(exact, np.ndarray)
    basis, matrix = (np.eye(w.size), np.asarray(exact)) if known else _sample(objective, w, g, h)
    values, vectors = np.linalg.eigh((matrix + matrix.T) / 2)
    largest = abs(values).max()
    noise = 8 * EPS * (largest * np.linalg.norm(w) + np.linalg.norm(g))
    if objective.formula is None:
        noise += np.linalg.norm(objective.differences(w)[1])
    blur = 8 * EPS * largest
    if not known:
        blur += noise / h
        # A minimum curves up on both sides. An inflection, such as w³ at 0, does so on one.
        v = vectors[:, 0] @ basis
        flattest = min(v @ (objective.grad(w + s * v) - g) / s for s in (h, -h))
    else:
        flattest = values[0]
    distance = np.linalg.norm(vectors.T @ (basis @ g) / np.maximum(abs(values), max(blur, 1e-300)))
    return Curvature(float(values[-1]), float(flattest), float(blur), float(noise), float(distance))


def _sample(objective: Objective, w: Array, g: Array, h: float) -> tuple[Array, Array]:
    """Perpendicular directions, and the matrix of second derivatives along them.

    With too many parameters to try them all, each new direction is the way the gradient changed along an
    earlier one (Lanczos's idea). That soon finds the steepest and the flattest.
    """

    def change(v: Array) -> Array:
        return (objective.grad(w + h * v) - objective.grad(w - h * v)) / (2 * h)

    if w.size <= DIRECTIONS:
        return np.eye(w.size), np.array([change(v) for v in np.eye(w.size)])
    rng = np.random.default_rng(0)
    waiting = [g, rng.normal(size=w.size)]
    basis, changes = np.empty((0, w.size)), []
    while len(basis) < DIRECTIONS:
        candidate = waiting.pop(0) if waiting else rng.normal(size=w.size)
        v = candidate - basis.T @ (basis @ candidate)
        v -= basis.T @ (basis @ v)  # again, to remove what rounding left
        if np.linalg.norm(v) > 1e-8 * np.linalg.norm(candidate):
            v /= np.linalg.norm(v)
            basis = np.vstack([basis, v])
            changes.append(change(v))
            waiting.append(changes[-1])
    return basis, basis @ np.transpose(changes)

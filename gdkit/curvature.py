"""The shape of J round a point. It tells a minimum from a saddle, and says how far off the minimum is."""

from typing import Any, NamedTuple

import numpy as np

from .arguments import Array, Function, Undefined
from .gradients import EPS, Objective, derivative, derivatives, precision

EPS_OF_GRADIENT = 1e-12  # a gradient has fewer right digits than a cost
DIRECTIONS = 60  # with more parameters than this, only the most telling directions are measured
MISS = 1e-3  # about the chance that those overlook a direction that doesn't curve up
REPEATABLE = 1e-9  # threads may add in another order, so even a repeatable gradient differs this little
FLAT = 1e-5  # a curvature under this share of the largest may be only the error of measuring it


class Curvature(NamedTuple):
    values: Array  # the Hessian's eigenvalues, in units that make the parameters alike
    directions: Array  # a row for each: the move in w that is one such unit long
    diagonal: Array
    to_minimum: Array  # Newton's step
    noise: Array  # how far rounding may have moved each entry of the gradient
    blur: Array  # and so each entry of the minimum

    @property
    def shape(self) -> str:
        down = self.values < -FLAT * abs(self.values).max()
        if down.all():
            return "J curves downward there, as it does at a maximum."
        if down.any():
            return "J curves downward in some direction there, as it does at a saddle point."
        return "J is flat in some direction there, so it may or may not be a minimum."


def measure(objective: Objective, w: Array, g: Array, cost: float) -> Curvature | None:
    """None if J fails close by, or if its gradient is different each time."""
    try:
        if length(objective.grad(w) - g) > REPEATABLE * length(g):
            return None
        noise = np.zeros(w.size)
        if objective.formula is None:
            nudges = np.array([each.h for each in objective.differences(w)])
            noise += 2 * precision(objective.height, w, cost) * abs(cost) / nudges
        basis, H = _second_derivatives(objective, w, g, noise.max())
        units = _alike_units(H) if len(H) == w.size else np.ones(len(H))
        values, vectors = np.linalg.eigh(H * units[:, None] * units)
    except Exception:  # the run itself never went there
        return None
    if not np.isfinite(values).all():
        return None
    directions = (vectors.T * units) @ basis
    diagonal = H.diagonal() @ basis**2
    noise += 8 * EPS * np.sqrt(abs(cost * diagonal))  # the size of the terms that cancel in a gradient
    noise += 8 * EPS * abs(w) @ abs(basis.T) @ abs(H) @ abs(basis)
    outside = g - (basis @ g) @ basis  # what was not measured is taken to be as flat as the flattest
    to_minimum = -(directions @ g / values) @ directions - outside / values[0]
    blur = length(directions.T * length(directions * noise) / values)
    return Curvature(values, directions, diagonal, to_minimum, noise, blur)


def _second_derivatives(objective: Objective, w: Array, g: Array, noise: float) -> tuple[Array, Array]:
    """Perpendicular unit directions, a row each, and the Hessian along them."""
    exact = getattr(objective.J, "hessian", None)
    if isinstance(exact, np.ndarray):
        return np.eye(w.size), exact
    if w.size <= DIRECTIONS:
        return np.eye(w.size), hessian(objective.grad, w, g, noise)

    # Lanczos's method: each new direction is the way that the gradient changed along the last one.
    way = _unit(_unit(np.random.default_rng(0).normal(size=w.size)) + _unit(g))
    basis = changes = np.empty((0, w.size))
    for _ in range(DIRECTIONS):
        basis = np.vstack([basis, way])
        change = derivative(objective.grad, w, way, g, EPS_OF_GRADIENT, noise).slope
        changes = np.vstack([changes, change])
        H = (basis @ changes.T + changes @ basis.T) / 2
        new = change - (basis @ change) @ basis
        new -= (basis @ new) @ basis  # again, to remove what rounding left
        # Stop once they solve H x = the first direction. A flat one would have left its part of that over.
        if length(new) * abs(solve(H, np.eye(len(H))[0])[-1]) < MISS / np.sqrt(w.size):
            break
        way = _unit(new)
    return basis, H


def hessian(grad: Function, w: Array, g: Array, noise: float = 0) -> Array:
    """The second derivatives: how the gradient g changes along each parameter."""
    rows = np.array([each.slope for each in derivatives(grad, w, g, EPS_OF_GRADIENT, noise)])
    return (rows + rows.T) / 2


def solve(H: Array, g: Array) -> Array:
    """The step x for which H x = g. Along a direction with no curvature at all, it doesn't move."""
    if not np.isfinite(H).all():
        raise Undefined("the curvature is not a finite number")
    units = _alike_units(H)
    return units * np.linalg.lstsq(H * units[:, None] * units, units * g, rcond=None)[0]


def _alike_units(H: Array) -> Array:
    """Powers of 2 that bring H's diagonal near 1. Else a parameter of 1e5 looks flat beside one of 1e-5."""
    return 0.5 ** (np.frexp(H.diagonal())[1] // 2)


def length(vectors: Array) -> Any:
    """Of one vector, or of each row."""
    return np.sqrt(np.einsum("...i,...i", vectors, vectors))


def _unit(vector: Array) -> Array:
    return vector / (length(vector) or 1)

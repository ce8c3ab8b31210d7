"""The shape of J round a point. It says which ways to look, and how far off the minimum is."""

from typing import Any, NamedTuple

import numpy as np

from .arguments import Array, Function, Undefined
from .differences import derivative, derivatives
from .gradients import Objective

EPS_OF_GRADIENT = 1e-12  # a gradient has fewer right digits than a cost
DIRECTIONS = 60  # with more parameters than this, only the most telling directions are measured
MISS = 1e-3  # about the chance that those overlook a direction that doesn't curve up
REPEATABLE = 1e-9  # threads may add in another order, so even a repeatable gradient differs this little


class Curvature(NamedTuple):
    values: Array  # the Hessian's eigenvalues, in units that make the parameters alike
    directions: Array  # a row for each: the move in w that is one such unit long
    basis: Array  # perpendicular unit directions, a row each
    hessian: Array  # along those
    diagonal: Array  # the curvature along each parameter
    to_minimum: Array  # Newton's step
    noise: Array  # how far rounding may have moved each entry of the gradient
    blur: Array  # and so each entry of the minimum


def measure(objective: Objective, w: Array, g: Array, cost: float) -> Curvature | None:
    """None if J fails close by, or if its gradient is different each time."""
    try:
        if length(objective.grad(w) - g) > REPEATABLE * length(g):
            return None
        nudges, cost_noise = np.ones(w.size), 0.0
        if objective.formula is None:
            found = objective.differences(w)
            nudges = np.array([each.h for each in found])
            cost_noise = 2 * max(objective.eps * abs(cost), objective.noise(w, found))
        basis, H = _second_derivatives(objective, w, g, nudges, cost_noise)
        values, directions = principal(H, basis, _alike_units(H))
    except Exception:  # the run itself never went there
        return None
    if not np.isfinite(values).all():
        return None
    diagonal = H.diagonal() @ basis**2
    noise = cost_noise / nudges
    noise += 8 * objective.eps * np.sqrt(abs(cost * diagonal))  # the size of the terms that cancel in g
    noise += 8 * objective.eps * abs(w) @ abs(basis.T) @ abs(H) @ abs(basis)
    outside = g - (basis @ g) @ basis  # what was not measured is taken to be as flat as the flattest
    to_minimum = -(directions @ g / values) @ directions - outside / values[0]
    blur = length(directions.T * length(directions * noise) / values)
    return Curvature(values, directions, basis, H, diagonal, to_minimum, noise, blur)


def principal(H: Array, basis: Array, units: Array) -> tuple[Array, Array]:
    """H's eigenvalues with each parameter in its unit, and for each the move in w that is one unit long."""
    if len(basis) < basis.shape[1]:  # these directions mix the parameters, so they have no units
        units = np.ones(len(basis))
    values, vectors = np.linalg.eigh(H * units[:, None] * units)
    return values, (vectors.T * units) @ basis


def _second_derivatives(
    objective: Objective, w: Array, g: Array, nudges: Array, noise: float
) -> tuple[Array, Array]:
    """Perpendicular unit directions, a row each, and the Hessian along them."""
    exact = getattr(objective.J, "hessian", None)
    if isinstance(exact, np.ndarray):
        return np.eye(w.size), exact

    def change_along(way: Array) -> Array:
        """Of the gradient. Times their nudges, all its entries have J's units, and the same noise."""
        eps = max(objective.eps, EPS_OF_GRADIENT)
        return (
            derivative(lambda at: objective.grad(at) * nudges, w, way, g * nudges, eps, noise).slope / nudges
        )

    if w.size <= DIRECTIONS:
        rows = np.array([change_along(way) for way in np.eye(w.size)])
        return np.eye(w.size), (rows + rows.T) / 2

    # Lanczos's method: each new direction is the way that the gradient changed along the last one.
    way = _unit(_unit(np.random.default_rng(0).normal(size=w.size)) + _unit(g))
    basis = changes = np.empty((0, w.size))
    for _ in range(DIRECTIONS):
        basis = np.vstack([basis, way])
        change = change_along(way)
        changes = np.vstack([changes, change])
        H = (basis @ changes.T + changes @ basis.T) / 2
        new = change - (basis @ change) @ basis
        new -= (basis @ new) @ basis  # again, to remove what rounding left
        # Stop once they solve H x = the first direction. A flat one would have left its part of that over.
        if length(new) * abs(solve(H, np.eye(len(H))[0])[-1]) < MISS / np.sqrt(w.size):
            break
        way = _unit(new)
    return basis, H


def hessian(grad: Function, w: Array, g: Array) -> Array:
    """The second derivatives: how the gradient g changes along each parameter."""
    rows = np.array([each.slope for each in derivatives(grad, w, g, EPS_OF_GRADIENT)])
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

"""Fit any curve by the Levenberg-Marquardt method: Newton's method of lesson 10, with a brake.

With A the slopes of the errors, the Hessian of J is nearly AᵀA / m. So each step solves
(AᵀA + λ) step = Aᵀ errors. A small damping λ gives Newton's step, and a large one a short step downhill.
"""

from collections.abc import Iterator

import numpy as np

from ..arguments import Array, Function, Point
from ..curvature import length
from ..differences import derivatives
from ..models import MeanSquaredError
from ..rounding import EPS

FIRST_DAMPING = 1e-3
MOST_STEPS = 2000
DONE = 1e-8  # it stops once a step could remove only this share of the errors' length
CLOSE = 1e-4  # and has converged if rounding stopped it no sooner than this
NO_EFFECT = 1e-9  # the least that a parameter must move the curve, as a share of y
ALIKE = 1e-8  # parameters whose effects differ by less than this share can't be told apart
INVOLVED = 1e-3  # a parameter with a greater part in a flat direction is one of those


class ChiSquared(MeanSquaredError):
    """J = χ² / 2m: the mean squared error, with each error divided by its own sigma."""

    sigma: Array
    hessian = minima = property()  # the formulas for equal weights don't hold

    def errors(self, theta: Array) -> Array:
        return (self.h(theta, self._inputs) - self.y) / self.sigma

    def __call__(self, theta: Point) -> float:  # type: ignore[override]
        return float(np.mean(self.errors(self._checked(theta)) ** 2) / 2)

    def grad(self, theta: Point) -> Array:  # type: ignore[override]
        theta = self._checked(theta)
        return self.mean_times_slopes(self.errors(theta) / self.sigma, theta, self._inputs)


def levenberg_marquardt(errors_at: Function, theta: Array) -> Iterator[tuple[Array, Array, Array]]:
    """Each θ, the start first, with its errors and their slopes. It ends when no step does better."""
    sizes = np.where(theta != 0, abs(theta), 1)  # the start shows how finely to nudge each parameter
    errors = errors_at(theta)
    damping = FIRST_DAMPING
    units = np.zeros(theta.size)
    for _ in range(MOST_STEPS):
        found = derivatives(lambda u: errors_at(u * sizes), theta / sizes, errors)
        A = np.transpose([each.slope for each in found]) / sizes
        yield theta, errors, A
        if not np.isfinite(A).all():
            return
        units = np.maximum(units, length(A.T))  # in these units, every parameter has a like effect
        divisors = np.where(units > 0, units, 1)
        U, widths, V = np.linalg.svd(A / divisors, full_matrices=False)
        removable = errors @ U
        if length(removable) <= DONE * length(errors):
            return
        while True:
            step = (removable * widths / (widths**2 + damping)) @ V / divisors
            new_errors = errors_at(theta - step)
            if new_errors @ new_errors < errors @ errors:
                break
            damping *= 4
            if not length(A @ step) > EPS * length(errors):
                return
        theta, errors, damping = theta - step, new_errors, damping / 3


def fault(A: Array, errors: Array, sizes: Array, y: Array, names: list[str]) -> str:
    """Why the end of the path is not a fit to trust, or nothing if it is one. y is in units of sigma."""
    if not np.isfinite(A).all():
        return "The model has no value just beside these parameters."
    if (idle := length(A.T) * sizes <= NO_EFFECT * length(y)).any():
        return f"The curve has gone level in {_listed(names, idle)}: a change there has no effect on it."
    U, widths, V = np.linalg.svd(A / length(A.T), full_matrices=False)
    if widths[-1] < ALIKE * widths[0]:
        return f"The data can't tell {_listed(names, abs(V[-1]) > INVOLVED)} apart: one makes up for another."
    if length(errors @ U) > CLOSE * length(errors) + 100 * EPS * length(y):
        return "The search stopped before it reached a minimum."
    return ""


def _listed(names: list[str], chosen: Array) -> str:
    return " and ".join(np.array(names)[chosen])

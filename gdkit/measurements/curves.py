"""Fit any curve by the Levenberg-Marquardt method: Newton's method of lesson 10, with a brake.

With A the slopes of the errors, the Hessian of J is nearly AᵀA / m. So each step solves
(AᵀA + λ) step = Aᵀ errors. A small damping λ gives Newton's step, and a large one a short step downhill.
"""

import math
from collections.abc import Iterator

import numpy as np

from ..arguments import Array, Point
from ..curvature import length
from ..differences import derivatives
from ..formats import names_of
from ..models import MeanSquaredError
from ..rounding import EPS, SAFETY

FIRST_DAMPING = 1e-3
MOST_STEPS = 2000
DONE = 1e-8  # it stops once a step could remove only this share of the errors' length
CLOSE = 1e-4  # and has converged if rounding stopped it no sooner than this
NO_EFFECT = 1e-9  # the least that a parameter must move the curve, as a share of the spread of y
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


def levenberg_marquardt(J: ChiSquared, theta: Array) -> Iterator[tuple[Array, Array, Array]]:
    """Each θ, the start first, with its errors and their slopes. It ends when no step does better."""

    def predictions(theta: Array) -> Array:
        try:
            return J.h(theta, J.X)
        except (ArithmeticError, ValueError):  # math raises where numpy gives inf or NaN
            return J.y * math.nan

    sizes = np.where(theta != 0, abs(theta), 1)  # the start shows how finely to nudge each parameter
    eps = J.eps_of_model(theta)
    h = predictions(theta)
    damping = FIRST_DAMPING
    units = np.zeros(theta.size)
    for _ in range(MOST_STEPS):
        errors = (h - J.y) / J.sigma
        found = derivatives(lambda u: predictions(u * sizes), theta / sizes, h, eps)
        A = np.transpose([each.slope / J.sigma for each in found]) / sizes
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
            h = predictions(theta - step)
            new_errors = (h - J.y) / J.sigma
            if new_errors @ new_errors < errors @ errors:
                break
            damping *= 4
            if not length(A @ step) > EPS * length(errors):
                return
        theta, damping = theta - step, damping / 3


def fault(J: ChiSquared, start: Array, theta: Array, errors: Array, A: Array) -> str:
    """Why the end of the path is not a fit to trust, or nothing if it is one."""
    if not np.isfinite(A).all():
        return "The model has no value just beside these parameters."
    names = names_of(J, theta.size)
    eps = J.eps_of_model(start)
    rounding = eps * length(abs(J.y) / J.sigma + abs(A) @ abs(theta))  # of the curve, and of θ within it
    sizes = np.maximum(abs(theta), np.where(start != 0, abs(start), 1))
    least_effect = NO_EFFECT * length((J.y - J.y.mean()) / J.sigma) + SAFETY * rounding
    if (idle := length(A.T) * sizes <= least_effect).any():
        return f"The curve has gone level in {_listed(names, idle)}: a change there has no effect on it."
    U, widths, V = np.linalg.svd(A / length(A.T), full_matrices=False)
    if widths[-1] < math.sqrt(eps) * widths[0]:  # slopes by differences have only about half the digits
        return f"The data can't tell {_listed(names, abs(V[-1]) > INVOLVED)} apart: one makes up for another."
    # Rounding moves χ² too, so the search can't see a step that would gain less than that.
    unseen = SAFETY * rounding + math.sqrt(rounding * length(errors))
    if length(errors @ U) > CLOSE * length(errors) + unseen:
        return "The search stopped before it reached a minimum."
    return ""


def _listed(names: list[str], chosen: Array) -> str:
    return " and ".join(np.array(names)[chosen])

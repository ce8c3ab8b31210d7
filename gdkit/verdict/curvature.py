"""How fast the gradient changes around a point. It tells a minimum from a saddle, and sets the limit on α."""

import math
from dataclasses import dataclass

import numpy as np

from ..gradients import Objective
from ..support.arguments import Array
from ..support.nudge import EPS
from .sampling import Sample, sample

BALANCING_PASSES = 8


@dataclass(frozen=True)
class Curvature:
    """The principal curvatures, flattest first, in units that make the parameters alike."""

    values: Array
    blurs: Array  # a curvature smaller than its blur can't be told from zero
    directions: Array  # a row for each value: the move in w that is one such unit long
    sample: Sample

    @property
    def curves_up(self) -> Array:
        return self.values > self.blurs

    @property
    def steepest(self) -> float:
        """L, the largest curvature in w's own units."""
        return float(np.linalg.eigvalsh(self.sample.matrix)[-1])

    def step_to_minimum(self, g: Array) -> Array:
        """Newton's step, across just the directions in which J curves up."""
        up = self.curves_up
        step = -(self.directions[up] @ g / self.values[up]) @ self.directions[up]
        basis = self.sample.basis
        if len(basis) < g.size and up.all():  # take the rest to be as flat as the flattest that was seen
            step -= (g - (basis @ g) @ basis) / self.values[0]
        return step

    @property
    def vagueness(self) -> float:
        """How far rounding in the gradient may move the minimum."""
        up = self.curves_up
        pushes = np.sqrt(self.directions[up] ** 2 @ self.sample.noise**2)
        return math.hypot(*(pushes / self.values[up] * np.linalg.norm(self.directions[up], axis=1)))


def measure(objective: Objective, w: Array, g: Array, sizes: Array, roughness: float = 0) -> Curvature | None:
    """The curvature at w, whose gradient is g, for parameters of these sizes. None if J fails close by."""
    try:
        found = sample(objective, w, g, sizes, roughness)
        units = _balancing(found.matrix) if len(found.basis) == w.size else np.ones(len(found.basis))
        square = np.outer(units, units)
        values, vectors = np.linalg.eigh(found.matrix * square)
    except Exception:  # the run itself never went there
        return None
    blurs = np.einsum("ik,ij,jk->k", abs(vectors), found.errors * square, abs(vectors))
    blurs += 8 * EPS * abs(values).max()
    if not np.isfinite([values, blurs]).all():
        return None
    return Curvature(values, blurs, (vectors.T * units) @ found.basis, found)


def _balancing(matrix: Array) -> Array:
    """A unit for each parameter in which its row of second derivatives is about 1.

    Otherwise a parameter of size 1e5 would look flat beside one of size 1e-5.
    """
    units = np.ones(len(matrix))
    diagonal = matrix.diagonal()
    if (diagonal > 0).all():
        return 1 / np.sqrt(diagonal)
    for _ in range(BALANCING_PASSES):
        largest = abs(matrix * np.outer(units, units)).max(axis=1)
        units /= np.sqrt(np.where(largest > 0, largest, 1))
    return units

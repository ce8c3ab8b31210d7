"""The points that a run visited, and what can be read off them."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from ..gradients import Objective
from ..support.arguments import Array
from ..support.formats import number, vector
from ..support.nudge import EPS
from ..support.user_cost import Undefined
from .settings import TOL, scale_of, unscaled

ROUNDING = 100 * EPS  # a cost is worked out in many operations, and each one rounds
SAME_ANSWER = 1e-9  # threads may add in another order, so even a repeatable function differs this little
NEGLIGIBLE = 1e-5  # a coordinate this small beside where it began is written as 0

# Why a run that has come to rest is there.
Rest = Literal["minimum", "not curved up", "hidden by rounding", "wrong gradient"]


class Trouble(NamedTuple):
    """Why the next point had no cost."""

    words: str
    w: Array
    overflow: bool  # did Python itself report one?


@dataclass(eq=False)
class History:
    """One row for each point visited, in the optimizer's own units."""

    objective: Objective
    path: Array
    costs: Array
    grads: Array
    next_w: Array  # where it would have gone next; the last point, if that isn't known
    tol: float = TOL
    is_plain: bool = False  # was every step −α times the gradient?
    rest: Rest | None = None
    trouble: Trouble | None = None

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @property
    def w(self) -> Array:
        return self.path[-1]

    @property
    def cost(self) -> float:
        return float(self.costs[-1])

    @cached_property
    def moves(self) -> Array:
        return self.path[1:] - self.path[:-1]

    @cached_property
    def lengths(self) -> Array:
        return row_lengths(self.moves)

    @property
    def travel(self) -> float:
        return length(self.w - self.path[0])

    @property
    def size(self) -> float:
        """How large the problem is, as far as this run shows."""
        return max(self.travel, length(self.w))

    @cached_property
    def sizes(self) -> Array:
        """How large each parameter is. One that has only ever been 0 borrows the size of the rest."""
        own = np.maximum(abs(self.path[0]), abs(self.path[self.costs.argmin()]))
        return np.where(own > 0, own, own.max() or 1.0)

    @property
    def tail(self) -> int:
        """How many steps make the last quarter."""
        return max(2, self.steps // 4)

    @cached_property
    def is_random(self) -> bool:
        """Does the gradient answer differently each time that it is asked?"""
        if self.objective.formula is None:
            return abs(self.height(self.w) - self.cost) > ROUNDING * abs(self.cost)
        try:
            again = self.objective.grad(self.w)
        except Undefined:
            return True
        return bool(abs(again - self.grads[-1]).max() > SAME_ANSWER * abs(again).max())

    def height(self, w: Array) -> float:
        """J at a point that the run never asked about. NaN if J fails there, in whatever way."""
        try:
            return self.objective.cost(w)
        except Exception:
            return math.nan

    def point(self, w: Array) -> str:
        """A point in the user's units, as in "w = (3, 4)"."""
        return f"{self.objective.letter} = {vector(w * scale_of(self.objective), 4)}"

    def place(self) -> str:
        """The last point and its cost, without the digits that are small beside the journey."""
        reach = np.maximum(abs(self.path).max(axis=0), EPS * self.size)
        if self.costs.max() > self.costs[0]:  # a wild swing is no measure of the journey
            reach = np.maximum(abs(self.path[0]), TOL * self.size)
        # A parameter may have moved by nothing but rounding, and then its journey is no measure either.
        w = np.where(abs(self.w) < np.maximum(NEGLIGIBLE * reach, ROUNDING * self.size), 0, self.w)
        cost = 0 if abs(self.cost) < NEGLIGIBLE**2 * abs(self.costs[0]) else self.cost
        if self.height(w) - self.cost > NEGLIGIBLE**2 * np.ptp(self.costs) + ROUNDING * abs(self.cost):
            w = self.w  # those digits mattered after all
        return f"{self.point(w)}, where J = {number(cost, 4)}"

    def as_the_user_sees_it(self) -> tuple[Objective, Array, Array, Array]:
        """The cost, path, costs and gradients, in w's own units. If w is one number, so is each row."""
        objective = unscaled(self.objective)
        scale = scale_of(self.objective)
        path = self.path * scale
        path[0] = objective.start  # exactly as it was given
        grads = self.grads / scale
        if objective.shape == ():
            path, grads = path.ravel(), grads.ravel()
        return objective, path, self.costs.copy(), grads


def length(vector: Array) -> float:
    return math.sqrt(vector.dot(vector))


def row_lengths(rows: Array) -> Array:
    return np.sqrt(np.einsum("ij,ij->i", rows, rows))

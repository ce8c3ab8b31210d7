"""The points that a run visited, and what can be measured from them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..gradients import Objective
from ..support.arguments import Array
from ..support.formats import number, vector
from . import curvature
from .curvature import Curvature


@dataclass
class History:
    """What a run left behind: one row for each point it visited."""

    objective: Objective
    path: Array
    costs: Array
    grads: Array
    next_step: float = 0.0  # the length of the step that would have come next
    plain_alpha: float | None = None  # α, if the rule was plain descent: only then is 2/L the limit

    @cached_property
    def moves(self) -> Array:
        return np.diff(self.path, axis=0)

    @cached_property
    def lengths(self) -> Array:
        return np.linalg.norm(self.moves, axis=1)

    @cached_property
    def travel(self) -> float:
        return float(np.linalg.norm(self.path[-1] - self.path[0]))

    @cached_property
    def size(self) -> float:
        return max(self.travel, float(np.linalg.norm(self.path[-1])))

    @cached_property
    def curvature(self) -> Curvature | None:
        return curvature.measure(self.objective, self.path[-1], self.size)

    @cached_property
    def noisy(self) -> bool:
        """Does the gradient answer differently each time that it is asked?"""
        again = self.objective.grad(self.path[-1])
        return bool(abs(again - self.grads[-1]).max() > 1e-9 * abs(again).max())

    @property
    def tail(self) -> int:
        """How many steps make the last quarter."""
        return max(2, len(self.moves) // 4)

    @property
    def zigzags(self) -> bool:
        turns = np.sum(self.moves[1:21] * self.moves[:-1][:20], axis=1) < 0
        return bool(turns.size and turns.mean() > 0.4)

    def place(self) -> str:
        """The last point, without the digits that are small beside the journey."""
        reach = np.maximum(abs(self.path[0]), abs(self.path[-1]))
        w = np.where(abs(self.path[-1]) < 1e-5 * np.maximum(reach, 1e-6 * self.size), 0, self.path[-1])
        cost = 0 if abs(self.costs[-1]) < 1e-10 * abs(self.costs[0]) else self.costs[-1]
        return f"{self.objective.letter} = {vector(w, 4)}, where J = {number(cost, 4)}"

"""Ask J itself what kind of place a run has come to rest in.

Curvature only suggests where to look. Alone, it is fooled by an inflection such as w³, by a valley that
bends, by a wrong gradient and by rounding.
"""

import numpy as np

from .arguments import Array
from .curvature import Curvature, principal
from .gradients import Objective
from .rounding import SAFETY, rounding

TOL = 1e-6
LOST = 100  # J is worked out in many operations, so it may be off by this many of its last digit
CLEAR = 10  # times as large as a change in J that proves nothing
BEYOND = (4, 8, 16, 32, 64)  # where to look for lower ground, in multiples of the way to the bottom
FLAT = 1e-4  # a curvature under this share of the largest may be only the error of measuring it
SHALLOW = 1e-2  # the most that the floor of a valley may seem to curve, as a share of its sides
REACH = 20  # look along a valley from 2**-20 to 2**20 times the parameters' sizes
SETTLING_STEPS = 3
UP, LEVEL, DOWN = 1, 0, -1
VALLEY = "It is in a valley, and J is level along the floor, so the points there may be equally good."


class Surroundings:
    def __init__(self, objective: Objective, w: Array, g: Array, cost: float, here: Curvature) -> None:
        self.objective = objective
        self.w = w
        self.cost = cost
        self.here = here
        sizes = np.maximum(abs(w), abs(w - objective.start))
        self.sizes = np.where(sizes > 0, sizes, sizes.max() or 1)
        flattest = FLAT * abs(here.values).max() or 1
        bends = np.where(here.values > 0, here.values, np.maximum(-here.values, flattest))
        ways = here.directions / np.sqrt(bends / 2)[:, None]  # over each, J should change by 1

        # A change in J proves nothing if it is `faint`, or if it is only the `fall` that is left.
        nudges = TOL * (sizes if sizes.any() else self.sizes)
        noise = np.fmax(LOST * objective.eps * abs(cost), SAFETY * rounding(objective.height, w, nudges))
        self.faint = abs(here.diagonal) @ nudges**2 / 2 + noise
        self.fall = self.faint + np.sum((ways @ g) ** 2) / 4
        if len(ways) == w.size:  # J may be level on one side of a single parameter, as beyond a ReLU's corner
            ways = np.vstack([ways, np.diag(np.sqrt(2 / here.diagonal))[here.diagonal > 0]])
        self.moves = self.fall**0.5 * ways

    def why_no_minimum(self) -> str:
        """Nothing, if J curves upward and rises on every side."""
        sides = np.array([[self._side(move), self._side(-move)] for move in self.moves])
        falls_both_ways = (sides == DOWN).all(axis=1)
        if falls_both_ways.all():
            return "J curves downward there, as it does at a maximum."
        if falls_both_ways.any():
            return "J curves downward in some direction there, as it does at a saddle point."
        if DOWN in sides:
            return "Just beside that point J is lower, so it may not be a minimum."
        if self.is_level_valley():
            return VALLEY
        if LEVEL in sides or self.here.values.min() <= 0:
            return "J is flat in some direction there, so it may or may not be a minimum."
        return ""

    def _side(self, move: Array) -> int:
        for times in BEYOND:
            rise = self.objective.height(self.w + times * move) - self.cost
            if not rise <= self.fall:  # a place where J has no value counts as a wall
                return UP
            if rise < -CLEAR * self.fall:
                return DOWN
        return LEVEL

    def is_level_valley(self) -> bool:
        """Go the flattest way until J changes. Is that only because the floor has turned aside?"""
        values, directions = principal(self.here.hessian, self.here.basis, self.sizes)
        flattest = abs(values).argmin()
        if not abs(values[flattest]) < SHALLOW * values.max():
            return False
        is_across = values > max(FLAT * values.max(), abs(values[flattest]))
        across, bends = directions[is_across], values[is_across]
        height = self.objective.height
        # A parameter may be near 0 by chance, so go at least as far as its curvature says that J changes.
        reach = REACH
        if values[flattest] > 0:
            reach = max(reach, np.log2(CLEAR**3 * self.faint / values[flattest]) / 2)

        def settled(at: Array) -> Array:
            """Newton's method, across the valley only."""
            for _ in range(SETTLING_STEPS):
                at = at - (across @ self.objective.grad(at) / bends) @ across
            return at

        def is_level_along(way: Array) -> bool:
            for at in floor + np.outer(2.0 ** np.arange(-REACH, reach), way):
                if not abs(height(at) - low) <= CLEAR * self.faint:
                    return bool(abs(height(settled(at)) - low) <= self.faint)
            return True

        try:
            floor = settled(self.w)
            low = height(floor)
            return is_level_along(directions[flattest]) and is_level_along(-directions[flattest])
        except Exception:  # the run itself never went there
            return False

"""Everything that decides a run, checked once, so that it can be run again with a change."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from .. import optimizers
from ..gradients import Objective
from ..support import arguments
from ..support.arguments import Array, Function, Point

TOL = 1e-6


@dataclass(eq=False)
class Settings:
    """The arguments of `descend`."""

    J: Function
    w0: Point
    alpha: float
    grad: Function | None = None
    max_steps: int = 100
    tol: float | None = TOL
    optimizer: Function = optimizers.plain
    scale: Point = None
    objective: Objective = field(init=False)  # the cost as the optimizer sees it

    def __post_init__(self) -> None:
        self.objective = Objective(self.J, self.w0, self.grad)
        self.w0 = self.objective.shaped(self.objective.start)  # a copy, safe from later changes
        self.alpha = arguments.positive(self.alpha, "The learning rate alpha", "0.1")
        self.tol = arguments.tolerance(self.tol)
        self.max_steps = arguments.count(self.max_steps, "max_steps", 0, self.most_steps)
        if not callable(self.optimizer):
            raise TypeError("optimizer must be a function such as optimizers.plain: no quotes, no brackets.")
        if self.scale is not None:
            self.scale = arguments.sizes(self.scale, "scale", self.objective.start.size)
            self.objective = Rescaled(self.objective, self.scale)

    @property
    def most_steps(self) -> int:
        return min(arguments.MAX_STEPS, arguments.MAX_RECORDED // self.objective.start.size)

    @property
    def is_plain(self) -> bool:
        return self.optimizer is optimizers.plain

    def but(self, **changes: Any) -> "Settings":
        return replace(self, **changes)


class Rescaled(Objective):
    """A cost as a function of u = w / scale. By the chain rule, its gradient is scale times that in w."""

    def __init__(self, original: Objective, scale: Array) -> None:
        super().__init__(original.J, original.shaped(original.start / scale), original.formula)
        self.original = original
        self.scale = scale

    def cost(self, w: Array) -> float:
        return self.original.cost(w * self.scale)

    def by_formula(self, w: Array, *rows: Any) -> Array:
        return self.scale * self.original.by_formula(w * self.scale, *rows)

    def differences(self, w: Array, nudges: Array | None = None) -> tuple[Array, Array]:
        slopes, errors = self.original.differences(
            w * self.scale, None if nudges is None else nudges * self.scale
        )
        return self.scale * slopes, self.scale * errors


def scale_of(objective: Objective) -> Array:
    """Multiply the optimizer's points by this to get the user's."""
    return objective.scale if isinstance(objective, Rescaled) else np.ones(objective.start.size)


def unscaled(objective: Objective) -> Objective:
    return objective.original if isinstance(objective, Rescaled) else objective

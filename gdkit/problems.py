"""The small costs that the lessons descend, each with its exact gradient."""

from dataclasses import dataclass

import numpy as np

from .arguments import Function, Point


@dataclass(frozen=True, repr=False)
class Problem:
    """A cost to call, `J(w)`, that also knows its gradient and where its minima are."""

    formula: str
    cost: Function
    grad: Function
    start: Point
    minima: tuple[Point, ...]

    def __call__(self, w: Point) -> Point:
        return self.cost(w)

    def __repr__(self) -> str:
        return f"J(w) = {self.formula}"

    @property
    def names(self) -> list[str]:
        return ["w"] if np.ndim(self.start) == 0 else ["w₁", "w₂"]


parabola = Problem(
    "(w − 2)² + 1",
    cost=lambda w: (w - 2) ** 2 + 1,
    grad=lambda w: 2 * (w - 2),
    start=6.0,
    minima=(2.0,),
)

double_well = Problem(
    "(w² − 1)² + 0.3 w",
    cost=lambda w: (w**2 - 1) ** 2 + 0.3 * w,
    grad=lambda w: 4 * w * (w**2 - 1) + 0.3,
    start=1.6,
    minima=tuple(np.sort(np.roots([4, 0, -4, 0.3]))[::2]),  # the middle zero of the slope is the hump
)

bowl = Problem(
    "w₁² + w₂² + 4",
    cost=lambda w: w[0] ** 2 + w[1] ** 2 + 4,
    grad=lambda w: np.array([2 * w[0], 2 * w[1]]),
    start=(3.0, 4.0),
    minima=((0.0, 0.0),),
)

tilted_bowl = Problem(
    "w₁² + w₁w₂ + w₂²",
    cost=lambda w: w[0] ** 2 + w[0] * w[1] + w[1] ** 2,
    grad=lambda w: np.array([2 * w[0] + w[1], w[0] + 2 * w[1]]),
    start=(3.0, 4.0),
    minima=((0.0, 0.0),),
)

ravine = Problem(
    "0.1 w₁² + 2 w₂²",
    cost=lambda w: 0.1 * w[0] ** 2 + 2 * w[1] ** 2,
    grad=lambda w: np.array([0.2 * w[0], 4 * w[1]]),
    start=(-5.0, 2.0),
    minima=((0.0, 0.0),),
)

saddle = Problem(
    "w₁² − w₂²",
    cost=lambda w: w[0] ** 2 - w[1] ** 2,
    grad=lambda w: np.array([2 * w[0], -2 * w[1]]),
    start=(2.0, 0.0),
    minima=(),
)

rosenbrock = Problem(
    "(1 − w₁)² + 100 (w₂ − w₁²)²",
    cost=lambda w: (1 - w[0]) ** 2 + 100 * (w[1] - w[0] ** 2) ** 2,
    grad=lambda w: np.array([2 * (w[0] - 1) - 400 * w[0] * (w[1] - w[0] ** 2), 200 * (w[1] - w[0] ** 2)]),
    start=(-1.2, 1.0),
    minima=((1.0, 1.0),),
)


def _himmelblau_gradient(w: Point) -> Point:
    first = w[0] ** 2 + w[1] - 11
    second = w[0] + w[1] ** 2 - 7
    return np.array([4 * w[0] * first + 2 * second, 2 * first + 4 * w[1] * second])


himmelblau = Problem(
    "(w₁² + w₂ − 11)² + (w₁ + w₂² − 7)²",
    cost=lambda w: (w[0] ** 2 + w[1] - 11) ** 2 + (w[0] + w[1] ** 2 - 7) ** 2,
    grad=_himmelblau_gradient,
    start=(0.0, 0.0),
    # Both brackets are zero. Putting w₂ = 11 − w₁² into the second leaves a quartic in w₁.
    minima=tuple((w1, 11 - w1**2) for w1 in np.sort(np.roots([1, 0, -22, 1, 114]))),
)

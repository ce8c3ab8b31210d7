"""What `descend` prepares before its loop: its settings, a scale, the cost J, minibatches and a schedule."""

import inspect
import math
from collections.abc import Iterator
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from . import arguments, optimizers, slips
from .arguments import Array, Function, Keywords, Point, Undefined
from .gradients import Objective


class Plan:
    """The settings of `descend`, checked. `rule(grad, w, alpha)` yields the points to visit."""

    def __init__(self, J: Function, w0: Point, settings: Keywords) -> None:
        self.given = Objective(J, w0, settings["grad"])
        n = self.given.start.size
        most_steps = min(arguments.MAX_STEPS, arguments.MAX_RECORDED // n)
        self.max_steps = arguments.count(settings["max_steps"], "max_steps", 0, most_steps)
        self.alpha = arguments.positive(settings["alpha"], "The learning rate alpha", "0.1")
        self.tol = settings["tol"]
        if self.tol is not None:
            self.tol = arguments.positive(self.tol, "tol", "1e-6 (or None)")
        self.settings = settings | {"alpha": self.alpha, "max_steps": self.max_steps, "tol": self.tol}

        self.units = np.ones(n)
        self.objective = self.given
        if settings["scale"] is not None:
            self.units = arguments.sizes(settings["scale"], "scale", n)
            self.objective = rescaled(self.given, self.units)

        rule = with_cost(settings["optimizer"])
        if settings["schedule"] is not None:
            rule = on_schedule(rule, settings["schedule"], self.max_steps)
        if settings["batch"] is not None:
            rule = on_batches(rule, self.given, settings["batch"], settings["seed"])
        self.rule = partial(rule, J=partial(cost_for_a_rule, self.objective))


def rescaled(objective: Objective, scale: Array) -> Objective:
    """The cost as a function of u = w / scale. By the chain rule, its gradient is scale times that in w."""

    def J(u: Point) -> float:
        return objective.cost(np.ravel(u) * scale)

    def grad(u: Point, *rows: Any) -> Array:
        return scale * objective.grad(np.ravel(u) * scale, *rows)

    objective.evaluate_start()  # so that an error speaks of the user's own J
    return Objective(J, objective.shaped(objective.start / scale), grad if objective.formula else None)


def cost_for_a_rule(objective: Objective, at: Point) -> float:
    try:
        return objective.cost(objective.flat(at, "The point given to J"))
    except Undefined:
        return math.inf  # so that a search backs away


def with_cost(optimizer: Any) -> Function:
    """The optimizer as rule(grad, w, alpha, J). It is handed J only if it has a parameter of that name."""
    if not callable(optimizer) or hasattr(getattr(optimizer, "func", optimizer), "zero_grad"):
        raise slips.not_an_optimizer(optimizer)
    parameters = [] if optimizer is optimizers.plain else list(inspect.signature(optimizer).parameters)

    def rule(grad: Function, w: Point, alpha: float, J: Function) -> Iterator[Point]:
        given = [grad, w, alpha]
        named = {}
        if "J" in parameters and "J" not in getattr(optimizer, "keywords", {}):
            place = parameters.index("J")
            if place >= len(given):
                named["J"] = J
            elif "grad" in parameters or place > 0:
                given.insert(place, J)
            else:  # rule(J, w, alpha) wants the cost in place of the gradient
                given[0] = J
        points = optimizer(*given, **named)
        if not isinstance(points, Iterator):
            raise slips.no_yield()
        return points

    return rule


def on_batches(rule: Function, objective: Objective, size: int, seed: int) -> Function:
    """The rule, with the gradient of another batch on each step."""
    size = arguments.count(size, "batch", 1)
    seed = arguments.count(seed, "seed", 0, 2**64)
    data = getattr(objective.J, "y", None)
    if data is None or objective.formula is None or not slips.takes(objective.formula, "w", "rows"):
        raise TypeError(
            "batch needs a cost on data, such as gdkit.MeanSquaredError(X, y). For a cost of your own, "
            "set J.y to the measurements, and give a gradient that takes row numbers: grad(w, rows)."
        )

    def batched(grad: Function, w: Point, alpha: float, J: Function) -> Iterator[Point]:
        def on_this_batch(at: Point, *own_rows: Any) -> Point:
            if own_rows:
                raise TypeError("This optimizer chooses its own batches, so leave out batch.")
            return grad(at, batch)

        every_batch = optimizers.batches(len(data), size, seed)
        batch = next(every_batch)
        for next_w in rule(on_this_batch, w, alpha, J):
            yield next_w
            batch = next(every_batch)

    return batched


class Movable(np.ndarray):
    """An array that stays an array even if it is one number, so that it can be changed in place."""


def on_schedule(rule: Function, schedule: Function, max_steps: int) -> Function:
    """The rule, with the step that it proposes on step k multiplied by schedule(k)."""
    if not callable(schedule):
        raise TypeError("schedule must be a function of the step k, as in schedule=lambda k: 0.99**k.")

    def factor(k: int) -> float:
        value = schedule(min(k, max(max_steps - 1, 0)))  # descend looks one step past its last
        if not isinstance(value, Real) or not 0 <= float(value) < math.inf:
            raise ValueError(f"schedule({k}) is {value!r}, but it must be 0 or a positive number.")
        return float(value)

    def scheduled(grad: Function, w: Point, alpha: float, J: Function) -> Iterator[Point]:
        def at_the_run(f: Function) -> Function:
            return lambda at, *rows: f(w + (at - believed), *rows)

        believed = np.array(w)  # where the rule believes it is
        own = np.array(w) if np.ndim(w) else np.array(w).view(Movable)
        points = rule(at_the_run(grad), own, alpha, at_the_run(J))
        name = next((name for name, value in _variables(points).items() if value is own), "w")
        for k, proposed in enumerate(points):
            proposed = arguments.floats(proposed).reshape(believed.shape)
            w = w + factor(k) * (proposed - believed)
            believed = proposed
            # A rule may use w itself, as weight decay does. So its own w moves to where the run now is.
            kept = _variables(points).get(name)
            if isinstance(kept, np.ndarray) and np.array_equal(kept, proposed):
                kept[...] = believed = w
            yield w

    return scheduled


def _variables(points: Iterator[Point]) -> Keywords:
    return inspect.getgeneratorlocals(points) if inspect.isgenerator(points) else {}

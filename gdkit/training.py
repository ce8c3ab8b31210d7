"""What `descend` wraps round a cost or an update rule: a scale, the cost J, minibatches and a schedule."""

import contextlib
import inspect
import itertools
import math
from collections.abc import Iterator
from numbers import Real
from typing import Any

import numpy as np

from . import slips
from .arguments import Array, Function, Point, Undefined, count
from .gradients import Objective


def rescaled(objective: Objective, scale: Array) -> Objective:
    """The cost as a function of u = w / scale. By the chain rule, its gradient is scale times that in w."""

    def J(u: Point) -> float:
        return objective.cost(np.ravel(u) * scale)

    def grad(u: Point, *rows: Any) -> Array:
        return scale * objective.grad(np.ravel(u) * scale, *rows)

    objective.evaluate_start()  # so that an error speaks of the user's own J
    return Objective(J, objective.shaped(objective.start / scale), grad if objective.formula else None)


def with_cost(optimizer: Any, objective: Objective) -> Function:
    """The optimizer as rule(grad, w, alpha). If it has a parameter named J, it is handed the cost."""
    if not callable(optimizer) or hasattr(getattr(optimizer, "func", optimizer), "zero_grad"):
        raise slips.not_an_optimizer(optimizer)
    parameters = list(inspect.signature(optimizer).parameters)

    def J(at: Point) -> float:
        try:
            return objective.cost(objective.flat(at, "The point given to J"))
        except Undefined:
            return math.inf  # so that a search backs away

    def rule(*given: Any) -> Iterator[Point]:
        arguments = list(given)
        named = {}
        if "J" in parameters and "J" not in getattr(optimizer, "keywords", {}):
            place = parameters.index("J")
            if place >= len(given):
                named["J"] = J
            elif "grad" in parameters or place > 0:
                arguments.insert(place, J)
            else:  # rule(J, w, alpha) wants the cost in place of the gradient
                arguments[0] = J
        points = optimizer(*arguments, **named)
        if not isinstance(points, Iterator):
            raise slips.no_yield()
        return points

    return rule


def batches(rows: int, size: int, seed: int) -> Iterator[Array]:
    """The row numbers of each batch. An epoch uses every row once, and each epoch is shuffled anew."""
    rng = np.random.default_rng(seed)
    while True:
        order = rng.permutation(rows)
        for first in range(0, rows, size):
            yield order[first : first + size]


def on_batches(rule: Function, objective: Objective, size: int, seed: int) -> Function:
    """The rule, with the gradient of another batch on each step."""
    size = count(size, "batch", 1)
    seed = count(seed, "seed", 0, 2**64)
    data = getattr(objective.J, "y", None)
    if data is None or objective.formula is None or not slips.takes(objective.formula, "w", "rows"):
        raise TypeError(
            "batch needs a cost on data, such as gdkit.MeanSquaredError(X, y). For a cost of your own, "
            "set J.y to the measurements, and give a gradient that takes row numbers: grad(w, rows)."
        )

    def batched(grad: Function, w: Point, alpha: float) -> Iterator[Point]:
        def on_this_batch(at: Point, *own_rows: Any) -> Point:
            if own_rows:
                raise TypeError("This optimizer chooses its own batches, so leave out batch.")
            return grad(at, batch)

        every_batch = batches(len(data), size, seed)
        batch = next(every_batch)
        for next_w in rule(on_this_batch, w, alpha):
            yield next_w
            batch = next(every_batch)

    return batched


def on_schedule(rule: Function, schedule: Function, max_steps: int) -> Function:
    """The rule, with alpha times schedule(k) on step k."""
    if not callable(schedule):
        raise TypeError("schedule must be a function of the step k, as in schedule=lambda k: 0.99**k.")

    def factors() -> Iterator[float]:
        for k in itertools.count():
            factor = schedule(min(k, max(max_steps - 1, 0)))  # descend looks one step past its last
            if not isinstance(factor, Real) or not 0 <= float(factor) < math.inf:
                raise ValueError(f"schedule({k}) is {factor!r}, but it must be 0 or a positive number.")
            yield float(factor)

    def scheduled(grad: Function, w: Point, alpha: float) -> Iterator[Point]:
        way = _changing_alpha if _reads_alpha_on_each_step(rule, w) else _multiplying_steps
        return way(rule, grad, w, alpha, factors())

    return scheduled


def _changing_alpha(rule: Function, grad: Function, w: Point, alpha: float, factors: Iterator) -> Iterator:
    """As in PyTorch, the rule's learning rate is changed between its steps. An array allows that."""
    rate = np.array(alpha * next(factors))
    for next_w in rule(grad, w, rate):
        yield next_w
        rate[...] = alpha * next(factors)


def _reads_alpha_on_each_step(rule: Function, w: Point) -> bool:
    """Try the rule on a constant slope. If it does, a learning rate changed to NaN spoils its second step."""
    rate = np.array(1.0)
    read_only = np.broadcast_to(rate, ())  # so that `alpha *= 0.9` fails the trial
    with contextlib.suppress(Exception):
        points = rule(lambda at, *rows: 0 * at + 1, 1 * w, read_only)
        next(points)
        rate[...] = math.nan
        return bool(np.isnan(next(points)).any())
    return False


def _multiplying_steps(rule: Function, grad: Function, w: Point, alpha: float, factors: Iterator) -> Iterator:
    """For a rule that keeps a learning rate of its own: multiply each step that it proposes."""
    proposed = 1 * w  # the rule believes that it is here, so its gradients are taken that far away

    def shifted(at: Point, *rows: Any) -> Point:
        return grad(w + (at - proposed), *rows)

    for next_w in rule(shifted, 1 * w, alpha):
        w = w + next(factors) * (next_w - proposed)
        proposed = 1 * np.asarray(next_w)
        yield w

"""The loop that drives an optimizer, records where it goes and decides when to stop."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from . import inputs, optimizers
from .curvature import DIRECTIONS
from .gradients import Objective, Undefined
from .inputs import Function, Point
from .outcome import TOL, Trail, judge, settled
from .progress import tracked
from .run import Run, first_row


def descend(
    J: Function,
    w0: Point,
    alpha: float,
    *,
    grad: Function | None = None,
    max_steps: int = 100,
    tol: float | None = TOL,
    optimizer: Function = optimizers.plain,
) -> Run:
    """Walk downhill on the cost J from w0, with learning rate alpha.

    The gradient is `grad`, or else `J.grad`, or else central differences. The run stops once it has come
    to rest, to within `tol` of the way it came. With `tol=None` it takes all `max_steps` steps.
    """
    objective = Objective(J, w0, grad)
    alpha = inputs.positive(alpha, "The learning rate alpha", "0.1")
    tol = None if tol is None else inputs.positive(tol, "tol", "1e-6 (or None)")
    n = objective.start.size
    max_steps = inputs.count(max_steps, "max_steps", 0, min(inputs.MAX_STEPS, inputs.MAX_RECORDED // n))
    path, costs, grads = np.empty((max_steps + 1, n)), np.empty(max_steps + 1), np.empty((max_steps + 1, n))

    def gradient(at: Point, *rows: Any) -> Point:
        # The optimizer nearly always asks about the point just recorded: don't pay for that twice.
        if not rows and np.asarray(at).tobytes() == w.tobytes():
            return objective.shaped(g)
        return objective.shaped(objective.grad(objective.flat(at, "The point given to grad"), *rows))

    def trail() -> Trail:
        step = math.inf if trouble else float(np.linalg.norm(ahead - w))
        plain = alpha if optimizer is optimizers.plain else None
        return Trail(objective, path[: k + 1], costs[: k + 1], grads[: k + 1], step, plain)

    with np.errstate(all="ignore"):  # an overflow is a result, not a warning
        w, cost, g = first_row(objective)
        rule = _start(optimizer, gradient, objective.shaped(w), alpha)
        slope = steepest = math.sqrt(g.dot(g))
        trouble, next_look = None, 0
        for k in tracked(range(max_steps + 1), max_steps, "step"):
            path[k], costs[k], grads[k] = w, cost, g
            try:
                ahead = objective.flat(next(rule), "What the optimizer yielded")
                if tol and slope <= tol * steepest and k >= next_look:
                    if verdict := settled(so_far := trail(), tol):
                        return Run.from_trail(so_far, verdict, alpha)
                    next_look = k + max(k // 20, min(n, DIRECTIONS))  # a look costs gradients
                if k == max_steps:
                    break
                cost, g = objective.cost(ahead), objective.grad(ahead)
                slope = math.sqrt(g.dot(g))
                if not math.isfinite(slope):
                    raise Undefined(f"the gradient came out as {slope}")
                if slope == 0 and not np.isfinite(ahead).all():  # a cost that levels off hides this
                    raise Undefined("w came out as inf")
            except (Undefined, OverflowError) as error:
                trouble = str(error) if isinstance(error, Undefined) else "OverflowError"
                break
            except StopIteration:
                raise ValueError(f"The optimizer stopped after {k} step(s). {KEEP_YIELDING}") from None
            w = ahead
            if slope > steepest:
                steepest = slope
        whole = trail()
        return Run.from_trail(whole, judge(whole, tol or TOL, trouble), alpha)


KEEP_YIELDING = "Put `yield w` inside a `while True:` loop; descend decides when to stop."


def _start(optimizer: Function, grad: Function, w: Point, alpha: float) -> Iterator[Point]:
    if not callable(optimizer):
        raise TypeError("optimizer must be a function such as optimizers.plain: no quotes, no brackets.")
    rule = optimizer(grad, w, alpha)
    if not isinstance(rule, Iterator):
        raise TypeError(
            "The optimizer has no `yield`. `return` ends a function for good, while `yield` hands back "
            f"one w and carries on from there. {KEEP_YIELDING}"
        )
    return rule

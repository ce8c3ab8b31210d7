"""The loop: ask the optimizer for the next point, and keep it, until there is a reason to stop."""

from functools import partial
from typing import Any

import numpy as np

from . import arguments, optimizers, outcome, slips, training
from .arguments import Function, Point, Undefined
from .gradients import Objective
from .progress import tracked
from .run import Run


def descend(
    J: Function,
    w0: Point,
    alpha: float,
    *,
    grad: Function | None = None,
    max_steps: int = 100,
    tol: float | None = outcome.TOL,
    optimizer: Function = optimizers.plain,
    scale: Point = None,
    batch: int | None = None,
    schedule: Function | None = None,
    seed: int = 0,
) -> Run:
    """Walk downhill on the cost J from w0, with learning rate alpha.

    The gradient is `grad`, or else `J.grad`, or else central differences. The run stops once it has come
    to rest, to within `tol` of the way it came. With `tol=None` it takes all `max_steps` steps.
    `scale` gives a typical size for each parameter: the optimizer then works on w / scale.
    With `batch`, each step uses that many rows of J's data, shuffled by `seed`.
    With `schedule`, step k (counted from 0) uses the learning rate alpha * schedule(k).
    """
    given = Objective(J, w0, grad)
    n = given.start.size
    alpha = arguments.positive(alpha, "The learning rate alpha", "0.1")
    tol = None if tol is None else arguments.positive(tol, "tol", "1e-6 (or None)")
    max_steps = arguments.count(
        max_steps, "max_steps", 0, min(arguments.MAX_STEPS, arguments.MAX_RECORDED // n)
    )
    settings = dict(grad=grad, alpha=alpha, max_steps=max_steps, tol=tol, optimizer=optimizer)
    settings |= dict(scale=scale, batch=batch, schedule=schedule, seed=seed)

    units = np.ones(n) if scale is None else arguments.sizes(scale, "scale", n)
    objective = given if scale is None else training.rescaled(given, units)
    rule = optimizer if optimizer is optimizers.plain else training.with_cost(optimizer, objective)
    if batch is not None:
        rule = training.on_batches(rule, given, batch, seed)
    if schedule is not None:
        rule = training.on_schedule(rule, schedule, max_steps)

    with np.errstate(all="ignore"):  # an overflow is a result, not an error
        record = outcome.Record(objective, max_steps)
        gradient = partial(_gradient, record)
        points = rule(gradient, objective.w0, alpha)
        try:
            for next_w in tracked(points, max_steps, "step"):
                w = objective.flat(next_w, "What the optimizer yielded")
                if ending := outcome.reason_to_stop(record, w, tol, max_steps):
                    break
                record.keep(w, objective.cost(w), objective.grad(w))
            else:  # the optimizer has no more points to give
                if record.steps < max_steps:
                    raise slips.stopped_early(record.steps)
                ending = outcome.at_the_cap(record, record.w, tol)
        except (Undefined, OverflowError) as error:
            ending = outcome.no_value(record, error)

    path, costs, grads = record.rows()
    path, grads = path * units, grads / units
    path[0] = given.start  # exactly as it was given
    if given.shape == ():  # if w is one number, so is each row
        path, grads = path.ravel(), grads.ravel()
    distance = float(np.linalg.norm(ending.to_minimum * units))
    return Run(given, path, costs.copy(), grads, ending.outcome, ending.finding, distance, settings)


def _gradient(record: outcome.Record, at: Point, *rows: Any) -> Point:
    """What the optimizer gets as `grad`. It nearly always asks about the point just kept."""
    objective = record.objective
    if not rows and np.asarray(at).tobytes() == record.w.tobytes():  # bytes compare quickest
        return objective.shaped(record.g)
    return objective.shaped(objective.grad(objective.flat(at, "The point given to grad"), *rows))

"""The loop: ask the optimizer for the next point, and keep it, until there is a reason to stop."""

import numpy as np

from . import optimizers, outcome, slips
from .arguments import Function, Point, Undefined
from .progress import tracked
from .run import Run
from .training import Plan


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
    With `schedule`, step k (counted from 0) is multiplied by schedule(k), which is like changing alpha.
    """
    settings = dict(grad=grad, alpha=alpha, max_steps=max_steps, tol=tol, optimizer=optimizer)
    settings |= dict(scale=scale, batch=batch, schedule=schedule, seed=seed)
    plan = Plan(J, w0, settings)
    objective = plan.objective  # J and its gradient, as functions of a flat array

    with np.errstate(all="ignore"):  # an overflow is a result, not an error
        record = outcome.Record(objective, plan.max_steps)
        points = plan.rule(record.grad, objective.w0, plan.alpha)
        try:
            for next_w in tracked(points, plan.max_steps, "step"):
                w = objective.flat(next_w, "What the optimizer yielded")
                if ending := outcome.reason_to_stop(record, w, plan.tol, plan.max_steps):
                    break
                record.keep(w, objective.cost(w), objective.grad(w))
            else:  # the optimizer has no more points to give
                if record.steps < plan.max_steps:
                    raise slips.stopped_early(record.steps)
                ending = outcome.with_no_next_step(record, plan.tol)
        except (Undefined, OverflowError) as error:
            ending = outcome.no_value(record, error)
    return Run.from_record(plan, record, ending)

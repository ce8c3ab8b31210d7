"""Make a run from the points that someone's own loop visited."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from .. import arguments, optimizers, training
from ..arguments import Array, Function, Point
from ..descent import descend
from ..formats import name_of
from ..gradients import Objective
from ..outcome import TOL
from ..run import Run
from .loop_report import report

WHAT_A_PATH_IS = "The path must be a list of the points that your loop visited, the start first."
STACK = "The path needs a row for each point: for a list of each parameter, write np.column_stack([bs, ms])."


def judge(J: Function, path: Point, grad: Function | None, optimizer: Function, alpha: float | None) -> Run:
    points = _points(path)
    if alpha is not None:
        alpha = arguments.positive(alpha, "The learning rate alpha", "0.1")
    objective = _objective(J, points, grad)
    rule = partial(training.with_cost(optimizer), J=partial(training.cost_for_a_rule, objective))
    # To `descend`, the loop is an optimizer that yields these points.
    later = points[1:]
    run = descend(
        J, points[0], 1, grad=grad, max_steps=len(later), tol=None, optimizer=lambda *_: iter(later)
    )
    name = "plain descent" if optimizer is optimizers.plain else name_of(optimizer)
    with np.errstate(all="ignore"):  # a `grad` is taken at its word here, and the run's reason tests it on J
        run.note, alpha = report(run, rule, f"{name} on {'your gradient' if grad else 'J'}", alpha)
    run.settings |= {"alpha": alpha, "optimizer": optimizer, "tol": TOL}
    run.is_own_loop = True
    return run


def _points(path: Point) -> list[Array]:
    if hasattr(path, "to_numpy"):  # a pandas table would give its headings
        path = path.to_numpy()
    if isinstance(path, str | bytes | Mapping | set) or not np.iterable(path):
        raise ValueError(WHAT_A_PATH_IS)
    points: list[Array] = []
    for k, w in enumerate(path):
        try:
            if w is None or isinstance(w, str):
                raise TypeError("not numbers")
            points.append(arguments.floats(w))
        except (TypeError, ValueError):
            raise ValueError(
                f"Point {k} of the path is {w!r:.60}, but a point is one flat list of all the parameters: "
                "append w alone, or np.append(w, b) for weights w and a bias b."
            ) from None
        if points[k].size != points[0].size:
            raise ValueError(
                f"Point {k} of the path has {points[k].size} number(s), but the start has {points[0].size}. "
                "Every point needs one number for each parameter."
            )
    if not points:
        raise ValueError(WHAT_A_PATH_IS)
    return points


def _objective(J: Function, points: list[Array], grad: Function | None) -> Objective:
    """J, once it is clear that the path is not the list of costs, nor a list for each parameter."""
    count, size = len(points), points[0].size
    try:
        objective = Objective(J, points[0], grad)
        _, g = objective.evaluate_start()
    except (TypeError, IndexError, ValueError) as error:
        if count < size and _takes(J, np.array([w.flat[0] for w in points])):
            raise ValueError(STACK) from None
        if size == 1:
            error.add_note("If the path is the list of costs, append w to a list too, and give that.")
        raise
    if 1 < count < size and g[:count].all() and not g[count:].any():  # J reads only the first few entries
        raise ValueError(STACK)
    return objective


def _takes(J: Function, w: Array) -> bool:
    return callable(J) and not np.isnan(Objective(lambda w: J(w), w).height(w))

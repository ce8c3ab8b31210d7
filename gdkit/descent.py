"""The loop: ask the optimizer for the next point, and keep it, until there is a reason to stop."""

from . import optimizers
from .gradients import Objective
from .run import Run
from .support import arguments
from .support.arguments import Function, Point
from .verdict.outcome import TOL
from .verdict.recorder import Recorder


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
    alpha = arguments.positive(alpha, "The learning rate alpha", "0.1")
    recorder = Recorder(objective, max_steps, tol)

    with recorder.watching():  # an overflow ends the loop: it is a result, not an error
        for w in recorder.follow(optimizer, alpha):
            if recorder.stops_before(w):
                break
            recorder.add(w)

    return Run(recorder.history, recorder.verdict(), alpha)

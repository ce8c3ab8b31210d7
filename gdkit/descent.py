"""The loop: ask the optimizer for the next point, and keep it, until there is a reason to stop."""

from . import optimizers
from .run import Run
from .support.arguments import Function, Point
from .verdict.judgement import Verdict
from .verdict.recorder import Recorder
from .verdict.settings import TOL, Settings


def descend(
    J: Function,
    w0: Point,
    alpha: float,
    *,
    grad: Function | None = None,
    max_steps: int = 100,
    tol: float | None = TOL,
    optimizer: Function = optimizers.plain,
    scale: Point = None,
) -> Run:
    """Walk downhill on the cost J from w0, with learning rate alpha.

    The gradient is `grad`, or else `J.grad`, or else central differences. The run stops once it has come
    to rest, to within `tol` of the way it came. With `tol=None` it takes all `max_steps` steps.
    `scale` gives a typical size for each parameter: the optimizer then works on w / scale.
    """
    settings = Settings(J, w0, alpha, grad, max_steps, tol, optimizer, scale)

    with Recorder(settings) as recorder:  # an overflow ends the loop: it is a result, not an error
        for w in recorder.start_optimizer():
            if recorder.stops_before(w):
                break
            recorder.add(w)

    return Run(Verdict(recorder.history(), settings))

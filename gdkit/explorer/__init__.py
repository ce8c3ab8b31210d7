"""The explorer: Python works out a frame for each notch of the sliders, and the browser only draws it."""

from collections.abc import Mapping, Sequence
from typing import Any

from .. import optimizers
from ..arguments import Function, Point
from ..gradients import Objective
from ..outcome import TOL
from .compass_scene import CompassScene, CurvatureScene
from .descent_scene import DescentScene
from .racers import Racers
from .widget import Explorer


def explore(
    J: Function,
    w0: Point,
    alphas: Sequence[float] | None = None,
    *,
    alpha: float | Mapping[str, float] | None = None,
    grad: Function | None = None,
    max_steps: int = 100,
    tol: float | None = TOL,
    optimizer: Function | Sequence[Function] | Mapping[str, Function] = optimizers.plain,
    scale: Point = None,
    batch: int | None = None,
    schedule: Function | None = None,
    seed: int = 0,
    settings: Mapping[str, Sequence[Any]] | None = None,
    view: Point = None,
    show: Sequence[int] | None = None,
    surface: bool = False,
    log: bool | None = None,
    advice: bool = True,
) -> Explorer:
    """Gradient descent on J, with a slider for α and a start point to drag.

    `alphas` are the slider's notches and `alpha` is where it starts; both are chosen if you leave them out.
    Give several optimizers to race them, and `settings={"beta": [0, 0.5, 0.9]}` for another slider.
    A setting is `batch`, a keyword of the optimizer, or a keyword of J and its gradient.
    `surface=True` adds the cost in 3D, to turn and tilt, with the path on it.
    In a race each gets its own α, or that in `alpha={name: α}`, and the slider multiplies them.
    `log` sets the cost axis. `advice=False` keeps the verdict from giving away the best α.
    With `max_steps=0` there is only the point to drag.
    """
    objective = Objective(J, w0, grad)
    racers = Racers(
        optimizer, max_steps, dict(tol=tol, scale=scale, batch=batch, schedule=schedule, seed=seed)
    )
    scene = DescentScene(
        objective,
        racers,
        alphas=alphas,
        alpha=alpha,
        settings=settings or {},
        view=view,
        show=show,
        surface=surface,
        log=log,
        advice=advice,
    )
    return Explorer(scene)


def compass(
    J: Function, w: Point, *, grad: Function | None = None, view: Point = None, curvature: bool = False
) -> Explorer:
    """A direction to turn at the point w, and the slope of J along it, or else its curvature."""
    scene = CurvatureScene if curvature else CompassScene
    return Explorer(scene(Objective(J, w, grad), view))

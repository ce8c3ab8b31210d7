"""The explorer: Python works out a frame for each notch of the sliders, and the browser only draws it."""

from collections.abc import Mapping, Sequence
from typing import Any

from .. import optimizers
from ..arguments import Function, Point
from ..gradients import Objective
from ..outcome import TOL
from .compass_scene import CompassScene
from .descent_scene import DescentScene, Looks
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
    levels: Point = None,
    panels: Sequence[str] | None = None,
    surface: bool = False,
    log: bool | None = None,
    advice: bool = True,
) -> Explorer:
    """Gradient descent on J, with a slider for α and a start point to drag.

    `alphas` are the slider's notches and `alpha` is where it starts; both are chosen if you leave them out.
    Give several optimizers to race them: each gets its own α, or that in `alpha={name: α}`.
    `settings={"beta": [0, 0.5, 0.9]}` gives another slider, for `batch` or a keyword of the optimizer or J.
    `panels` chooses among "map", "surface", "data" and "cost"; `surface=True` adds that to the usual ones.
    `log` sets the cost axis. `advice=False` keeps the verdict from giving away the best α.
    With `max_steps=0` there is only the point to drag.
    """
    shared = dict(max_steps=max_steps, tol=tol, scale=scale, batch=batch, schedule=schedule, seed=seed)
    racers = Racers(Objective(J, w0, grad), optimizer, shared, settings or {})
    return Explorer(
        DescentScene(racers, alphas, alpha, Looks(view, show, levels, panels, surface, log, advice))
    )


def compass(
    J: Function, w: Point, *, grad: Function | None = None, view: Point = None, curvature: bool = False
) -> Explorer:
    """A direction to turn at the point w, and the slope of J along it, or else its curvature."""
    return Explorer(CompassScene(Objective(J, w, grad), view, curvature))

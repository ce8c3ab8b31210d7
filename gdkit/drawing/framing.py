"""Choose the terrain for a still picture, from the cost and the runs that it was given."""

from collections.abc import Sequence

import numpy as np

from ..arguments import Function, Point
from ..gradients import Objective
from ..run import Run
from .terrain import SAMPLES, Terrain, known_minima, rows, worth_showing


def terrain_for(
    J: Function,
    runs: Sequence[Run],
    view: Point,
    show: Sequence[int] | None = None,
    centred: bool = False,
    samples: int = SAMPLES,
) -> Terrain:
    """The ground under these runs. If `centred`, a lone minimum is in the middle of it."""
    if not callable(J):
        raise TypeError("The cost comes first, then the runs: plot.landscape(J, run).")
    check_runs(runs)
    objective = Objective(J, _start(J, runs, view))
    points = worth_showing(objective, runs)
    minima = known_minima(objective)
    if len(minima) == 1 and (centred or not runs or objective.start.size == 1):
        points = np.vstack([points, 2 * minima[0] - objective.start])  # show both sides of the hollow
    anchor = rows(runs[0])[runs[0].costs.argmin()] if runs else objective.start
    terrain = Terrain(objective, points, anchor, show, view, samples)
    if terrain.fault:
        raise ValueError(f"J failed in part of the picture ({terrain.fault}). Mend J, or narrow view=.")
    return terrain


def check_runs(runs: Sequence[Run]) -> None:
    if not all(isinstance(run, Run) for run in runs):
        raise TypeError(
            "Give runs one by one (or as *runs). To plot your own list of points, "
            "first make it a run: gdkit.Run.from_path(J, path)."
        )


def _start(J: Function, runs: Sequence[Run], view: Point) -> Point:
    if runs:
        return runs[0].objective.shaped(runs[0].objective.start)
    if hasattr(J, "start"):
        return J.start
    if view is not None:
        return np.reshape(view, (-1, 2)).mean(axis=1).squeeze()
    raise ValueError("Say where to look: give a run, or view=(left, right) or (left, right, bottom, top).")

"""The line of numbers under the picture, for each step of a run."""

import numpy as np

from ..arguments import Array
from ..drawing.terrain import Terrain, cost_without_rounding, rows
from ..formats import number, vector
from ..gradients import EPS
from ..run import Run

MOST_PARAMETERS = 7  # enough for `vector` to see that it must cut the list short
# A w of 2.9e−6 in a picture 10 wide is easier to read as 0. These are shares of the picture's scale.
NEGLIGIBLE_W = 1e-6
NEGLIGIBLE_SLOPE = 1e-5


def readouts(terrain: Terrain, run: Run, steps: Array, numbered: bool) -> list[str]:
    width, height = terrain.box.span
    scale = width if terrain.is_curve else min(width, height)
    points = rows(run)[steps, :MOST_PARAMETERS]
    points = np.where(abs(points) < NEGLIGIBLE_W * scale, 0, points)
    costs = run.costs.copy()
    for k in steps[abs(costs[steps]) < EPS * abs(costs[0])]:  # only these are worth the trial
        costs[k] = cost_without_rounding(run.objective, rows(run)[k])
    inside = terrain.box.holds(terrain.place(run)[steps])
    letter = terrain.objective.names[0][0]
    held_out = run.held_out_costs
    epochs = run.epochs
    lines = []
    for k, w, shown in zip(steps.tolist(), points.tolist(), inside.tolist(), strict=True):
        parts = [f"step {k}"] if numbered else []
        if numbered and run.settings["batch"]:
            parts.append(f"epoch {epochs[k]:.1f}")
        parts += [f"{letter} = {vector(w, 4)}", f"J = {number(costs[k], 4)}"]
        if held_out is not None:
            parts.append(f"held-out J = {number(held_out[k], 4)}")
        if terrain.is_curve:
            slope = run.grads[k].item()
            if abs(slope) <= NEGLIGIBLE_SLOPE * height / width:
                slope = 0.0
            parts.append(f"slope = {number(slope, 4)}")
        if not shown:
            parts.append("(outside the picture)")
        lines.append("   ".join(parts))
    return lines

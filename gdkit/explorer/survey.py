"""A scouting run on an unknown cost: where its low point is, and which ground is worth a picture."""

import contextlib
import io
import itertools
import time
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ..advice.retry import FEW_PARAMETERS, even_scale
from ..arguments import Array
from ..drawing.terrain import known_minima
from ..gradients import Objective, numerical_gradient
from ..progress import tracked

MOST_STEPS = 200
SECONDS = 5  # only a slow cost meets this limit
FIRST_STEP = 0.01  # as a share of the start's size
GROWTH = 2  # no step is longer than this many of the longest so far, so the scout stays in its own valley
MEMORY = 8  # steps, from which the scout learns the curvature
WIDE_NUDGE = 0.05  # for a noisy J, as a share of each parameter's size
HALVINGS = 30
AT_REST = 1e-9  # a step this short, as a share of the longest
BEYOND = 0.05  # how far past a low point J must be higher, as a share of the way there
WALL = 2  # the far side is shown up to this many times the start's height
STRETCH = 3  # a cost with no low point is shown for this many times the start's size


class Survey(NamedTuple):
    goal: Array | None  # the low point, if there is one
    landmarks: Array  # points for a view that suits every α. Trials start from the first.


def survey(objective: Objective) -> Survey:
    start = objective.start
    known = known_minima(objective)
    if len(known) > 1:
        return Survey(min(known, key=objective.cost), np.vstack([start, known]))
    cost, _ = objective.evaluate_start()
    if objective.formula is None and objective.cost(start) != cost:  # narrow differences would be all noise
        wide = partial(numerical_gradient, objective.J, h=WIDE_NUDGE * np.where(start == 0, 1, abs(start)))
        objective = Objective(objective.J, objective.shaped(start), wide)
    # The scout goes where the user never did. Whatever J prints or raises there is not their concern.
    with np.errstate(all="ignore"), contextlib.redirect_stdout(io.StringIO()):
        path = np.vstack([start, *(known if len(known) else _scouted(objective))])
        end = path[-1]
        if (end == start).all():
            return Survey(start, np.array([start + size_of(start), start, start - size_of(start)]))
        if len(known) or objective.height(end + BEYOND * (end - start)) > objective.height(end):
            return Survey(end, np.array([start, end, _far_side(objective, end)]))
    near = path[np.linalg.norm(path - start, axis=1) <= STRETCH * size_of(start)]
    # Stop a little short, as the scout may have ended at the foot of a pole.
    return Survey(None, np.array([start, near[-1] - BEYOND * (near[-1] - start)]))


def size_of(w: Array) -> float:
    return float(np.linalg.norm(w)) or 1.0


def _far_side(objective: Objective, goal: Array) -> Array:
    """An α at the limit swings as far past the low point as it began before it, unless a wall is nearer."""
    low = objective.height(goal)
    high = objective.height(objective.start)
    way = goal - objective.start
    for _ in range(HALVINGS):
        if objective.height(goal + way) - low <= WALL * (high - low):
            break
        way = way / 2
    return goal + way


def _scouted(objective: Objective) -> list[Array]:
    deadline = time.monotonic() + SECONDS
    path = []
    with contextlib.suppress(Exception):
        for w in tracked(
            itertools.islice(_scout(objective), MOST_STEPS), MOST_STEPS, "Choosing a view: step"
        ):
            path.append(w)
            if time.monotonic() > deadline:
                break
    return path


def _scout(objective: Objective) -> Iterator[Array]:
    """Limited-memory BFGS on rescaled parameters, which finds low points that plain descent never would."""
    w = objective.start
    cost, g = objective.evaluate_start()
    if not g.any():
        return
    scale = even_scale(objective) if w.size <= FEW_PARAMETERS else np.ones(w.size)
    # Steps and slopes are in units of the scale.
    g = g * scale
    longest = FIRST_STEP * size_of(w) * np.linalg.norm(g) / np.linalg.norm(g * scale)
    memory: list[tuple[Array, Array]] = []
    while g.any():
        step = _newton_step(g, memory)
        if not memory or np.linalg.norm(step) > GROWTH * longest:
            step = step * GROWTH * longest / np.linalg.norm(step)
        while not (lower := objective.height(w + step * scale)) < cost:
            step = step / 2
            if not np.linalg.norm(step) > AT_REST * longest:
                return
        w = w + step * scale
        cost = lower
        yield w
        if np.linalg.norm(step) < AT_REST * longest:
            return
        longest = max(longest, np.linalg.norm(step))
        change = objective.grad(w) * scale - g
        g = g + change
        curves_up = step @ change > 0
        memory = [*memory, (step, change)][-MEMORY:] if curves_up else []


def _newton_step(g: Array, memory: list[tuple[Array, Array]]) -> Array:
    """Newton's step, with the curvature estimated from some steps and how each changed the gradient."""
    if not memory:
        return -g
    way = -g
    shares = []
    for step, change in reversed(memory):
        shares.append(step @ way / (step @ change))
        way = way - shares[-1] * change
    step, change = memory[-1]
    way = way * (step @ change) / (change @ change)
    for (step, change), share in zip(memory, reversed(shares), strict=True):
        way = way + (share - change @ way / (step @ change)) * step
    return way

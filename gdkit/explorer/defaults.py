"""What an explorer chooses by trial if the user leaves it out: an α to open on, its notches, and a view."""

import itertools
import math
import time
from collections.abc import Sequence

import numpy as np

from ..advice.retry import FEW_PARAMETERS
from ..advice.trials import FAILURES, Trials, alpha_at, rung_of
from ..arguments import Array, Keywords
from ..curvature import length
from ..drawing.terrain import known_minima, seconds_a_call, worth_showing
from ..gradients import Objective
from ..optimizers import newton
from ..run import Run

SECONDS = 2  # for the α of all the racers, and as much again for the view. Only a slow cost meets this.
BUDGET = 3000  # steps
USUAL_TRIALS = 8  # trials are shortened so that this many fit in the time
TRIAL_STEPS = 100
CHOICES = 5  # values of α to compare
NEARLY = 1e-4  # a calmer run may end higher by this share of the fall
ROUND = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9)
WALL = 2  # the far side of a valley is shown up to this many times the start's height
HALVINGS = 30


class TimedTrials(Trials):
    def __init__(self, objective: Objective, seconds: float) -> None:
        super().__init__(objective, BUDGET)
        self.deadline = time.monotonic() + seconds
        affordable = seconds / USUAL_TRIALS / seconds_a_call(objective.evaluate_start)
        self.steps = int(np.clip(affordable, 1, TRIAL_STEPS))

    def attempt(self, settings: Keywords) -> Run | None:
        if time.monotonic() > self.deadline:
            return None
        return super().attempt(settings | {"max_steps": min(settings["max_steps"], self.steps)})


def tune(objective: Objective, keywords: Keywords, racers: int) -> tuple[float, float]:
    """An α to open on, and the largest whose first step is fair.

    A racer gets its best α. A lone optimizer gets the smallest that ends as well, whose run is the calmest.
    """
    start = objective.start
    size = length(start) or 1
    slope = length(objective.evaluate_start()[1])
    if slope == 0:  # trials from here would say nothing about a start that has been dragged
        objective = Objective(objective.J, objective.shaped(start + size), objective.formula)
    trials = TimedTrials(objective, SECONDS / racers)
    top = trials.first_rung(keywords | {"alpha": size / (slope or 1) / keywords["max_steps"]})
    tries = (trials.run(keywords | {"alpha": alpha_at(top - down)}) for down in range(FAILURES + CHOICES))
    runs = list(itertools.islice(filter(None, tries), CHOICES))
    if not runs:
        return alpha_at(top), alpha_at(top)
    best = min(runs, key=lambda run: (0, run.steps) if run.outcome == "converged" else (1, run.cost))
    if racers == 1:
        good_enough = best.cost + NEARLY * (best.costs[0] - best.cost)
        best = [run for run in runs if run.cost <= good_enough and run.outcome == best.outcome][-1]
    return best.alpha, alpha_at(top)


def notches(tunings: Sequence[tuple[float, float]]) -> list[float]:
    """Round numbers such as 0.1, 0.15, 0.2, from a crawl to far too large."""
    low = alpha_at(rung_of(np.min(tunings)) - 4)
    high = alpha_at(rung_of(np.max(tunings)) + 3)
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    return [
        value for power in powers for digits in ROUND if low <= (value := float(f"{digits}e{power}")) <= high
    ]


def landmarks(objective: Objective, runs: Sequence[Run], anchor: Array) -> Array:
    """Points for a view that suits every α: these runs, the low point of their valley, and its far side."""
    points = worth_showing(objective, runs)
    known = known_minima(objective)
    goal = known[0] if len(known) == 1 else None
    if not known.size:
        goal = _low_point(objective, anchor)
    if goal is None:  # the runs may hardly have moved
        return np.vstack([points, objective.start / 2, 1.5 * objective.start])
    # An α at the limit swings as far past the low point as it began before it, unless a wall is nearer.
    low, high = objective.height(goal), objective.height(objective.start)
    beyond = (goal + (goal - objective.start) / 2**i for i in range(HALVINGS))
    far_side = next((w for w in beyond if objective.height(w) - low <= WALL * (high - low)), goal)
    return np.vstack([points, goal, far_side])


def _low_point(objective: Objective, w: Array) -> Array | None:
    """The minimum that Newton's method finds from w. It goes where plain descent can't."""
    trials = TimedTrials(Objective(objective.J, objective.shaped(w), objective.formula), SECONDS)
    trials.steps = trials.steps * USUAL_TRIALS // (2 * w.size + 2)  # one trial, of dearer steps
    if w.size > FEW_PARAMETERS or trials.steps == 0:
        return None
    run = trials.run(
        {"grad": objective.formula, "alpha": 1, "max_steps": TRIAL_STEPS // 2, "optimizer": newton}
    )
    return np.ravel(run.w) if run and run.outcome == "converged" else None

"""What an explorer chooses by trial if the user leaves it out: an α to open on, its notches, and a view."""

import itertools
import math
import time
from collections.abc import Iterator, Sequence

import numpy as np

from ..advice.trials import FAILURES, Trials, alpha_at, rung_of
from ..arguments import Array, Keywords
from ..curvature import length
from ..drawing.terrain import known_minima, seconds_a_call, worth_showing
from ..gradients import Objective
from ..run import Run
from .valleys import bottom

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


def landmarks(objective: Objective, runs: Sequence[Run], anchor: Array, others: Iterator[Run]) -> Array:
    """Points for a view that suits every α: these runs, the low point of their valley, and its far side.

    `others` are the runs at the other notches. They are made only if J doesn't say where its minima are.
    """
    points = worth_showing(objective, runs)
    goals = known_minima(objective)
    if not goals.size:
        goals = _low_points(objective, anchor, others)
    if not goals.size:  # J may have no minimum, and the runs may hardly have moved
        return np.vstack([points, objective.start / 2, 1.5 * objective.start])
    # An α at the limit swings as far past the low point as it began before it, unless a wall is nearer.
    goal = goals[0]
    low, high = objective.height(goal), objective.height(objective.start)
    far_side = (w for w in _beyond(objective, goal) if objective.height(w) - low <= WALL * (high - low))
    return np.vstack([points, goals, next(far_side, goal)])


def _low_points(objective: Objective, anchor: Array, others: Iterator[Run]) -> Array:
    """The minimum near the anchor, the end of the best run, and the minimum near that if it is lower."""
    deadline = time.monotonic() + SECONDS
    goals = [bottom(objective, anchor, deadline)]
    ends = []
    while time.monotonic() < deadline and (run := next(others, None)):
        if run.outcome != "diverged":
            ends.append(run.rows[-1])
    end = min(ends, key=objective.height, default=anchor)
    if objective.height(end) < objective.height(goals[0]):
        goals.append(bottom(objective, end, deadline))
    # Where J falls for ever, a larger α always does better, and its run would dwarf the one on show.
    goals = [
        w for w in goals if any(objective.height(at) > objective.height(w) for at in _beyond(objective, w))
    ]
    return np.array([*goals, end] if goals else [])


def _beyond(objective: Objective, w: Array) -> Iterator[Array]:
    """Points on the far side of w from the start, the farthest first."""
    return (w + (w - objective.start) / 2**i for i in range(HALVINGS))

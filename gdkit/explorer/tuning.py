"""Trial runs of an explorer's optimizer: an α to open on, and one that is too large."""

import time
from typing import Any, NamedTuple

import numpy as np

from ..advice.trials import MOST_RUNGS, Trials, alpha_at, rung_of
from ..drawing.terrain import rows, seconds_a_call
from ..gradients import Objective
from ..run import Run
from .survey import Survey, size_of

TRIAL_STEPS = 100
MOST_TRIALS = 30
SECONDS = 10  # for all the racers together. Only a slow cost meets this limit.
USUAL_TRIALS = 8  # trials are shortened so that this many fit in the time
FEWEST_STEPS = 5
STRAY = 2  # a run may go this many times as far as the furthest landmark, if there is a low point
HIGHER = 6  # rungs tried above a good α, in search of a better one and of one too large
LOWER = 4  # rungs tried below it, in search of a calmer run
NEARLY = 1e-4  # a calmer run may end higher by this share of the fall
READABLE = 8  # a run of fewer steps is over before it shows anything


class Tuning(NamedTuple):
    alpha: float
    too_large: float
    trial: Run | None  # the run at that α, unless none went well


class NearbyTrials(Trials):
    """A run that strays from the picture counts as a failure, however low it gets."""

    def __init__(self, objective: Objective, steps: int, reach: float, seconds: float) -> None:
        super().__init__(objective, MOST_TRIALS * (steps + 1) + 2 * MOST_RUNGS)
        self.reach = reach
        self.deadline = time.monotonic() + seconds

    def attempt(self, settings: dict[str, Any]) -> Run | None:
        run = super().attempt(settings) if time.monotonic() < self.deadline else None
        if run is None:
            return None
        return run if np.linalg.norm(rows(run) - self.objective.start, axis=1).max() <= self.reach else None


def tune(objective: Objective, settings: dict[str, Any], ground: Survey, racers: int) -> Tuning:
    """The best α for a racer. For a lone optimizer, it may be a smaller one, whose run is easier to read."""
    seconds = SECONDS / racers
    start = ground.landmarks[0]  # the start, or a point beside it if there is no slope to try there
    furthest = float(np.linalg.norm(ground.landmarks - start, axis=1).max()) or size_of(start)
    objective = Objective(objective.J, objective.shaped(start), objective.formula)
    try:
        _, g = objective.evaluate_start()
    except Exception:  # J has no value beside the start
        return Tuning(0.1, 1, None)
    affordable = seconds / USUAL_TRIALS / seconds_a_call(objective.evaluate_start)
    steps = min(settings["max_steps"], TRIAL_STEPS, max(int(affordable), FEWEST_STEPS))
    trials = NearbyTrials(objective, steps, furthest if ground.goal is None else STRAY * furthest, seconds)
    rung = rung_of(furthest / steps / size_of(g))  # at this α, plain descent would cross the picture
    best = trials.best_alpha(settings | {"alpha": alpha_at(rung), "max_steps": steps})
    if best is None:
        return Tuning(alpha_at(rung), alpha_at(rung + HIGHER), None)
    best, too_large = _going_up(trials, best)
    if racers == 1:
        best = _slowed_down(trials, best)
    return Tuning(best.alpha, too_large, best)


def _going_up(trials: Trials, best: Run) -> tuple[Run, float]:
    """The best run from here up, and the α after the first that fails: that one may only rattle about."""
    first = rung_of(best.alpha)
    for rung in range(first + 1, first + HIGHER + 1):
        trial = trials.run(best.settings | {"alpha": alpha_at(rung)})
        if trial is None:
            break
        best = min(best, trial, key=_rank)
    return best, alpha_at(rung + 1)


def _rank(trial: Run) -> tuple[int, float]:
    return (0, trial.steps) if trial.outcome == "converged" else (1, trial.cost)


def _slowed_down(trials: Trials, best: Run) -> Run:
    """The smallest α that ends as well as the best, as its run is the calmest."""
    good_enough = best.cost + NEARLY * (best.costs[0] - best.cost)
    first = rung_of(best.alpha)
    for rung in range(first - 1, first - LOWER - 1, -1):
        trial = trials.run(best.settings | {"alpha": alpha_at(rung)})
        if best.steps < min(READABLE, best.settings["max_steps"]):
            best = trial or best
        elif trial and trial.cost <= good_enough and trial.outcome == best.outcome:
            best = trial
        else:
            break
    return best

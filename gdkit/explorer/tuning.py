"""Trial runs of an explorer's optimizer: an α to open on, and one that is too large."""

import time
from typing import NamedTuple

import numpy as np

from ..support.arguments import Array
from ..support.progress import Progress, seconds_a_call
from ..verdict.settings import Settings, scale_of
from ..verdict.trials import Trial, Trials, alpha_at, rung_of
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
    trial: Trial | None  # the run at that α, unless none went well


class NearbyTrials(Trials):
    """A run that strays from the picture counts as a failure, however low it gets."""

    def __init__(self, steps: int, reach: float, seconds: float) -> None:
        super().__init__(MOST_TRIALS * (steps + 1))
        self.progress = Progress(self.budget, "Choosing α: trial step")
        self.reach = reach
        self.deadline = time.monotonic() + seconds

    def run(self, settings: Settings) -> Trial | None:
        if time.monotonic() > self.deadline:
            self.budget = 0
        trial = super().run(settings)
        if trial is None:
            return None
        path = path_of(trial)
        return trial if np.linalg.norm(path - path[0], axis=1).max() <= self.reach else None


def tune(settings: Settings, ground: Survey, racers: int) -> Tuning:
    """The best α for a racer. For a lone optimizer, it may be a smaller one, whose run is easier to read."""
    seconds = SECONDS / racers
    start = ground.landmarks[0]  # the start, or a point beside it if there is no slope to try there
    furthest = float(np.linalg.norm(ground.landmarks - start, axis=1).max()) or size_of(start)
    settings = settings.but(w0=settings.objective.shaped(start))
    try:
        _, g = settings.objective.evaluate_start()
    except Exception:  # J has no value beside the start
        return Tuning(0.1, 1, None)
    affordable = seconds / USUAL_TRIALS / seconds_a_call(settings.objective.evaluate_start)
    steps = min(settings.max_steps, TRIAL_STEPS, max(int(affordable), FEWEST_STEPS))
    settings = settings.but(max_steps=steps)
    trials = NearbyTrials(steps, furthest if ground.goal is None else STRAY * furthest, seconds)
    try:
        best = trials.tuned(settings)
        if best is None:  # nothing works, so take an α that would cross the picture in that many steps
            rung = rung_of(furthest / steps / size_of(g * scale_of(settings.objective)))
            return Tuning(alpha_at(rung), alpha_at(rung + HIGHER), None)
        best, too_large = _going_up(trials, best)
        if racers == 1:
            best = _slowed_down(trials, best)
        return Tuning(best.settings.alpha, too_large, best)
    finally:
        trials.progress.clear()


def path_of(trial: Trial) -> Array:
    """In the user's units."""
    return trial.history.path * scale_of(trial.history.objective)


def _going_up(trials: Trials, best: Trial) -> tuple[Trial, float]:
    """The best run from here up, and the α after the first that fails: that one may only rattle about."""
    first = rung_of(best.settings.alpha)
    for rung in range(first + 1, first + HIGHER + 1):
        trial = trials.run(best.settings.but(alpha=alpha_at(rung)))
        if trial is None:
            break
        best = min(best, trial, key=_rank)
    return best, alpha_at(rung + 1)


def _rank(trial: Trial) -> tuple[int, float]:
    return (0, trial.history.steps) if trial.outcome == "converged" else (1, trial.score)


def _slowed_down(trials: Trials, best: Trial) -> Trial:
    """The smallest α that ends as well as the best, as its run is the calmest."""
    good_enough = best.score + NEARLY * (best.history.costs[0] - best.score)
    first = rung_of(best.settings.alpha)
    for rung in range(first - 1, first - LOWER - 1, -1):
        trial = trials.run(best.settings.but(alpha=alpha_at(rung)))
        if best.history.steps < min(READABLE, best.settings.max_steps):
            best = trial or best
        elif trial and trial.score <= good_enough and trial.outcome == best.outcome:
            best = trial
        else:
            break
    return best

"""Trial runs on a budget, and the search for a good α among them. The explorer uses these too."""

import contextlib
import io
import math

import numpy as np

from ..arguments import Keywords
from ..descent import descend
from ..gradients import Objective
from ..run import Run
from ..surroundings import LOST

MOST_RUNGS = 80  # to go up or down the ladder of α: 40 powers of ten
FAILURES = 8  # how far to go along it in search of a run that works at all
PATIENCE = 4  # and then, of a better one
LONGEST_CLIMB = 30  # on a cost with no minimum, a larger α always does better
FAIR_SHARE = 0.25  # of the fall that the slope predicts, which a first step of a fair length delivers
WORTH_IT = 1e-6  # the least gain that counts, as a share of the whole fall
REBOUND = 1e-2  # a run that has given back this share of its fall may be about to diverge


class Trials:
    """Makes runs until `budget` steps are spent. Counting, not timing, keeps the result repeatable."""

    def __init__(self, objective: Objective, budget: int) -> None:
        self.objective = objective
        self.budget = budget

    def attempt(self, settings: Keywords) -> Run | None:
        """None if the run can't be afforded, or raises."""
        if settings["max_steps"] >= self.budget:
            return None
        self.budget -= 1
        # A trial goes where the user never did. Whatever J prints or raises there is not their concern.
        with contextlib.suppress(Exception), contextlib.redirect_stdout(io.StringIO()):
            run = descend(self.objective.J, self.objective.w0, **settings)
            self.budget -= run.steps
            return run
        return None

    def run(self, settings: Keywords) -> Run | None:
        """Only a run that someone could be advised to make."""
        run = self.attempt(settings)
        if run is None or run.outcome in ("diverged", "oscillating"):
            return None
        lowest = run.costs.min()
        return run if run.cost - lowest <= REBOUND * (run.costs[0] - lowest) else None

    def best_alpha(self, settings: Keywords) -> Run | None:
        """The best run at any α of 1 or 3 times a power of ten: lesson 3's recipe."""
        top = self.first_rung(settings)
        best = None
        for rungs in range(top, top - LONGEST_CLIMB, -1), range(top + 1, top + LONGEST_CLIMB):
            misses = 0
            for rung in rungs:
                run = self.attempt(settings | {"alpha": alpha_at(rung)})
                misses += 1
                if score(run) < score(best):
                    best, misses = run, 0
                # At a corner, a poor α may have good ones beyond it.
                if misses >= (PATIENCE if best else FAILURES):
                    break
        return best

    def first_rung(self, settings: Keywords) -> int:
        """The largest α whose first step still falls much as the slope predicts."""

        def is_fair(rung: int) -> bool:
            run = self.attempt(settings | {"alpha": alpha_at(rung), "max_steps": 1, "batch": None})
            if run is None or run.steps == 0:
                return False
            predicted = np.sum(run.grads[0] * (run.path[1] - run.path[0]))
            lost = LOST * self.objective.eps * abs(run.cost)
            return run.cost - run.costs[0] <= predicted + (1 - FAIR_SHARE) * abs(predicted) + lost

        first = rung_of(settings["alpha"])
        if is_fair(first):
            return next((rung for rung in range(first, first + MOST_RUNGS) if not is_fair(rung + 1)), first)
        return next(filter(is_fair, range(first - 1, first - MOST_RUNGS, -1)), first)


def score(run: Run | None) -> float:
    """Lower is better. Of runs that end equally low, the first to converge is best."""
    if run is None or run.outcome == "diverged":
        return math.inf
    if run.outcome != "converged":
        return run.cost
    return run.cost - WORTH_IT * abs(run.costs[0] - run.cost) / (run.steps + 1)


def alpha_at(rung: int) -> float:
    """The ladder …, 0.1, 0.3, 1, 3, 10, …, with 1 at rung 0."""
    power, is_odd = divmod(rung, 2)
    return float(f"{3 if is_odd else 1}e{power}")


def rung_of(alpha: float) -> int:
    return int(np.clip(round(2 * math.log10(alpha)), -500, 500))

"""Trial runs, on a budget, and the search for a good α among them."""

import contextlib
import io
import math
from collections.abc import Callable
from functools import cached_property

import numpy as np

from ..support.progress import Progress
from .history import History
from .outcome import OUTCOMES, ending
from .recorder import Recorder
from .settings import Settings

RUNGS = 60  # the most values of α that the first step is tried with
FAIR_SHARE = 0.25  # of the fall that the slope promises, which a first step of a fair length must deliver
FAILURES = 8  # how far to go down the ladder in search of a run that works at all
LONGEST_CLIMB = 16  # rungs: on a cost with no bottom, a larger α always does better
REBOUND = 1e-2  # a run that has given back this share of its fall may be about to diverge
HOPELESS = 1e6  # a trial is given up once J has risen this many times its size


class Trial:
    def __init__(self, settings: Settings, history: History) -> None:
        self.settings = settings
        self.history = history

    @cached_property
    def outcome(self) -> str:
        return OUTCOMES[ending(self.history)]

    @cached_property
    def score(self) -> float:
        """The last cost, or infinity for a run that nobody should be advised to make."""
        costs = self.history.costs
        lowest = costs.min()
        if costs[-1] - lowest > REBOUND * (costs[0] - lowest) or self.outcome in ("diverged", "oscillating"):
            return math.inf
        return float(costs[-1])

    def with_room_for(self, steps: int) -> "Trial":
        """A run that stopped by itself is the same with a higher max_steps, so that needn't be changed."""
        if self.history.rest and steps > self.settings.max_steps:
            return Trial(self.settings.but(max_steps=steps), self.history)
        return self


class Trials:
    """Makes runs until `steps` steps have been spent. Counting, not timing, keeps the result repeatable."""

    def __init__(self, steps: int) -> None:
        self.budget = steps
        self.spent = 0
        self.made: dict[tuple, tuple[Settings, Trial | None]] = {}
        self.progress = Progress(steps, "Looking for a remedy: trial step")

    def run(self, settings: Settings) -> Trial | None:
        """None if the run can't be afforded, blows up, or raises."""
        scale = None if settings.scale is None else settings.scale.tobytes()
        key = (settings.alpha, settings.max_steps, scale, id(settings.optimizer), id(settings.grad))
        if key not in self.made:
            self.made[key] = (settings, self._make(settings))  # keeping the settings keeps those ids unique
        return self.made[key][1]

    def _make(self, settings: Settings) -> Trial | None:
        if self.spent + settings.max_steps + 1 > self.budget:
            return None
        self.spent += 1
        # A trial goes where the user never did. Whatever J prints or raises there is not their concern.
        with contextlib.suppress(Exception), contextlib.redirect_stdout(io.StringIO()):
            with Recorder(settings) as recorder:
                for w in recorder.start_optimizer():
                    if recorder.stops_before(w):
                        break
                    self.progress.update(self.spent)
                    self.spent += 1
                    recorder.add(w)
                    if _is_hopeless(recorder):
                        return None
            trial = Trial(settings, recorder.history())
            return trial if trial.score < math.inf else None
        return None

    def tuned(self, settings: Settings) -> Trial | None:
        """The best run with these settings and any α of 1 or 3 times a power of ten: lesson 3's recipe."""
        rung = self._first_rung(settings)
        if rung is None:
            return None
        best = None
        for _ in range(FAILURES):
            if best := self.run(settings.but(alpha=alpha_at(rung))):
                break
            rung -= 1
        if best is None:
            return None
        higher = self._climb(best, rung, +1)
        return higher if higher is not best else self._climb(best, rung, -1)

    def _climb(self, best: Trial, rung: int, way: int) -> Trial:
        """Go along the ladder for as long as the runs get better."""
        for _ in range(LONGEST_CLIMB):
            if best.outcome == "converged":
                break
            rung += way
            trial = self.run(best.settings.but(alpha=alpha_at(rung)))
            if trial is None or (trial.score >= best.score and trial.outcome != "converged"):
                break
            best = trial
        return best

    def _first_rung(self, settings: Settings) -> int | None:
        """The largest α whose first step still falls much as the slope promises, from calls of J alone."""
        first = self.run(settings.but(alpha=1.0, max_steps=0, tol=None))
        if first is None:
            return None
        history = first.history
        step = history.next_w - history.w
        promise = float(history.grads[0] @ step)
        if not promise < 0:  # a minibatch's first step may climb, so it says nothing about α
            return rung_of(settings.alpha) if step.any() else None

        def is_fair(rung: int) -> bool:
            alpha = alpha_at(rung)
            return history.height(history.w + alpha * step) - history.cost <= FAIR_SHARE * alpha * promise

        # Begin where the promise is a millionth of J: far above rounding, and short of any distant valley.
        with contextlib.redirect_stdout(io.StringIO()):
            return _last_true(is_fair, rung_of(1e-6 * (abs(history.cost) or -promise) / -promise))


def _is_hopeless(recorder: Recorder) -> bool:
    first, last = recorder.costs[0], recorder.costs[recorder.k]
    return bool(last > first and last - first > HOPELESS * max(abs(first), abs(recorder.costs[1] - first)))


def _last_true(test: Callable[[int], bool], rung: int) -> int | None:
    """The top of the run of rungs that pass the test, at or nearest to this one."""
    by_distance = sorted(range(rung - RUNGS // 2, rung + RUNGS // 2), key=lambda other: abs(other - rung))
    found = next(filter(test, by_distance), None)
    if found is None:
        return None
    return next((other - 1 for other in range(found + 1, found + RUNGS) if not test(other)), found)


def alpha_at(rung: int) -> float:
    """The ladder …, 0.1, 0.3, 1, 3, 10, …, with 1 at rung 0."""
    power, is_odd = divmod(rung, 2)
    return float(f"{3 if is_odd else 1}e{power}")


def rung_of(alpha: float) -> int:
    return int(np.clip(round(2 * math.log10(alpha)), -500, 500))

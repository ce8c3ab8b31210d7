"""Find the simplest change of settings that really helps a run, by trying each."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from .. import optimizers
from ..gradients import numerical_gradient
from ..support.arguments import Array, Function, Point
from . import scaling
from .curvature import measure
from .history import ROUNDING, History
from .sampling import DIRECTIONS
from .settings import Settings, scale_of
from .trials import Trial, Trials, alpha_at, rung_of

BUDGET_STEPS = 50_000
BUDGET_CALLS = 300_000  # of J and its gradient
BUDGET_RUNS = 12  # on top of those, this many runs as long as the user's own
SHORT = 100  # steps, for the trials that look for α
MEDIUM = 1000  # steps, for each remedy at its best α
LONGER = 10  # the most promising then get this many times as many
USUAL_BETA = 0.9
MOST_SCALED = 20  # parameters: a longer list is nothing to paste
ALIKE = 2  # two scales whose proportions differ by less than this factor
WIDE_NUDGES = (0.1, 0.01, 0.001)  # for a rough J, as shares of each parameter's size
NEARLY_AS_GOOD = 1e-2  # a simpler remedy wins if it falls short of the best by only this share of the gain
WORTH_IT = 1e-9  # the least gain that counts, as a share of the whole fall


class WideDifferences:
    """A gradient for a noisy or rounded J."""

    def __init__(self, J: Function, h: Array) -> None:
        self.J = J
        self.h = h

    def __call__(self, w: Point) -> Point:
        return numerical_gradient(self.J, w, self.h)


def wide_nudges(history: History, settings: Settings) -> list[Settings]:
    sizes = history.sizes * scale_of(history.objective)
    nudges = [scaling.rounded(share * sizes) for share in WIDE_NUDGES]
    return [settings.but(grad=WideDifferences(settings.J, h)) for h in nudges]


def find(history: History, starts: list[Settings]) -> Trial | None:
    """The first remedy that converges. Failing that, the simplest that gains nearly as much as any.

    `starts` are the run's own settings, or those with other gradients.
    """
    search = Search(history, starts)
    to_beat = min(history.cost, history.costs[0])
    try:
        for trial in filter(None, search.simplest_first()):
            fall = history.costs[0] - trial.score
            if trial.outcome == "converged" and trial.score <= to_beat + ROUNDING * fall:
                return trial.with_room_for(starts[0].max_steps)
            search.tried.append(trial)
    finally:
        search.trials.progress.clear()
    best = min((trial.score for trial in search.tried), default=math.inf)
    gain = to_beat - best
    if not gain > WORTH_IT * (history.costs[0] - best) + ROUNDING * abs(best):
        return None
    return next(trial for trial in search.tried if trial.score <= best + NEARLY_AS_GOOD * gain)


class Search:
    def __init__(self, history: History, starts: list[Settings]) -> None:
        self.history = history
        self.starts = starts
        has_formula = all(start.objective.formula for start in starts)
        calls_a_step = 2 if has_formula else 2 * history.w.size + 2
        budget = min(BUDGET_STEPS, BUDGET_CALLS // calls_a_step) + BUDGET_RUNS * history.steps
        self.trials = Trials(budget)
        self.tried: list[Trial] = []
        longest = min(starts[0].most_steps, _round_down(budget / 3))
        self.medium = min(MEDIUM, longest)
        self.long = min(LONGER * max(MEDIUM, starts[0].max_steps), longest)

    def simplest_first(self) -> Iterator[Trial | None]:
        """Another α, more steps, a scale, momentum, and last of all, long runs of the most promising."""
        for start in self.starts:
            yield from self._at_best_alpha(start, or_as_it_is=True)
        start = self.starts[0].but(grad=self._lowest().settings.grad) if self.tried else self.starts[0]
        unscaled = self._lowest().settings if self.tried else start

        for scale in self._scales():
            yield from self._at_best_alpha(start.but(scale=scale))

        heavy = None
        if getattr(start.optimizer, "func", start.optimizer) in (optimizers.plain, optimizers.momentum):
            yield from self._at_best_alpha(start.but(optimizer=optimizers.momentum))
            # Momentum makes up for what a scale can't: a valley that runs diagonally.
            if heavy := self._with_momentum_to_suit():
                yield self._backing_off(heavy.but(optimizer=optimizers.momentum), self.medium)
                yield self._backing_off(heavy, self.medium)

        for settings in filter(None, [heavy, self._lowest().settings if self.tried else None, unscaled]):
            yield self._backing_off(settings, self.long)

    def _lowest(self) -> Trial:
        return min(self.tried, key=lambda trial: trial.score)

    def _at_best_alpha(self, settings: Settings, or_as_it_is: bool = False) -> Iterator[Trial | None]:
        """First with the steps that the settings have, then with more."""
        steps = settings.max_steps
        short = self.trials.tuned(settings.but(max_steps=min(steps, SHORT) or SHORT))
        if short and 0 < steps < self.medium:
            yield self._backing_off(short.settings, steps)
        if or_as_it_is and steps < self.medium:
            yield self.trials.run(settings.but(max_steps=self.medium))
        if short:
            yield self._backing_off(short.settings, self.medium)

    def _backing_off(self, settings: Settings, steps: int) -> Trial | None:
        """An α that suits a short run may fail in a long one. Then try the next two down."""
        lower = [alpha_at(rung_of(settings.alpha) - down) for down in (1, 2)]
        for alpha in [settings.alpha, *lower]:
            if trial := self.trials.run(settings.but(alpha=alpha, max_steps=steps)):
                return trial
        return None

    def _scales(self) -> Iterator[Array]:
        """Each different scale that is worth a try."""
        seen: list[Array] = []
        for scale in self._proposed_scales() if 1 < self.history.w.size <= MOST_SCALED else []:
            # Only the proportions matter, as α makes up for the rest.
            if scale is not None and all(np.ptp(np.log(scale / other)) > math.log(ALIKE) for other in seen):
                seen.append(scale)
                yield scale

    def _proposed_scales(self) -> Iterator[Array | None]:
        history = self.history
        yield scaling.from_curvature(history, 0)
        # By now some trial has got further, and the curvature there is more like that at the minimum.
        furthest = self._lowest().history if self.tried else history
        yield scaling.from_curvature(furthest, int(furthest.costs.argmin()))
        if history.path[0].all():
            yield scaling.rounded(abs(history.path[0]) * scale_of(history.objective))

    def _with_momentum_to_suit(self) -> Settings | None:
        """Of the scales tried, the one that leaves the widest valley, with the β that just damps it."""
        if not self.tried or self.history.w.size > DIRECTIONS:
            return None
        lowest = self._lowest().history
        here = measure(lowest.objective, lowest.w, lowest.grads[-1], lowest.sizes)
        if here is None:
            return None
        choices = []
        for trial in self.tried:
            change = scale_of(trial.history.objective) / scale_of(lowest.objective)
            curvatures = abs(np.linalg.eigvalsh(here.sample.matrix * np.outer(change, change)))
            if curvatures.max() > 0:
                choices.append((curvatures.min() / curvatures.max(), curvatures.max(), trial.settings))
        if not choices:
            return None
        width, steepest, settings = max(choices, key=lambda choice: choice[0])
        alpha = alpha_at(rung_of(1 / steepest))
        friction = max(2 * math.sqrt(alpha * steepest * width), 10 / self.long)
        beta = round(1 - float(f"{friction:.0e}"), 12)
        rule = partial(optimizers.momentum, beta=beta) if beta > USUAL_BETA else optimizers.momentum
        return settings.but(alpha=alpha, optimizer=rule)


def _round_down(steps: float) -> int:
    """To one digit, which is easy to type."""
    unit = 10 ** math.floor(math.log10(max(steps, 1)))
    return int(steps // unit * unit)

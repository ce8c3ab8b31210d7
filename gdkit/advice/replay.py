"""Compare a loop's steps with an optimizer's, by replaying the optimizer at the loop's own points."""

import math
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from ..arguments import Array, Function, Point
from ..differences import axis, derivative, doubt
from ..rounding import EPS, EPS_32, SAFETY, fits_float32
from ..run import Run

CLOSE = 1e-4  # a step that is right to this share needs no closer look
ROUGH = 0.02  # steps that are off by more than this share, all told, can't be said to match
UNKNOWN = 0.5  # an α that may be off by this share may be anything


class Comparison(NamedTuple):
    step: int = 0  # the first that differs by more than J's slopes may be off, if any does
    expected: Point = None  # that step, as the rule takes it
    is_coarse: bool = False  # none does, but only because the slopes are so uncertain

    @property
    def matches(self) -> bool:
        return not self.step and not self.is_coarse


class Replay:
    def __init__(self, run: Run) -> None:
        self.objective = run.objective
        self.path, self.costs, self.grads = run.rows, run.costs, run.grads.reshape(run.rows.shape)
        self.moves = np.diff(self.path, axis=0)
        self.eps = EPS_32 if fits_float32(self.path[1:]) else EPS
        self.rounding = 2 * self.eps * np.maximum(abs(self.path[1:]), abs(self.path[:-1]))
        # Near a minimum a gradient is mostly rounding, so a late step is judged beside the longest.
        share = max(self.eps, self.objective.eps) ** 0.4
        self.slack = self.rounding + share * np.maximum.accumulate(abs(self.moves))
        self.slopes: Function = self.grads.__getitem__  # the gradient that step k uses
        self._differences = cache(lambda k: self.objective.differences(self.path[k]))
        self.doubt = cache(self._doubt)

    def _doubt(self, k: int) -> Array:
        """How far each slope at point k may be from the one that a sound loop works out."""
        # A slope is a sum of terms that may cancel, and the loop rounds each of them.
        terms = self._steepness * (abs(self.costs[k]) ** 0.5 + self._steepness @ abs(self.path[k]))
        doubts = SAFETY * self.eps * terms
        if not self.objective.formula:
            w, cost = self.path[k], self.costs[k]
            noise = max(self.objective.eps * abs(cost), self._noise)
            for i, again in enumerate(self._differences(k)):
                doubts[i] += doubt(self.objective.height, w, axis(i, w.size), cost, again, noise)
                doubts[i] += abs(again.slope - self.grads[k, i])  # a random J gives another slope each time
        return doubts

    @cached_property
    def _steepness(self) -> Array:
        """The square root of the curvature along each parameter, which gives that parameter's units."""
        noise = self.objective.eps * abs(self.costs[0])
        return np.nan_to_num([math.sqrt(each.bend + noise) / each.h for each in self._differences(0)])

    @cached_property
    def _noise(self) -> float:
        """Of J. It is the less of two measurements, as one may lie across a corner, or very high up."""
        return min(self.objective.noise(self.path[k], self._differences(k)) for k in (0, -1))

    def slopes_in_turn(self, order: int, k: int) -> Array:
        """The slopes for step k if each parameter sees the new values of those before it (or after it)."""
        w, slopes = self.path[k].copy(), self.grads[k].copy()
        for i in range(w.size)[::order]:
            if self.objective.formula:
                slopes[i] = self.objective.grad(w)[i]
            else:
                cost = self.objective.cost
                slopes[i] = derivative(cost, w, axis(i, w.size), cost(w), self.objective.eps).slope
            w[i] = self.path[k + 1, i]
        return slopes

    def steps(self, rule: Function, alpha: float, lean: int = 0) -> Iterator[Array]:
        """The rule's step from each of the loop's points, with `lean` times the doubt added to each slope."""
        objective = self.objective
        own = self.path[0]  # where the rule believes it is. Rounding takes that a little way from the loop.

        def grad(at: Point, *rows: Any) -> Point:
            offset = np.ravel(at) - own
            g = objective.grad(self.path[k] + offset, *rows) if offset.any() or rows else self.slopes(k)
            return objective.shaped(g + lean * self.doubt(k) if lean else g)

        points = rule(grad, objective.shaped(own), alpha)
        for k in range(len(self.moves)):  # noqa: B007 (grad reads k)
            before, own = own, objective.flat(next(points), "What the optimizer yielded")
            yield own - before

    def steps_with_doubts(self, rule: Function, alpha: float) -> Iterator[tuple[Array, Array]]:
        """Each step, and how far the doubt in the slopes may move it."""
        most_doubt = steepest = longest = np.zeros(1)
        leaning = zip(*(self.steps(rule, alpha, lean) for lean in (0, -1, 1)), strict=True)
        for k, (step, low, high) in enumerate(leaning):
            # A rule such as Adam ignores an error that every slope shares, but not one that comes and goes.
            most_doubt = np.maximum(most_doubt, self.doubt(k))
            steepest = np.maximum(steepest, abs(self.grads[k]))
            longest = np.maximum(longest, abs(np.array([step, low, high])).max(axis=0))
            share = 3 / (steepest / most_doubt + 1 / 3)  # 3 times the doubt's own share, but under 9
            yield step, np.nanmax([abs(low - step), abs(high - step), share * longest], axis=0)

    def alphas(self, rule: Function) -> tuple[Array, Array]:
        """The α that each parameter's first step implies, and how far that may be off."""
        # The step for this α is long enough not to be lost in the last digits of w.
        trial = abs(self.moves[0]).max() / abs(self.grads[0]).max()
        trial = trial if 1 < trial < math.inf else 1.0
        at_zero = next(self.steps(rule, 0.0))
        step, leeway = next(self.steps_with_doubts(rule, trial))
        per_alpha = (step - at_zero) / trial
        alphas = (self.moves[0] - at_zero) / per_alpha
        return alphas, (self.rounding[0] + abs(alphas) * leeway / trial) / abs(per_alpha)

    def alpha_of(self, rule: Function) -> tuple[float, float]:
        """The most certain of those, and the share by which it may be off. NaN if there is none."""
        alphas, doubts = self.alphas(rule)
        shares = np.nan_to_num(doubts / abs(alphas), nan=math.inf, posinf=math.inf)
        return (alphas[shares.argmin()], shares.min()) if shares.min() < math.inf else (math.nan, math.nan)

    def gives_the_path(self, rule: Function, alpha: float) -> bool:
        """Plainly so, with no allowance for J's errors."""
        pairs = zip(self.steps(rule, alpha), self.moves, self.slack, strict=True)
        return all((abs(move - step) <= CLOSE * abs(move) + slack).all() for step, move, slack in pairs)

    def compare(self, rule: Function, alpha: float, alpha_doubt: float) -> Comparison:
        if self.gives_the_path(rule, alpha):
            return Comparison()
        if alpha_doubt > UNKNOWN:
            return Comparison(is_coarse=True)
        missed = whole = 0.0
        for k, (step, leeway) in enumerate(self.steps_with_doubts(rule, alpha)):
            miss = np.maximum(abs(self.moves[k] - step) - self.slack[k], 0)
            if (miss > (CLOSE + alpha_doubt) * abs(step) + leeway).any():
                return Comparison(k + 1, step)
            # Times its slope, a step is a change in J. So parameters in any units can be added up.
            slopes = abs(self.grads[k]) + self.doubt(k)
            missed += slopes @ miss
            whole += slopes @ abs(self.moves[k])
        return Comparison(is_coarse=not missed < ROUGH * whole)

    def fits(self, rule: Function, alpha: float | None) -> bool:
        try:
            alpha = alpha or self.alpha_of(rule)[0]
            return alpha > 0 and self.gives_the_path(rule, alpha)
        except Exception:  # a slip may go where the loop never did
            return False

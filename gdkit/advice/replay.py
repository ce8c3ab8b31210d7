"""Compare a loop's steps with an optimizer's, by replaying the optimizer at the loop's own points."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ..arguments import Array, Function, Point
from ..formats import number
from ..gradients import EPS, EPS_32
from ..run import Run

MOST_DOUBT = 1e-3  # the first two steps must match to this share, however large J is
MOST_LISTED = 6  # parameters, in the words for a step that differs
OTHER_CAUSES = (
    "The loop may follow another rule (name it with optimizer=), or use batches or a changing α. "
    "If not, the loop and J disagree, and either may be wrong."
)


class Difference(NamedTuple):
    step: int
    expected: Array


class Replay:
    def __init__(self, run: Run) -> None:
        self.objective = run.objective
        self.path, self.grads = run.rows, run.grads.reshape(run.rows.shape)
        self.moves = np.diff(self.path, axis=0)
        self.eps = EPS_32 if (self.path[1:].astype(np.float32) == self.path[1:]).all() else EPS
        self.rounding = 2 * self.eps * np.maximum(abs(self.path[1:]), abs(self.path[:-1]))
        # Beside a huge J, differences measure a small slope badly. This is the share that they may be off by.
        error = EPS ** (2 / 3) * abs(run.costs[:, None]) / np.maximum(abs(self.path), 1)
        self.doubt = error / abs(self.grads) if self.objective.formula is None else 0 * error
        self.doubt[:2] = np.fmin(self.doubt[:2], MOST_DOUBT)

    def steps(self, rule: Function, alpha: float) -> Iterator[Array]:
        """The step that the rule would take from each of the loop's points."""
        shaped = self.objective.shaped
        own = self.path[0]  # where the rule believes it is. Rounding takes that a little way from the loop.

        def grad(at: Point) -> Point:
            offset = np.ravel(at) - own
            return shaped(self.objective.grad(self.path[k] + offset) if offset.any() else self.grads[k])

        points = rule(grad, shaped(own), alpha)
        for k in range(len(self.moves)):  # noqa: B007 (grad reads k)
            before, own = own, self.objective.flat(next(points), "What the optimizer yielded")
            yield own - before

    def alpha_of(self, rule: Function) -> float:
        """The α that gives the loop's first step, in the first parameter that clearly moves."""
        at_zero, at_one = (next(self.steps(rule, alpha)) for alpha in (0.0, 1.0))
        clearness = np.where(at_one != at_zero, abs(self.moves[0]) / (self.rounding[0] + EPS**2), 0)
        i = np.argmax(clearness >= clearness.max() / 100)
        alpha = (self.moves[0, i] - at_zero[i]) / (at_one[i] - at_zero[i])
        return float(f"{alpha:.{4 if self.eps == EPS_32 else 7}g}")

    def first_difference(self, rule: Function, alpha: float) -> Difference | None:
        # Near a minimum a gradient is mostly rounding, so a late step is judged beside the longest.
        slack = self.rounding + self.eps**0.4 * np.maximum.accumulate(abs(self.moves))
        # α may come from the first step, and is then as uncertain as that step is.
        share = self.eps ** (1 / 3) + np.nanmin(
            self.rounding[0] / abs(self.moves[0]) + self.doubt[0], initial=0.1
        )
        for k, expected in enumerate(self.steps(rule, alpha)):
            is_off = abs(self.moves[k] - expected) > (share + self.doubt[k]) * abs(expected) + slack[k]
            if is_off.any() or not np.isfinite(expected).all():
                return Difference(k + 1, expected)
        return None

    def fits(self, rule: Function, alpha: float | None) -> bool:
        try:
            alpha = alpha or self.alpha_of(rule)
            return 0 < alpha < math.inf and self.first_difference(rule, alpha) is None
        except Exception:  # a slip may go where the loop never did
            return False

    def is_truncated(self, alpha: float | None) -> bool:
        """Does plain descent give the whole path if every step drops the decimals of w? Any α may serve."""
        ends, grads = self.path[1:], self.grads[:-1]
        if self.moves[grads == 0].any():
            return False
        # Before its decimals were dropped, each number lay between two bounds. So does the α that gave it.
        bounds = np.array([ends - (ends <= 0), ends + (ends >= 0)])
        lows, highs = np.sort((self.path[:-1] - bounds) / grads, axis=0)[:, grads != 0]
        return lows.max(initial=alpha or 0) < highs.min(initial=alpha or math.inf) * (1 + MOST_DOUBT)


def compare(run: Run, rule: Function, name: str, given: float | None) -> tuple[str, float | None]:
    """Words for how the run's steps compare with the rule's, and the loop's α if they match."""
    if run.steps < 2:
        if run.outcome == "diverged":
            return "", None
        return (
            f"The path has only {'two points' if run.steps else 'one point'}, too few to check its steps. "
            "Append w inside the loop, once on every pass."
        ), None
    replay = Replay(run)
    if not replay.moves.any() and not replay.grads.any():
        return "The slope is zero at the start, so no step is expected.", None
    alpha = given or abs(replay.alpha_of(rule))
    if not 0 < alpha < math.inf:
        return _slip(replay, rule, given) or f"Step 1 is not a step of {name} on J. {OTHER_CAUSES}", None
    expected = f"{name} on J, with α = {number(alpha, 4)}{'' if given else ' (judged from the first step)'}"
    found = replay.first_difference(rule, alpha)
    if found is None:
        doubt = "" if given else " If your loop has another α, give it as alpha=."
        return f"Every step matches {expected}.{doubt}", alpha
    return f"{_in_words(replay, found, expected)} {_slip(replay, rule, given) or OTHER_CAUSES}", None


def _in_words(replay: Replay, found: Difference, rule: str) -> str:
    step, expected = found
    taken = replay.moves[step - 1]
    names = replay.objective.names
    worst = np.argsort(-abs(taken - expected) / (abs(taken) + abs(expected)), kind="stable")[:MOST_LISTED]
    each = [
        f"{names[i]} moved by {number(taken[i], 4)} (expected {number(expected[i], 4)})"
        for i in sorted(worst)
    ]
    if step <= 2:  # the first step may match only because α was taken from it
        return f"Step {step} differs from {rule}: {', '.join(each)}."
    return f"The steps match {rule}, up to row {step - 1:,}. Step {step:,} differs: {', '.join(each)}."


def _slip(replay: Replay, rule: Function, alpha: float | None) -> str:
    """A common slip is named only if replaying it gives the whole path."""
    is_whole = not (replay.path[1:] % 1).any()
    if not replay.moves[0 if is_whole else 1 :].any():
        return (
            "After the start, every point is the same. Either w never changes, "
            "or the list holds one array many times: append w.copy()."
        )
    for slip, words in SLIPS:
        if replay.fits(partial(slip, rule), alpha):
            return words
    if is_whole and replay.is_truncated(alpha):
        return (
            "The path is what plain descent gives if w is an array of integers, which drops the decimals. "
            "Start from 3.0, not 3."
        )
    return ""


def _uphill(rule: Function, grad: Function, w: Point, alpha: float) -> Iterator[Point]:
    return rule(lambda at: -grad(at), w, alpha)


def _stale(rule: Function, grad: Function, w: Point, alpha: float) -> Iterator[Point]:
    first = grad(w)
    yield from rule(lambda _: first, w, alpha)


def _piled_up(rule: Function, grad: Function, w: Point, alpha: float) -> Iterator[Point]:
    total = 0

    def summed(at: Point) -> Point:
        nonlocal total
        total = total + grad(at)
        return total

    return rule(summed, w, alpha)


def _replaced(_: Function, grad: Function, w: Point, alpha: float) -> Iterator[Point]:
    while True:
        w = -alpha * grad(w)
        yield w


def _in_turn(_: Function, grad: Function, w: Point, alpha: float) -> Iterator[Point]:
    while True:
        for i in range(len(w)):
            w[i] -= alpha * grad(w)[i]
        yield w


SLIPS = [
    (
        _uphill,
        "Every step goes the opposite way to the one expected. "
        "The loop and J disagree, and either may be wrong: check the sign in both.",
    ),
    (
        _stale,
        "The path is what the first gradient gives if it is used on every step. Work it out inside the loop.",
    ),
    (
        _piled_up,
        "The path is what the gradients give if they pile up. Set the gradient back to zero on each pass: "
        "look for a += that should be =, or a missing zero_grad().",
    ),
    (
        _replaced,
        "The path is what you get if the step replaces w. Subtract it from w: w = w - alpha * gradient.",
    ),
    (
        _in_turn,
        "The path is what you get by updating the parameters in turn. "
        "Work out every partial derivative before you change any parameter.",
    ),
]

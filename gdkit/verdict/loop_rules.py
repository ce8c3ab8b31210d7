"""The sound rules that someone's own loop may be following. Each is named only if it reproduces the steps."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from .. import optimizers
from ..support.arguments import Array, Function
from ..support.formats import number
from .loop_steps import CONVINCING, Steps

HEAVIEST = 0.995  # a β above this is as good as 1
LIGHTEST = 0.01
NEWTON_NUDGE = 1e-3  # as a share of the step
ADAPTIVE: list[tuple[str, Function]] = [
    ("AdaGrad", optimizers.adagrad),
    ("Adam", optimizers.adam),
    *[("RMSProp", partial(optimizers.rmsprop, rho=rho)) for rho in (0.9, 0.95, 0.99, 0.999)],
]


class Rule(NamedTuple):
    name: str
    alpha: float  # below zero if the loop follows the rule uphill


def rules(steps: Steps) -> Iterator[Rule]:
    """Each rule that fits, the simplest first."""
    if fit := steps.follow(-steps.g):
        yield Rule("plain gradient descent", fit.alpha)
    if fit := steps.follow(-np.sign(steps.g)):
        yield Rule("descent by the gradient's sign alone, or by a clipped gradient", fit.alpha)
    if fit := steps.follow(-steps.g / np.linalg.norm(steps.g, axis=1, keepdims=True)):
        yield Rule("descent along the gradient, with steps of one length", fit.alpha)
    for name, optimizer in ADAPTIVE:
        if fit := steps.follow(_replayed(steps, optimizer)):
            yield Rule(name, fit.alpha)
    for attempt in (_newton, _momentum, _nesterov, _clipped, _changing_alpha):
        if rule := attempt(steps):
            yield rule


def _replayed(steps: Steps, optimizer: Function) -> Array:
    """The first steps that the optimizer takes with α = 1, when it is fed this path's gradients."""
    count = int((steps.k - steps.k[0] == np.arange(len(steps.k))).sum())
    slopes = iter(steps.g)
    start = np.zeros(steps.w.shape[1])
    points = [start, *islice(optimizer(lambda w: next(slopes), start, 1.0), count)]
    moves = np.full(steps.moves.shape, np.nan)
    moves[:count] = np.diff(points, axis=0)
    return moves


def _newton(steps: Steps) -> Rule | None:
    n = steps.w.shape[1]
    if n > len(steps.k) + 20:  # each parameter costs two gradients at every step
        return None
    nudges = np.diag(NEWTON_NUDGE * steps.history.sizes)
    bends = [(steps.slopes(steps.w + h) - steps.slopes(steps.w - h)) / (2 * h.sum()) for h in nudges]
    try:
        moves = np.linalg.solve(np.stack(bends, axis=-1), -steps.g[..., None])[..., 0]
    except np.linalg.LinAlgError:
        return None
    fit = steps.fit(moves, slack=10)
    # On a quadratic it lands in one step, which leaves one number to test it on for each other parameter.
    if fit and fit.alpha > 0 and fit.digits >= CONVINCING - 1:
        return Rule("Newton's method", fit.alpha)
    return None


def _momentum(steps: Steps) -> Rule | None:
    later = steps.k[:, None] > steps.k[0]  # the usual forms differ in their first step
    fit = steps.follow(-steps.g, steps.before, where=later, slack=2)
    if fit and LIGHTEST < fit.factors[1] < HEAVIEST and _starts_along_gradient(steps, fit.alpha):
        return Rule(f"momentum, with β near {number(fit.factors[1], 2)}", fit.alpha)
    return None


def _nesterov(steps: Steps) -> Rule | None:
    later = steps.k[:, None] > steps.k[0]
    last_slopes = steps.slopes(steps.w - steps.before)
    for beta in (0.5, 0.8, 0.9, 0.95, 0.99):
        # It is written in two ways: by looking ahead, or by correcting the gradient where it stands.
        ahead = steps.slopes(steps.w + beta * steps.before)
        for slopes in (ahead, steps.g + beta * (steps.g - last_slopes)):
            fit = steps.follow(-slopes, known=beta * steps.before, where=later, slack=3)
            if fit and _starts_along_gradient(steps, fit.alpha):
                return Rule(f"Nesterov's momentum, with β near {beta}", fit.alpha)
    return None


def _starts_along_gradient(steps: Steps, alpha: float) -> bool:
    first = steps.fit(-steps.g, where=steps.k[:, None] == steps.k[0])
    return first is not None and first.alpha * alpha > 0


def _clipped(steps: Steps) -> Rule | None:
    longest = abs(steps.moves).max()
    is_free = abs(steps.moves) < longest - 2 * steps.room
    free = steps.fit(-steps.g, where=is_free)
    if free is None or free.alpha <= 0 or (~is_free).sum() < 2:
        return None
    fit = steps.follow(np.clip(-free.alpha * steps.g, -longest, longest), slack=2)
    return Rule("descent with a clipped gradient", free.alpha) if fit else None


def _changing_alpha(steps: Steps) -> Rule | None:
    alphas, digits = [], 0.0
    for row in np.flatnonzero((abs(steps.moves) > steps.room).any(axis=1)):
        fit = steps.fit(-steps.g, where=steps.k[:, None] == steps.k[row])
        if fit is None:
            return None
        alphas.append(fit.alpha)
        digits += fit.digits
    if digits < CONVINCING or min(alphas) * max(alphas) <= 0:
        return None
    return Rule("descent along the gradient, with an α that changes from step to step", alphas[0])

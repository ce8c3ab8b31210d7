"""The common slips in a loop. One is named only if replaying it gives the whole path."""

import copy
import math
from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from ..arguments import Function, Point
from .replay import CLOSE, Replay


def slip(replay: Replay, rule: Function, alpha: float | None) -> str:
    is_whole = not (replay.path[1:] % 1).any()
    if not replay.moves[0 if is_whole else 1 :].any():
        return (
            "After the start, every point is the same. Either w never changes, "
            "or the list holds one array many times: append w.copy()."
        )
    for wrong_rule, words in SLIPS:
        if replay.fits(partial(wrong_rule, rule), alpha):
            return words
    for order in (1, -1):
        in_turn = copy.copy(replay)
        in_turn.slopes = cache(partial(replay.slopes_in_turn, order))
        if in_turn.fits(rule, alpha):
            return (
                "The path is what you get by updating the parameters in turn. "
                "Work out every partial derivative before you change any parameter."
            )
    if is_whole and _is_truncated(replay, alpha):
        return (
            "The path is what plain descent gives if w is an array of integers, which drops the decimals. "
            "Start from 3.0, not 3."
        )
    return ""


def _is_truncated(replay: Replay, alpha: float | None) -> bool:
    """Does plain descent give the whole path if every step drops the decimals of w? Any α may serve."""
    ends, grads = replay.path[1:], replay.grads[:-1]
    if replay.moves[grads == 0].any():
        return False
    # Before its decimals were dropped, each number lay between two bounds. So does the α that gave it.
    bounds = np.array([ends - (ends <= 0), ends + (ends >= 0)])
    lows, highs = np.sort((replay.path[:-1] - bounds) / grads, axis=0)[:, grads != 0]
    return lows.max(initial=alpha or 0) < highs.min(initial=alpha or math.inf) * (1 + CLOSE)


def times(factors: Point, rule: Function, grad: Function, w: Point, alpha: float) -> Iterator[Point]:
    """The rule, with each derivative off by a factor."""
    return rule(lambda at: factors * grad(at), w, alpha)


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


SLIPS: list[tuple[Function, str]] = [
    (
        partial(times, -1),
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
]

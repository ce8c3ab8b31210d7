"""Update rules. Each is the loop you would write yourself, plus `yield`.

To change a setting, use functools.partial(momentum, beta=0.5). The conventions are PyTorch's.
"""

import itertools
from collections.abc import Iterator

import numpy as np

from .arguments import Array, Function, Point, check_fraction, count, positive
from .curvature import hessian, solve


def plain(grad: Function, w: Point, alpha: float) -> Iterator[Point]:
    """Step against the gradient."""
    while True:
        w = w - alpha * grad(w)
        yield w


def momentum(grad: Function, w: Point, alpha: float, beta: float = 0.9) -> Iterator[Point]:
    """Step against a running total of gradients, which keeps the fraction beta of itself each time."""
    check_fraction(beta, "beta")
    v = 0
    while True:
        v = beta * v + grad(w)
        w = w - alpha * v
        yield w


def nesterov(grad: Function, w: Point, alpha: float, beta: float = 0.9) -> Iterator[Point]:
    """Momentum that looks one step ahead, and so brakes sooner."""
    check_fraction(beta, "beta")
    v = 0
    while True:
        g = grad(w)
        v = beta * v + g
        w = w - alpha * (g + beta * v)
        yield w


def adagrad(grad: Function, w: Point, alpha: float, eps: float = 1e-10) -> Iterator[Point]:
    """Divide each parameter's slope by the size of all its slopes so far."""
    s = 0
    while True:
        g = grad(w)
        s = s + g**2
        w = w - alpha * g / (np.sqrt(s) + eps)
        yield w


def rmsprop(grad: Function, w: Point, alpha: float, rho: float = 0.99, eps: float = 1e-8) -> Iterator[Point]:
    """AdaGrad that forgets: divide by the size of the recent slopes."""
    check_fraction(rho, "rho")
    s = 0
    while True:
        g = grad(w)
        s = rho * s + (1 - rho) * g**2
        w = w - alpha * g / (np.sqrt(s) + eps)
        yield w


def adam(
    grad: Function, w: Point, alpha: float, beta1: float = 0.9, beta2: float = 0.999, eps: float = 1e-8
) -> Iterator[Point]:
    """The recent mean of the slopes, divided by their recent size."""
    check_fraction(beta1, "beta1")
    check_fraction(beta2, "beta2")
    v = s = 0
    for k in itertools.count(1):
        g = grad(w)
        v = beta1 * v + (1 - beta1) * g
        s = beta2 * s + (1 - beta2) * g**2
        # Both means began at zero, so early on they are too small by these factors.
        mean = v / (1 - beta1**k)
        mean_square = s / (1 - beta2**k)
        w = w - alpha * mean / (np.sqrt(mean_square) + eps)
        yield w


def minibatch(
    grad: Function, w: Point, alpha: float, rows: int, size: int = 32, decay: float = 0, seed: int = 0
) -> Iterator[Point]:
    """Plain descent on `size` of the data's `rows` at a time, shuffled anew for each epoch.

    Step k uses the rate alpha / (1 + decay * k). For any other rule, give `descend` a batch and a schedule.
    """
    if decay != 0:
        decay = positive(decay, "decay", "0.05 (or 0 for none)")
    for k, batch in enumerate(batches(count(rows, "rows", 1), count(size, "size", 1), seed)):
        w = w - alpha / (1 + decay * k) * grad(w, batch)
        yield w


def batches(rows: int, size: int, seed: int) -> Iterator[Array]:
    """The row numbers of each batch. An epoch uses every row once, and each epoch is shuffled anew."""
    rng = np.random.default_rng(seed)
    while True:
        order = rng.permutation(rows)
        for first in range(0, rows, size):
            yield order[first : first + size]


def line_search(
    grad: Function, w: Point, alpha: float, J: Function, shrink: float = 0.5, share: float = 0.1
) -> Iterator[Point]:
    """Try alpha on each step, and shrink it until J falls by a share of what the slope predicts."""
    check_fraction(shrink, "shrink")
    check_fraction(share, "share")
    here = J(w)
    while True:
        g = grad(w)
        rate = alpha
        while (there := J(w - rate * g)) > here - share * rate * np.sum(g**2):
            if np.all(w - rate * g == w):  # too short a step to move at all
                break
            rate = shrink * rate
        w = w - rate * g
        tried = np.copy(w)
        yield w
        here = there if np.array_equal(w, tried) else J(w)  # a schedule may have changed the step


def newton(grad: Function, w: Point, alpha: float) -> Iterator[Point]:
    """Divide the gradient by the curvature; alpha = 1 is the whole step. It seeks any stationary point."""
    shape = np.shape(w)
    while True:
        g = np.ravel(grad(w))
        H = hessian(lambda at: np.ravel(grad(at.reshape(shape))), np.ravel(w), g)
        w = w - alpha * solve(H, g).reshape(shape)
        yield w

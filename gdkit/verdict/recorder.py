"""Keep the points of a descent as they come, and say when it is over."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from .. import optimizers
from ..gradients import Objective
from ..support import arguments
from ..support.arguments import Array, Function, Point
from ..support.progress import tracked
from ..support.user_cost import Undefined
from .curvature import DIRECTIONS
from .history import History
from .outcome import TOL, Verdict, judge, settled

KEEP_YIELDING = "Put `yield w` inside a `while True:` loop; descend decides when to stop."


class Recorder:
    def __init__(self, objective: Objective, max_steps: int, tol: float | None) -> None:
        self.objective = objective
        self.tol = arguments.tolerance(tol)
        n = objective.start.size
        most = min(arguments.MAX_STEPS, arguments.MAX_RECORDED // n)
        self.max_steps = arguments.count(max_steps, "max_steps", 0, most)
        self.path = np.empty((self.max_steps + 1, n))
        self.costs = np.empty(self.max_steps + 1)
        self.grads = np.empty((self.max_steps + 1, n))
        self.k = -1  # the last row that is filled
        self.steepest = 0.0  # the largest slope so far
        self.next_look = 0  # the first step at which to ask again whether the run is at rest
        self.next_w: Array | None = None  # where the optimizer would go from the last row
        self.plain_alpha: float | None = None
        self.at_rest: Verdict | None = None
        self.trouble: str | None = None  # why the next point had no cost
        self._keep(objective.start, *objective.evaluate_start())

    @contextmanager
    def watching(self) -> Iterator[None]:
        """A step to where J has no value ends the run, and is kept as the reason."""
        try:
            with np.errstate(all="ignore"):
                yield
        except Undefined as error:
            self.trouble = str(error)
        except OverflowError:  # in the optimizer's own arithmetic
            self.trouble = "OverflowError"

    def follow(self, optimizer: Function, alpha: float) -> Iterator[Array]:
        """Start the optimizer, and hand on each point that it yields."""
        if not callable(optimizer):
            raise TypeError("optimizer must be a function such as optimizers.plain: no quotes, no brackets.")
        if optimizer is optimizers.plain:
            self.plain_alpha = alpha
        points = optimizer(self._gradient, self.objective.shaped(self.w), alpha)
        if not isinstance(points, Iterator):
            raise TypeError(
                "The optimizer has no `yield`. `return` ends a function for good, while `yield` hands back "
                f"one w and carries on from there. {KEEP_YIELDING}"
            )
        for w in tracked(points, self.max_steps, "step"):
            yield self.objective.flat(w, "What the optimizer yielded")
        raise ValueError(f"The optimizer stopped after {self.k} step(s). {KEEP_YIELDING}")

    def stops_before(self, w: Array) -> bool:
        """Is the run at rest, or out of steps? If so, w is the step that it doesn't take."""
        self.next_w = w
        if self.tol and self.slope <= self.tol * self.steepest and self.k >= self.next_look:
            self.at_rest = settled(self.history, self.tol)
            if self.at_rest:
                return True
            self.next_look = self.k + max(self.k // 20, min(w.size, DIRECTIONS))  # a look costs gradients
        return self.k == self.max_steps

    def add(self, w: Array) -> None:
        cost, g = self.objective.evaluate(w)
        self._keep(w, cost, g)

    @property
    def history(self) -> History:
        rows = slice(self.k + 1)
        with np.errstate(all="ignore"):
            next_step = math.inf if self.next_w is None else float(np.linalg.norm(self.next_w - self.w))
        path, costs, grads = self.path[rows].copy(), self.costs[rows].copy(), self.grads[rows].copy()
        return History(self.objective, path, costs, grads, next_step, self.plain_alpha)

    def verdict(self) -> Verdict:
        with np.errstate(all="ignore"):
            return self.at_rest or judge(self.history, self.tol or TOL, self.trouble)

    def _keep(self, w: Array, cost: float, g: Array) -> None:
        self.k += 1
        self.path[self.k] = self.w = w
        self.costs[self.k] = cost
        self.grads[self.k] = self.g = g
        self.slope = math.sqrt(g.dot(g))
        if self.slope > self.steepest:
            self.steepest = self.slope

    def _gradient(self, at: Point, *rows: Any) -> Point:
        """What the optimizer gets as `grad`."""
        # It nearly always asks about the point just kept, whose gradient is known. Bytes compare quickest.
        if not rows and np.asarray(at).tobytes() == self.w.tobytes():
            return self.objective.shaped(self.g)
        w = self.objective.flat(at, "The point given to grad")
        return self.objective.shaped(self.objective.grad(w, *rows))

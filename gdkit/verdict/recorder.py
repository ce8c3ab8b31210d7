"""Keep the points of a descent as they come, and say when it is over."""

import inspect
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..support.arguments import Array, Function, Point
from ..support.progress import Progress
from ..support.user_cost import Undefined
from .history import History, Rest, Trouble
from .rest import at_rest
from .sampling import DIRECTIONS
from .settings import TOL, Settings

KEEP_YIELDING = "Put `yield w` inside a `while True:` loop; descend decides when to stop."


class Recorder:
    """Inside its `with`, a step to where J has no value ends the run, and is kept as the reason."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.objective = settings.objective
        self.progress = Progress(settings.max_steps, "step")
        self.path = np.empty((settings.max_steps + 1, self.objective.start.size))
        self.costs = np.empty(len(self.path))
        self.grads = np.empty(self.path.shape)
        self.k = 0  # the last row that is filled
        self.path[0] = self.w = self.objective.start
        self.costs[0], self.g = self.objective.evaluate_start()
        self.grads[0] = self.g
        self.slope = self.steepest = math.sqrt(self.g.dot(self.g))
        self.next_w = self.w  # where the optimizer would go from the last row
        self.next_look = 0  # the first step at which to ask again whether the run is at rest
        self.rest: Rest | None = None
        self.trouble: Trouble | None = None

    def __enter__(self) -> "Recorder":
        self.quiet = np.errstate(all="ignore")
        self.quiet.__enter__()
        return self

    def __exit__(self, kind: Any, error: BaseException | None, traceback: Any) -> bool:
        self.quiet.__exit__(kind, error, traceback)
        self.progress.clear()
        if isinstance(error, Undefined | OverflowError):  # the second is from the optimizer's own arithmetic
            overflow = isinstance(error.__cause__ or error, OverflowError)
            self.trouble = Trouble(str(error), self.next_w, overflow)
        return self.trouble is not None

    def start_optimizer(self) -> Iterator[Array]:
        """Each point that the optimizer yields, as a flat array."""
        for w in self._call(self.settings.optimizer):
            self.next_w = self.objective.flat(w, "What the optimizer yielded")
            yield self.next_w
        if self.k < self.settings.max_steps:
            raise ValueError(f"The optimizer stopped after {self.k} step(s). {KEEP_YIELDING}")

    def stops_before(self, w: Array) -> bool:
        """Is the run at rest, or out of steps? If so, w is the step that it doesn't take."""
        tol = self.settings.tol
        if tol and self.slope <= tol * self.steepest and self.k >= self.next_look:
            self.rest = at_rest(self._so_far(), tol)
            if self.rest:
                return True
            # A look costs gradients, so take about as many steps before the next.
            self.next_look = self.k + max(self.k // 20, min(w.size, DIRECTIONS, self.k))
        return self.k == self.settings.max_steps

    def add(self, w: Array) -> None:
        self.progress.update(self.k)
        self.next_w = w
        cost, self.g, self.slope = self.objective.evaluate(w)
        k = self.k = self.k + 1
        self.path[k] = self.w = w
        self.costs[k] = cost
        self.grads[k] = self.g
        if self.slope > self.steepest:
            self.steepest = self.slope

    def history(self) -> History:
        """The finished run. Its arrays are copies, so that the rows never filled can be freed."""
        history = self._so_far()
        history.path = history.path.copy()
        history.costs = history.costs.copy()
        history.grads = history.grads.copy()
        return history

    def _so_far(self) -> History:
        filled = slice(self.k + 1)
        return History(
            self.objective,
            self.path[filled],
            self.costs[filled],
            self.grads[filled],
            next_w=self.next_w,
            tol=self.settings.tol or TOL,
            is_plain=self.settings.is_plain,
            rest=self.rest,
            trouble=self.trouble,
        )

    def _call(self, optimizer: Function) -> Iterator[Point]:
        given = [self._gradient, self.objective.shaped(self.w), self.settings.alpha]
        named = {}
        parameters = [] if self.settings.is_plain else list(inspect.signature(optimizer).parameters)
        if "J" in parameters and "J" not in getattr(optimizer, "keywords", {}):
            place = parameters.index("J")
            if place >= len(given):
                named["J"] = self._cost
            elif "grad" in parameters or place > 0:
                given.insert(place, self._cost)
            else:  # rule(J, w, alpha) wants the cost in place of the gradient
                given[0] = self._cost
        points = optimizer(*given, **named)
        if not isinstance(points, Iterator):
            raise TypeError(
                "The optimizer has no `yield`. `return` ends a function for good, while `yield` hands back "
                f"one w and carries on from there. {KEEP_YIELDING}"
            )
        return points

    def _gradient(self, at: Point, *rows: Any) -> Point:
        """What the optimizer gets as `grad`."""
        # It nearly always asks about the point just kept, whose gradient is known. Bytes compare quickest.
        if not rows and np.asarray(at).tobytes() == self.w.tobytes():
            return self.objective.shaped(self.g)
        w = self.objective.flat(at, "The point given to grad")
        return self.objective.shaped(self.objective.grad(w, *rows))

    def _cost(self, at: Point) -> float:
        """What the optimizer gets as `J`. Where J has no value this is infinite, so a search backs away."""
        try:
            return self.objective.cost(self.objective.flat(at, "The point given to J"))
        except Undefined:
            return math.inf

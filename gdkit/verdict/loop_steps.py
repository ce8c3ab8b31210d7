"""Some steps of someone's own loop, and whether a rule reproduces them to the digits that the path has."""

from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..support.arguments import Array, Function
from ..support.nudge import EPS
from .history import History

FIRST_STEPS = 24  # these are all looked at, and half as many from the rest of the path
MOST_SLOPES = 2000  # steps × parameters
CLOSE = 1e-4  # a rule may miss by this share of a parameter's longest step so far, as slopes are inexact
UNROUNDED = 12  # a number with this many digits was not rounded for printing
CONVINCING = 3  # digits that a rule must get right, beyond those that it was fitted to


class Fit(NamedTuple):
    factors: Array
    digits: float  # how many it got right, beyond those that it was fitted to

    @property
    def alpha(self) -> float:
        return float(self.factors[0])


class Steps:
    """One row for each step looked at. `gradient` gives the slopes to compare them with."""

    def __init__(self, history: History, gradient: Function, as_exact: bool = False) -> None:
        self.history = history
        self.gradient = gradient
        self.k = _chosen(history)
        self.w = history.path[self.k]
        self.next_w = history.path[self.k + 1]
        self.moves = self.next_w - self.w
        self.before = np.where(self.k[:, None] > 0, history.moves[self.k - 1], 0)
        self.g = self.slopes(self.w)
        points = np.stack([self.w, self.next_w])
        rounding = np.zeros(points.shape) if as_exact else _rounding(points)
        self.is_rounded = bool(rounding.any())
        self.blur, next_blur = rounding + 4 * EPS * abs(points)
        self.room = self.blur + next_blur + CLOSE * np.maximum.accumulate(abs(self.moves))

    def slopes(self, points: Array) -> Array:
        """The gradient at each point. NaN where there is none, and such a row tests no rule."""
        slopes = np.full(points.shape, np.nan)
        for row, w in enumerate(points):
            try:
                slopes[row] = self.gradient(w)
            except Exception:  # the loop itself may never have gone there
                continue
        return slopes

    @cached_property
    def slope_blur(self) -> Array:
        """How far the rounding of each point may have moved its gradient."""
        if not self.is_rounded:
            return np.zeros(self.g.shape)
        n = self.w.shape[1]
        groups = np.array_split(np.eye(n, dtype=bool), min(n, 4))
        shifted = [self.slopes(self.w + self.blur * group.any(axis=0)) for group in groups]
        return np.nansum(abs(np.array(shifted) - self.g), axis=0)

    def fit(
        self, *terms: Array, known: Array | float = 0, where: Array | bool = True, slack: float = 1
    ) -> Fit | None:
        """Factors such that step = known + factor × term + …, or None if no factors reproduce the steps."""
        wanted = self.moves - known
        columns = np.stack(terms, axis=-1)
        used = where & np.isfinite(columns).all(axis=-1) & np.isfinite(wanted)
        wanted, columns = wanted[used], columns[used]
        if not columns.any():
            return None
        factors = np.zeros(len(terms))
        for _ in range(2):  # the room depends on α, so the first pass only finds its size
            room = slack * (self.room + abs(factors[0]) * self.slope_blur)[used]
            room = np.maximum(room, EPS * abs(wanted).max() or EPS)
            weighted = columns / room[:, None]
            sizes = abs(weighted).max(axis=0) + EPS
            if not np.isfinite(sizes).all():
                return None
            factors = np.linalg.lstsq(weighted / sizes, wanted / room, rcond=None)[0] / sizes
        if not (abs(columns @ factors - wanted) <= room).all():
            return None
        digits = np.sort(np.log10(np.maximum(abs(self.moves[used]) / room, 1)))
        return Fit(factors, float(digits[: -len(terms)].sum()))

    def follow(self, *terms: Array, **options: Any) -> Fit | None:
        """A fit that is too good to be luck."""
        fit = self.fit(*terms, **options)
        return fit if fit and fit.digits >= CONVINCING else None

    def plain_alpha(self) -> float | None:
        """α in its fewest digits, if every step was −α times the gradient."""
        fit = self.follow(-self.g)
        if fit is None or fit.alpha <= 0:
            return None
        room = self.room + fit.alpha * self.slope_blur
        shorter = (float(f"{fit.alpha:.{digits}g}") for digits in range(1, 6))
        return next((a for a in shorter if not (abs(self.moves + a * self.g) > room).any()), fit.alpha)


def _chosen(history: History) -> Array:
    # A loop that appends before it updates lists its start twice.
    first = 1 if history.steps > 1 and not history.moves[0].any() else 0
    count = int(np.clip(MOST_SLOPES // history.w.size, 4, FIRST_STEPS))
    head = np.arange(first, min(count, history.steps))
    if history.steps <= count:
        return head
    return np.union1d(head, np.geomspace(count, history.steps - 1, count // 2).round().astype(int))


def _rounding(points: Array) -> Array:
    """How far each number may be from the loop's own, if it was printed or kept as a float32."""
    typed = [Decimal(repr(value)).normalize().as_tuple() for value in points[points != 0].tolist()]
    digits = max((len(each.digits) for each in typed), default=UNROUNDED)
    if digits >= UNROUNDED:
        is_single = (points.astype(np.float32) == points).all()
        return abs(points) * np.finfo(np.float32).eps if is_single else np.zeros(points.shape)
    last_place = 10.0 ** min(0, *(int(each.exponent) for each in typed))
    last_digit = 10.0 ** (np.floor(np.log10(abs(points))) + 1 - digits)
    return np.maximum(last_place, last_digit) / 2

"""J as a picture shows it: a curve for one parameter, contours for two, a slice for more."""

import math
import timeit
from collections.abc import Callable, Sequence

import numpy as np

from .. import arguments
from ..arguments import Array, Function, Point, Undefined
from ..formats import number
from ..gradients import Objective
from ..run import Run
from .geometry import Box, around, contours_of

SECONDS = 0.5  # a slow cost gets a coarser picture, not a long wait
SAMPLES = 81  # along each side of a grid. A curve gets three times as many.
FEWEST_ON_A_CURVE = 41
FEWEST_ON_A_SIDE = 15
SAMPLED_POINTS = 20  # the heights of about this many set the top of a curve
MARGIN = 0.3  # round the points, as a share of their spread
STRIPES = 300  # if J changes this many times more one way than the other, its contours are mere stripes
BALANCED = 0.1  # a share of the larger change, at which they are not
STRETCHES = 10  # doublings of a box, in search of that
LEAP = 0.1  # a rise between samples, as a share of the picture, that may be a jump
FLAT = 1e-13  # heights this close, for their size, differ only by rounding
MOST_LISTED = 8  # of the values that a slice holds fixed
MOST_LEVELS = 100
WILD_POINTS = 16  # the most that a view is widened for, of a diverging run


class Terrain:
    """The landscape round `points`. Parameters that aren't shown are held at their values in `anchor`."""

    def __init__(
        self,
        objective: Objective,
        points: Array,
        anchor: Array,
        show: Sequence[int] | None = None,
        view: Point = None,
        aspect: float | None = None,
        box: Box | None = None,  # exactly this picture, to match another terrain's
        levels: Point = None,  # the heights of the contours
    ) -> None:
        self.objective = objective
        self.anchor = anchor
        self.show = _shown(show, anchor.size)
        self.is_curve = len(self.show) == 1
        self.is_slice = anchor.size > 2
        self.axis_names = [objective.names[i] for i in self.show]
        if self.is_curve:
            self.axis_names.append("cost J")
        self.fault: str | None = None  # the first exception from J, other than "undefined here"
        with np.errstate(all="ignore"):
            self.box = box or self._choose_box(points[:, self.show], view, aspect)
            affordable = SECONDS / seconds_a_call(lambda: self.height(anchor[self.show]))
            if self.is_curve:
                count = int(np.clip(affordable, FEWEST_ON_A_CURVE, 3 * SAMPLES))
                self._sample_curve(
                    points[:: max(1, len(points) // SAMPLED_POINTS)], count, has_margins=view is None
                )
                self.box = box or self.box
            else:
                self._sample_grid(int(np.clip(math.sqrt(affordable), FEWEST_ON_A_SIDE, SAMPLES)))
                self.levels = self._round_levels() if levels is None else self._given_levels(levels)

    def _choose_box(self, points: Array, view: Point, aspect: float | None) -> Box:
        """Equal scales make right angles look right. Give them up only if they would hide the ground."""
        box = around(points, MARGIN) if view is None else _given(view, len(self.show))
        if self.is_curve:
            return box
        if view is not None:
            return box if box.is_long else around(box.corners, 0, aspect)
        equal = around(points, MARGIN, aspect or 1)
        changes = self._changes(equal)
        is_striped = changes.max() > STRIPES * changes.min() if np.isfinite(changes).all() else box.is_long
        if not is_striped:
            return equal
        for _ in range(STRETCHES):  # stretch along the parameter that matters less, until both show
            changes = self._changes(box)
            if changes.min() > BALANCED * changes.max():
                return box
            half = box.span / 2
            half[changes.argmin()] *= 2
            box = around(box.corners.mean(axis=0) + [-half, half], 0)
        return equal

    def _changes(self, box: Box) -> Array:
        """How much J changes from side to side, and from bottom to top."""
        middle = box.corners.mean(axis=0)
        lines = [(middle - way, middle, middle + way) for way in np.diag(box.span / 2)]
        return np.ptp([[self.height(at) for at in line] for line in lines], axis=1)

    @property
    def held(self) -> str:
        """The values at which a slice holds the parameters that it doesn't show."""
        names = self.objective.names
        held = [
            f"{names[i]} = {number(value, 3)}" for i, value in enumerate(self.anchor) if i not in self.show
        ]
        return ", ".join(held[:MOST_LISTED]) + (", …" if len(held) > MOST_LISTED else "")

    def locate(self, w: Array) -> Array:
        """One point, in the picture's coordinates."""
        shown = w[self.show]
        return np.append(shown, self.height(shown)) if self.is_curve else shown

    def height(self, at: Point) -> float:
        w = self.anchor.copy()
        w[self.show] = at
        try:
            return self.objective.cost(w)
        except Undefined:
            return math.nan
        except Exception as error:  # leave a gap, but let the picture say why
            self.fault = self.fault or f"{type(error).__name__}: {error}"
            return math.nan

    def place(self, run: Run) -> Array:
        """A run's points in the picture's coordinates."""
        shown = run.rows[:, self.show]
        return np.column_stack([shown, run.costs]) if self.is_curve else shown

    @property
    def minima(self) -> Array:
        """The known minima that are on a contour map."""
        known = known_minima(self.objective)[:, self.show]
        return known[self.box.holds(known)]

    def _sample_curve(self, points: Array, n: int, has_margins: bool) -> None:
        x = np.linspace(self.box.left, self.box.right, n)
        y = np.array([self.height(w) for w in x])
        # A wall or a pole in a margin must not flatten the ground between them.
        middle = y[n // 8 : -n // 8] if has_margins else y
        usual = np.nanpercentile(middle, [3, 75]) if np.isfinite(middle).any() else [0.0]
        heights = [*usual, *map(self.height, points.clip(*self.box[:2]))]
        low, high = np.nanmin(heights), np.nanmax(heights)
        pad = 0.15 * (high - low) or max(abs(high), 1) / 2
        self.box = self.box._replace(bottom=low - pad, top=high + 1.5 * pad)
        # Across a jump or a pole, the rise is far more than on either side. Leave those unjoined.
        rises = np.diff(y)
        beside = np.maximum(np.roll(rises, 1) * np.sign(rises), np.roll(rises, -1) * np.sign(rises))
        is_jump = (abs(rises) > LEAP * self.box.span[1]) & (abs(rises) > 10 * beside)
        self.curve = np.insert(np.column_stack([x, y]), np.flatnonzero(is_jump) + 1, np.nan, axis=0)

    def _sample_grid(self, n: int) -> None:
        self.x = np.linspace(self.box.left, self.box.right, n)
        self.y = np.linspace(self.box.bottom, self.box.top, n)
        # One call for each point: a cost written with `math` or `if` can't take a whole grid.
        self.z = np.ma.masked_invalid([[self.height((x, y)) for x in self.x] for y in self.y])
        self.tracer = contours_of(self.x, self.y, self.z)

    def _given_levels(self, levels: Point) -> list[float]:
        """Those that are in the picture."""
        heights = np.unique(arguments.numbers(levels, "levels")).tolist()
        if len(heights) > MOST_LEVELS or np.ndim(levels) != 1:
            raise ValueError(f"levels must list up to {MOST_LEVELS} values of J, as in levels=[5, 10, 15].")
        return [level for level in heights if self.tracer.lines(level)]

    def _round_levels(self) -> list[float]:
        """Round heights whose contours are spread evenly over the picture."""
        heights = self.z.compressed()
        if heights.size < 4 or np.ptp(heights) <= FLAT * abs(heights).max():
            return []
        rough = np.unique(np.quantile(heights, np.linspace(0.1, 0.98, 9) ** 2))
        gaps = np.diff(rough, prepend=heights.min())
        rounded = set()
        for level, gap in zip(rough.tolist(), gaps, strict=True):
            if gap > 0:
                digits = -math.floor(math.log10(gap / 2))  # just enough to keep it from the level below
                rounded.add(round(level, digits))
        levels = sorted(rounded)
        # A valley thinner than the grid breaks into a string of false hollows: leave those levels out.
        pieces = [len(self.tracer.lines(level)) for level in levels]
        return [level for level, n in zip(levels, pieces, strict=True) if 0 < n <= 2 * np.median(pieces)]


def seconds_a_call(function: Callable[[], object]) -> float:
    """The quicker of two calls, so that a pause of the machine isn't taken for a slow function."""
    return max(min(timeit.repeat(function, number=1, repeat=2)), 1e-9)


def anchor_for(objective: Objective, runs: Sequence[Run]) -> Array:
    """Where a slice is cut: through the first run's lowest point."""
    return runs[0].rows[runs[0].costs.argmin()] if runs else objective.start


def known_minima(objective: Objective) -> Array:
    return np.array(getattr(objective.J, "minima", ()), dtype=float).reshape(-1, objective.start.size)


def least_cost(objective: Objective) -> float | None:
    """J's lowest value, if known. It is 0 if the last digits of w can double it, as on an exact fit."""
    costs = [(objective.cost(w), objective.height(w * (1 + FLAT))) for w in known_minima(objective)]
    return min((0.0 if abs(nearby - cost) > abs(cost) else cost for cost, nearby in costs), default=None)


def worth_showing(objective: Objective, runs: Sequence[Run]) -> Array:
    """The points that a picture of these runs should hold: of a diverging run, only the first steps."""
    tame = [run.rows for run in runs if run.outcome != "diverged"]
    wild = [run.rows[:WILD_POINTS] for run in runs if run.outcome == "diverged"]
    kept = np.vstack([[objective.start], known_minima(objective), *tame, *(path[:1] for path in wild)])
    if not np.ptp(kept, axis=0).any():
        kept = np.vstack([kept, *(path[:2] for path in wild)])
    widening = 3 if tame else 9  # less, where it would shrink a run that went well
    reach = widening * np.linalg.norm(np.ptp(kept, axis=0))
    return np.vstack([kept, *(path[np.linalg.norm(path - path[0], axis=1) <= reach] for path in wild)])


def _shown(show: Sequence[int] | None, n: int) -> list[int]:
    if show is None:
        return list(range(min(n, 2)))
    chosen = [arguments.count(i, "Each entry of show", 0, n - 1) for i in np.ravel(show).tolist()]
    if not len(chosen) == len(set(chosen)) == min(n, 2):
        raise ValueError(f"show picks two different parameters, counted from 0, as in (0, 2), not {show!r}.")
    return chosen


def _given(view: Point, dimensions: int) -> Box:
    edges = arguments.numbers(view, "view").ravel().tolist()
    if len(edges) != 2 * dimensions or edges[0] >= edges[1] or edges[-2] >= edges[-1]:
        form = "(left, right)" if dimensions == 1 else "(left, right, bottom, top)"
        raise ValueError(f"view must be {form}, each pair from low to high, not {view!r}.")
    return Box(*edges[:2], *edges[-2:])


def terrain_for(
    J: Function,
    runs: Sequence[Run],
    view: Point,
    show: Sequence[int] | None = None,
    levels: Point = None,
    centred: bool = False,
) -> Terrain:
    """The ground under these runs. If `centred`, a lone minimum is in the middle of it."""
    if not callable(J):
        raise TypeError("The cost comes first, then the runs: plot.landscape(J, run).")
    check_runs(runs)
    objective = Objective(J, _start(J, runs, view))
    points = worth_showing(objective, runs)
    minima = known_minima(objective)
    if len(minima) == 1 and (centred or not runs or objective.start.size == 1):
        points = np.vstack([points, 2 * minima[0] - objective.start])  # show both sides of the hollow
    terrain = Terrain(objective, points, anchor_for(objective, runs), show, view, levels=levels)
    if terrain.fault:
        raise ValueError(f"J failed in part of the picture ({terrain.fault}). Mend J, or narrow view=.")
    return terrain


def check_runs(runs: Sequence[Run]) -> None:
    if not all(isinstance(run, Run) for run in runs):
        raise TypeError(
            "Give runs one by one (or as *runs). To plot your own list of points, "
            "first make it a run: gdkit.Run.from_path(J, path)."
        )


def _start(J: Function, runs: Sequence[Run], view: Point) -> Point:
    if runs:
        return runs[0].objective.w0
    if hasattr(J, "start"):
        return J.start
    if view is not None:
        return np.reshape(view, (-1, 2)).mean(axis=1).squeeze()
    raise ValueError("Say where to look: give a run, or view=(left, right) or (left, right, bottom, top).")

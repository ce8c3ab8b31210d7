"""The scene behind `compass`: turn a unit vector, and watch the slope or the curvature along it."""

from typing import Any

import numpy as np

from .. import plot
from ..arguments import Array, Point
from ..curvature import hessian
from ..drawing.geometry import Box
from ..drawing.terrain import Terrain, known_minima
from ..formats import number, vector
from ..gradients import Objective
from .panel import GRID_SAMPLES, HEIGHT, WIDTH, Panel
from .scene import Json, Scene, Slider, mark, row

NOTCH = 5  # degrees
FIRST_DIRECTION = 30
ARROW_LENGTH = 0.22  # of u, as a share of the panel's height
GRADIENT_LENGTH = 1.3  # as a multiple of u's, so that both show when they point the same way
HEADROOM = 1.05  # the axis reaches a little past the largest value


class CompassScene(Scene):
    """The slope along u."""

    quantity = "slope"
    key = "Orange: your direction u. Blue: toward ∇J"

    def __init__(self, objective: Objective, view: Point) -> None:
        if objective.start.size != 2:
            raise ValueError("A compass needs a cost with two parameters.")
        objective.evaluate_start()
        self.objective = objective
        self.start = objective.start
        points = np.vstack([self.start - 2, self.start + 2, known_minima(objective)])
        self.terrain = Terrain(objective, points, self.start, None, view, GRID_SAMPLES, WIDTH / HEIGHT)
        across, up = objective.names
        ground = Panel(self.terrain.box, WIDTH, self.key, across, up)
        ground.add_terrain(self.terrain)
        box = Box(0, 360, *self._limits())
        wave = Panel(box, WIDTH, f"The {self.quantity} along u", "direction of u (degrees)", self.quantity)
        wave.x_ticks = [0, 90, 180, 270, 360]
        wave.add("contour", wave.path(np.array([[0, 0], [360, 0]]))[0])
        self.panels = [ground, wave]
        self.sliders = [Slider("direction (degrees)", list(range(0, 361, NOTCH)), FIRST_DIRECTION // NOTCH)]

    def _slopes_of(self, heights: Array) -> Array:
        """The slopes up and across the map, at each point of its grid."""
        return np.array(np.gradient(heights, self.terrain.y, self.terrain.x))

    def _limits(self) -> tuple[float, float]:
        """Room for the steepest place in view, so that the axis holds still while the point is dragged."""
        slopes = self._slopes_of(self.terrain.z.filled(np.nan))
        top = HEADROOM * float(np.nanmax(np.hypot(*slopes))) or 1.0
        return -top, top

    def _along(self, units: Array) -> Array:
        return units @ self.objective.grad(self.start)

    def _uphill(self) -> Array | None:
        """The unit vector for the second arrow, if there is one."""
        g = self.objective.grad(self.start)
        return g / (np.linalg.norm(g) or 1)

    def _preface(self) -> str:
        return f"∇J = {vector(self.objective.grad(self.start), 3)}   "

    def _sweep(self, degrees: int) -> tuple[Array, Array]:
        """The unit vector, and the quantity at each angle so far."""
        angles = np.linspace(0, degrees, degrees // NOTCH + 1)
        units = np.column_stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))]).round(12)
        return units[-1], np.column_stack([angles, self._along(units)])

    def _arrow(self, style: str, way: Array) -> Json:
        ground = self.panels[0]
        tip = self.start + ARROW_LENGTH * ground.box.span[1] * way
        line, head = ground.path(np.array([self.start, tip]), arrows=1)
        return mark(0, 0, f"arrow {style}", ["".join(line + head)])

    def draw(self, values: list[Any], step: int | None) -> tuple[list[Json], list[Json]]:
        wave = self.panels[1]
        u, trace = self._sweep(values[0])
        marks = []
        if (uphill := self._uphill()) is not None:
            marks.append(self._arrow("slope", GRADIENT_LENGTH * uphill))
        marks.append(self._arrow("way", u))
        marks.append(mark(1, 0, "path", ["".join(wave.path(trace)[0])]))
        marks.append(mark(1, 0, "now", wave.dots(trace[-1:])))
        reading = number(round(trace[-1, 1], 2))
        words = f"{self._preface()}u = {vector(u.round(2))}   {self.quantity} along u = {reading}"
        return marks, [row("", "", [words])]

    def draw_still(self, values: list[Any]) -> str:
        left, right = plot.panels(2)
        wave = self.panels[1]
        u, _ = self._sweep(values[0])
        plot.landscape(self.objective.J, ax=left, view=self.terrain.box)
        plot.arrow(left, self.start, u, "u")
        if (uphill := self._uphill()) is not None:
            plot.arrow(left, self.start, uphill, "toward ∇J", plot.COLOURS[1])
        right.plot(*self._sweep(360)[1].T, color=plot.COLOURS[0])
        right.set(xlabel=wave.x_label, ylabel=f"{self.quantity} along u", xticks=wave.x_ticks)
        return f"As u turns through a full circle, the {self.quantity} along it traces a wave."


class CurvatureScene(CompassScene):
    """The curvature along u, which is u·Hu."""

    quantity = "curvature"
    key = "Orange: your direction u"

    def _hessian(self) -> Array:
        return hessian(self.objective.grad, self.start, self.objective.grad(self.start))

    def _limits(self) -> tuple[float, float]:
        """Room for zero, and for the Hessian's eigenvalues at the start and everywhere in view."""
        slopes = self._slopes_of(self.terrain.z.filled(np.nan))
        hessians = np.array([self._slopes_of(slope) for slope in slopes]).reshape(2, 2, -1).T
        hessians = np.vstack([hessians, [self._hessian()]])
        known = hessians[np.isfinite(hessians).all(axis=(1, 2))]
        curvatures = HEADROOM * np.linalg.eigvalsh(known)
        return float(curvatures.min(initial=0)), float(curvatures.max(initial=0)) or 1.0

    def _along(self, units: Array) -> Array:
        return np.sum(units @ self._hessian() * units, axis=1)

    def _uphill(self) -> None:
        return None

    def _preface(self) -> str:
        return ""

"""The scene behind `compass`: turn a unit vector u, and watch the slope or the curvature along it."""

import numpy as np

from .. import plot
from ..arguments import Array, Point
from ..curvature import hessian, length
from ..drawing.geometry import Box
from ..drawing.maps import draw_map
from ..drawing.terrain import Terrain, known_minima
from ..formats import number, vector
from ..gradients import Objective
from .panel import HEIGHT, WIDTH, Panel
from .scene import Ground, Json, Scene, Slider, mark, row

ANGLES = list(range(0, 361, 5))  # in degrees
FIRST_DIRECTION = 30
UNITS = np.column_stack([np.cos(np.radians(ANGLES)), np.sin(np.radians(ANGLES))]).round(12)
ARROW_LENGTH = 0.22  # of u, as a share of the panel's height
GRADIENT_LENGTH = 1.3  # as a multiple of u's, so that both show when they point the same way
HEADROOM = 1.05  # the axis reaches a little past the largest value


class CompassScene(Scene):
    map: Terrain

    def __init__(self, objective: Objective, view: Point, curvature: bool) -> None:
        if objective.start.size != 2:
            raise ValueError("A compass needs a cost with two parameters.")
        objective.evaluate_start()
        self.objective = objective
        self.start = objective.start
        self.is_slope = not curvature
        self.quantity = "slope" if self.is_slope else "curvature"
        points = np.vstack([self.start - 2, self.start + 2, known_minima(objective)])
        self.map = Terrain(objective, points, self.start, None, view, WIDTH / HEIGHT)
        key = "Orange: your direction u."
        if self.is_slope:
            key += " Blue: toward ∇J"
        self.ground_panel = Panel(self.map.box, WIDTH, key, *self.map.axis_names)
        self.ground_panel.add_terrain(self.map)
        names = (f"The {self.quantity} along u", "direction of u (degrees)", self.quantity)
        self.wave = Panel(Box(0, 360, *self._limits()), WIDTH, *names)
        self.wave.x_ticks = [(angle, str(angle)) for angle in ANGLES[::18]]
        self.wave.add("contour", self.wave.line(np.array([[0, 0], [360, 0]])))
        self.sliders = [Slider("direction (degrees)", ANGLES, ANGLES.index(FIRST_DIRECTION))]

    def ground(self, key: str) -> Ground[Panel]:
        return Ground(self.map, [self.ground_panel, self.wave])

    def _limits(self) -> tuple[float, float]:
        """Room for every place in view, so that the axis holds still while the point is dragged."""
        grids = self.map.z.filled(np.nan)[None]  # this becomes a grid for each angle
        for _ in range(1 if self.is_slope else 2):  # the curvature is the slope of the slope
            up, across = np.gradient(grids, self.map.y, self.map.x, axis=(1, 2))
            grids = UNITS[:, 0, None, None] * across + UNITS[:, 1, None, None] * up
        values = HEADROOM * np.append(grids, [0, *self._along()])
        return np.nanmin(values), np.nanmax(values) or 1

    def _along(self) -> Array:
        """The quantity at each of the angles: ∇J·u, or u·Hu."""
        g = self.objective.grad(self.start)
        return (
            UNITS @ g
            if self.is_slope
            else np.sum(UNITS @ hessian(self.objective.grad, self.start, g) * UNITS, axis=1)
        )

    def _arrow(self, style: str, way: Array) -> Json:
        tip = self.start + ARROW_LENGTH * self.map.box.span[1] * way
        line, head = self.ground_panel.path(np.array([self.start, tip]), arrows=1)
        return mark(0, 0, f"arrow {style}", ["".join(line + head)])

    def draw(self, key: str, step: int | None) -> Json:
        g, u = self.objective.grad(self.start), UNITS[int(key)]
        trace = np.column_stack([ANGLES, self._along()])[: int(key) + 1]
        marks = [
            self._arrow("way", u),
            mark(1, 0, "path", [self.wave.line(trace)]),
            mark(1, 0, "now", self.wave.dots(trace[-1:])),
        ]
        words = f"u = {vector(u.round(2))}   {self.quantity} along u = {number(round(trace[-1, 1], 2))}"
        if self.is_slope:
            marks.insert(0, self._arrow("slope", GRADIENT_LENGTH * g / (length(g) or 1)))
            words = f"∇J = {vector(g, 3)}   {words}"
        return {"marks": marks, "rows": [row("", "", [words])]}

    def draw_still(self, key: str) -> str:
        left, right = plot.panels(2)
        g = self.objective.grad(self.start)
        draw_map(left, self.map, [])
        plot.arrow(left, self.start, UNITS[int(key)], "u")
        if self.is_slope:
            plot.arrow(left, self.start, g / (length(g) or 1), "toward ∇J", plot.COLOURS[1])
        right.plot(ANGLES, self._along(), color=plot.COLOURS[0])
        right.set(xlabel=self.wave.x_label, ylabel=f"{self.quantity} along u", xticks=ANGLES[::18])
        return f"As u turns through a full circle, the {self.quantity} along it traces a wave."

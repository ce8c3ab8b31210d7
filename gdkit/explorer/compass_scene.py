"""The scene behind `compass`: turn a unit vector, and watch the slope along it."""

from typing import Any

import numpy as np

from .. import plot
from ..drawing.geometry import Box
from ..drawing.terrain import Terrain, known_minima
from ..gradients import Objective
from ..support.arguments import Array, Point
from ..support.formats import number, vector
from .panel import GRID_SAMPLES, HEIGHT, WIDTH, Panel
from .scene import Json, Scene, Slider, mark, row

NOTCH = 5  # degrees
FIRST_DIRECTION = 30
ARROW_LENGTH = 0.22  # of u, as a share of the panel's height
GRADIENT_LENGTH = 1.3  # as a multiple of u's, so that both show when they point the same way


class CompassScene(Scene):
    def __init__(self, objective: Objective, view: Point) -> None:
        if objective.start.size != 2:
            raise ValueError("A compass needs a cost with two parameters.")
        objective.evaluate_start()
        self.objective = objective
        self.start = objective.start
        points = np.vstack([self.start - 2, self.start + 2, known_minima(objective)])
        self.terrain = Terrain(objective, points, self.start, None, view, GRID_SAMPLES, WIDTH / HEIGHT)
        slopes = np.gradient(self.terrain.z.filled(np.nan), self.terrain.y, self.terrain.x)
        top = 1.05 * float(np.nanmax(np.hypot(*slopes))) or 1.0  # room for the steepest place in view
        across, up = objective.names
        ground = Panel(self.terrain.box, WIDTH, "Orange: your direction u. Blue: toward ∇J", across, up)
        ground.add_terrain(self.terrain)
        wave = Panel(Box(0, 360, -top, top), WIDTH, "The slope along u", "direction of u (degrees)", "slope")
        wave.x_ticks = [0, 90, 180, 270, 360]
        wave.add("contour", wave.path(np.array([[0, 0], [360, 0]]))[0])
        self.panels = [ground, wave]
        self.sliders = [Slider("direction (degrees)", list(range(0, 361, NOTCH)), FIRST_DIRECTION // NOTCH)]

    def _sweep(self, degrees: int) -> tuple[Array, Array, Array]:
        """The gradient, the unit vector, and the slope at each angle so far."""
        g = self.objective.grad(self.start)
        angles = np.linspace(0, degrees, degrees // NOTCH + 1)
        units = np.column_stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))]).round(12)
        return g, units[-1], np.column_stack([angles, units @ g])

    def draw(self, values: list[Any], step: int | None) -> tuple[list[Json], list[Json]]:
        ground, wave = self.panels
        g, u, trace = self._sweep(values[0])
        length = ARROW_LENGTH * ground.box.span[1]
        marks = []
        for style, way in (("slope", GRADIENT_LENGTH * g / (np.linalg.norm(g) or 1)), ("way", u)):
            line, head = ground.path(np.array([self.start, self.start + length * way]), arrows=1)
            marks.append(mark(0, 0, f"arrow {style}", ["".join(line + head)]))
        marks.append(mark(1, 0, "path", ["".join(wave.path(trace)[0])]))
        marks.append(mark(1, 0, "now", wave.dots(trace[-1:])))
        slope = number(round(trace[-1, 1], 2))
        words = f"∇J = {vector(g, 3)}   u = {vector(u.round(2))}   slope along u = {slope}"
        return marks, [row("", "", [words])]

    def draw_still(self, values: list[Any]) -> str:
        left, right = plot.panels(2)
        g, u, _ = self._sweep(values[0])
        plot.landscape(self.objective.J, ax=left, view=self.terrain.box)
        plot.arrow(left, self.start, u, "u")
        plot.arrow(left, self.start, g / (np.linalg.norm(g) or 1), "toward ∇J", plot.COLOURS[1])
        right.plot(*self._sweep(360)[2].T, color=plot.COLOURS[0])
        right.set(xlabel=self.panels[1].x_label, ylabel="slope along u", xticks=self.panels[1].x_ticks)
        return "As u turns through a full circle, the slope along it traces a wave."

"""The panels of `explore`. Each value of a cost's setting has its own, and they all share one view."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arguments import Array, Point
from ..drawing.geometry import Box
from ..drawing.terrain import Terrain, rows
from ..gradients import Objective
from ..run import Run
from .cost_panel import CostPanel
from .data_panel import DataPanel, data_of
from .ground_panel import GroundPanel
from .panel import NARROW_WIDTH, WIDTH
from .racers import Racers
from .run_panel import RunPanel
from .surface_panel import SurfacePanel
from .survey import Survey


class Options(NamedTuple):
    show: Sequence[int] | None
    surface: bool
    log: bool | None
    batch: int | None  # if it has no slider, the cost axis counts epochs


class Ground(NamedTuple):
    """One cost, and the panels that show it."""

    objective: Objective
    terrain: Terrain
    panels: list[RunPanel]


class Layout:
    def __init__(
        self,
        samples: Sequence[tuple[Objective, Survey]],
        racers: Racers,
        options: Options,
        view: Point,
        trials: Sequence[Run],
        reached: float | None,
    ) -> None:
        """Choose axes that suit every sample of the cost. The trials were run on the first."""
        self.racers = racers
        self.options = options
        (objective, found), *others = samples
        has_third = bool(data_of(objective.J)) or options.surface
        self.width = NARROW_WIDTH if has_third and racers.steps else WIDTH
        self.points = np.vstack([*(found.landmarks for _, found in samples), *map(rows, trials)])
        self.reached = reached
        self.box: Box | None = None
        self.cost_box: Box | None = None
        self.log = options.log
        first = self._ground_panel(objective, found.goal, view)
        self.box = first.box
        if others:
            self._hold_steady(samples, first, view)
            first = self._ground_panel(objective, found.goal)
        self.first = self._beside(first, found.goal)

    def ground(self, objective: Objective, goal: Array | None) -> Ground:
        return self._beside(self._ground_panel(objective, goal), goal)

    def blank(self, objective: Objective) -> Ground:
        """For a setting at which J fails at the start: what there is of its ground, and the usual axes."""
        first = self._ground_panel(objective, None)
        return Ground(objective, first.terrain, [first, *self.first.panels[1:]])

    def _hold_steady(
        self, samples: Sequence[tuple[Objective, Survey]], first: GroundPanel, view: Point
    ) -> None:
        """Axes that moved with the slider would hide the change that it makes."""
        goals = [found.goal for _, found in samples]
        if first.terrain.is_curve:  # each curve chooses its own heights
            self.box = None
        terrains = [self._ground_panel(objective, found.goal, view).terrain for objective, found in samples]
        self.box = _round_all([terrain.box for terrain in terrains])
        if self.racers.steps:
            self.log = all(panel.log for panel in map(self._cost_panel, terrains, goals))
            self.cost_box = _round_all([panel.box for panel in map(self._cost_panel, terrains, goals)])

    def _ground_panel(self, objective: Objective, goal: Array | None, view: Point = None) -> GroundPanel:
        show = self.options.show
        return GroundPanel(
            objective, goal, self.points, view, show, self.width, self.racers.is_race, self.box
        )

    def _cost_panel(self, terrain: Terrain, goal: Array | None) -> CostPanel:
        first_cost, _ = terrain.objective.evaluate_start()
        return CostPanel(
            terrain,
            first_cost,
            self.reached,
            goal,
            self.racers.steps,
            self.options.batch,
            self.log,
            self.width,
        )

    def _beside(self, first: GroundPanel, goal: Array | None) -> Ground:
        """The first panel, and those that go with it."""
        terrain = first.terrain
        panels: list[RunPanel] = [first]
        if self.options.surface:
            panels.append(SurfacePanel(terrain, self.width))
        if data := data_of(terrain.objective.J):
            panels.append(DataPanel(data, self.width))
        if self.racers.steps:
            costs = self._cost_panel(terrain, goal)
            costs.box = self.cost_box or costs.box
            panels.append(costs)
        return Ground(terrain.objective, terrain, panels)


def _round_all(boxes: Sequence[Box]) -> Box:
    lefts, rights, bottoms, tops = zip(*boxes, strict=True)
    return Box(min(lefts), max(rights), min(bottoms), max(tops))

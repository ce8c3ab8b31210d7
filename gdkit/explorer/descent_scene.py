"""The scene behind `explore`: it runs the racers, and has each panel draw them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..gradients import Objective
from ..run import Run
from ..support.arguments import Array, Point
from . import still, survey
from .cost_panel import CostPanel
from .data_panel import DataPanel, data_of
from .ground_panel import GroundPanel
from .panel import NARROW_WIDTH, WIDTH
from .racers import Racers
from .readouts import readouts
from .run_panel import RunPanel
from .scene import Json, Scene, mark, row
from .sliders import alpha_slider, check_combinations, setting_sliders


class DescentScene(Scene):
    panels: Sequence[RunPanel]

    def __init__(
        self,
        objective: Objective,
        racers: Racers,
        *,
        alphas: Sequence[float] | None,
        alpha: float | None,
        settings: Mapping[str, Sequence[Any]],
        view: Point,
        show: Sequence[int] | None,
        log: bool | None,
        advice: bool,
    ) -> None:
        self.objective = objective
        self.start = objective.start
        self.racers = racers
        self.steps = racers.steps
        self.show = show
        self.log = log
        self.advice = advice
        self._lay_out(view)
        self.setting_names = []
        self.sliders = []
        if self.steps:
            self.setting_names = list(settings)
            self.sliders = [
                alpha_slider(objective, self.goal, alphas, alpha),
                *setting_sliders(racers, settings),
            ]
            check_combinations(self.sliders)

    def _lay_out(self, view: Point) -> None:
        """Find the low point, and make the panels round it and the start."""
        with np.errstate(all="ignore"):
            first_cost, _ = self.objective.evaluate_start()
            self.goal = survey.bottom(self.objective)
        data = data_of(self.objective.J)
        width = NARROW_WIDTH if data and self.steps else WIDTH
        ground = GroundPanel(self.objective, self.goal, view, self.show, width, self.racers.is_race)
        panels: list[RunPanel] = [ground]
        if data:
            panels.append(DataPanel(data, width))
        if self.steps:
            panels.append(CostPanel(ground.terrain, first_cost, self.goal, self.steps, self.log, width))
        self.terrain = ground.terrain
        self.panels = panels

    def move_to(self, start: Array) -> None:
        self.start = start
        self.objective = Objective(self.objective.J, self.objective.shaped(start), self.objective.formula)
        if not self.terrain.box.holds(self.terrain.locate(start)):
            self._lay_out(view=None)

    def runs(self, values: list[Any]) -> dict[str, Run]:
        alpha, *chosen = values or [1.0]  # with no steps there is no slider, and any α will do
        settings = dict(zip(self.setting_names, chosen, strict=True))
        return self.racers.run(self.objective, self.start, alpha, settings)

    def draw(self, values: list[Any], step: int | None) -> tuple[list[Json], list[Json]]:
        marks = []
        rows = []
        for i, (name, run) in enumerate(self.runs(values).items()):
            steps = np.arange(run.steps + 1) if step is None else np.array([min(step, run.steps)])
            marks += self._marks(run, i, steps, one_step=step is not None)
            rows.append(self._row(name, run, steps))
        return marks, rows

    def draw_still(self, values: list[Any]) -> str:
        runs = self.runs(values)
        still.draw(self.panels, runs)
        if self.steps:
            return still.caption(self.sliders, values, runs)
        first = next(iter(runs.values()))
        (where,) = readouts(self.terrain, first, np.array([0]), numbered=False)
        return f"{where}."

    def _marks(self, run: Run, i: int, steps: Array, one_step: bool) -> list[Json]:
        marks = []
        for place, panel in enumerate(self.panels):
            for style, pieces in panel.trails(run, int(steps[-1]) + 1).items():
                if one_step:
                    pieces = ["".join(pieces)]
                marks.append(mark(place, i, style, pieces, trail=True))
            for style, pieces in panel.positions(run, steps).items():
                marks.append(mark(place, i, style, pieces))
        return marks

    def _row(self, name: str, run: Run, steps: Array) -> Json:
        lines = readouts(self.terrain, run, steps, numbered=self.steps > 0)
        if not self.racers.is_race:
            name = ""
        if not self.steps:
            return row("", "", lines, name)
        advise = self.advice and not self.racers.is_race
        return row(run.outcome, run.reason if advise else run.verdict.evidence, lines, name)

"""The scene behind `explore`: it runs the racers, and has each panel draw them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..gradients import Objective
from ..run import Run
from ..support.arguments import Array, Point
from ..support.formats import number
from ..verdict.settings import Settings
from ..verdict.trials import Trial
from . import still
from .cost_panel import CostPanel
from .data_panel import DataPanel, data_of
from .ground_panel import GroundPanel
from .offers import offer
from .panel import NARROW_WIDTH, WIDTH
from .racers import Racers
from .readouts import readouts
from .run_panel import RunPanel
from .scene import Json, Scene, Slider, mark, row
from .sliders import alpha_slider, as_meant, check_combinations, multiplier_slider, setting_sliders
from .survey import Survey, survey
from .tuning import Tuning, path_of, tune


class DescentScene(Scene):
    panels: Sequence[RunPanel]

    def __init__(
        self,
        objective: Objective,
        racers: Racers,
        *,
        alphas: Sequence[float] | None,
        alpha: float | Mapping[str, float] | None,
        settings: Mapping[str, Sequence[Any]],
        view: Point,
        show: Sequence[int] | None,
        surface: bool,
        log: bool | None,
        advice: bool,
    ) -> None:
        self.objective = objective
        self.start = objective.start
        self.racers = racers
        self.steps = racers.steps
        self.show = show
        self.surface = surface
        self.log = log
        self.advice = advice
        self.setting_names = list(settings) if self.steps else []
        others = setting_sliders(racers, settings) if self.steps else []
        opening = {name: s.values[s.first] for name, s in zip(self.setting_names, others, strict=True)}
        entries = racers.settings(objective, opening)
        ground = survey(objective)
        self.own_alphas: dict[str, float] = {}  # if there are any, the slider multiplies them
        self.sliders = []
        tunings: list[Tuning] = []
        if self.steps:
            slider, tunings = self._choose_alphas(entries, ground, alphas, alpha)
            self.sliders = [slider, *others]
            check_combinations(self.sliders)
        # Trials from beside a level start say nothing about the runs that will be drawn.
        trials = [t.trial for t in tunings if t.trial and (ground.landmarks[0] == self.start).all()]
        self._lay_out(ground, view, trials)

    def _choose_alphas(
        self, entries: dict[str, Settings], ground: Survey, alphas: Any, alpha: Any
    ) -> tuple[Slider, list[Tuning]]:
        """The first slider, and the trials that were needed for whatever the user left out."""
        is_named = isinstance(alpha, Mapping)
        if is_named and alphas is not None:
            raise ValueError("Give alphas for the racers to share, or alpha={name: α}, but not both.")
        if alphas is not None and alpha is not None:
            return alpha_slider(alphas, alpha, []), []
        given = self.racers.own_alphas(alpha) if is_named else {}
        with np.errstate(all="ignore"):
            tunings = {
                name: tune(entries[name], ground, len(entries)) for name in entries if name not in given
            }
        found = list(tunings.values())
        if is_named or (self.racers.is_race and alphas is None and alpha is None):
            self.own_alphas = {name: tuning.alpha for name, tuning in tunings.items()} | given
            return multiplier_slider(), found
        return alpha_slider(alphas, alpha, found), found

    def _lay_out(self, found: Survey, view: Point, trials: Sequence[Trial]) -> None:
        """Make the panels round the start, the low point and the trial runs."""
        first_cost, _ = self.objective.evaluate_start()
        self.goal = found.goal
        points = np.vstack([found.landmarks, *map(path_of, trials)])
        reached = min((trial.score for trial in trials), default=None)
        data = data_of(self.objective.J)
        width = NARROW_WIDTH if (data or self.surface) and self.steps else WIDTH
        ground = GroundPanel(self.objective, self.goal, points, view, self.show, width, self.racers.is_race)
        panels: list[RunPanel] = [ground]
        if self.surface:
            from .surface_panel import SurfacePanel

            panels.append(SurfacePanel(ground.terrain, width))
        if data:
            panels.append(DataPanel(data, width))
        if self.steps:
            panels.append(
                CostPanel(ground.terrain, first_cost, reached, self.goal, self.steps, self.log, width)
            )
        self.terrain = ground.terrain
        self.panels = panels

    def move_to(self, start: Array) -> None:
        self.start = start
        self.objective = Objective(self.objective.J, self.objective.shaped(start), self.objective.formula)
        if not self.terrain.box.holds(self.terrain.locate(start)):
            self._lay_out(survey(self.objective), view=None, trials=[])

    def alphas_at(self, notch: float) -> dict[str, float]:
        """Each racer's α at this value of the first slider."""
        return {name: as_meant(notch * self.own_alphas.get(name, 1)) for name in self.racers.rules}

    def _labelled_runs(self, values: list[Any]) -> dict[str, Run]:
        runs = self.runs(values)
        if not self.own_alphas:
            return runs
        return {f"{name}, α = {number(run.alpha or 0, 8)}": run for name, run in runs.items()}

    def runs(self, values: list[Any]) -> dict[str, Run]:
        notch, *chosen = values or [1.0]  # with no steps there is no slider, and any α will do
        settings = dict(zip(self.setting_names, chosen, strict=True))
        return self.racers.run(self.objective, self.start, self.alphas_at(notch), settings)

    def draw(self, values: list[Any], step: int | None) -> tuple[list[Json], list[Json]]:
        marks = []
        rows = []
        for i, (name, run) in enumerate(self._labelled_runs(values).items()):
            steps = np.arange(run.steps + 1) if step is None else np.array([min(step, run.steps)])
            marks += self._marks(run, i, steps, one_step=step is not None)
            rows.append(self._row(name, run, steps))
        return marks, rows

    def draw_still(self, values: list[Any]) -> str:
        runs = self._labelled_runs(values)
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
        if not self.racers.is_race and not self.own_alphas:
            name = ""
        if not self.steps:
            return row("", "", lines, name)
        # run.reason would make trial runs, which no frame can afford.
        verdict = row(run.outcome, run.verdict.evidence, lines, name)
        if self.advice and not self.racers.is_race:
            verdict["offer"] = offer(run)
        return verdict

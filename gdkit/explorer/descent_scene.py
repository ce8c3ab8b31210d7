"""The scene behind `explore`: it runs the racers, and has each panel draw them."""

import contextlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .. import optimizers, plot
from ..advice.reason import account, gradient_disagrees
from ..arguments import Array, Point
from ..descent import descend
from ..drawing.terrain import Terrain
from ..formats import number
from ..gradients import Objective
from ..run import Run
from . import still
from .cost_settings import with_settings
from .faults import describe
from .layout import Ground, Layout, Options
from .offers import offer
from .racers import Racers
from .readouts import readouts
from .run_panel import RunPanel
from .scene import GROUND, Json, Scene, Slider, error_row, mark, row
from .sliders import alpha_slider, as_meant, check_combinations, multiplier_slider, setting_sliders
from .survey import Survey, survey
from .tuning import Tuning, tune

SAMPLED_NOTCHES = 3  # of a cost's setting, from end to end: the view is chosen to suit these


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
        self.given = objective  # as the user gave it, with no setting chosen
        self.start = objective.start
        self.racers = racers
        self.steps = racers.steps
        self.options = Options(show, surface, log, None if "batch" in settings else racers.shared["batch"])
        self.advice = advice
        self.settings = setting_sliders(objective, racers, settings)
        self.cost_settings = [name for name in self.settings if not racers.defaults(name)]
        self.opening = {name: slider.values[slider.first] for name, slider in self.settings.items()}
        self.objective = self._objective_at(self.opening)
        self.layouts = 0  # counts changes of the view
        entries = {name: racers.settings(name, self.objective, self.opening) for name in racers.rules}
        shared: dict[str, Any] = next(iter(entries.values())) | {
            "max_steps": 0,
            "optimizer": optimizers.plain,
        }
        descend(self.objective.J, objective.shaped(self.start), 1, **shared)  # a bad keyword raises here
        ground = survey(self.objective)
        self.own_alphas: dict[str, float] = {}  # if there are any, the slider multiplies them
        self.sliders = list(self.settings.values())
        tunings: list[Tuning] = []
        if self.steps:
            slider, tunings = self._choose_alphas(entries, ground, alphas, alpha)
            self.sliders.insert(0, slider)
        check_combinations(self.sliders)
        # Trials from beside a level start say nothing about the runs that will be drawn.
        trials = [t.trial for t in tunings if t.trial and (ground.landmarks[0] == self.start).all()]
        self._lay_out(ground, view, trials)

    def _choose_alphas(
        self, entries: dict[str, dict[str, Any]], ground: Survey, alphas: Any, alpha: Any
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
                name: tune(self.objective, entries[name], ground, len(entries))
                for name in entries
                if name not in given
            }
        found = list(tunings.values())
        if is_named or (self.racers.is_race and alphas is None and alpha is None):
            self.own_alphas = {name: tuning.alpha for name, tuning in tunings.items()} | given
            return multiplier_slider(), found
        return alpha_slider(alphas, alpha, found), found

    def _lay_out(self, found: Survey, view: Point, trials: Sequence[Run]) -> None:
        """Make the panels round the start, the low point and the trial runs."""
        samples = [(self.objective, found)]
        for name in self.cost_settings:
            values = self.settings[name].values
            for notch in np.unique(np.linspace(0, len(values) - 1, SAMPLED_NOTCHES).astype(int)):
                objective = self._objective_at(self.opening | {name: values[notch]})
                with contextlib.suppress(Exception):  # that notch's frames will show the error
                    objective.evaluate_start()
                    samples.append((objective, survey(objective)))
        self.layout = Layout(samples, self.racers, self.options, view, trials, self._lowest_cost(trials))
        self.layouts += 1
        self.grounds = {self._ground_name(self.opening): self.layout.first}
        self.goal = found.goal
        self.terrain = self.layout.first.terrain
        self.panels = self.layout.first.panels

    def _objective_at(self, chosen: Mapping[str, Any]) -> Objective:
        return with_settings(self.given, {name: chosen[name] for name in self.cost_settings})

    def _chosen(self, values: list[Any]) -> dict[str, Any]:
        """Each setting's value, by name."""
        return dict(zip(self.settings, values[1:] if self.steps else values, strict=True))

    def _ground_name(self, chosen: Mapping[str, Any]) -> str:
        return repr([chosen[name] for name in self.cost_settings])

    def _ground(self, values: list[Any]) -> Ground:
        """Each is made when it is first wanted, and kept."""
        chosen = self._chosen(values)
        name = self._ground_name(chosen)
        if name not in self.grounds:
            objective = self._objective_at(chosen)
            try:
                ground = self.layout.ground(objective, survey(objective).goal)
            except Exception:  # J fails at this setting: the frame says how, over an empty picture
                ground = self.layout.blank(objective)
            self.grounds[name] = ground
        return self.grounds[name]

    def ground_at(self, key: str) -> tuple[Terrain, Sequence[RunPanel]]:
        ground = self._ground(self.values(key))
        return ground.terrain, ground.panels

    def ground_key(self, key: str) -> str:
        """It ends with the first key that has this ground."""
        names = ["α", *self.settings] if self.steps else list(self.settings)
        notches = zip(names, key.split(","), strict=False)
        first = ",".join(notch if name in self.cost_settings else "0" for name, notch in notches)
        return f"{GROUND} {self.layouts} {first}"

    def move_to(self, start: Array) -> None:
        self.start = start
        self.given = Objective(self.given.J, self.given.shaped(start), self.given.formula)
        self.objective = self._objective_at(self.opening)
        if not self.terrain.box.holds(self.terrain.locate(start)):
            self._lay_out(survey(self.objective), view=None, trials=[])

    def alphas_at(self, notch: float) -> dict[str, float]:
        """Each racer's α at this value of the first slider."""
        return {name: as_meant(notch * self.own_alphas.get(name, 1)) for name in self.racers.rules}

    def _run(self, name: str, start: Array, values: list[Any]) -> Run:
        chosen = self._chosen(values)
        objective = self._ground(values).objective
        return self.racers.run(name, objective, start, self._alpha(name, values), chosen)

    def _alpha(self, name: str, values: list[Any]) -> float:
        notch = values[0] if self.steps else 1.0  # with no steps there is no slider, and any α will do
        return self.alphas_at(notch)[name]

    def _label(self, name: str, values: list[Any]) -> str:
        return f"{name}, α = {number(self._alpha(name, values), 8)}" if self.own_alphas else name

    def _lowest_cost(self, trials: Sequence[Run]) -> float | None:
        """What the cost axis must reach. The opening run may go further than the short trials did."""
        if not trials:
            return None
        ends = [trial.cost for trial in trials]
        slider = self.sliders[0]
        for name, alpha in self.alphas_at(slider.values[slider.first]).items():
            with contextlib.suppress(Exception):  # its frame will show the error
                run = self.racers.run(name, self.objective, self.start, alpha, self.opening)
                if run.outcome != "diverged":
                    ends.append(run.cost)
        return min(ends)

    def runs(self, values: list[Any]) -> dict[str, Run]:
        return {name: self._run(name, self.start, values) for name in self.racers.rules}

    def _attempts(self, values: list[Any]) -> dict[str, Run | Exception]:
        """Each racer's run, by label, or what it raised: one racer's mistake must not stop the others."""
        attempts: dict[str, Run | Exception] = {}
        for name in self.racers.rules:
            label = self._label(name, values)
            try:
                attempts[label] = self._run(name, self.start, values)
            except Exception as error:
                attempts[label] = error
        return attempts

    def end_from(self, start: Array, key: str) -> Array:
        try:
            run = self._run(next(iter(self.racers.rules)), start, self.values(key))
        except Exception:  # its frame will show the error
            return start
        return np.ravel(run.path[-1])

    def draw(self, values: list[Any], step: int | None) -> tuple[list[Json], list[Json]]:
        ground = self._ground(values)
        marks = []
        rows = []
        for i, (label, run) in enumerate(self._attempts(values).items()):
            name = label if self.racers.is_race or self.own_alphas else ""
            if isinstance(run, Exception):
                rows.append(error_row(run, name))
                continue
            steps = np.arange(run.steps + 1) if step is None else np.array([min(step, run.steps)])
            marks += _marks(ground.panels, run, i, steps, one_step=step is not None)
            rows.append(self._row(ground.terrain, name, run, steps, explained=step is None))
        return marks, rows

    def draw_still(self, values: list[Any]) -> str:
        ground = self._ground(values)
        attempts = self._attempts(values)
        runs = {label: run for label, run in attempts.items() if isinstance(run, Run)}
        faults = [
            f"{label}: {describe(run)}" for label, run in attempts.items() if isinstance(run, Exception)
        ]
        if not runs:
            plot.panels(1).set_axis_off()
            return " ".join(faults)
        still.draw(ground.panels, runs)
        if self.steps:
            return " ".join([still.caption(self.sliders, values, runs), *faults])
        first = next(iter(runs.values()))
        (where,) = readouts(ground.terrain, first, np.array([0]), numbered=False)
        return f"{where}."

    def _row(self, terrain: Terrain, name: str, run: Run, steps: Array, explained: bool) -> Json:
        lines = readouts(terrain, run, steps, numbered=self.steps > 0)
        if not self.steps:
            return row("", "", lines, name)
        if not explained:  # the evidence probes J, and nobody can read it during a drag
            return row(run.outcome, "", lines, name)
        verdict = row(run.outcome, f"{account(run)} {gradient_disagrees(run)}".strip(), lines, name)
        if self.advice and not self.racers.is_race:
            verdict["offer"] = offer(run)
        return verdict


def _marks(panels: Sequence[RunPanel], run: Run, i: int, steps: Array, one_step: bool) -> list[Json]:
    marks = []
    for place, panel in enumerate(panels):
        for style, pieces in panel.trails(run, int(steps[-1]) + 1).items():
            if one_step:
                pieces = ["".join(pieces)]
            marks.append(mark(place, i, style, pieces, trail=True))
        for style, pieces in panel.positions(run, steps).items():
            marks.append(mark(place, i, style, pieces))
    return marks

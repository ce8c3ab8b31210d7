"""The scene behind `explore`: it runs the racers, and has each panel draw them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .. import arguments, optimizers, plot
from ..advice.reason import gradient_disagrees, headline
from ..arguments import Array, Keywords, Point
from ..descent import descend
from ..drawing.cost_curves import has_penalty
from ..drawing.data import has_data
from ..drawing.geometry import Box, around
from ..drawing.terrain import Terrain, anchor_for
from ..formats import LONGEST_VECTOR, letter_of, number, vector
from ..run import Run
from . import defaults
from .cost_panel import CostPanel
from .panel import HEIGHT, NARROW_WIDTH, WIDTH
from .racers import Racers
from .run_panels import DataPanel, MapPanel, RunPanel
from .scene import GROUND, Ground, Json, Scene, Slider, describe, mark, row, slider
from .surface import SurfacePanel

MAX_FRAMES = 5000
MULTIPLIERS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0, 30.0, 100.0]
LOOK_FURTHER = "To search for other settings, call ui.run.retry(), where ui = gdkit.explore(…)."

Alphas = Sequence[float] | None  # the slider's notches
Alpha = float | Mapping[str, float] | None  # the notch that it starts on, or an α for each racer
Attempts = dict[str, Run | Exception]  # each racer's run, or what it raised


class Looks(NamedTuple):
    view: Point
    show: Sequence[int] | None
    levels: Point
    panels: Sequence[str] | None
    surface: bool
    log: bool | None
    advice: bool


class Latest(NamedTuple):
    """The last attempts that were made, and what they were made for."""

    key: str
    start: Array
    attempts: Attempts


class DescentScene(Scene):
    def __init__(self, racers: Racers, alphas: Alphas, alpha: Alpha, looks: Looks) -> None:
        self.racers = racers
        self.looks = looks
        self.steps = racers.steps
        self.start = racers.objective.start
        self.is_race = len(racers.rules) > 1
        opening = {name: each.values[each.first] for name, each in racers.sliders.items()}
        self.objective = racers.cost_at(opening, self.start)
        keywords = {name: racers.keywords(name, self.objective, opening) for name in racers.rules}
        no_steps: Keywords = next(iter(keywords.values())) | {"max_steps": 0, "optimizer": optimizers.plain}
        descend(self.objective.J, self.objective.shaped(self.start), 1, **no_steps)  # bad input raises here
        self.own_alphas: dict[str, float] = {}  # if there are any, the first slider multiplies them
        first = self._alpha_slider(alphas, alpha, keywords) if self.steps else Slider("", [1.0], 0)
        self.sliders = [first, *racers.sliders.values()]
        if (count := math.prod(len(each.values) for each in self.sliders)) > MAX_FRAMES:
            raise ValueError(f"These sliders have {count:,} combinations. The limit is {MAX_FRAMES:,}.")
        self.shown = self._panel_names()
        self.latest: Latest | None = None  # a ground and its first frame need the same runs
        self.width = NARROW_WIDTH if len(self.shown) > 2 else WIDTH
        self.layouts = 0
        self._lay_out(looks.view)

    def _alpha_slider(self, alphas: Alphas, alpha: Alpha, keywords: dict[str, Keywords]) -> Slider:
        given = {}
        if isinstance(alpha, Mapping):
            given = {str(name): _as_meant(value) for name, value in alpha.items()}
            if alphas is not None or given.keys() - keywords:
                raise ValueError(
                    f"Give alphas to share, or alpha={{name: α}} for {list(keywords)}, but not both."
                )
        untuned = [name for name in keywords if name not in given and (alphas is None or alpha is None)]
        with np.errstate(all="ignore"):
            tunings = {name: defaults.tune(self.objective, keywords[name], len(keywords)) for name in untuned}
        good = {name: best for name, (best, _) in tunings.items()}
        if isinstance(alpha, Mapping) or (self.is_race and alphas is None and alpha is None):
            self.own_alphas = good | given
            return slider("each α times", MULTIPLIERS, 1)
        values = defaults.notches(list(tunings.values())) if alphas is None else np.ravel(alphas).tolist()
        if alpha is not None:
            values.append(alpha)
        return slider("learning rate α", sorted(set(map(_as_meant, values))), alpha or min(good.values()))

    def _panel_names(self) -> list[str]:
        looks = self.looks
        allowed = {
            "map": True,
            "surface": self.start.size > 1,
            "data": has_data(self.objective.J),
            "cost": self.steps > 0,
        }
        possible = [name for name in allowed if allowed[name]]
        # A run leaves a slice through many parameters, and may seem to climb it. The data say more.
        prefers_data = self.start.size > 2 and allowed["data"] and looks.show is None
        unwanted = ["surface", "map"] if prefers_data else ["surface"]
        usual = [name for name in possible if name not in unwanted]
        names = usual if looks.panels is None else np.ravel(looks.panels).tolist()
        if looks.surface:
            names.append("surface")
        if not names or not all(map(allowed.get, names)):
            raise ValueError(
                f"Choose panels from {possible}. "
                "A surface needs two parameters, and the data panel needs a cost with data."
            )
        return [name for name in possible if name in names]

    def _lay_out(self, view: Point) -> None:
        """Choose one box for the map. If it moved with a setting, it would hide the change."""
        self.layouts += 1
        self.grounds: dict[str, Ground[RunPanel]] = {}
        self.view = view
        self.box: Box | None = None
        terrain = self.ground(self.first_key).terrain
        if terrain and terrain.is_curve and self.racers.of_cost:  # each curve has heights of its own
            curves = [self.ground(key).terrain for key in self.keys]
            self.box = around(np.vstack([curve.box.corners for curve in curves if curve]), 0)
            self.grounds.clear()
        elif terrain:
            self.box = terrain.box
        self.map = self.ground(self.first_key).terrain if "map" in self.shown else None

    def ground_key(self, key: str) -> str:
        notches = zip(["α", *self.racers.sliders], key.split(","), self.sliders, strict=True)
        first = ",".join(
            notch if name in self.racers.of_cost else str(each.first) for name, notch, each in notches
        )
        return f"{GROUND} {self.layouts} {first}"

    def ground(self, key: str) -> Ground[RunPanel]:
        """Each is made when it is first wanted, from the runs at the opening α."""
        name = self.ground_key(key)
        if name not in self.grounds:
            self.grounds[name] = self._make_ground(name.split()[-1])
        return self.grounds[name]

    def _make_ground(self, key: str) -> Ground[RunPanel]:
        objective = self.racers.cost_at(self._chosen(key), self.start)
        runs = list(self._good_runs(key).values())
        looks, width = self.looks, self.width
        terrain = None
        panels: list[RunPanel] = []
        if {"map", "surface"} & set(self.shown):
            anchor = anchor_for(objective, runs)
            points = np.array([self.start, anchor])
            with np.errstate(all="ignore"):
                if self.view is None and self.box is None and np.isfinite(objective.height(self.start)):
                    points = defaults.landmarks(objective, runs, anchor, self._at_every_alpha(key))
            terrain = Terrain(
                objective, points, anchor, looks.show, self.view, width / HEIGHT, self.box, looks.levels
            )
            if "map" in self.shown:
                panels.append(MapPanel(terrain, width, self.is_race))
            if "surface" in self.shown:
                panels.append(SurfacePanel(terrain, width))
        if "data" in self.shown:
            panels.append(DataPanel(objective.J, width))
        if "cost" in self.shown:
            epochs = self.racers.shared["batch"] is not None and "batch" not in self.racers.sliders
            panels.append(CostPanel(objective, runs, terrain, self.steps, epochs, looks.log, width))
        return Ground(terrain, panels)

    def move_to(self, start: Array) -> None:
        self.start = start
        if self.map and not self.map.box.holds(self.map.locate(start)):
            self._lay_out(view=None)

    def alphas_at(self, notch: float) -> dict[str, float]:
        """Each racer's α at this value of the first slider."""
        return {name: _as_meant(notch * self.own_alphas.get(name, 1)) for name in self.racers.rules}

    def _chosen(self, key: str) -> Keywords:
        return dict(zip(self.racers.sliders, self.values(key)[1:], strict=True))

    def attempts(self, key: str) -> Attempts:
        """Each racer's run, or what it raised: one racer's mistake must not stop the others."""
        if self.latest is None or self.latest.key != key or self.latest.start is not self.start:
            chosen = self._chosen(key)
            objective = self.racers.cost_at(chosen, self.start)
            attempts: Attempts = {}
            for name, alpha in self.alphas_at(self.values(key)[0]).items():
                try:
                    attempts[name] = self.racers.run(name, objective, alpha, chosen)
                except Exception as error:
                    attempts[name] = error
            self.latest = Latest(key, self.start, attempts)
        return self.latest.attempts

    def _labelled(self, key: str) -> Attempts:
        """The attempts, by the words that the picture has for each."""
        alphas = self.alphas_at(self.values(key)[0])
        attempts = self.attempts(key).items()
        if self.own_alphas:
            return {f"{name}, α = {number(alphas[name], 8)}": run for name, run in attempts}
        return {name if self.is_race else "": run for name, run in attempts}

    def _good_runs(self, key: str) -> dict[str, Run]:
        return {label: run for label, run in self._labelled(key).items() if isinstance(run, Run)}

    def _at_every_alpha(self, key: str) -> Iterator[Run]:
        for notch in range(len(self.sliders[0].values)):
            yield from self._good_runs(",".join([str(notch), *key.split(",")[1:]])).values()

    def draw(self, key: str, step: int | None) -> Json:
        terrain, panels = self.ground(key)
        frame: Json = {"marks": [], "rows": []}
        runs = list(self._good_runs(key).values())
        if runs and isinstance(panels[-1], CostPanel):
            frame["axes"] = panels[-1].fit_to(runs)
        for i, (label, run) in enumerate(self._labelled(key).items()):
            if isinstance(run, Exception):
                frame["rows"].append(row("error", describe(run), [""], label))
                continue
            steps = np.arange(run.steps + 1) if step is None else np.array([min(step, run.steps)])
            for place, panel in enumerate(panels):
                for style, pieces in panel.trails(run, steps[-1] + 1).items():
                    frame["marks"].append(
                        mark(place, i, style, pieces if step is None else ["".join(pieces)], True)
                    )
                frame["marks"] += [mark(place, i, *each) for each in panel.positions(run, steps).items()]
            words = self._verdict(run) if step is None else ""  # nobody can read it during a drag
            frame["rows"].append(
                row(run.outcome if self.steps else "", words, self._readouts(terrain, run, steps), label)
            )
            if self.steps and self.looks.advice and not self.is_race:
                frame["rank"] = _rank(run)
        return frame

    def _verdict(self, run: Run | Exception) -> str:
        if isinstance(run, Exception):
            return describe(run)
        if self.is_race or not self.steps:  # a race has room only for where a run got stuck
            return run.finding if self.steps and run.outcome == "stuck" else ""
        return f"{headline(run, self.looks.advice)} {gradient_disagrees(run)}".strip()

    def _readouts(self, terrain: Terrain | None, run: Run, steps: Array) -> list[str]:
        """The line of numbers under the picture, for each of these steps."""
        letter = letter_of(run.objective.J)
        columns = [[f"step {k}" for k in steps]] if self.steps else []
        if run.first_batch is not None:
            columns.append([f"epoch {epoch:.1f}" for epoch in run.epochs[steps]])
        if self.start.size <= LONGEST_VECTOR:  # a few numbers out of many would say nothing
            columns.append([f"{letter} = {vector(w, 4)}" for w in run.rows[steps].tolist()])
        numbers = {"J": run.costs}
        if self.start.size == 1:
            numbers["slope"] = run.grads.ravel()
        if run.held_out_costs is not None:
            numbers = {"J": run.costs} if has_penalty(run) else {}
            numbers |= {"training": run.training_costs, "validation": run.held_out_costs}
        for name, values in numbers.items():
            columns.append([f"{name} = {number(x, 4)}" for x in values[steps].tolist()])
        if terrain and not self.is_race:  # a race has no room for it
            inside = terrain.box.holds(terrain.place(run)[steps])
            columns.append(["" if is_in else "(outside the picture)" for is_in in inside])
        return ["   ".join(parts).strip() for parts in zip(*columns, strict=True)]

    def draw_still(self, key: str) -> str:
        terrain, panels = self.ground(key)
        runs = self._good_runs(key)
        axes = np.ravel(plot.panels(len(panels)))
        if runs:
            for panel, ax in zip(panels, axes, strict=True):
                panel.draw_still(ax, runs)
        if not self.steps and runs:
            return f"{self._readouts(terrain, next(iter(runs.values())), np.array([0]))[0]}."
        chosen = [
            f"{each.label} = {value}" for each, value in zip(self.sliders, self.values(key), strict=True)
        ]
        caption = f"At {', '.join(chosen)}."
        for label, run in self._labelled(key).items():
            said = self._verdict(run)
            if isinstance(run, Exception):
                caption += f"\n{label} {said}"
            elif self.is_race:
                caption += f"\n{label}: {run.outcome}, with J = {number(run.cost, 4)}. {said}"
            else:
                caption += f"\n{run.outcome.capitalize()} {said} J = {number(run.cost, 4)}."
        return caption


def _rank(run: Run) -> tuple[int, float, str]:
    """How this notch compares with the others, and the words that are true if it is the best."""
    alpha = f"α = {number(run.alpha, 8)}"
    if run.outcome == "converged":
        return 0, run.steps, f"From this start, {alpha} converges soonest, at step {run.steps}."
    if run.outcome != "diverged" and run.cost < run.costs[0]:
        best = f"{alpha} does best, with J = {number(run.cost, 4)}"
        return 1, run.cost, f"No α here converges from this start; {best}. {LOOK_FURTHER}"
    return 2, 0, f"No α here lowers J from this start. {LOOK_FURTHER}"


def _as_meant(alpha: float) -> float:
    """Twelve digits turn 0.30000000000000004 into the 0.3 that was meant."""
    return float(f"{arguments.positive(alpha, 'Each α', '0.1'):.12g}")

"""The scene behind `explore`: the landscape, the cost curve and, for regression, the fitted line."""

import inspect
import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from .. import plot
from ..descent import descend
from ..drawing.geometry import Box
from ..drawing.terrain import Terrain, known_minima, least_cost, rows
from ..gradients import Objective
from ..models import MeanSquaredError
from ..run import Run
from ..support import arguments
from ..support.arguments import Array, Function, Point
from ..support.formats import number, vector
from . import survey
from .panel import HEIGHT, Panel
from .scene import Json, Scene, Slider, mark, row

MAX_STEPS, MAX_NOTCHES, MAX_SETTINGS, MAX_FRAMES = 2000, 500, 2, 5000


class DescentScene(Scene):
    def __init__(self, objective: Objective, optimizer: Any, steps: int, tol: float | None, advice: bool):
        self.objective, self.start, self.advice = objective, objective.start, advice
        self.optimizers = _named(optimizer)
        self.steps = arguments.count(steps, "In an explorer, max_steps", 0, MAX_STEPS)
        self.tol = None if tol is None else arguments.positive(tol, "tol", "1e-6 (or None)")
        J = objective.J
        self.data = J if isinstance(J, MeanSquaredError) and len(J.names) == 2 else None
        self.settings: list[str] = []

    def arrange(self, view: Point, show: Sequence[int] | None, log: bool | None) -> None:
        """Choose one view that suits every α, so that the ground holds still while the path moves."""
        self.show, self.log, objective = show, log, self.objective
        with np.errstate(all="ignore"):
            start, (cost, _) = objective.start, objective.evaluate_start()
            self.goal = goal = survey.bottom(objective)
        if goal is None:
            reach = np.linalg.norm(start) or 1
            points = np.array([start, start - 1.3 * reach, start + 0.7 * reach])
        else:  # an α at the limit swings as far again on the other side
            minima = known_minima(objective)
            points = np.vstack([start, goal, minima if len(minima) > 1 else 2 * goal - start])
        width = 270 if self.data and self.steps else 380
        anchor = start if goal is None else goal
        self.terrain = terrain = Terrain(objective, points, anchor, show, view, 81, width / HEIGHT)
        title = "The cost" if terrain.is_curve else "Contours of J (stronger blue is lower)"
        if start.size > 2:
            title = "A slice through the low point"
        elif not terrain.is_curve and not math.isclose(np.divide(*terrain.box.span), width / HEIGHT):
            title = "Contours of J (unequal scales)"
        ground = Panel(terrain.box, width, title, terrain.names[0], [*terrain.names, "cost J"][1])
        ground.add_terrain(terrain)
        self.panels = [ground]
        if self.data:
            J, some = self.data, plot.thinned(len(self.data.y), 400)
            self.panels.append(
                Panel(plot.data_box(J), width, "The line that θ stands for", J.x_label, J.y_label)
            )
            self.panels[1].add("data", self.panels[1].dots(np.column_stack([J.X[some], J.y[some]])))
        if self.steps:
            self.panels.append(self._cost_panel(cost, width))

    def _cost_panel(self, cost: float, width: int) -> Panel:
        terrain, self.least = self.terrain, least_cost(self.objective)
        heights = terrain.curve[:, 1] if terrain.is_curve else terrain.z.filled(np.nan)
        heights = np.append(heights[np.isfinite(heights)], cost)
        low = min(heights.min(), cost if self.goal is None else self.objective.cost(self.goal))
        log = self.log
        if log is None:
            log = not terrain.is_curve and (self.least is not None or 0 <= low < 1e-3 * cost)
        title = "The cost, step by step"
        if log:
            gap = max(cost, np.median(heights)) - (self.least or 0)
            power = round(math.log10(gap)) if gap > 0 else 0
            box = Box(0, self.steps, power - 8, power + 3)
            return Panel(box, width, title, "step k", plot.cost_label(self.least), log=True, whole=True)
        high = max(cost, np.percentile(heights, 80))
        pad = 0.1 * (high - low) or 1
        span = terrain.box[2:] if terrain.is_curve else (low - pad, high + 3 * pad)
        return Panel(Box(0, self.steps, *span), width, title, "step k", "cost J", whole=True)

    def add_sliders(self, alphas: Any, alpha: float | None, settings: Mapping[str, Sequence[Any]]) -> None:
        self.sliders = []
        if not self.steps:
            return
        with np.errstate(all="ignore"):
            limits = survey.limits(self.objective, self.goal)
        if alphas is None:
            alphas = survey.notches(min(limits) / 200, survey.too_large(self.objective, 2 * max(limits)))
        given = [*np.ravel(alphas).tolist(), *([] if alpha is None else [alpha])]
        # Twelve digits turn np.arange's 0.30000000000000004 into the 0.3 that was meant.
        values = sorted({float(f"{arguments.positive(a, 'Each α', '0.1'):.12g}") for a in given})
        self.sliders = [_slider("learning rate α", values, alpha or min(limits) / 5)]
        if len(settings) > MAX_SETTINGS:
            raise ValueError(f"An explorer has room for {MAX_SETTINGS} settings besides α.")
        for name, choices in settings.items():
            takers = [_takes(rule)[name] for rule in self.optimizers.values() if name in _takes(rule)]
            if not takers or not np.iterable(choices):
                raise ValueError(
                    f"settings needs the name of an optimizer's setting and a list of values. For {name!r}, "
                    'check both, as in optimizer=optimizers.momentum, settings={"beta": [0, 0.5, 0.9]}.'
                )
            label = {"size": "batch size"}.get(name, name.replace("beta", "β"))
            self.sliders.append(_slider(label, np.ravel(choices).tolist(), takers[0].default))
            self.settings.append(name)
        if (count := math.prod(len(slider.values) for slider in self.sliders)) > MAX_FRAMES:
            raise ValueError(f"These sliders have {count:,} combinations. The limit is {MAX_FRAMES:,}.")

    def move_to(self, start: Array) -> None:
        self.start = start
        self.objective = Objective(self.objective.J, self.objective.shaped(start), self.objective.formula)
        shown = start[self.terrain.show]
        if not self.terrain.box.holds(np.append(shown, self.terrain.height(shown))[:2]):
            self.arrange(None, self.show, self.log)

    def runs(self, values: list[Any]) -> dict[str, Run]:
        alpha, *chosen = values or [1.0]
        settings, objective, runs = dict(zip(self.settings, chosen, strict=True)), self.objective, {}
        for name, rule in self.optimizers.items():
            if own := {key: value for key, value in settings.items() if key in _takes(rule)}:
                rule = partial(rule, **own)
            runs[name] = descend(
                objective.J, objective.shaped(self.start), alpha,
                grad=objective.formula, max_steps=self.steps, tol=self.tol, optimizer=rule,
            )  # fmt: skip
        return runs

    def draw(self, values: list[Any], step: int | None) -> tuple[list[Json], list[Json]]:
        marks, lines, runs = [], [], self.runs(values)
        racing = len(runs) > 1
        for i, (name, run) in enumerate(runs.items()):
            steps = np.arange(run.steps + 1) if step is None else np.array([min(step, run.steps)])
            marks += self._trails(run, i, int(steps[-1]) + 1, glimpse=step is not None)
            marks += self._positions(run, i, steps)
            words = run.reason if self.advice and not racing else run.verdict.evidence
            verdict = (run.outcome, words) if self.steps else ("", "")
            lines.append(row(*verdict, self._readouts(run, steps), name if racing else ""))
        return marks, lines

    def _trails(self, run: Run, i: int, n: int, glimpse: bool) -> list[Json]:
        """What the first n points leave behind them."""
        ground, points, last = self.panels[0], self.terrain.place(run)[:n], len(self.panels) - 1
        line, heads = ground.path(points, arrows=6 if len(self.optimizers) == 1 else 0)
        trails = [(0, "path", line), (0, "heads", heads), (0, "dots", ground.dots(points, apart=2))]
        if self.steps:
            line, heads = self.panels[last].path(self._cost_curve(run)[:n])
            trails += [(last, "path", line), (last, "heads", heads)]
        return [
            mark(panel, i, style, ["".join(d)] if glimpse else d, trail=True) for panel, style, d in trails
        ]

    def _positions(self, run: Run, i: int, steps: Array) -> list[Json]:
        """What shows where the run is, at each of these steps."""
        ground, points, marks = self.panels[0], self.terrain.place(run)[steps], []
        if self.terrain.is_curve:
            way = np.column_stack([np.ones(len(steps)), run.grads[steps]])
            reach = 0.2 * way / np.linalg.norm(way / ground.box.span, axis=1, keepdims=True)
            marks.append(mark(0, i, "tangent", ground.segments(points - reach, points + reach)))
        marks.append(mark(0, i, "now", ground.dots(points)))
        if self.data:
            ends = [
                np.column_stack([np.full(len(steps), x), run.path[steps] @ (1, x)])
                for x in self.panels[1].box[:2]
            ]
            marks.append(mark(1, i, "fit", self.panels[1].segments(*ends)))
        if self.steps:
            marks.append(
                mark(len(self.panels) - 1, i, "now", self.panels[-1].dots(self._cost_curve(run)[steps]))
            )
        return marks

    def _cost_curve(self, run: Run) -> Array:
        heights = run.costs
        if self.panels[-1].log:
            heights = np.log10(np.maximum(heights - (self.least or 0), 1e-300))
        return np.column_stack([np.arange(len(heights)), heights])

    def _readouts(self, run: Run, steps: Array) -> list[str]:
        box, letter, lines = self.terrain.box, self.objective.names[0][0], []
        inside = box.holds(self.terrain.place(run)[steps]).tolist()
        # A w of 2.9e−6 in a picture 10 wide is easier to read as 0.
        points = rows(run)[steps, :7]
        points = np.where(abs(points) < 1e-6 * box.span[: len(self.terrain.show)].min(), 0, points)
        for k, w, shown in zip(steps.tolist(), points.tolist(), inside, strict=True):
            line = f"{letter} = {vector(w, 4)}   J = {number(run.costs[k], 4)}"
            if self.terrain.is_curve:
                slope = run.grads[k].item()
                line += f"   slope = {number(slope * (abs(slope) > 1e-5 * box.span[1] / box.span[0]), 4)}"
            lines.append(f"step {k}   " * bool(self.steps) + line + "   (outside the picture)" * (not shown))
        return lines

    def sketch(self, values: list[Any]) -> str:
        runs, axes = self.runs(values), plot.panels(len(self.panels))
        first, labels = next(iter(runs.values())), list(runs) if len(runs) > 1 else None
        view = self.terrain.box[: 2 * len(self.terrain.show)]
        plot.landscape(self.objective.J, *runs.values(), ax=axes[0], view=view, show=self.show)
        if self.data:
            plot.fit(self.data, *runs.values(), ax=axes[1])
        if not self.steps:
            return f"{self._readouts(first, np.array([0]))[0]}."
        plot.cost(*runs.values(), ax=axes[-1], labels=labels, log=self.panels[-1].log)
        chosen = ", ".join(f"{s.label} = {value}" for s, value in zip(self.sliders, values, strict=True))
        return f"At {chosen}." + ("" if labels else f" {first.verdict.evidence}")


def _named(optimizer: Any) -> dict[str, Function]:
    if isinstance(optimizer, Mapping):
        named = {str(name): rule for name, rule in optimizer.items()}
    else:
        named = {}
        for rule in optimizer if isinstance(optimizer, list | tuple) else [optimizer]:
            name = getattr(getattr(rule, "func", rule), "__name__", "optimizer")
            name += "".join(f", {key}={value}" for key, value in getattr(rule, "keywords", {}).items())
            named[name if name not in named else f"{name} ({len(named) + 1})"] = rule
    if not 0 < len(named) <= len(plot.COLOURS) or not all(map(callable, named.values())):
        raise ValueError(
            f"Give 1 to {len(plot.COLOURS)} optimizers, each a function such as optimizers.plain."
        )
    return named


def _takes(rule: Function) -> dict[str, inspect.Parameter]:
    """An optimizer's settings: its arguments after grad, w and alpha."""
    return dict(list(inspect.signature(rule).parameters.items())[3:])


def _slider(label: str, values: list[Any], wanted: Any) -> Slider:
    if not 0 < len(values) <= MAX_NOTCHES:
        raise ValueError(f"The slider for {label} needs 1 to {MAX_NOTCHES} values, not {len(values):,}.")
    if isinstance(wanted, int | float) and all(isinstance(value, int | float) for value in values):
        wanted = min(values, key=lambda value: abs(value - wanted))
    return Slider(label, values, values.index(wanted) if wanted in values else 0)

"""The scene behind `explore`: the landscape, the cost curve and, for regression, the fitted line."""

import inspect
import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from .. import inputs, plot
from ..descent import descend
from ..geometry import Box
from ..gradients import Objective
from ..inputs import Array, Function, Point
from ..regression import MeanSquaredError
from ..run import Run, first_row
from ..terrain import Terrain, known_minima, least_cost, rows
from ..text import number, vector
from . import survey
from .panel import HEIGHT, Panel
from .scene import Json, Scene, Slider, mark, row

MAX_STEPS, MAX_NOTCHES, MAX_SETTINGS = 2000, 500, 2


class DescentScene(Scene):
    def __init__(self, objective: Objective, optimizer: Any, steps: int, tol: float | None, advice: bool):
        self.objective, self.start, self.advice = objective, objective.start, advice
        self.optimizers = _named(optimizer)
        self.steps = inputs.count(steps, "In an explorer, max_steps", 0, MAX_STEPS)
        self.tol = None if tol is None else inputs.positive(tol, "tol", "1e-6 (or None)")
        J = objective.J
        self.data = J if isinstance(J, MeanSquaredError) and len(J.names) == 2 else None
        self.settings: list[str] = []

    def arrange(self, view: Point, show: Sequence[int] | None, log: bool | None) -> None:
        """Choose one view that suits every α, so that the ground holds still while the path moves."""
        self.show, self.log, objective = show, log, self.objective
        with np.errstate(all="ignore"):
            start, cost, _ = first_row(objective)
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
            alphas = survey.notches(min(limits) / 200, max(limits) * 3)
        given = [*np.ravel(alphas).tolist(), *([] if alpha is None else [alpha])]
        # Twelve digits turn np.arange's 0.30000000000000004 into the 0.3 that was meant.
        values = sorted({float(f"{inputs.positive(a, 'Each α', '0.1'):.12g}") for a in given})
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
            label = name.replace("beta", "β").replace("_", " ")
            self.sliders.append(_slider(label, np.ravel(choices).tolist(), takers[0].default))
            self.settings.append(name)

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

    def draw(self, values: list[Any]) -> tuple[list[Json], list[Json]]:
        marks, lines, runs = [], [], self.runs(values)
        for i, (name, run) in enumerate(runs.items()):
            marks += self._marks(run, i)
            if not self.steps:
                lines.append(row("", "", self._readouts(run)))
            else:
                brief = not self.advice or len(runs) > 1
                words = run.verdict.evidence if brief else run.reason
                lines.append(row(run.outcome, words, self._readouts(run), name if len(runs) > 1 else ""))
        return marks, lines

    def _marks(self, run: Run, i: int) -> list[Json]:
        ground, points = self.panels[0], self.terrain.place(run)
        marks = [
            mark(0, i, ground.line(points), trail="path"),
            mark(0, i, ground.heads(points, 6 if len(self.optimizers) == 1 else 0), trail="heads"),
            mark(0, i, ground.dots(points), trail="dots", now="now"),
        ]
        if self.terrain.is_curve:
            way = np.column_stack([np.ones(len(points)), run.grads])
            reach = 0.2 * way / np.linalg.norm(way / ground.box.span, axis=1, keepdims=True)
            marks.insert(0, mark(0, i, ground.segments(points - reach, points + reach), now="tangent"))
        if self.data:
            marks.append(mark(1, i, self._fitted_lines(run), now="fit"))
        if self.steps:
            last, panel = len(self.panels) - 1, self.panels[-1]
            heights = np.log10(np.maximum(run.costs - (self.least or 0), 1e-300)) if panel.log else run.costs
            curve = np.column_stack([np.arange(len(heights)), heights])
            marks.append(mark(last, i, panel.line(curve), trail="path"))
            marks.append(mark(last, i, panel.heads(curve, 0), trail="heads"))
            marks.append(mark(last, i, panel.dots(curve), now="now"))
        return marks

    def _fitted_lines(self, run: Run) -> list[str]:
        panel = self.panels[1]
        ends = [np.column_stack([np.full(run.steps + 1, x), run.path @ (1, x)]) for x in panel.box[:2]]
        return panel.segments(*ends)

    def _readouts(self, run: Run) -> list[str]:
        box, letter = self.terrain.box, self.objective.names[0][0]
        inside = box.holds(self.terrain.place(run)).tolist()
        # A w of 2.9e−6 in a picture 10 wide is easier to read as 0.
        small = 1e-6 * box.span[: len(self.terrain.show)].min()
        points, lines = np.where(abs(rows(run)) < small, 0, rows(run))[:, :7].tolist(), []
        for k, (w, cost) in enumerate(zip(points, run.costs.tolist(), strict=True)):
            line = f"{f'step {k}   ' if self.steps else ''}{letter} = {vector(w, 4)}   J = {number(cost, 4)}"
            if self.terrain.is_curve:
                slope = np.ravel(run.grads)[k]
                line += (
                    f"   slope = {number(slope if abs(slope) > 1e-5 * np.divide(*box.span[::-1]) else 0, 4)}"
                )
            lines.append(line if inside[k] else f"{line}   (outside the picture)")
        if self.data and not self.steps and not self._fitted_lines(run)[0]:
            lines[0] += "   (the line misses the picture)"
        return lines

    def sketch(self, values: list[Any]) -> str:
        runs, axes = self.runs(values), plot.panels(len(self.panels))
        first, labels = next(iter(runs.values())), list(runs) if len(runs) > 1 else None
        view = self.terrain.box[: 2 * len(self.terrain.show)]
        plot.landscape(self.objective.J, *runs.values(), ax=axes[0], view=view, show=self.show)
        if self.data:
            plot.fit(self.data, *runs.values(), ax=axes[1])
        if not self.steps:
            return f"{self._readouts(first)[0]}."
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

"""The optimizers in an explorer, their settings, and how each is run. A lone optimizer is a race of one."""

import contextlib
import inspect
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from .. import arguments
from ..arguments import Array, Function, Keywords
from ..descent import descend
from ..formats import name_of
from ..gradients import Objective
from ..run import Run
from .scene import Slider, slider

MAX_RACERS = 12
MAX_STEPS = 2000
MAX_SETTINGS = 2
Chosen = Mapping[str, Any]  # a value for each setting, by name
Optimizers = Function | Sequence[Function] | Mapping[str, Function]


class Racers:
    def __init__(
        self,
        objective: Objective,
        optimizer: Optimizers,
        shared: Keywords,
        settings: Mapping[str, Sequence[Any]],
    ) -> None:
        """`shared` holds the keywords of `descend` that are the same for all."""
        self.objective = objective
        self.rules = _named(optimizer)
        self.shared = shared
        self.steps = arguments.count(shared["max_steps"], "In an explorer, max_steps", 0, MAX_STEPS)
        if len(settings) > MAX_SETTINGS:
            raise ValueError(f"An explorer has room for {MAX_SETTINGS} settings besides α.")
        self.of_cost: list[str] = []  # the settings that change J itself
        self.sliders = {name: self._slider(name, values) for name, values in settings.items()}

    def _slider(self, name: str, values: Sequence[Any]) -> Slider:
        """A setting is an optimizer's if any has it, then `descend`'s own batch, and then J's."""
        defaults = [own[name] for own in map(_settings_of, self.rules.values()) if name in own]
        if name == "batch":
            defaults.append(self.shared["batch"])
        if not defaults and name in _keywords(self.objective.J):
            defaults.append(_keywords(self.objective.J)[name])
            self.of_cost.append(name)
            if self.objective.formula and not {name, "**"} & _keywords(self.objective.formula).keys():
                raise ValueError(
                    f"J takes {name}, but its gradient doesn't, so its slopes are those of another cost. "
                    f"Give the gradient the same setting, as in def grad(w, {name})."
                )
        if not defaults or not np.iterable(values):
            raise ValueError(
                "settings needs the name of an optimizer's setting, or of a keyword of J, "
                f"and a list of values. For {name!r}, check both, as in "
                'optimizer=optimizers.momentum, settings={"beta": [0, 0.5, 0.9]}.'
            )
        label = "batch size" if name in ("size", "batch") else name.replace("beta", "β").replace("rho", "ρ")
        return slider(label, np.ravel(values).tolist(), defaults[0])

    def cost_at(self, chosen: Chosen, start: Array) -> Objective:
        given = self.objective
        own = {name: chosen[name] for name in self.of_cost}
        J, grad = given.J, given.formula
        if own:
            J, grad = CostAt(J, **own), grad and partial(grad, **own)
        return Objective(J, given.shaped(start), grad)

    def keywords(self, name: str, objective: Objective, chosen: Chosen) -> Keywords:
        """Those of `descend` for one racer, but for its α. Each is given only the settings that it has."""
        rule = self.rules[name]
        own = {key: value for key, value in chosen.items() if key in _settings_of(rule)}
        keywords = self.shared | {
            "grad": objective.formula,
            "optimizer": partial(rule, **own) if own else rule,
        }
        if "batch" in chosen.keys() - own:
            keywords["batch"] = chosen["batch"]
        return keywords

    def run(self, name: str, objective: Objective, alpha: float, chosen: Chosen) -> Run:
        start = objective.w0
        return descend(objective.J, start, alpha, **self.keywords(name, objective, chosen))


class CostAt(partial[Any]):
    """J with some of its settings chosen. It keeps J's names and data."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name in ("grad", "minima", "hessian"):  # true only at J's defaults
            raise AttributeError(name)
        return getattr(self.func, name)


def _named(optimizer: Any) -> dict[str, Function]:
    if isinstance(optimizer, Mapping):
        named = {str(name): rule for name, rule in optimizer.items()}
    else:
        named = {}
        rules = optimizer if isinstance(optimizer, list | tuple) else [optimizer]
        for place, rule in enumerate(rules, start=1):
            keywords = [f"{key}={value}" for key, value in getattr(rule, "keywords", {}).items()]
            name = ", ".join([name_of(rule), *keywords])
            named[f"{name} ({place})" if name in named else name] = rule
    if not 0 < len(named) <= MAX_RACERS or not all(map(callable, named.values())):
        raise ValueError(f"Give 1 to {MAX_RACERS} optimizers, each a function such as optimizers.plain.")
    return named


def _keywords(function: Function) -> Keywords:
    """The default of each argument after the first. "**" stands for any keyword."""
    with contextlib.suppress(ValueError):  # a function written in C may not say
        later = list(inspect.signature(function).parameters.values())[1:]
        return {"**" if each.kind is each.VAR_KEYWORD else each.name: each.default for each in later}
    return {}


def _settings_of(rule: Function) -> Keywords:
    """An optimizer's arguments after w and alpha, other than the cost and its gradient."""
    later = [(name, default) for name, default in _keywords(rule).items() if name not in ("J", "grad")]
    return dict(later[2:])

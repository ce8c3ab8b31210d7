"""The optimizers in an explorer, and how each is run. A lone optimizer is a race of one."""

import inspect
from collections.abc import Mapping
from functools import partial
from typing import Any

from ..descent import descend
from ..gradients import Objective
from ..run import Run
from ..support import arguments
from ..support.arguments import Array, Function

MAX_RACERS = 6
MAX_STEPS = 2000


class Racers:
    def __init__(self, optimizer: Any, steps: int, tol: float | None) -> None:
        self.rules = _named(optimizer)
        self.steps = arguments.count(steps, "In an explorer, max_steps", 0, MAX_STEPS)
        self.tol = None if tol is None else arguments.positive(tol, "tol", "1e-6 (or None)")
        self.is_race = len(self.rules) > 1

    def defaults(self, setting: str) -> list[Any]:
        """This setting's default, in each optimizer that has it."""
        every = [_settings_of(rule) for rule in self.rules.values()]
        return [own[setting].default for own in every if setting in own]

    def run(
        self, objective: Objective, start: Array, alpha: float, settings: Mapping[str, Any]
    ) -> dict[str, Run]:
        """A run of each optimizer, by name. Each is given only the settings that it has."""
        runs = {}
        for name, rule in self.rules.items():
            own = {key: value for key, value in settings.items() if key in _settings_of(rule)}
            runs[name] = descend(
                objective.J,
                objective.shaped(start),
                alpha,
                grad=objective.formula,
                max_steps=self.steps,
                tol=self.tol,
                optimizer=partial(rule, **own) if own else rule,
            )
        return runs


def _named(optimizer: Any) -> dict[str, Function]:
    if isinstance(optimizer, Mapping):
        named = {str(name): rule for name, rule in optimizer.items()}
    else:
        rules = optimizer if isinstance(optimizer, list | tuple) else [optimizer]
        named = {}
        for place, rule in enumerate(rules, start=1):
            name = _name_of(rule)
            if name in named:
                name = f"{name} ({place})"
            named[name] = rule
    if not 0 < len(named) <= MAX_RACERS or not all(map(callable, named.values())):
        raise ValueError(f"Give 1 to {MAX_RACERS} optimizers, each a function such as optimizers.plain.")
    return named


def _name_of(rule: Function) -> str:
    """Such as "momentum", or "momentum, beta=0.5" for a partial."""
    function = getattr(rule, "func", rule)
    keywords = [f"{key}={value}" for key, value in getattr(rule, "keywords", {}).items()]
    return ", ".join([getattr(function, "__name__", "optimizer"), *keywords])


def _settings_of(rule: Function) -> dict[str, inspect.Parameter]:
    """An optimizer's settings: its arguments after grad, w and alpha."""
    return dict(list(inspect.signature(rule).parameters.items())[3:])

"""The optimizers in an explorer, and how each is run. A lone optimizer is a race of one."""

import inspect
from collections.abc import Mapping
from functools import partial
from typing import Any

from ..descent import descend
from ..gradients import Objective
from ..run import Run
from ..support import arguments
from ..support.arguments import Array, Function, Point
from ..verdict.settings import Settings

MAX_RACERS = 12
MAX_STEPS = 2000


class Racers:
    def __init__(self, optimizer: Any, steps: int, tol: float | None, scale: Point) -> None:
        self.rules = _named(optimizer)
        self.steps = arguments.count(steps, "In an explorer, max_steps", 0, MAX_STEPS)
        self.tol = None if tol is None else arguments.positive(tol, "tol", "1e-6 (or None)")
        self.scale = scale
        self.is_race = len(self.rules) > 1

    def defaults(self, setting: str) -> list[Any]:
        """This setting's default, in each optimizer that has it."""
        every = [_settings_of(rule) for rule in self.rules.values()]
        return [own[setting].default for own in every if setting in own]

    def settings(self, objective: Objective, chosen: Mapping[str, Any]) -> dict[str, Settings]:
        """How each optimizer is run, by name, but for its α. Each is given only the settings that it has."""
        start = objective.shaped(objective.start)
        shared = Settings(objective.J, start, 1, objective.formula, self.steps, self.tol, scale=self.scale)
        return {name: shared.but(optimizer=_with(rule, chosen)) for name, rule in self.rules.items()}

    def run(
        self, name: str, objective: Objective, start: Array, alpha: float, chosen: Mapping[str, Any]
    ) -> Run:
        return descend(
            objective.J,
            objective.shaped(start),
            alpha,
            grad=objective.formula,
            max_steps=self.steps,
            tol=self.tol,
            optimizer=_with(self.rules[name], chosen),
            scale=self.scale,
        )

    def own_alphas(self, given: Mapping[str, float]) -> dict[str, float]:
        """The α that the user gave to some of the racers, checked."""
        for name in given:
            if str(name) not in self.rules:
                raise ValueError(f"alpha names {name!r}, but the optimizers are {list(self.rules)}.")
        return {str(name): arguments.positive(alpha, "Each α", "0.1") for name, alpha in given.items()}


def _with(rule: Function, chosen: Mapping[str, Any]) -> Function:
    own = {key: value for key, value in chosen.items() if key in _settings_of(rule)}
    return partial(rule, **own) if own else rule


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
    """An optimizer's settings: its arguments after grad, w and alpha, other than the cost J."""
    parameters = dict(inspect.signature(rule).parameters)
    in_place_of_grad = next(iter(parameters), None) == "J" and "grad" not in parameters
    if not in_place_of_grad:
        parameters.pop("J", None)
    return dict(list(parameters.items())[3:])

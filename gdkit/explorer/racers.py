"""The optimizers in an explorer, and how each is run. A lone optimizer is a race of one."""

import inspect
from collections.abc import Mapping
from functools import partial
from typing import Any

from .. import arguments
from ..arguments import Array, Function
from ..descent import descend
from ..gradients import Objective
from ..run import Run

MAX_RACERS = 12
MAX_STEPS = 2000


class Racers:
    def __init__(self, optimizer: Any, steps: int, shared: dict[str, Any]) -> None:
        """`shared` holds the keywords of `descend` that are the same for all."""
        self.rules = _named(optimizer)
        self.steps = arguments.count(steps, "In an explorer, max_steps", 0, MAX_STEPS)
        self.shared = shared
        self.is_race = len(self.rules) > 1

    def defaults(self, setting: str) -> list[Any]:
        """This setting's default, in each optimizer that has it. The batch size is `descend`'s own."""
        every = [_settings_of(rule) for rule in self.rules.values()]
        found = [own[setting].default for own in every if setting in own]
        return [self.shared["batch"]] if self._is_descends(setting) else found

    def _is_descends(self, setting: str) -> bool:
        return setting == "batch" and not any(setting in _settings_of(rule) for rule in self.rules.values())

    def settings(self, name: str, objective: Objective, chosen: Mapping[str, Any]) -> dict[str, Any]:
        """The keywords of `descend` for one racer, but for its α. Each gets only the settings that it has."""
        own = {
            "grad": objective.formula,
            "max_steps": self.steps,
            "optimizer": _with(self.rules[name], chosen),
        }
        return self.shared | own | {key: value for key, value in chosen.items() if self._is_descends(key)}

    def run(
        self, name: str, objective: Objective, start: Array, alpha: float, chosen: Mapping[str, Any]
    ) -> Run:
        return descend(objective.J, objective.shaped(start), alpha, **self.settings(name, objective, chosen))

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

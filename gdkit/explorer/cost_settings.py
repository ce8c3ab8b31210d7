"""A cost's own settings, such as a ridge penalty: the keywords that J takes after w."""

import inspect
from collections.abc import Mapping
from functools import partial
from typing import Any

from ..arguments import Function, Point
from ..gradients import Objective

CHANGED_BY_A_SETTING = ("minima", "hessian")  # J's own are true only at its defaults


class CostAt:
    """J with some of its settings chosen. It keeps J's names and data."""

    def __init__(self, J: Function, grad: Function | None, chosen: Mapping[str, Any]) -> None:
        self._J = J
        self._chosen = chosen
        self.grad = None if grad is None else partial(grad, **chosen)

    def __call__(self, w: Point, *rows: Any) -> Any:
        return self._J(w, *rows, **self._chosen)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name in CHANGED_BY_A_SETTING:
            raise AttributeError(name)
        return getattr(self._J, name)

    def __repr__(self) -> str:
        return ", ".join([repr(self._J), *(f"{name}={value}" for name, value in self._chosen.items())])


def with_settings(objective: Objective, chosen: Mapping[str, Any]) -> Objective:
    if not chosen:
        return objective
    return Objective(CostAt(objective.J, objective.formula, chosen), objective.shaped(objective.start))


def keywords_of(function: Function) -> dict[str, inspect.Parameter]:
    """The arguments after w."""
    try:
        parameters = inspect.signature(function).parameters
    except ValueError:  # a function written in C may not say
        return {}
    return dict(list(parameters.items())[1:])


def check_gradient_takes(objective: Objective, name: str) -> None:
    """A gradient that ignored the setting would walk down another cost than the one drawn."""
    if objective.formula is None:
        return
    keywords = keywords_of(objective.formula)
    takes_any = any(keyword.kind is keyword.VAR_KEYWORD for keyword in keywords.values())
    if name not in keywords and not takes_any:
        raise ValueError(
            f"J takes {name}, but its gradient doesn't, so the slopes would be those of another cost. "
            f"Give the gradient the same setting, as in def grad(w, {name})."
        )

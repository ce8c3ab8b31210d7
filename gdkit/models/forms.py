"""The two ways to write a curve: model(theta, x), or x first and then parameters by name."""

import contextlib
import inspect
from collections.abc import Sequence

import numpy as np

from ..arguments import Array, Function
from ..slips import takes
from .columns import one_for_each_row

ODD = 0.37  # at a θ such as 0 or 1, a model may give the same in either order
SPARE_PARAMETERS = 50


def by_name(model: Function, names: Sequence[str]) -> Function:
    """model(x, **parameters), as model(theta, x)."""
    try:
        inspect.signature(model).bind("x", **dict.fromkeys(names))
    except TypeError:
        raise TypeError(
            f"The start names ({', '.join(map(str, names))}), and the model takes "
            f"({', '.join(_arguments(model))}). The model needs its x first, and then the same names."
        ) from None

    def in_order(theta: Array, x: Array) -> Array:
        return model(x, **dict(zip(names, theta, strict=True)))

    return in_order


def check_form(model: Function, theta: Array, x: Array) -> None:
    """Refuse a model unless it is plainly model(theta, x). Swapped, it may run and fit the wrong curve."""
    names = _arguments(model)
    odd = (1 + ODD) * theta + ODD * (theta == 0)
    swapped = None if names[1:2] == ["x"] else _tried(model, len(x), x, odd)
    in_order = _tried(model, len(x), odd, x)
    if in_order is not None and (swapped is None or np.allclose(in_order, swapped, atol=0, equal_nan=True)):
        return
    is_curve_fits = names[1:2] != ["x"] and _tried(model, len(x), x, *odd) is not None
    if is_curve_fits or swapped is not None or not takes(model, "theta", "x"):
        named = names[1 : theta.size + 1] if is_curve_fits else []
        named += [f"p{i}" for i in range(len(named), theta.size)]  # it takes them all in one array
        start = ", ".join(f'"{name}": {value:g}' for name, value in zip(named, theta, strict=True))
        raise TypeError(
            f"The model takes ({', '.join(names)}), so it is not clear which argument is x. "
            f"For regress, put x first, and then each parameter. If the first is x already, "
            f"write model({', '.join([*names[:1], *named])}) and start={{{start}}}. "
            "Or write model(theta, x), and use theta[0] for the first parameter."
        )
    if _tried(model, len(x), np.append(odd, [ODD] * SPARE_PARAMETERS), x) is not None:
        raise TypeError(f"The model needs more parameters than the {theta.size} in the start.")


def _arguments(model: Function) -> list[str]:
    with contextlib.suppress(ValueError):  # a function written in C may not say
        return list(inspect.signature(model).parameters)
    return []


def _tried(model: Function, rows: int, *arguments: Array) -> Array | None:
    """The predictions, if these arguments give one for each row."""
    with contextlib.suppress(Exception), np.errstate(all="ignore"):
        return one_for_each_row(model(*map(np.copy, arguments)), rows, "The model")
    return None

"""What to say when a cost or an optimizer is written in a form that gdkit can't call."""

import inspect
import re
from typing import Any

import numpy as np

KEEP_YIELDING = "Put `yield w` inside a `while True:` loop; descend decides when to stop."


def check_one_number(cost: Any) -> None:
    if cost is None:
        raise TypeError("J returned None. End it with a return line that gives the cost, as one number.")
    if isinstance(cost, str):
        raise TypeError("J returned text. Return the cost as one number.")
    if isinstance(cost, tuple) and len(cost) == 2:
        raise TypeError(
            "J returned two things, but a cost is one number: if they are (cost, gradient), "
            "write lambda w: J(w)[0] as the cost, and grad=lambda w: J(w)[1]."
        )
    count = np.prod(np.shape(cost), dtype=int)
    if count != 1:
        raise TypeError(
            f"J returned an array of {count} numbers, but a cost is one number. "
            "Add them up with np.sum or np.mean."
        )


def wrong_start(J: Any, size: int) -> ValueError:
    return ValueError(
        f"This cost has {len(J.names)} parameters ({', '.join(J.names)}), "
        f"but the start has {size}. Give one number for each."
    )


def wrong_size(name: str, value: Any, size: int) -> Exception:
    if value is None:
        return TypeError(f"{name} is None. Hand back a value, with one number for each parameter.")
    return ValueError(
        f"{name} has shape {tuple(np.shape(value))}, but w has {size} parameter(s). "
        "Give one number for each parameter."
    )


def explained(error: Exception, J: Any, w0: Any) -> Exception:
    """Python's own error from the first call of J, with what a beginner most likely needs to change."""
    if re.search(r"for \^|bitwise_xor", str(error)):
        return TypeError("In Python a power is written with **, so write w**2 in place of w^2.")
    if not takes(J, "w"):
        return TypeError(
            "J is called with one argument, w, that holds every parameter: "
            "for a cost written as J(m, b), give lambda w: J(w[0], w[1])."
        )
    if not str(error).startswith("J returned"):
        form = f"an array of {np.size(w0)} numbers: w[0], w[1] and so on" if np.ndim(w0) else "one number"
        error.add_note(f"J is called with one argument, w. Like your start, that is {form}.")
    return error


def takes(function: Any, *arguments: Any) -> bool:
    """Whether the function can be called with this many arguments."""
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # a function written in C may not say
        pass
    return True


def not_an_optimizer(optimizer: Any) -> TypeError:
    if str(getattr(optimizer, "__module__", "")).startswith("torch"):
        return TypeError(
            "optimizer must be one of gdkit's rules, which take the same steps as PyTorch's: "
            "for torch.optim.Adam, write optimizer=gdkit.optimizers.adam."
        )
    return TypeError("optimizer must be a function such as optimizers.plain: no quotes, no brackets.")


def no_yield() -> TypeError:
    return TypeError(
        "The optimizer has no `yield`. `return` ends a function for good, while `yield` hands back "
        f"one w and carries on from there. {KEEP_YIELDING}"
    )


def stopped_early(steps: int) -> ValueError:
    return ValueError(f"The optimizer stopped after {steps} step(s). {KEEP_YIELDING}")

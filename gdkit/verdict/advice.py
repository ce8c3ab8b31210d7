"""Put a remedy into words, as keywords to paste."""

from typing import Any

import numpy as np

from ..support.formats import number, plural
from .curvature import measure
from .history import ROUNDING, History
from .remedies import SHORT, WideDifferences
from .sampling import DIRECTIONS
from .settings import Settings
from .trials import Trial, Trials

SAME_CURVATURE = 1e-3
JUST_UNDER = 0.99
WORTH_STANDARDIZING = 100  # if it divides the condition number by this much


def for_remedy(history: History, settings: Settings, remedy: Trial) -> str:
    reached = remedy.history
    steps = plural(reached.steps, "step")
    if remedy.outcome == "converged":
        result = f"converged in {steps}, at {reached.place()}"
    else:
        digits = next((n for n in range(4, 13) if number(reached.cost, n) != number(history.cost, n)), 4)
        result = f"reached J = {number(reached.cost, digits)} in {steps}, though it did not converge"
    words = f"Try {keywords(settings, remedy.settings)}: in a trial, that {result}."
    if "partial(" in words:
        words += " (partial comes from functools.)"
    return words


def for_no_remedy(history: History, ending: str) -> str:
    if not history.grads[0].any():
        return "The slope is zero at the start, so no setting can move it. Try another start."
    words = "No remedy was found: trials with other settings did no better."
    return f"{words} Try another start." if ending == "not curved up" else words


def keywords(old: Settings, new: Settings) -> str:
    """What differs, as it would be typed in a call of descend."""
    changes = {}
    if new.alpha != old.alpha:
        changes["alpha"] = _typed(new.alpha)
    if new.max_steps != old.max_steps:
        changes["max_steps"] = str(new.max_steps)
    if not np.array_equal(new.scale, old.scale):
        changes["scale"] = _typed(new.scale)
    if _rule(new.optimizer) != _rule(old.optimizer):
        changes["optimizer"] = _rule(new.optimizer)
    if new.grad is not old.grad:
        changes["grad"] = _gradient(new.grad)
    return ", ".join(f"{name}={value}" for name, value in changes.items())


def _typed(values: Any) -> str:
    typed = [number(value, 12).replace("−", "-") for value in np.ravel(values)]
    return typed[0] if len(typed) == 1 else f"[{', '.join(typed)}]"


def _rule(optimizer: Any) -> str:
    name = f"gdkit.optimizers.{getattr(getattr(optimizer, 'func', optimizer), '__name__', '')}"
    beta = getattr(optimizer, "keywords", {}).get("beta")
    return name if beta is None else f"partial({name}, beta={beta})"


def _gradient(grad: Any) -> str:
    if not isinstance(grad, WideDifferences):
        return "None"
    name = getattr(grad.J, "__name__", "")
    h = grad.h if np.ptp(grad.h) else grad.h[0]
    return f"lambda w: gdkit.numerical_gradient({name if name.isidentifier() else 'J'}, w, h={_typed(h)})"


def limit(history: History, settings: Settings, remedy: Trial | None) -> str:
    """2/L, but only if it holds all the way: the same L at both ends, and a run just under it that falls."""
    if not settings.is_plain or history.w.size > DIRECTIONS or history.is_random:
        return ""
    objective = history.objective
    start = measure(objective, history.path[0], history.grads[0], history.sizes)
    if start is None or not start.curves_up.all():
        return ""
    edge = 2 / start.steepest
    trial = Trials(SHORT + 1).run(settings.but(alpha=JUST_UNDER * edge, max_steps=SHORT))
    if trial is None or (np.diff(trial.history.costs) > ROUNDING * abs(history.costs[0])).any():
        return ""
    end = measure(objective, trial.history.w, trial.history.grads[-1], history.sizes)
    if end is None or abs(end.steepest / start.steepest - 1) > SAME_CURVATURE:
        return ""
    new = remedy.settings if remedy else settings
    is_changed = not (new.is_plain and np.array_equal(new.scale, settings.scale))
    return f"{'As it stands' if is_changed else 'Here'}, α must stay under 2/L = {number(edge, 4)}."


def standardizing(settings: Settings) -> str:
    """For a line through data, what lesson 4's cure would do to the curvatures."""
    hessian, X = (getattr(settings.J, name, None) for name in ("hessian", "X"))
    if not isinstance(hessian, np.ndarray) or X is None:
        return ""
    if getattr(settings.J, "features", None) or getattr(settings.J, "penalty", 0):
        return ""  # X's correlations don't give the curvatures then
    before = np.linalg.cond(hessian)
    correlations = np.atleast_2d(np.corrcoef(X.T))
    after = np.linalg.cond(correlations) if np.isfinite(correlations).all() else before
    if not before > WORTH_STANDARDIZING * after:
        return ""
    change = f"from {number(before, 1)} to {number(after, 2)}"
    return f"The usual cure is to standardize the data, which cuts the condition number {change}."

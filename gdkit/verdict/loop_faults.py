"""The slips that a loop may hold. Each is named only if it reproduces the steps."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from ..support.arguments import Array
from ..support.formats import number
from .loop_steps import CONVINCING, Fit, Steps

MOST_PARAMETERS = 20  # for the trials that cost a gradient for each parameter
FAR_OFF = 0.2  # steps that miss by this share are not following their slope
ENOUGH_WHOLE = 6  # whole numbers, to tell cutting off from rounding for print
HEAVY = 0.99  # the largest β in common use
CHECK_SLOPES = "Compare your gradient with gdkit.numerical_gradient at the start."


class Finding(NamedTuple):
    kind: str
    seen: str
    advice: str
    status: Literal["sound", "fault", "unsure"] = "fault"


CLIMBS = Finding(
    "climbs",
    "The steps go with J's gradient, which points uphill: the sign is the wrong way round.",
    "Look for a + where w - alpha * gradient needs a minus, or for a gradient with its sign reversed, "
    "such as y - prediction in place of prediction - y.",
)
STALE = Finding(
    "stale",
    "Every step is the same as the first: the gradient that the loop uses never changes, though J's does.",
    "Work out the gradient inside the loop, from the newest w.",
)
PILES_UP = Finding(
    "piles up",
    "Each step follows the sum of all the gradients so far: they pile up.",
    "Set the gradient back to zero at the top of each pass, and look for a += that should be =. "
    "If you meant momentum, β must be less than 1.",
)
REPLACED = Finding(
    "replaced",
    "Each new point is just a multiple of the gradient: the old w is thrown away.",
    "Write w = w - alpha * gradient. Look for a missing w, or for =- in place of -=.",
)
TRUNCATED = Finding(
    "truncated",
    "Every point is made of whole numbers, as if each step's decimals were cut off.",
    "An array of integers does that. Start from floats: np.array(start, dtype=float).",
)
COPY = "If the loop changes w in place (w -= … or w[0] = …), keep copies in the path: w.copy()."


def faults(steps: Steps) -> Iterator[Finding]:
    """Each slip of the whole update that fits."""
    first_slopes = np.broadcast_to(steps.g[0], steps.g.shape)
    if len(steps.k) > 1:
        if _descends(steps.follow(-first_slopes)):
            yield STALE
        if _piles_up(steps):
            yield PILES_UP
    if _descends(steps.follow(-steps.g, known=-steps.w)) and (abs(steps.next_w) > steps.room).any():
        yield REPLACED
    if 1 < steps.w.shape[1] <= MOST_PARAMETERS:
        yield from _in_turn(steps)
        yield from _wrong_partials(steps)


def _descends(fit: Fit | None) -> bool:
    return fit is not None and fit.alpha > 0


def _piles_up(steps: Steps) -> bool:
    """Momentum with β = 1, on a path with enough digits to show that β is not just heavy."""
    heavy = steps.fit(-steps.g, known=HEAVY * steps.before, slack=2)
    return heavy is None and _descends(steps.follow(-steps.g, known=steps.before, slack=2))


def _in_turn(steps: Steps) -> Iterator[Finding]:
    names = steps.history.objective.names
    forwards = list(range(len(names)))
    for order in (forwards, forwards[::-1]):
        w, slopes = steps.w.copy(), steps.g.copy()
        for i in order:
            slopes[:, i] = steps.slopes(w)[:, i]
            w[:, i] = steps.next_w[:, i]
        if _descends(steps.follow(-slopes)):
            yield Finding(
                "in turn",
                f"The parameters are updated in turn: the slope for {names[order[1]]} is taken after "
                f"{names[order[0]]} has already moved.",
                "For gradient descent, work out every slope first, and only then change the parameters.",
            )
            return


def _wrong_partials(steps: Steps) -> Iterator[Finding]:
    """Does every parameter follow some slope with one α, though not each its own?"""
    names = steps.history.objective.names
    own = np.arange(len(names))
    orders = [own[::-1]]
    for i in own:
        for j in own[own != i]:
            orders.append(np.where(own == i, j, own))
            orders.append(np.where(own == i, j, np.where(own == j, i, own)))
    for order in orders:
        if _descends(steps.follow(-steps.g[:, order])):
            wrong = [f"{names[i]} follows the slope along {names[order[i]]}" for i in own[order != own]]
            advice = "Each parameter needs its own partial derivative. Check their order, and each index."
            yield Finding("wrong partial", f"The slopes are mixed up: {_listed(wrong)}.", advice)
            return


def by_parameter(steps: Steps) -> Finding | None:
    """Fit an α to each parameter alone, and say which of them is the odd one out."""
    names = np.array(steps.history.objective.names)
    if len(names) == 1:
        return None
    fits = [steps.fit(-steps.g, where=names == name) for name in names]
    alphas = np.array([fit.alpha if fit else np.nan for fit in fits])
    digits = np.array([fit.digits if fit else 0 for fit in fits])
    is_sure = digits >= CONVINCING
    if not is_sure.any():
        return None
    typical = abs(alphas[is_sure]).min()
    should_move = (typical * abs(steps.g) > 10 * steps.room).any(axis=0)
    frozen = should_move & (np.ptp(steps.history.path, axis=0) == 0)
    if frozen.any():
        seen = f"The loop never moves {_listed(names[frozen])}, though J slopes that way."
        return Finding(
            "frozen", seen, "Unless you meant that, look for an update that is missing or not kept."
        )
    climbing = is_sure & (alphas < 0)
    if climbing.any():
        which = _listed(names[climbing])
        seen = f"The steps in {which} go with the slope, which is uphill: the sign is the wrong way round."
        return Finding("one climbs", seen, f"Check the sign in the update of {which}, and in its slope.")
    if (alphas > 0).all():
        rates = _listed([f"{number(a, 3)} for {name}" for a, name in zip(alphas, names, strict=True)])
        return Finding(
            "own alphas",
            f"Each parameter follows its own slope, but the steps are different multiples of them: {rates}.",
            "That is sound if you meant to scale them, or kept only some of the points. "
            f"If not, look for a wrong factor, such as a lost 2 or 1/m. {CHECK_SLOPES}",
            "unsure",
        )
    astray = np.isnan(alphas) & (_misses(steps) > FAR_OFF)
    following = digits >= 2 * CONVINCING
    if astray.any() and following.any():
        which = _listed(names[astray])
        return Finding(
            "one astray",
            f"The steps follow J's slope along {_listed(names[following])}, but not along {which}.",
            f"Unless you meant to treat {which} differently, check that partial derivative. {CHECK_SLOPES}",
        )
    return None


def _misses(steps: Steps) -> Array:
    """For each parameter, the share of its steps that no multiple of its slope accounts for."""
    moves, slopes = (each / np.linalg.norm(each, axis=0) for each in (steps.moves, steps.g))
    return np.sqrt(np.maximum(1 - (moves * slopes).sum(axis=0) ** 2, 0))


def is_truncated(steps: Steps) -> bool:
    """Is there an α for which cutting the decimals off every plain step gives this path?"""
    new = steps.next_w
    if (new != np.trunc(new)).any() or new.size < ENOUGH_WHOLE or steps.moves[steps.g == 0].any():
        return False
    ends = np.stack([new - (new <= 0), new + (new >= 0)])  # all between these is cut to the new value
    sloping = steps.g != 0
    alphas = (steps.w - ends)[:, sloping] / steps.g[sloping]
    return bool(sloping.any() and alphas.max(axis=0).min() > max(alphas.min(axis=0).max(), 0))


def _listed(items: Array | list[str]) -> str:
    *others, last = [*items[:5], "others"] if len(items) > 6 else list(items)
    return f"{', '.join(others)} and {last}" if others else str(last)

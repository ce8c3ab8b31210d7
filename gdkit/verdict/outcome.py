"""Name how a run ended. This reads the path, and evaluates little, as every run pays for it."""

from typing import Literal

import numpy as np

from ..support.nudge import EPS
from .history import History, Rest, row_lengths
from .probes import falls_for_ever
from .rest import at_rest

Ending = Rest | Literal["no value", "repeats", "climbs", "runs away", "out of steps"]
OUTCOMES: dict[Ending, str] = {
    "minimum": "converged",
    "not curved up": "stuck",
    "hidden by rounding": "stuck",
    "wrong gradient": "stuck",
    "no value": "diverged",
    "climbs": "diverged",
    "runs away": "diverged",
    "repeats": "oscillating",
    "out of steps": "unfinished",
}

LONGEST_PERIOD = 33
SAME_POINT = 1e-6  # as a share of the swing
SMALLEST_SWING = 1e3 * EPS  # as a share of w: anything less is rounding
LONGER = 1 + 1e-9  # a step must grow by more than rounding to count as longer
FEW_STEPS = 5
ENOUGH_STEPS = 16  # to tell a trend from momentum's swings or a minibatch's bad luck
EXPLODED = 1e3  # times the highest that J stood in the first half of the run
BOTTOMLESS = 1e6  # times as far as J fell during the run


def ending(history: History) -> Ending:
    if history.trouble:
        return "no value"
    if rest := history.rest or at_rest(history, history.tol, final=True):
        return rest
    if period(history):
        return "repeats"
    if _climbs(history):
        return "climbs"
    if _runs_away(history):
        return "runs away"
    return "out of steps"


def period(history: History) -> int | None:
    """After how many steps the path repeats itself, if it does."""
    path = history.path
    earlier = path[-3 : -LONGEST_PERIOD - 2 : -1]
    near = row_lengths(earlier - history.w) <= SAME_POINT * history.lengths[-LONGEST_PERIOD:].max(initial=0)
    for steps in np.flatnonzero(near) + 2:
        swing = history.lengths[-steps:].max()
        recent = path[-2 * steps :]
        gap = row_lengths(recent[steps:] - recent[:-steps]).max()
        if gap <= SAME_POINT * swing and swing > SMALLEST_SWING * history.size:
            return int(steps)
    return None


def _lengthening(history: History) -> bool:
    lengths = history.lengths[-history.tail - 1 :]
    return bool((lengths[1:] > LONGER * lengths[:-1]).all())


def _climbs(history: History) -> bool:
    costs, steps, tail = history.costs, history.steps, history.tail
    if steps == 0 or history.cost <= costs.min():
        return False
    first_size = max(abs(costs[0]), abs(history.grads[0] @ history.moves[0]))
    if EPS * history.cost > first_size > 0:  # all that J was at the start is lost in its last digit
        return True
    if steps < 2:
        return False
    heights = costs - costs.min()
    if steps >= ENOUGH_STEPS and heights[-tail:].min() > EXPLODED * heights[: steps // 2].max() > 0:
        return True
    rising = (np.diff(costs[-tail - 1 :]) > 0).all()
    gathering_pace = (np.diff(history.lengths[-tail - 1 :], 2) > 0).all()
    if not (rising and gathering_pace and _lengthening(history)):
        return False
    if history.is_plain and not history.is_random:
        return True
    if steps >= FEW_STEPS and (np.diff(costs) > 0).all() and (np.diff(history.lengths, 2) > 0).all():
        return True  # on every step, from the first
    if steps >= ENOUGH_STEPS:
        return bool(costs[-tail:].min() > costs[:-tail].max())
    return bool(steps > 2 and heights[-1] > EXPLODED**2 * heights[:2].max())


def _runs_away(history: History) -> bool:
    """Ever longer steps, down a slope that has no foot."""
    if history.steps < ENOUGH_STEPS or history.cost >= history.costs[0] or not _lengthening(history):
        return False
    far = falls_for_ever(history)
    return far is not None and history.cost - far.cost > BOTTOMLESS * (history.costs[0] - history.cost)

"""Has a run come to rest, and at what? "minimum" is a promise: it takes slope, step and curvature."""

import numpy as np

from ..support.nudge import EPS
from . import roughness
from .curvature import Curvature, measure
from .history import ROUNDING, History, Rest, length, row_lengths
from .sampling import PROBE, probe

FINEST_TOL = 1e-9  # a minimum that rounding blurs by less than this share counts as found, whatever tol is
STEADY = 0.1  # curvature that changes by less than this share over a probe needs no second look


def at_rest(history: History, tol: float, final: bool = False) -> Rest | None:
    """None if the run is still on its way."""
    g = history.grads[-1]
    next_step = length(history.next_w - history.w)
    level = length(g) <= tol * row_lengths(history.grads).max()
    resting = next_step <= tol * history.lengths.max(initial=0)
    if not (level and resting) and not (final and _has_stalled(history)):
        return None
    here = None if history.is_random else curvature_at_end(history)
    if here is None:
        return None

    # A run that starts at the minimum, or is asked for more digits than floats have, can't improve on
    # its first gradient. It is enough that nothing but rounding is left.
    noise = here.sample.noise
    if not level and length(g) > length(noise):
        return None
    if not (here.curves_up.all() and _curves_up_on_both_sides(history, here)):
        # One steep parameter can make the whole gradient look small. Every slope must have vanished.
        vanished = abs(g) <= tol * abs(history.grads).max(axis=0) + noise
        return "not curved up" if vanished.all() else None

    vagueness = here.vagueness if final or not g.any() else 0.0
    if not resting and next_step > vagueness:
        return None
    if length(here.step_to_minimum(g)) > max(tol * history.travel, vagueness):
        return None
    size = history.size if history.objective.formula else max(history.size, 1)
    if vagueness > max(tol, FINEST_TOL) * size:
        return "hidden by rounding"
    if history.objective.formula and not _gradient_fits_cost(history, here):
        return "wrong gradient"
    return "minimum"


def curvature_at_end(history: History) -> Curvature | None:
    sizes = np.maximum(abs(history.w), abs(history.w - history.path[0]))
    sizes = np.where(sizes > 0, sizes, sizes.max() or 1)
    rough = 0.0 if history.objective.formula else roughness.measure(history)
    return measure(history.objective, history.w, history.grads[-1], sizes, rough)


def _has_stalled(history: History) -> bool:
    """Is the next step too small to tell, with no lower ground just ahead? This costs one call of J."""
    g = history.grads[-1]
    step = history.next_w - history.w
    rounding = ROUNDING * abs(history.cost)
    if abs(g @ step) > rounding and length(step) > FINEST_TOL * length(history.w):
        return False
    ahead = history.w - PROBE * history.size * g / (length(g) or 1)
    return not history.height(ahead) < history.cost - rounding


def _curves_up_on_both_sides(history: History, here: Curvature) -> bool:
    """An inflection, such as w³ at 0, curves up on one side. So does the wall of a bent, level valley."""
    way = here.directions[0]
    along = here.sample.basis @ way
    if here.sample.bends @ along**2 <= STEADY * here.values[0] and here.values[0] > STEADY * here.values[-1]:
        return True
    if not here.sample.bends.any():
        return True
    bottom = history.w + here.step_to_minimum(history.grads[-1])
    nudge = 1 / abs(along / here.sample.nudges).max()
    try:
        found = probe(history.objective.grad, bottom, history.objective.grad(bottom), way, nudge)
    except Exception:  # the run itself never went there
        return False
    return bool(way @ found.change - abs(way @ found.bend) > STEADY * here.values[0])


def _gradient_fits_cost(history: History, here: Curvature) -> bool:
    """A wrong formula has zeros too. Ask J itself for the slope, in one arbitrary direction."""
    way = np.cos(np.arange(1, len(here.values) + 1)) * here.sample.nudges @ here.sample.basis
    if len(here.values) < history.w.size:
        way = length(way) * np.cos(np.arange(1, history.w.size + 1)) / history.w.size**0.5
    up = history.height(history.w + way)
    down = history.height(history.w - way)
    slip = abs((up - down) / 2 - history.grads[-1] @ way)
    bend = abs(up + down - 2 * history.cost)
    # The slip may be as large as the bend before it puts the minimum outside the probe.
    return not slip > 10 * bend + ROUNDING * abs(up) + EPS * abs(history.costs[0])
